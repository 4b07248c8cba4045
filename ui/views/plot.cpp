#include "ui/views/plot.h"

namespace wganscape {

int plotKind(View view, const Snapshot& snapshot) {
    const Problem& problem = snapshot.spot ? *snapshot.spot->problem : *snapshot.model.problem;
    if (view == View::Critic)
        return problem.dimension() > 1 ? 0 : problem.metric == Metric::Circle ? 1 : 2;
    return snapshot.terrain ? snapshot.terrain->landscape.grid.axes() : 0;
}

std::unique_ptr<Plot> makePlot(View view, const Snapshot& snapshot) {
    const int kind = plotKind(view, snapshot);
    switch (view) {
    case View::Critic: return std::array{makePlanePlot, makeRingPlot, makeLinePlot}[kind]();
    case View::Slice: return makeSlicePlot();
    case View::Envelope: return makeEnvelopePlot();
    case View::Flow: return makeFlowPlot();
    case View::Duel: return makeDuelPlot();
    default:
        return kind == 1               ? makeCurvePlot(view)
               : view == View::Surface ? makeSurfacePlot()
                                       : makeMapPlot(view);
    }
}

void paintNotice(const Canvas& canvas, const QRectF& room, const QString& text) {
    const Label label = Label::plain(text);
    canvas.text(label, room.center(), {0.5, 0.5}, canvas.style.faint, 0,
                std::min(1.0, room.width() / label.width()));
}

bool hasSpot(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) {
    if (snapshot.spot && !snapshot.spot->failure.empty())
        paintNotice(canvas, room, "At this θ " + QString::fromStdString(snapshot.spot->failure) + ".");
    return snapshot.spot && snapshot.spot->failure.empty();
}

Stroke dataStroke(const Style& style) {
    return {style.data, 0, Qt::SolidLine, Marker::Disc, style.paper};
}

Stroke generatedStroke(const Style& style) {
    return {style.generated, 0, Qt::SolidLine, Marker::Triangle, style.paper};
}

} // namespace wganscape
