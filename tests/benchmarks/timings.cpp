// Times what the command line cannot: `timings TASK SCENE` prints one `name value` a line, in seconds.

#include "core/landscape/hypotheses.h"
#include "core/landscape/kinks.h"
#include "core/scene/model.h"
#include "core/scene/scene_file.h"

#include <fmt/format.h>
#include <hwy/targets.h>
#include <tbb/global_control.h>

#include <chrono>
#include <ctime>
#include <fstream>
#include <thread>

namespace wganscape {
namespace {

void report(const char* name, double value) {
    fmt::print("{} {}\n", name, value);
}

/// Processor time, which other work on the machine disturbs least.
double secondsFor(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The median of as many runs as fit in a quarter of a second.
double typicalSecondsFor(const std::function<void()>& work) {
    std::vector<double> runs;
    double total = 0;
    while (total < 0.25)
        total += runs.emplace_back(secondsFor(work));
    std::ranges::sort(runs);
    return runs[runs.size() / 2];
}

/// getrusage would count the memory of the process that started this one. NaN outside Linux.
double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;)
        if (double kilobytes = 0; word == "VmHWM:" && status >> kilobytes)
            return kilobytes / 1024;
    return notANumber;
}

void timeAvx2Grid(const Scene& scene, const SharedProblem& problem) {
    hwy::DisableTargets(HWY_AVX2 - 1); // better targets have lower bits
    report("grid", secondsFor([&] { static_cast<void>(sweep(problem, scene.grid())); }));
}

void timeKinks(const Scene& scene, const SharedProblem& problem) {
    Landscape landscape;
    report("grid", secondsFor([&] { landscape = sweep(problem, scene.grid()); }));
    const KinkSearch search{.finer = finerProblem(scene, *problem)};
    report("kinks", secondsFor([&] { static_cast<void>(traceKinks(problem, landscape, search)); }));
}

void timeProbe(const Scene& scene, const SharedProblem& problem) {
    const auto probeWith = [&](Loss& loss, const Theta& theta) {
        const Probe probe = probeAt(*problem, loss, theta);
        static_cast<void>(
            judgeHypotheses(*problem, probe, ballBounds(*problem, theta, defaultRadius(*problem))));
    };
    report("first", typicalSecondsFor([&] { probeWith(*makeLoss(problem), scene.theta()); }));
    const std::unique_ptr<Loss> loss = makeLoss(problem);
    Theta theta = scene.theta();
    loss->at(theta);
    report("dragged", typicalSecondsFor([&] { probeWith(*loss, theta += problem->span / 500); }));
    report("megabytes", peakMegabytes());
}

void timeDistance(const Scene& /*scene*/, const SharedProblem& problem) {
    double value = 0;
    report("seconds", typicalSecondsFor([&] {
               value = distanceBetween(problem->latentAtoms(), problem->targetAtoms(), problem->metric,
                                       problem->loss);
           }));
    report("value", value);
    report("megabytes", peakMegabytes());
}

/// The longest wait for a sweep to stop, over requests at several moments.
void timeCancel(const Scene& scene, const SharedProblem& problem) {
    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double> longest{};
    for (int delay = 1; delay < 1000; delay *= 3) {
        std::jthread worker([&](const std::stop_token& stop) {
            try {
                static_cast<void>(sweep(problem, scene.grid(), {.stop = stop}));
            } catch (const Cancelled&) {
                return;
            }
        });
        std::this_thread::sleep_for(std::chrono::milliseconds(delay));
        const Clock::time_point asked = Clock::now();
        worker.request_stop();
        worker.join();
        longest = std::max<std::chrono::duration<double>>(longest, Clock::now() - asked);
    }
    report("seconds", longest.count());
}

} // namespace
} // namespace wganscape

int main(int argc, char** argv) {
    using namespace wganscape;
    const std::map<std::string, void (*)(const Scene&, const SharedProblem&)> tasks{
        {"avx2", timeAvx2Grid},     {"kinks", timeKinks},   {"probe", timeProbe},
        {"distance", timeDistance}, {"cancel", timeCancel},
    };
    if (argc != 3 || !tasks.contains(argv[1])) {
        fmt::print(stderr, "usage: timings avx2|kinks|probe|distance|cancel SCENE\n");
        return 2;
    }
    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    const Scene scene = loadScene(argv[2]);
    tasks.at(argv[1])(scene, buildModel(scene).problem);
}
