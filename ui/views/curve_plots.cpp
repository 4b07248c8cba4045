#include "ui/charts/chart.h"
#include "ui/views/marks.h"
#include "ui/views/plot.h"

namespace wganscape {
namespace {

/// The landscape of one parameter. As the map or field it is the derivative, which jumps at each kink.
class CurvePlot : public Plot {
public:
    explicit CurvePlot(View view) : isSlope_(view != View::Surface) {}

    void paintBase(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) override {
        const Terrain& terrain = *snapshot.terrain;
        const Style& style = canvas.style;
        const Marks marks(snapshot);
        const Label name = Label::name(snapshot.scene.axes[0]);
        Polyline curve =
            polylineOf(terrain.heights.xs, isSlope_ ? terrain.gradient[0].values : terrain.heights.values);
        for (int k = 0; k < curve.size() && isSlope_; ++k)
            curve[k].ry() += terrain.landscape.nodes[k].differentiable ? 0 : notANumber;
        for (const Marks::Mark& mark : marks.points) {
            const Theta& at = mark.vertices[0].at;
            curve.insert(std::ranges::lower_bound(curve, at[0], {}, &QPointF::x),
                         {at[0], isSlope_ ? notANumber : terrain.heightAt(at)});
        }
        std::vector<LegendEntry> legend{{Label::math("$θ_0$"), thetaStroke()}};
        std::ranges::copy(marks.legend(snapshot, style), std::back_inserter(legend));
        Range slopes = rangeOf(terrain.gradient[0].values, Range{0, 0});
        slopes = {std::max(slopes.low, -4 * terrain.typicalSlope),
                  std::min(slopes.high, 4 * terrain.typicalSlope)};
        axes_ = {snapshot.scene.grid().range[0], padded(isSlope_ ? slopes : terrain.heightRange, 0.06), name,
                 isSlope_ ? Label::math("d$V$/d") + name : lossLabel(snapshot.scene)};
        axes_.fit(paintLegend(canvas, room, legend));
        axes_.paintGrid(canvas);
        chart_.paint(canvas, axes_, {{curve, {style.ink, 2}}});
        axes_.paintFrame(canvas);
        for (const Marks::Mark& mark : marks.points)
            if (const Theta& at = mark.vertices[0].at; axes_.shows(axes_.map(at[0], axes_.y.middle())))
                canvas.marker(axes_.map(at[0], isSlope_ ? 0 : terrain.heightAt(at)), mark.radius(),
                              mark.stroke(style));
    }

    void paintOverlay(const Canvas& canvas, const QRectF& /*room*/, const Snapshot& snapshot) override {
        const double a = snapshot.scene.theta()[0];
        canvas.lines(axes_.trace({Polyline(QList<QPointF>{{a, axes_.y.low}, {a, axes_.y.high}})}),
                     {canvas.style.faint, 0.8, Qt::DashLine});
        for (const auto& path : snapshot.scene.view.paths)
            for (const auto& step : path)
                if (const QPointF at = axes_.map(step[0], snapshot.terrain->heightAt({step[0], 0}));
                    !isSlope_ && axes_.shows(at))
                    canvas.marker(at, 2.2, {canvas.style.cone, 0, Qt::SolidLine, Marker::Disc});
        if (!snapshot.spot || (isSlope_ && !snapshot.spot->probe.sample.differentiable))
            return;
        const Probe& probe = snapshot.spot->probe;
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
    Axes axes_;
    ChartPainter chart_;
};

/// Φ ≤ V ≤ U along a line through θ0.
class SlicePlot : public Plot {
public:
    void paintOverlay(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) override {
        study_ = snapshot.study;
        if (!study_)
            return;
        const Style& style = canvas.style;
        const Slice& slice = study_->slice;
        if (std::ranges::none_of(slice.value, [](double height) { return std::isfinite(height); }))
            return paintNotice(canvas, room, "The loss has no finite value along this slice.");
        const double value = study_->spot->probe.sample.value;
        // Along an axis the parameter itself is plotted; along any other line, the distance from θ0.
        const int along = slice.direction == Theta::UnitX() ? 0 : slice.direction == Theta::UnitY() ? 1 : -1;
        offset_ = along < 0 ? 0 : slice.origin[along];
        const auto curveOf = [&](const std::vector<double>& values) {
            return polylineOf(slice.steps, values).translated(offset_, 0);
        };

        std::vector<Curve> curves;
        std::vector<Band> bands;
        std::vector<LegendEntry> legend;
        const auto add = [&](const Label& label, const Polyline& points, const Stroke& stroke) {
            if (std::ranges::none_of(points, [](QPointF point) { return std::isfinite(point.y()); }))
                return;
            curves.push_back({points, stroke});
            if (!label.isEmpty())
                legend.push_back({label, stroke});
        };
        if (const auto& bounds = study_->bounds;
            snapshot.scene.view.shows(Layer::Cone) && bounds && std::isfinite(bounds->lipschitz)) {
            const auto edge = [&](double rise) {
                return Polyline(QList<QPointF>{{offset_ - bounds->radius, value + rise},
                                               {offset_, value},
                                               {offset_ + bounds->radius, value + rise}});
            };
            const double rise = bounds->radius * bounds->lipschitz;
            bands.push_back({edge(-rise), edge(rise), faded(style.cone, 0.3)});
            legend.push_back(
                {Label::plain("Lipschitz cone"), {faded(style.cone, 0.5), 0, Qt::SolidLine, Marker::Square}});
        }
        for (const std::vector<double>& pinned : study_->pinned)
            add(&pinned == &study_->pinned.front() ? Label::plain("pinned") : Label(), curveOf(pinned),
                {faded(style.lower, 0.6), 1.1});
        add(lossLabel(snapshot.scene), curveOf(slice.value), {style.ink, 2.4});
        const bool showsSandwich = snapshot.scene.view.shows(Layer::Sandwich);
        if (showsSandwich) {
            add(Label::math("$Φ$, critic frozen"), curveOf(slice.lower), {style.lower, 1.7, Qt::DashLine});
            add(Label::math("$U$, plan frozen"), curveOf(slice.upper), {style.upper, 1.7, Qt::DashDotLine});
        }
        const double reach = (slice.steps.back() - slice.steps.front()) / 7;
        add(Label::plain("tangent"),
            Polyline(QList<QPointF>{{offset_ - reach, value + reach * study_->slopes[1]},
                                    {offset_, value},
                                    {offset_ + reach, value + reach * study_->slopes[0]}}),
            {style.faint, 1});

        const Range heights = padded(rangeOf(slice.value), 0);
        const double below = std::min(heights.low - rangeOf(slice.lower, heights).low,
                                      showsSandwich ? 0.3 * heights.width() : 0);
        const double above = std::min(rangeOf(slice.upper, heights).high - heights.high,
                                      showsSandwich ? 0.15 * heights.width() : 0);
        axes_ = {padded({slice.steps.front() + offset_, slice.steps.back() + offset_}, 0),
                 padded({heights.low - below, heights.high + above}, 0.06),
                 along >= 0 && along < std::ssize(snapshot.scene.axes)
                     ? Label::name(snapshot.scene.axes[along])
                     : Label::math("distance from $θ_0$"),
                 Label::plain("value")};
        axes_.fit(paintLegend(canvas, room, legend));
        axes_.paintGrid(canvas);
        chart_.paint(canvas, axes_, curves, bands);
        axes_.paintFrame(canvas);
        if (std::isfinite(value))
            canvas.marker(axes_.map(offset_, value), 5, thetaStroke());
    }

    [[nodiscard]] std::optional<Theta> thetaAt(QPointF place) const override {
        return study_ ? std::optional(study_->slice.thetaAt(
                            std::clamp(axes_.unmap(place).x(), axes_.x.low, axes_.x.high) - offset_))
                      : std::nullopt;
    }

private:
    std::shared_ptr<const Study> study_;
    double offset_ = 0;
    Axes axes_;
    ChartPainter chart_;
};

/// K(z) and S(z) against the first latent coordinate, with the integral that bounds V's slope.
class EnvelopePlot : public Plot {
public:
    void paintOverlay(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) override {
        if (!hasSpot(canvas, room, snapshot) || !snapshot.study)
            return;
        const auto& bounds = snapshot.study->bounds;
        if (!bounds || bounds->entries.empty())
            return paintNotice(canvas, room, "The envelope is drawn for W1 and a formula.");
        const Style& style = canvas.style;
        const bool isLaw = std::holds_alternative<Law>(snapshot.study->spot->problem->latent);
        // As the picture of dominated convergence, it shows the remainder Q under 2K in place of S and K.
        const std::vector<double>& remainders = snapshot.study->remainders;
        const bool showsRemainder = !remainders.empty();
        std::vector<BallBounds::Entry> entries = bounds->entries;
        for (std::size_t k = 0; k < remainders.size(); ++k)
            entries[k] = {entries[k].latent, entries[k].mass, 2 * entries[k].envelope, remainders[k]};
        std::ranges::sort(entries, {}, &BallBounds::Entry::latent);
        double below = 0;
        std::array<std::vector<double>, 3> columns;
        for (const BallBounds::Entry& entry : entries) {
            below += entry.mass;
            if (!isLaw || (below > 0.001 && below < 0.999)) {
                columns[0].push_back(entry.latent);
                columns[1].push_back(entry.envelope);
                columns[2].push_back(entry.reach);
            }
        }
        const Stroke envelope{style.cone, isLaw ? 2.0 : 0, Qt::SolidLine,
                              isLaw ? Marker::None : Marker::Diamond};
        const Stroke reach{style.generated, isLaw ? 2.0 : 0, Qt::DashLine,
                           isLaw ? Marker::None : Marker::Triangle};
        const Stroke mean{style.ink, 1, Qt::DotLine};
        Axes axes{padded(rangeOf(columns[0]), 0.05),
                  padded(rangeOf(columns[1], rangeOf(columns[2], Range{0, 0})), 0.06),
                  Label::math(isLaw || snapshot.study->spot->problem->latentAtoms().dimension() == 1
                                  ? "$z$"
                                  : "$z_1$"),
                  Label::plain("within " + formatNumber(bounds->radius, 3) + " of ") + Label::math("$θ_0$")};
        std::vector<LegendEntry> legend{
            {Label::math(showsRemainder ? "2$K(z)$" : "$K(z)$, top speed"), envelope},
            {Label::math(showsRemainder ? "$Q(z)$, remainder" : "$S(z)$, farthest move"), reach}};
        std::vector<Curve> curves;
        if (!showsRemainder) {
            legend.push_back({Label::math("$∫K$ d$ρ$ = " + formatNumber(bounds->lipschitz)), mean});
            curves.push_back(
                {Polyline(QList<QPointF>{{axes.x.low, bounds->lipschitz}, {axes.x.high, bounds->lipschitz}}),
                 mean});
        }
        axes.fit(paintLegend(canvas, room, legend));
        axes.paintGrid(canvas);
        for (const auto& [values, stroke] : {std::pair(&columns[1], envelope), {&columns[2], reach}}) {
            const Polyline points = polylineOf(columns[0], *values);
            if (isLaw)
                curves.push_back({points, stroke});
            for (qsizetype k = 0; k < points.size() && !isLaw; k += 1 + points.size() / 2000)
                if (axes.shows(axes.map(points[k])))
                    canvas.marker(axes.map(points[k]), points.size() > 50 ? 2 : 3.5, stroke);
        }
        chart_.paint(canvas, axes, curves);
        axes.paintFrame(canvas);
    }

private:
    ChartPainter chart_;
};

} // namespace

std::unique_ptr<Plot> makeCurvePlot(View view) {
    return std::make_unique<CurvePlot>(view);
}

std::unique_ptr<Plot> makeSlicePlot() {
    return std::make_unique<SlicePlot>();
}

std::unique_ptr<Plot> makeEnvelopePlot() {
    return std::make_unique<EnvelopePlot>();
}

} // namespace wganscape
