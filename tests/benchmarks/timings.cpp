// Times what the command line cannot: `timings TASK FILE` prints one `name value` a line, in seconds.

#include "core/files/files.h"
#include "core/landscape/hypotheses.h"
#include "core/landscape/kinks.h"
#include "core/loss/full_loss.h"
#include "core/report/csv.h"
#include "core/scene/model.h"
#include "core/scene/parameter_space.h"
#include "core/scene/scene_file.h"
#include "core/support/random.h"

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

void timeGrid(const Scene& scene, const SharedProblem& problem) {
    report("seconds",
           typicalSecondsFor([&] { static_cast<void>(gridCsv(sweep(problem, scene.grid()), scene.axes)); }));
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
    report("seconds", typicalSecondsFor([&] { probeWith(*makeLoss(problem), scene.theta()); }));
    const std::unique_ptr<Loss> loss = makeLoss(problem);
    Theta theta = scene.theta();
    loss->at(theta);
    report("dragged", typicalSecondsFor([&] { probeWith(*loss, theta += problem->span / 500); }));
}

void timeDistance(const Scene& /*scene*/, const SharedProblem& problem) {
    double value = 0;
    report("seconds", typicalSecondsFor([&] {
               value = distanceBetween(problem->latentAtoms(), problem->targetAtoms(), problem->metric,
                                       problem->loss);
           }));
    report("value", value);
}

void timeCritic(const Scene& scene, const SharedProblem& problem) {
    const Points points = Random(0).normals(problem->dimension(), 20'000);
    report("seconds", typicalSecondsFor([&] {
               const std::unique_ptr<Loss> loss = makeLoss(problem);
               loss->at(scene.theta());
               static_cast<void>(loss->freeze().critic->anchoredAt(points));
           }));
}

void timeBounds(const Scene& scene, const SharedProblem& problem) {
    report("seconds", typicalSecondsFor([&] {
               static_cast<void>(ballBounds(*problem, scene.theta(), defaultRadius(*problem)));
           }));
}

/// V alone and with its gradient over all parameters, at points that follow each other as in training.
void timeGradient(const Scene& scene, const SharedProblem& problem) {
    const ParameterVector start = parametersOf(scene);
    FullLoss loss(problem, freedomOf(scene).spansAt(start));
    const ParameterVector step = 1e-3 * loss.spans().cwiseProduct(Random(0).normals(start.size(), 1));
    ParameterVector at = start;
    report("norm", loss.at(at).gradient.norm());
    report("value", typicalSecondsFor([&] { static_cast<void>(loss.valueAt(at += step)); }));
    at = start;
    report("gradient", typicalSecondsFor([&] { static_cast<void>(loss.at(at += step)); }));
}

/// The longest wait for a probe to stop: in its first solve, and at several moments of the rest.
void timeCancel(const Scene& scene, const SharedProblem& problem) {
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    const std::unique_ptr<Loss> loss = makeLoss(problem);
    const auto probe = [&](const std::stop_token& stop) {
        try {
            static_cast<void>(probeAt(*problem, *loss, scene.theta(), stop));
        } catch (const Cancelled&) {
            return;
        }
    };
    Seconds longest{};
    const auto cancelAfter = [&](double delay) {
        std::jthread worker(probe);
        std::this_thread::sleep_for(Seconds(delay));
        const Clock::time_point asked = Clock::now();
        worker.request_stop();
        worker.join();
        longest = std::max<Seconds>(longest, Clock::now() - asked);
    };
    for (const double delay : {0.001, 0.01, 0.1, 0.3})
        cancelAfter(delay);
    loss->at(scene.theta());
    const double whole = secondsFor([&] { probe({}); });
    for (const double share : {0.01, 0.1, 0.4, 0.7, 0.8, 0.85, 0.9, 0.95})
        cancelAfter(share * whole);
    report("seconds", longest.count());
}

void timeTable(const std::string& path) {
    Dataset dataset;
    report("seconds", typicalSecondsFor([&] {
               dataset = {};
               dataset = select(Table(readBytes(path), path), {});
           }));
    report("norm", dataset.atoms.points().norm());
}

} // namespace
} // namespace wganscape

int main(int argc, char** argv) {
    using namespace wganscape;
    const auto onScene = [](void (*task)(const Scene&, const SharedProblem&)) {
        return [task](const std::string& path) {
            const Scene scene = loadScene(path);
            task(scene, buildModel(scene).problem);
        };
    };
    const std::map<std::string, std::function<void(const std::string&)>> tasks{
        {"grid", onScene(timeGrid)},
        {"avx2", onScene(timeAvx2Grid)},
        {"kinks", onScene(timeKinks)},
        {"probe", onScene(timeProbe)},
        {"bounds", onScene(timeBounds)},
        {"distance", onScene(timeDistance)},
        {"cancel", onScene(timeCancel)},
        {"critic", onScene(timeCritic)},
        {"table", timeTable},
        {"gradient", onScene(timeGradient)},
    };
    if (argc != 3 || !tasks.contains(argv[1])) {
        fmt::print(
            stderr,
            "usage: timings grid|avx2|kinks|probe|critic|bounds|distance|cancel|table|gradient FILE\n");
        return 2;
    }
    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    tasks.at(argv[1])(argv[2]);
    report("megabytes", peakMegabytes());
}
