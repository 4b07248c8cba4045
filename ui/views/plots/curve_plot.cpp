#include "ui/charts/chart.h"
#include "ui/views/marks/kink_marks.h"
#include "ui/views/marks/labels.h"
#include "ui/views/marks/loss_curve.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/strokes.h"
#include "ui/views/plots/landscape_plot.h"

namespace wganscape {
namespace {

/// The landscape of one parameter. As the map or field it is the derivative, which jumps at each kink.
class CurvePlot : public LandscapePlot {
public:
    CurvePlot(InputsFrom inputsFrom, bool isSlope, bool isSecond)
        : LandscapePlot(std::move(inputsFrom)), isSlope_(isSlope), isSecond_(isSecond) {}

    void paint(const Canvas& canvas, const QRectF& room, const LandscapeBase& base) override {
        const HeightMap& map = *base.map;
        const Style& style = canvas.style;
        const KinkMarks marks(base);
        const Label quantity = labelOf(map.landscape->quantity);
        const Label name = Label::name(base.axes[0]);
        Polyline curve = polylineOf(map.heights.xs, isSlope_ ? map.gradient[0].values : map.heights.values);
        for (int k = 0; k < curve.size() && isSlope_; ++k)
            curve[k].ry() += map.landscape->nodes[k].differentiable ? 0 : notANumber;
        for (const KinkMarks::Mark& mark : marks.points) {
            const Theta& at = mark.vertices[0].at;
            curve.insert(std::ranges::lower_bound(curve, at[0], {}, &QPointF::x),
                         {at[0], isSlope_ ? notANumber : mark.value});
        }
        std::vector<LegendEntry> legend = marks.legend(base, style);
        std::vector<LineJump> jumps;
        for (const Jump& jump : isSlope_ ? std::vector<Jump>() : marks.jumps)
            jumps.push_back({jump.at[0][0], jump.before, jump.value, jump.after});
        std::ranges::sort(jumps, {}, &LineJump::step);
        const LossCurve loss(curve, std::move(jumps), style.ink);
        std::ranges::copy(loss.legend(quantity), std::back_inserter(legend));
        Range slopes = rangeOf(map.gradient[0].values, Range{0, 0});
        slopes = {std::max(slopes.low, -4 * map.typicalSlope), std::min(slopes.high, 4 * map.typicalSlope)};
        const Label slope = isSecond_ ? Label::plain("slope of ") + quantity : Label::math("d$V$/d") + name;
        axes_ = {base.window[0], padded(isSlope_ ? canvas.steady("slopes", slopes) : map.heightRange, 0.06),
                 axisLabel(base, 0), isSlope_ ? slope : quantity};
        axes_.fit(paintLegend(canvas, room, legend));
        axes_.paintGrid(canvas);
        chart_.paint(canvas, axes_, {{loss.line(), {style.ink, 2}}});
        loss.paint(canvas, axes_);
        axes_.paintFrame(canvas);
        for (const KinkMarks::Landmark& landmark :
             isSlope_ ? std::vector<KinkMarks::Landmark>() : marks.landmarks)
            canvas.marker(axes_.map(landmark.at[0], map.heightAt(landmark.at)), 4, landmark.stroke(style));
        for (const KinkMarks::Mark& mark : marks.points)
            if (const Theta& at = mark.vertices[0].at; axes_.shows(axes_.map(at[0], axes_.y.middle())))
                canvas.marker(axes_.map(at[0], isSlope_ ? 0 : mark.value), mark.radius(), mark.stroke(style));
    }

    void paintOver(const Canvas& canvas, const LandscapeBase& base,
                   const LandscapeOverlay& overlay) override {
        const double a = overlay.theta[0];
        canvas.lines(axes_.trace({Polyline(QList<QPointF>{{a, axes_.y.low}, {a, axes_.y.high}})}),
                     {canvas.style.faint, 0.8, Qt::DashLine});
        for (const Trail& trail : isSlope_ ? std::vector<Trail>() : trailsOf(overlay, canvas.style)) {
            const bool isRun = trail.stroke.marker != Marker::None;
            const Stroke dot{isRun ? trail.stroke.colour : canvas.style.cone, 0, Qt::SolidLine, Marker::Disc,
                             trail.isShadow ? trail.stroke.halo : QColor()};
            // A shadow stands at its own V or, if none is known, on the axis.
            const bool isUnknown = !trail.hasHeights();
            for (std::size_t k = 0; k < trail.points.size(); ++k) {
                const double x = trail.points[k][0];
                const double height = !trail.isShadow ? base.map->heightAt({x, 0})
                                      : isUnknown     ? axes_.y.low
                                                      : trail.heights[k];
                if (const QPointF at = axes_.map(x, height); std::isfinite(height) && axes_.shows(at))
                    k + 1 == trail.points.size() && isRun ? canvas.marker(at, 5, trail.stroke)
                                                          : canvas.marker(at, 2.2, dot);
            }
        }
        if (!overlay.point || (isSlope_ && !overlay.point->probe.sample.differentiable))
            return;
        const Probe& probe = overlay.point->probe;
        if (const QPointF at =
                axes_.map(probe.at[0], isSlope_ ? probe.sample.gradient[0] : probe.sample.value);
            axes_.shows(at))
            canvas.marker(at, 5.5, thetaStroke());
    }

    [[nodiscard]] std::optional<Theta> thetaAt(QPointF place) const override {
        return Theta(axes_.unmap(place).x(), 0);
    }
    [[nodiscard]] const Axes* axes() const override { return &axes_; }

private:
    bool isSlope_;
    bool isSecond_;
    Axes axes_;
    ChartPainter chart_;
};

} // namespace

std::unique_ptr<Plot> makeCurvePlot(LandscapePlot::InputsFrom inputsFrom, bool isSlope, bool isSecond) {
    return std::make_unique<CurvePlot>(std::move(inputsFrom), isSlope, isSecond);
}

} // namespace wganscape
