#include "ui/views/process.h"

#include "core/training/trainer.h"

#include <utility>

namespace wganscape {

const int& stepOf(const Scene& scene, Process process) {
    return *std::array{&scene.race.step, &scene.network.step, &scene.dirac.step}[static_cast<int>(process)];
}

int& stepOf(Scene& scene, Process process) {
    return const_cast<int&>(stepOf(std::as_const(scene), process));
}

int lastStep(const Scene& scene, const Problem& problem, Process process) {
    if (process == Process::Dirac)
        return std::max(scene.dirac.step, DiracSpec::usualSteps);
    if (process == Process::Network)
        return scene.network.run.forNetwork().steps;
    int last = 0;
    for (const RunSpec& run : scene.race.runs)
        last = std::max(last, raceSettings(scene, problem, run).steps);
    return last;
}

std::set<Process> processesIn(const std::vector<View>& views) {
    std::set<Process> processes;
    for (const View view : views)
        if (view >= View::Training)
            processes.insert(view == View::Dirac     ? Process::Dirac
                             : view == View::Network ? Process::Network
                                                     : Process::Race);
    return processes;
}

TrainingSettings raceSettings(const Scene& scene, const Problem& problem, const RunSpec& run) {
    return run.forAxes(problem, raceSpan(scene).head(problem.axes).maxCoeff());
}

Theta raceSpan(const Scene& scene) {
    return scene.race.span ? Theta(scene.race.span->data()) : scene.grid().span();
}

Theta raceStart(const Scene& scene) {
    Theta start = scene.race.start ? Theta(scene.race.start->data()) : scene.theta();
    start[1] = scene.axes.size() == 2 ? start[1] : 0;
    return start;
}

std::vector<std::string> runTitles(const RaceSpec& race) {
    std::vector<std::string> plain;
    plain.reserve(race.runs.size());
    for (const RunSpec& run : race.runs)
        plain.push_back(run.critic + (run.isPublished ? ", published" : "") +
                        (run.optimiser ? ", " + *run.optimiser : ""));
    std::vector<std::string> titles = plain;
    for (std::size_t k = 0; k < plain.size(); ++k)
        if (std::ranges::count(plain, plain[k]) > 1)
            titles[k] += " (" + std::to_string(k + 1) + ")";
    return titles;
}

} // namespace wganscape
