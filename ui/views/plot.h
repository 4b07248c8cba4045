#pragma once

#include "ui/views/snapshot.h"

namespace wganscape {

/// Paints one view of a snapshot, and remembers where things went so that they can be picked.
///
/// The base does not depend on θ0, so the window keeps it as an image and repaints only the overlay in a
/// drag.
class Plot {
public:
    virtual ~Plot() = default;

    virtual void paintBase(const Canvas& /*canvas*/, const QRectF& /*room*/, const Snapshot& /*snapshot*/) {}
    virtual void paintOverlay(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) = 0;

    /// The θ that is shown at a place, if any.
    [[nodiscard]] virtual std::optional<Theta> thetaAt(QPointF /*place*/) const { return std::nullopt; }

    /// Where θ is shown, if the plot shows the plane of θ or a line in it.
    [[nodiscard]] virtual std::optional<QPointF> placeOf(const Theta& /*theta*/) const {
        return std::nullopt;
    }

    /// The axes, for a flat plot of the θ plane or of data space.
    [[nodiscard]] virtual const Axes* axes() const { return nullptr; }
};

/// The plot that suits the scene: a surface over one parameter is a curve, for example. Here and in painting,
/// the snapshot is as seen by the view.
[[nodiscard]] std::unique_ptr<Plot> makePlot(View view, const Snapshot& snapshot);

/// Plots with the same kind can be reused for each other.
[[nodiscard]] int plotKind(View view, const Snapshot& snapshot);

[[nodiscard]] std::unique_ptr<Plot> makeSurfacePlot();
[[nodiscard]] std::unique_ptr<Plot> makeMapPlot(View view);
[[nodiscard]] std::unique_ptr<Plot> makeCurvePlot(View view);
[[nodiscard]] std::unique_ptr<Plot> makeSlicePlot();
[[nodiscard]] std::unique_ptr<Plot> makeEnvelopePlot();
[[nodiscard]] std::unique_ptr<Plot> makePlanePlot();
[[nodiscard]] std::unique_ptr<Plot> makeLinePlot();
[[nodiscard]] std::unique_ptr<Plot> makeRingPlot();
[[nodiscard]] std::unique_ptr<Plot> makeFlowPlot();
[[nodiscard]] std::unique_ptr<Plot> makeDuelPlot();
[[nodiscard]] std::unique_ptr<Plot> makeComparePlot();
[[nodiscard]] std::unique_ptr<Plot> makeTrainingPlot();
[[nodiscard]] std::unique_ptr<Plot> makeDiracPlot();

/// Says in the middle of the room why there is no picture.
void paintNotice(const Canvas& canvas, const QRectF& room, const QString& text);

/// Paints the reason if data space cannot be shown at θ0, and returns whether it can.
bool hasSpot(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot);

/// Draws the spot's caption, if it has one, and returns what is left of the room.
QRectF paintCaption(const Canvas& canvas, const QRectF& room, const Spot& spot);

/// The name of a coordinate of data space. Standardised data says so, and has lost its unit.
[[nodiscard]] Label coordinateLabel(const Snapshot& snapshot, int coordinate);

[[nodiscard]] Stroke learnedStroke(const Style& style);
[[nodiscard]] Stroke dataStroke(const Style& style);
[[nodiscard]] Stroke generatedStroke(const Style& style);

/// Where the handle that turns the slice is, on a map.
[[nodiscard]] QPointF sliceHandle(const Axes& axes, const Scene& scene);

} // namespace wganscape
