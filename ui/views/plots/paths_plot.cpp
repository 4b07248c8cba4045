#include "core/results/traced_paths.h"
#include "core/support/ranges.h"
#include "ui/charts/chart.h"
#include "ui/views/marks/labels.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/view.h"

namespace wganscape {
namespace {

struct PathsInputs {
    std::vector<Shared<TracedPaths>> traced;
    int firstNumber = 0; ///< of the colours, which are those on the landscape
    LossChoice loss;

    bool operator==(const PathsInputs&) const = default;
};

PathsInputs pathsOfScene(Reader& reader) {
    const Scene& scene = reader.scene();
    return {tracedPathsOf(reader), scene.race.step > 0 ? static_cast<int>(scene.race.runs.size()) : 0,
            scene.loss};
}

Polyline pathCurve(const TracedPath& path, double TracedPath::Point::* member) {
    Polyline curve;
    for (const TracedPath::Point& point : path.points)
        if (!std::isnan(point.*member))
            curve << QPointF(point.step, point.*member);
    return curve;
}

/// The true V along each path, beside V on the plane under its shadow. Each kind of path has its own steps.
class PathsPlot : public PlotOf<PathsInputs> {
public:
    using PlotOf::PlotOf;

    void paintOverlay(const Canvas& canvas, const QRectF& room) override {
        const Style& style = canvas.style;
        const std::vector<PathKey> keys = keysOf(inputs_.traced, inputs_.firstNumber);
        if (keys.empty())
            return paintNotice(canvas, room,
                               "There are no checkpoints, imported runs or descents over all parameters.");

        std::vector<Chart> charts;
        for (auto key = keys.begin(); const Shared<TracedPaths>& paths : inputs_.traced)
            for (const TracedPath& path : *paths) {
                if (&path == &paths->front())
                    charts.push_back({path.kind});
                Stroke stroke = strokeOnPaper(*key++, style);
                charts.back().curves.push_back({pathCurve(path, &TracedPath::Point::value), stroke});
                if (!path.isOnPlane)
                    charts.back().curves.push_back(
                        {pathCurve(path, &TracedPath::Point::underShadow), shadowStroke(stroke.colour)});
            }

        QRectF cell = paintLegend(canvas, room, legendOf(keys, style));
        cell.setWidth(cell.width() / static_cast<double>(charts.size()));
        for (const Chart& chart : charts) {
            paintChart(canvas, cell, chart);
            cell.moveLeft(cell.right());
        }
    }

private:
    struct Chart {
        TracedPath::Kind kind;
        std::vector<Curve> curves;
    };

    static Stroke shadowStroke(const QColor& colour) { return {faded(colour, 0.65), 1.3, Qt::DashLine}; }

    static Stroke strokeOnPaper(const PathKey& key, const Style& style) {
        const Stroke stroke = pathStroke(key, style);
        return {key.kind == TracedPath::Kind::Imported ? stroke.colour : style.ink, 1.7, stroke.dash,
                key.kind == TracedPath::Kind::Checkpoints ? Marker::Disc : Marker::None};
    }

    [[nodiscard]] std::vector<LegendEntry> legendOf(const std::vector<PathKey>& keys,
                                                    const Style& style) const {
        constexpr std::size_t mostNamed = 12;
        const Label loss = lossLabel(inputs_.loss);
        std::vector<LegendEntry> legend;
        if (std::ranges::any_of(keys, &PathKey::hasValues))
            legend.push_back({Label::plain("true ") + loss, {style.ink, 1.7}});
        if (std::ranges::any_of(keys, &PathKey::isShadow))
            legend.push_back({loss + Label::plain(" at the projection"), shadowStroke(style.ink)});
        for (const PathKey& key : keys)
            if (key.kind == TracedPath::Kind::Imported && legend.size() < mostNamed)
                legend.push_back({Label::plain(QString::fromStdString(key.name)), strokeOnPaper(key, style)});
        return legend;
    }

    void paintChart(const Canvas& canvas, const QRectF& room, const Chart& chart) {
        const auto index = static_cast<int>(chart.kind);
        std::vector<double> steps;
        Range heights;
        for (const Curve& curve : chart.curves) {
            std::ranges::transform(curve.points, std::back_inserter(steps), &QPointF::x);
            heights = rangeOf(heightsOf(curve.points), heights);
        }
        const char* name = std::array{"checkpoint", "step of the run", "step of the descent"}[index];
        Axes axes{canvas.steady(name, padded(rangeOf(steps), 0.02)),
                  canvas.steady(std::string(name) + " heights", padded(heights, 0.06)), Label::plain(name),
                  lossLabel(inputs_.loss)};
        axes.countsAlongX = chart.kind != TracedPath::Kind::Imported;
        axes.fit(room);
        axes.paintGrid(canvas);
        painters_[index].paint(canvas, axes, chart.curves);
        axes.paintFrame(canvas);
        for (const Curve& curve : chart.curves)
            for (const QPointF point : curve.points)
                if (curve.stroke.marker != Marker::None && std::isfinite(point.y()))
                    canvas.marker(axes.map(point), 2.4, curve.stroke);
    }

    std::array<ChartPainter, 3> painters_;
};

} // namespace

View pathsView() {
    return {.name = "paths", .title = QObject::tr("True V of paths"), .isLow = true, .makePlot = [](Reader&) {
                return std::make_unique<PathsPlot>(pathsOfScene);
            }};
}

} // namespace wganscape
