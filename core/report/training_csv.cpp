#include "core/report/training_csv.h"

#include "core/results/dirac_runs.h"
#include "core/training/trainer.h"

namespace wganscape {

Names trainingHeader(Names before, const Names& axes, TrainingColumns columns) {
    before.emplace_back("step");
    before.insert(before.end(), axes.begin(), axes.end());
    before.insert(before.end(), {"value", "estimate"});
    if (columns.hasDiagnostics)
        before.insert(before.end(), {"cosine", "lipschitz"});
    if (columns.hasGradientNorm)
        before.emplace_back("gradient_norm");
    return before;
}

void addTrainingStep(Csv& csv, std::size_t number, const TrainingStep& step, std::span<const double> place,
                     TrainingColumns columns) {
    csv << std::to_string(number);
    for (const double coordinate : place)
        csv << coordinate;
    csv << step.value << step.estimate;
    if (columns.hasDiagnostics)
        csv << step.cosine << step.lipschitz;
    if (columns.hasGradientNorm)
        csv << step.gradientNorm;
}

std::string diracCsv(const DiracRuns& dirac, bool withVariant) {
    Names header{"step", "theta", "psi"};
    if (withVariant)
        header.insert(header.begin(), "variant");
    Csv csv(header);
    for (const auto& [game, path] : dirac.runs)
        for (std::size_t step = 0; step < path.size(); ++step) {
            if (withVariant)
                csv << diracVariantNames()[static_cast<int>(game.variant)];
            (csv << std::to_string(step)).add(path[step], 2);
        }
    return csv.text();
}

std::string comparisonCsv(const Landscape& own, const Landscape& other, const std::string& name,
                          const std::vector<double>& error, Names axes) {
    const std::size_t count = axes.size();
    axes.insert(axes.end(), {"value", name});
    if (!error.empty())
        axes.emplace_back("error");
    Csv csv(axes);
    for (int k = 0; k < std::ssize(own.nodes); ++k) {
        csv.add(own.theta(k % own.columns(), k / own.columns()), count)
            << own.nodes[k].value << other.nodes[k].value;
        if (!error.empty())
            csv << error[k];
    }
    return csv.text();
}

} // namespace wganscape
