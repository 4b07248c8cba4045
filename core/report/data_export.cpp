#include "core/report/data_export.h"
#include "core/results/pair_maps.h"
#include "core/results/traced_paths.h"

#include "core/files/files.h"
#include "core/report/training_csv.h"
#include "core/results/dirac_runs.h"
#include "core/results/network_point.h"
#include "core/results/run_point.h"
#include "core/results/traced_kinks.h"

namespace wganscape {
namespace {

template <auto write>
Report gridReport(Results& results) {
    const auto landscape = results.get<LandscapeProducer>();
    return {write(*landscape, results.scene().axes), notesOnUndefined(*landscape)};
}

Report kinksReport(Results& results) {
    const auto kinks = results.get<KinksProducer>();
    return {kinksCsv(*kinks, results.scene().axes), notesOnKinks(*kinks, results.scene().view.minJump)};
}

Report sliceReport(Results& results) {
    const SliceCourse course(results.scene());
    const LossSlice along = sliceThrough(results.get<PointProducer>(), course,
                                         *makeLoss(results.model().problem), results.job.stop);
    return {sliceCsv(along.slice, results.scene().axes)};
}

/// On an even lattice over data space as the window shows it.
Report criticsAt(const ProbedPoint& point, const Names& coordinates) {
    constexpr int stepsOnLine = 513;
    constexpr int stepsInPlane = 65;
    const auto& optimal = point.probe.frozen.critic;
    if (!optimal)
        throw InputError("there is no critic for this loss at this θ");
    const Points points = point.problem->dimension() == 1
                              ? point.lattice(evenSteps(point.window[0], stepsOnLine), {})
                              : point.lattice(evenSteps(point.window[0], stepsInPlane),
                                              evenSteps(point.window[1], stepsInPlane));
    if (!point.learnedCritic)
        return {criticCsv(*optimal, points, coordinates)};
    return {pointsCsv(
        points, coordinates,
        {{"critic", optimal->anchoredAt(points)}, {"learned", point.learnedCritic->anchoredAt(points)}})};
}

Report criticReport(Results& results) {
    return criticsAt(*results.get<PointProducer>(), results.model().coordinateNames);
}

Report planReport(Results& results) {
    const auto point = results.get<PointProducer>();
    if (point->probe.frozen.plan.empty())
        throw InputError("there is no plan to list: it needs atoms on both sides and a transport loss");
    return {planCsv(point->probe.frozen, point->problem->targetAtoms().points())};
}

/// `value` is V on the plane. If some path may leave it, each has its own V and its name too.
Report pathsReport(Results& results) {
    const Scene& scene = results.scene();
    Names header{"path", "step"};
    header.insert(header.end(), scene.axes.begin(), scene.axes.end());
    header.emplace_back("value");

    TracedPaths traced;
    const auto add = [&](const TracedPaths& more) { traced.insert(traced.end(), more.begin(), more.end()); };
    if (!scene.checkpoints.empty())
        add(*results.get<CheckpointsProducer>());
    ImportedRunsProducer::Inputs imported = *ImportedRunsProducer::inputsFrom(results);
    imported.isThinned = false;
    if (!imported.runs.empty())
        add(ImportedRunsProducer::produce(imported, {results.job}));
    if (!scene.annotations.balls.empty())
        add(*results.get<BallsProducer>());
    if (!traced.empty())
        header.insert(header.end(), {"true_value", "name"});

    Csv csv(header);
    int number = 0;
    const std::unique_ptr<Loss> loss = makeLoss(results.model().problem);
    for (const Annotations::Path& path : scene.annotations.paths) {
        ++number;
        for (int step = 0; step < std::ssize(path); ++step) {
            const Theta theta(path[step].data());
            const double value = loss->sample(theta, results.job.stop).value;
            (csv << number << step).add(theta, scene.axes.size()) << value;
            if (!traced.empty())
                csv << value << "";
        }
    }
    for (const TracedPath& path : traced) {
        ++number;
        for (const TracedPath::Point& point : path.points)
            (csv << number << point.step).add(point.shadow, scene.axes.size())
                << point.underShadow << point.value << path.name;
    }
    return {csv.text()};
}

Report checkpointsReport(Results& results) {
    const Names& axes = results.scene().axes;
    Names header{"checkpoint"};
    header.insert(header.end(), axes.begin(), axes.end());
    header.insert(header.end(), {"value", "projected_value"});
    Csv csv(header);
    const auto paths = results.get<CheckpointsProducer>();
    for (const TracedPath::Point& point : paths->front().points)
        (csv << point.step).add(point.shadow, axes.size()) << point.value << point.underShadow;
    return {csv.text()};
}

Report pairsReport(Results& results) {
    const auto pairs = results.get<PairsProducer>();
    Csv csv({"across", "up", "x", "y", "value"});
    for (const auto& [across, up, heights] : pairs->maps)
        for (std::size_t k = 0; k < heights.values.size(); ++k)
            csv << pairs->parameters[across].name << pairs->parameters[up].name
                << heights.xs[k % heights.xs.size()] << heights.ys[k / heights.xs.size()]
                << heights.values[k];
    return {csv.text()};
}

Report comparisonReport(Results& results) {
    const auto second = results.get<SecondLandscapeProducer>();
    const auto own = results.get<LandscapeProducer>();
    Report report{comparisonCsv(*own, *second, second->quantity.batches ? "expected" : "other", second->error,
                                results.scene().axes),
                  notesOnUndefined(*own)};
    std::ranges::copy(notesOnUndefined(*second, "the second landscape"), std::back_inserter(report.notes));
    return report;
}

Report runsReport(Results& results) {
    const Names& axes = results.scene().axes;
    const auto race = results.get<RaceProducer>();
    const TrainingColumns columns{true, std::ranges::any_of(race->runs, &Race::Run::isDiscriminator)};
    Csv csv(trainingHeader({"run"}, axes, columns));
    for (const Race::Run& run : race->runs)
        for (std::size_t k = 0; k < run.path.size(); ++k)
            addTrainingStep(csv << run.title, k, run.path[k], {run.path[k].theta.data(), axes.size()},
                            columns);
    return {csv.text()};
}

Report learnedReport(Results& results) {
    return criticsAt(*results.get<RunPointProducer>()->point, results.model().coordinateNames);
}

Report networkReport(Results& results) {
    const auto network = results.get<NetworkPointProducer>();
    const Atoms& generated = network->point->problem->latentAtoms();
    return {pointsCsv(generated.points(), results.model().coordinateNames, {{"mass", generated.masses()}})};
}

Report diracReport(Results& results) {
    return {diracCsv(*results.get<DiracProducer>(), true)};
}

} // namespace

const std::vector<DataExport>& dataExports() {
    static const std::vector<DataExport> exports{
        {"grid", gridReport<gridCsv>, gridReport<gridNpy>},
        {"kinks", kinksReport},
        {"slice", sliceReport},
        {"critic", criticReport},
        {"plan", planReport},
        {"paths", pathsReport},
        {"checkpoints", checkpointsReport},
        {"pairs", pairsReport},
        {"compare", comparisonReport},
        {.name = "runs", .csv = runsReport, .training = TrainingKind::Race},
        {.name = "learned", .csv = learnedReport, .training = TrainingKind::Race},
        {.name = "network", .csv = networkReport, .training = TrainingKind::Network},
        {.name = "dirac", .csv = diracReport, .training = TrainingKind::Dirac}};
    return exports;
}

std::vector<std::string> dataExportNames() {
    std::vector<std::string> names;
    std::ranges::transform(dataExports(), std::back_inserter(names), &DataExport::name);
    return names;
}

const DataExport& dataExportNamed(std::string_view name) {
    return dataExports()[indexOfName(name, dataExportNames(), "kind of data")];
}

Report DataExport::reportFor(const std::string& path, Results& results) const {
    if (extensionOf(path) != "npy")
        return csv(results);
    if (npy == nullptr)
        throw InputError("only the grid can be written as .npy; use .csv");
    return npy(results);
}

} // namespace wganscape
