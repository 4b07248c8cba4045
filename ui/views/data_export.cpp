#include "ui/views/data_export.h"

#include "core/scene/results.h"

namespace wganscape {
namespace {

/// The critic on an even lattice over data space as the window shows it.
std::string criticTable(const Snapshot& snapshot) {
    const Spot& spot = *snapshot.spot;
    if (!spot.probe.frozen.critic)
        throw InputError("there is no critic for this loss at this θ");
    const int dimension = spot.problem->dimension();
    const std::vector<double> xs = evenSteps(spot.window[0], dimension == 1 ? 513 : 65);
    const std::vector<double> ys = dimension == 1 ? std::vector{0.0} : evenSteps(spot.window[1], 65);
    return criticCsv(*spot.probe.frozen.critic, planeThroughData(snapshot.scene, *spot.problem, xs, ys),
                     snapshot.model.coordinateNames);
}

} // namespace

const std::vector<std::string>& dataNames() {
    static const std::vector<std::string> names{"grid", "kinks", "slice", "critic", "plan", "paths"};
    return names;
}

std::string exportData(Snapshot snapshot, DataKind kind, bool asArray, const Job& job) {
    if (asArray && kind != DataKind::Grid)
        throw InputError("only the grid can be written as .npy; use .csv");
    snapshot.scene.view.layers = kind == DataKind::Kinks ? std::set{Layer::Kinks} : std::set<Layer>();
    complete(snapshot, {kind <= DataKind::Kinks ? View::Map : View::Slice}, job);
    const Names& axes = snapshot.scene.axes;
    switch (kind) {
    case DataKind::Grid: return (asArray ? gridNpy : gridCsv)(snapshot.terrain->landscape, axes);
    case DataKind::Kinks: return kinksCsv(*snapshot.kinks, axes);
    case DataKind::Slice: return sliceCsv(snapshot.study->slice, axes);
    case DataKind::Critic: return criticTable(snapshot);
    case DataKind::Paths: return pathsCsv(*makeLoss(snapshot.model.problem), snapshot.scene.view.paths, axes);
    case DataKind::Moves: break;
    }
    if (snapshot.spot->probe.frozen.plan.empty())
        throw InputError("there is no plan to list: it needs atoms on both sides and a transport loss");
    return planCsv(snapshot.spot->probe.frozen, snapshot.model.problem->targetAtoms().points());
}

} // namespace wganscape
