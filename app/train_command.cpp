#include "app/commands.h"
#include "app/progress_bar.h"
#include "app/training_options.h"
#include "core/scene/results.h"
#include "core/training/trainer.h"

namespace wganscape {
namespace {

std::string pathCsv(const std::vector<TrainingStep>& path, const Names& axes, bool withDiagnostics) {
    Names header{"step"};
    header.insert(header.end(), axes.begin(), axes.end());
    header.insert(header.end(), {"value", "estimate"});
    if (withDiagnostics)
        header.insert(header.end(), {"cosine", "lipschitz"});
    Csv csv(header);
    for (std::size_t k = 0; k < path.size(); ++k) {
        (csv << std::to_string(k)).add(path[k].theta, axes.size()) << path[k].value << path[k].estimate;
        if (withDiagnostics)
            csv << path[k].cosine << path[k].lipschitz;
    }
    return csv.text();
}

} // namespace

void addTrainCommand(CLI::App& program) {
    Command command(program, "train", "Train the axes against a critic; true V and its estimate, as CSV",
                    "eight-gaussians --critic gp --seed 1");
    const SceneOptions options(command);
    const TrainingOptions training(command, "ideal (usual), clip, gp, lp, spectral or groupsort");
    const bool& published = command.flag("--published", "Start from the critic's published settings");
    const bool& diagnostics =
        command.flag("--diagnostics", "Add the gradients' cosine and the critic's steepest slope");
    command.run([options, training, &published, &diagnostics] {
        const auto [scene, model] = options.load();
        const std::string critic = training.critic("ideal");
        Trainer trainer(model.problem, scene.theta(),
                        training.over(published ? publishedTraining(*model.problem, critic)
                                                : usualTraining(*model.problem, critic,
                                                                training.steps(TrainingSettings().steps))));
        {
            ProgressBar bar("train");
            for (const Job job = bar.job(); trainer.step();)
                job.report(static_cast<double>(trainer.path().size() - 1) / trainer.settings().steps);
        }
        if (!trainer.failure().empty())
            note(trainer.failure());
        options.write(pathCsv(trainer.path(), scene.axes, diagnostics));
    });
}

} // namespace wganscape
