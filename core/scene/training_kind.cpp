#include "core/scene/training_kind.h"
#include "core/scene/parameter_space.h"

#include "core/training/trainer.h"

#include <utility>

namespace wganscape {

const int& stepOf(const Scene& scene, TrainingKind kind) {
    return *std::array{&scene.race.step, &scene.network.step, &scene.dirac.step}[static_cast<int>(kind)];
}

int& stepOf(Scene& scene, TrainingKind kind) {
    return const_cast<int&>(stepOf(std::as_const(scene), kind));
}

int lastStep(const Scene& scene, const Problem& problem, TrainingKind kind) {
    if (kind == TrainingKind::Dirac)
        return std::max(scene.dirac.step, DiracSpec::usualSteps);
    if (kind == TrainingKind::Network)
        return scene.network.run.forNetwork().steps;
    int last = 0;
    for (const RunSpec& run : scene.race.runs)
        last = std::max(last, raceSettings(scene, problem, run).steps);
    return last;
}

TrainingSettings raceSettings(const Scene& scene, const Problem& problem, const RunSpec& run) {
    return run.forRace(problem, raceSpan(scene).head(problem.axes).maxCoeff(), raceFreedom(scene));
}

std::optional<Freedom> raceFreedom(const Scene& scene) {
    const bool leavesPlane =
        std::ranges::any_of(scene.race.runs, &RunSpec::movesAll) && !planeHoldsAll(scene);
    return leavesPlane ? std::optional(freedomOf(scene)) : std::nullopt;
}

Theta raceSpan(const Scene& scene) {
    return scene.race.span ? Theta(scene.race.span->data()) : scene.grid().span();
}

Theta raceStart(const Scene& scene) {
    Theta start = scene.race.start ? Theta(scene.race.start->data()) : scene.theta();
    start[1] = scene.axes.size() == 2 ? start[1] : 0;
    return start;
}

std::vector<std::string> runTitles(const std::vector<RunSpec>& runs) {
    std::vector<std::string> plain;
    plain.reserve(runs.size());
    for (const RunSpec& run : runs)
        plain.push_back(run.critic + (run.isPublished ? ", published" : "") +
                        (run.optimiser ? ", " + *run.optimiser : "") + (run.movesAll ? ", all" : ""));
    std::vector<std::string> titles = plain;
    for (std::size_t k = 0; k < plain.size(); ++k)
        if (std::ranges::count(plain, plain[k]) > 1)
            titles[k] += " (" + std::to_string(k + 1) + ")";
    return titles;
}

} // namespace wganscape
