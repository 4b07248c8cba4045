#include "ui/views/plot.h"

namespace wganscape {

int plotKind(View view, const Snapshot& snapshot) {
    const Problem& problem = snapshot.spot ? *snapshot.spot->problem : *snapshot.model.problem;
    if (!showsTerrain(view))
        return problem.dimension() > 1 ? 0 : problem.metric == Metric::Circle ? 1 : 2;
    return snapshot.terrain ? snapshot.terrain->landscape.grid.axes() : 0;
}

std::unique_ptr<Plot> makePlot(View view, const Snapshot& snapshot) {
    const int kind = plotKind(view, snapshot);
    switch (view) {
    case View::Critic:
    case View::Learned:
    case View::Network: return std::array{makePlanePlot, makeRingPlot, makeLinePlot}[kind]();
    case View::Slice:
    case View::LearnedSlice: return makeSlicePlot();
    case View::Envelope: return makeEnvelopePlot();
    case View::Flow: return makeFlowPlot();
    case View::Duel: return makeDuelPlot();
    case View::Compare: return makeComparePlot();
    case View::Training: return makeTrainingPlot();
    case View::Dirac: return makeDiracPlot();
    default: return kind == 1 ? makeCurvePlot(view) : isSurface(view) ? makeSurfacePlot() : makeMapPlot(view);
    }
}

void paintNotice(const Canvas& canvas, const QRectF& room, const QString& text) {
    const QStringList lines = wrappedLines(text, room.width() - 2 * em, Label::plain);
    QPointF at = room.center() - QPointF(0, 0.65 * em * static_cast<double>(lines.size() - 1));
    for (const QString& line : lines) {
        canvas.text(Label::plain(line), at, {0.5, 0.5}, canvas.style.faint);
        at.ry() += 1.3 * em;
    }
}

QRectF paintCaption(const Canvas& canvas, const QRectF& room, const Spot& spot) {
    std::vector<LegendEntry> entries;
    for (const QString& part : spot.caption)
        entries.push_back(remark(Label::math(part)));
    return paintLegend(canvas, room, entries, "caption");
}

Stroke learnedStroke(const Style& style) {
    return {style.upper, 2, Qt::DashDotLine};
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
