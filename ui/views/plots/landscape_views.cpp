// The views of the scene's own landscape and of the second, and what each of them reads.
#include "core/results/compared_slices.h"
#include "core/scene/loaded_network.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/plots/landscape_plot.h"
#include "ui/views/view.h"

namespace wganscape {
namespace {

bool showsAny(const Scene& scene, std::initializer_list<Layer> layers) {
    return std::ranges::any_of(layers, [&](Layer layer) { return scene.view.shows(layer); });
}

/// What the two landscapes have in common.
template <class OfMap, class OfKinks>
LandscapePlot::Inputs landscapeInputs(Reader& reader) {
    const Scene& scene = reader.scene();
    LandscapeBase base{.map = reader.get<OfMap>(),
                       .axes = scene.axes,
                       .window = scene.grid().range,
                       .layers = scene.view.layers,
                       .minJump = scene.view.minJump};
    for (std::size_t axis = 0; axis < scene.axes.size() && reader.model().network; ++axis)
        if (const double share = reader.model().network->axes.at(scene.axes[axis]).varianceShare;
            !std::isnan(share))
            base.varianceShares[axis] = share;
    if (showsAny(scene, {Layer::Kinks, Layer::Density, Layer::Cells})) {
        const Shared<TracedKinks> kinks = reader.get<OfKinks>();
        base.awaitsKinks = !kinks || !base.map || kinks->landscape != base.map->landscape;
        base.kinks = base.awaitsKinks ? nullptr : kinks;
    }
    return {std::move(base), LandscapeOverlay{scene.theta(), scene.sliceDirection()}};
}

bool needsHeightOfPoint(const LandscapeBase& base) {
    return base.axes.size() == 1 || (base.map && base.map->isStepped());
}

LandscapePlot::Inputs ownLandscape(Reader& reader) {
    const Scene& scene = reader.scene();
    LandscapePlot::Inputs inputs = landscapeInputs<HeightMapProducer, KinksProducer>(reader);
    auto& [base, overlay] = inputs;
    if (needsHeightOfPoint(base))
        overlay.point = reader.get<PointProducer>();
    if (showsAny(scene, {Layer::Lower, Layer::Upper, Layer::Cone}))
        overlay.neighbourhood = reader.get<NeighbourhoodProducer>();
    if (scene.race.step > 0) {
        base.runTitles = runTitles(scene.race.runs);
        overlay.race = reader.get<RaceProducer>();
        base.raceHasShadows = raceFreedom(scene).has_value();
        for (std::size_t k = 0; k < base.runTitles.size(); ++k)
            base.runTitles[k] += base.raceHasShadows && scene.race.runs[k].movesAll ? " (projected)" : "";
    }
    overlay.traced = tracedPathsOf(reader);
    overlay.pathKeys = keysOf(overlay.traced, static_cast<int>(base.runTitles.size()));
    base.pathKeys = overlay.pathKeys;
    for (const Annotations::Place& pin : scene.annotations.drawnPins())
        overlay.pins.emplace_back(pin.data());
    base.pathStride = pathStride(scene.annotations);
    for (const Annotations::Path& path : scene.annotations.drawnPaths()) {
        std::vector<Theta>& thinned = overlay.paths.emplace_back();
        for (const std::size_t step : visibleSteps(path.size(), base.pathStride))
            thinned.emplace_back(path[step].data());
    }
    return inputs;
}

/// It has no paths, pins or sheets: those belong to the scene's own.
LandscapePlot::Inputs secondLandscape(Reader& reader) {
    LandscapePlot::Inputs inputs = landscapeInputs<SecondHeightMapProducer, SecondKinksProducer>(reader);
    auto& [base, overlay] = inputs;
    for (const Layer layer : {Layer::Lower, Layer::Upper, Layer::Cone})
        base.layers.erase(layer);
    const Shared<ComparedSlices> both = reader.get<ComparedSlicesProducer>();
    if (both && base.map && both->quantity == base.map->landscape->quantity && needsHeightOfPoint(base))
        overlay.point = both->other.point;
    if (base.map && base.map->landscape->quantity.batches)
        base.trueMap = reader.get<HeightMapProducer>();
    return inputs;
}

LandscapePlot::InputsFrom withCamera(LandscapePlot::Inputs (*inputsFrom)(Reader&)) {
    return [inputsFrom](Reader& reader) {
        LandscapePlot::Inputs inputs = inputsFrom(reader);
        const ViewSettings& view = reader.scene().view;
        inputs.first.azimuth = view.azimuth;
        inputs.first.elevation = view.elevation;
        inputs.first.zoom = view.zoom;
        return inputs;
    };
}

/// Completes a view whose subject and picture are set.
View ofLandscape(View view, bool isField = false) {
    const bool isSecond = view.subject == View::Subject::SecondLandscape;
    const bool isSurface = view.picture == View::Picture::Surface;
    view.handles = View::Handles::Position;
    view.makePlot = [=](Reader& reader) {
        const auto inputsFrom = isSecond ? secondLandscape : ownLandscape;
        if (reader.scene().axes.size() == 1)
            return makeCurvePlot(inputsFrom, !isSurface, isSecond);
        return isSurface ? makeSurfacePlot(withCamera(inputsFrom)) : makeMapPlot(inputsFrom, isField);
    };
    return view;
}

} // namespace

View surfaceView() {
    using enum Layer;
    return ofLandscape({.name = "surface",
                        .title = QObject::tr("Surface"),
                        .picture = View::Picture::Surface,
                        .layers = {Contours, Kinks, SlopeColours, Lower, Upper, Cone}});
}

View mapView() {
    using enum Layer;
    return ofLandscape(
        {.name = "map",
         .title = QObject::tr("Map"),
         .picture = View::Picture::Map,
         .layers = {Contours, Arrows, Streamlines, Kinks, Density, Cells, SlopeColours, Cone}});
}

View fieldView() {
    return ofLandscape({.name = "field",
                        .title = QObject::tr("Gradient field"),
                        .picture = View::Picture::Map,
                        .layers = {Layer::Kinks, Layer::Density}},
                       true);
}

View otherSurfaceView() {
    return ofLandscape({.name = "other_surface",
                        .title = QObject::tr("Second surface"),
                        .subject = View::Subject::SecondLandscape,
                        .picture = View::Picture::Surface,
                        .layers = {Layer::Contours, Layer::Kinks, Layer::SlopeColours}});
}

View otherMapView() {
    using enum Layer;
    return ofLandscape({.name = "other_map",
                        .title = QObject::tr("Second map"),
                        .subject = View::Subject::SecondLandscape,
                        .picture = View::Picture::Map,
                        .layers = {Contours, Arrows, Streamlines, Kinks, Density, SlopeColours}});
}

} // namespace wganscape
