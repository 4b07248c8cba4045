#include "ui/views/view.h"

namespace wganscape {

// One row a view, in the order of the menus: the function that describes it, from its file in plots/.
// clang-format off
#define WGANSCAPE_VIEWS(ROW) \
    ROW(surfaceView) \
    ROW(mapView) \
    ROW(fieldView) \
    ROW(criticView) \
    ROW(sliceView) \
    ROW(envelopeView) \
    ROW(flowView) \
    ROW(duelView) \
    ROW(otherSurfaceView) \
    ROW(otherMapView) \
    ROW(compareView) \
    ROW(trainingView) \
    ROW(learnedView) \
    ROW(learnedSliceView) \
    ROW(networkView) \
    ROW(diracView) \
    ROW(pairsView) \
    ROW(pathsView) \
    /* end of the list */
// clang-format on

#define WGANSCAPE_DECLARE(describe) View describe();
WGANSCAPE_VIEWS(WGANSCAPE_DECLARE)
#undef WGANSCAPE_DECLARE

const std::vector<View>& allViews() {
#define WGANSCAPE_CALL(describe) describe(),
    static const std::vector<View> views{WGANSCAPE_VIEWS(WGANSCAPE_CALL)};
#undef WGANSCAPE_CALL
    return views;
}

const ViewNames& viewNames() {
    static const ViewNames names = [] {
        ViewNames all;
        std::ranges::transform(allViews(), std::back_inserter(all), &View::name);
        return all;
    }();
    return names;
}

const View& viewNamed(std::string_view name) {
    return allViews()[indexOfName(name, viewNames(), "view")];
}

std::optional<TrainingKind> View::training() const {
    switch (subject) {
    case Subject::Race: return TrainingKind::Race;
    case Subject::Network: return TrainingKind::Network;
    case Subject::Dirac: return TrainingKind::Dirac;
    case Subject::Problem:
    case Subject::SecondLandscape: break;
    }
    return std::nullopt;
}

void requestViews(const std::vector<std::string>& names, Reader& reader) {
    for (const std::string& name : names)
        viewNamed(name).makePlot(reader)->read(reader);
}

Snapshot completeFigure(Snapshot snapshot, const Job& job) {
    Results results(std::move(snapshot), job);
    requestViews(results.scene().figure.views, results);
    return results.snapshot();
}

std::set<TrainingKind> trainingIn(const std::vector<std::string>& names) {
    std::set<TrainingKind> kinds;
    for (const std::string& name : names)
        if (const auto kind = viewNamed(name).training())
            kinds.insert(*kind);
    return kinds;
}

} // namespace wganscape
