#include "ui/charts/chart.h"
#include "ui/views/plot.h"

namespace wganscape {
namespace {

/// Data on a line: the two laws, their CDFs with the area between them, and the critic.
class LinePlot : public Plot {
public:
    void paintOverlay(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) override {
        if (!hasSpot(canvas, room, snapshot))
            return;
        const Spot& spot = *snapshot.spot;
        const Style& style = canvas.style;
        const std::array strokes{Stroke{style.data, 1.8}, Stroke{style.generated, 1.8, Qt::DashLine}};
        std::array markers{dataStroke(style), generatedStroke(style)};
        const QColor between = faded(style.faint, 0.3);
        const auto keyOf = [&](int side) {
            return spot.profiles[side].density.isEmpty() ? markers[side] : strokes[side];
        };
        std::vector<LegendEntry> legend{{Label::math("data $μ$"), keyOf(0)},
                                        {Label::math("generated $P_θ$"), keyOf(1)}};
        if (snapshot.scene.loss.name == "w1")
            legend.push_back({Label::math("area = $V$"), {between, 0, Qt::SolidLine, Marker::Square}});
        const Stroke optimal{style.lower, 1.8};
        const bool hasLearned = !spot.learned.values.empty();
        if (hasLearned)
            legend = {legend[0],
                      legend[1],
                      {Label::math("optimal $f$"), optimal},
                      {Label::math("learned $f$"), learnedStroke(style)}};
        const QRectF below = paintLegend(canvas, paintCaption(canvas, room, spot), legend);

        const bool hasCritic = !spot.critic.values.empty();
        const int rows = hasCritic && !hasLearned ? 3 : 2; // two critics need the room of the CDFs
        const std::vector<QRectF> rooms =
            stackedRooms(below, hasLearned ? std::vector{1.0, 1.8} : std::vector(rows, 1.0));
        const auto axesOf = [&](int row, const Range& range, const Label& label) {
            const bool isLast = row == rows - 1;
            const std::vector<std::string>& names = snapshot.model.coordinateNames;
            Axes axes{spot.window[0], range, isLast ? Label::name(names.empty() ? "x" : names[0]) : Label(),
                      label};
            axes.fit(rooms[row], Axes::Aspect::Free, 3.5 * em);
            axes.paintGrid(canvas);
            return axes;
        };

        double top = 0;
        for (const Spot::Profile& profile : spot.profiles) {
            std::vector<double> density =
                heightsOf(profile.density); // a fold's spike must not flatten the rest
            std::erase(density, 0.0);
            std::ranges::sort(density);
            top = std::max(
                {top, rangeOf(heightsOf(profile.atoms), Range{0, 0}).high,
                 density.empty() ? 0 : std::min(density.back(), 2 * density[density.size() * 9 / 10])});
        }
        const bool hasDensity = !spot.profiles[0].density.isEmpty() || !spot.profiles[1].density.isEmpty();
        laws_ = axesOf(0, {0, top > 0 ? 1.18 * top : 1}, Label::plain(hasDensity ? "density" : "mass"));
        std::vector<Band> fills;
        for (int side = 0; side < 2; ++side)
            if (const Polyline& density = spot.profiles[side].density; !density.isEmpty())
                fills.push_back({Polyline(QList<QPointF>{{density.front().x(), 0}, {density.back().x(), 0}}),
                                 density, faded(strokes[side].colour, 0.15)});
        charts_[0].paint(canvas, laws_,
                         {{spot.profiles[0].density, strokes[0]}, {spot.profiles[1].density, strokes[1]}},
                         fills);
        for (int side = 0; side < 2; ++side)
            for (const Polyline& atoms = spot.profiles[side].atoms; const QPointF& atom : atoms)
                if (laws_.shows(laws_.map(atom))) {
                    canvas.line(laws_.map(atom.x(), 0), laws_.map(atom),
                                {faded(strokes[side].colour, atoms.size() > 40 ? 0.5 : 1), 1});
                    canvas.marker(laws_.map(atom), atoms.size() > 40 ? 0 : 4, markers[side]);
                }
        laws_.paintFrame(canvas);

        if (!hasLearned) {
            const Axes cdfs = axesOf(1, {-0.06, 1.06}, Label::plain("CDF"));
            charts_[1].paint(canvas, cdfs,
                             {{spot.profiles[0].cdf, strokes[0]}, {spot.profiles[1].cdf, strokes[1]}},
                             {{spot.profiles[0].cdf, spot.profiles[1].cdf, between}});
            cdfs.paintFrame(canvas);
        }
        if (!hasCritic)
            return;
        const Axes critic =
            axesOf(rows - 1, padded(rangeOf(spot.learned.values, rangeOf(spot.critic.values)), 0.1),
                   Label::math("critic $f$"));
        charts_[2].paint(canvas, critic,
                         {{polylineOf(spot.critic.xs, spot.critic.values), optimal},
                          {polylineOf(spot.learned.xs, spot.learned.values), learnedStroke(style)}});
        critic.paintFrame(canvas);
    }

    [[nodiscard]] const Axes* axes() const override { return &laws_; }

private:
    Axes laws_;
    std::array<ChartPainter, 3> charts_;
};

/// Data on the circle: atoms on a ring, the plan as arcs inside it, and the critic as a height outside.
class RingPlot : public Plot {
public:
    void paintOverlay(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) override {
        if (!hasSpot(canvas, room, snapshot))
            return;
        const Spot& spot = *snapshot.spot;
        const Style& style = canvas.style;
        const Stroke plan{faded(style.ink, 0.6), 1.1};
        const Stroke critic{style.lower, 1.8};
        const std::array markers{dataStroke(style), generatedStroke(style)};
        const QRectF area = paintLegend(canvas, room,
                                        {{Label::math("data $μ$"), markers[0]},
                                         {Label::math("generated $P_θ$"), markers[1]},
                                         {Label::plain("plan"), plan},
                                         {Label::math("critic $f$, outwards"), critic}});
        const double size = std::min(area.width() - 2 * em, area.height() - em) / 2 - em;
        const auto place = [&](double angle, double radius) {
            return area.center() + radius * size * QPointF(std::cos(angle), -std::sin(angle));
        };
        constexpr double ring = 0.66;
        Polyline circle;
        for (const double angle : evenSteps({0, twoPi}, 145))
            circle << place(angle, ring);
        canvas.lines({circle}, {style.faint, 1});
        for (int quarter = 0; quarter < 4; ++quarter) {
            canvas.line(place(quarter * twoPi / 4, ring), place(quarter * twoPi / 4, 1), {style.rule, 0.8});
            canvas.text(Label::math(std::array{"0", "$π$/2", "$π$", "−$π$/2"}[quarter]),
                        place(quarter * twoPi / 4, 1 + 0.75 * em / size), {0.5, 0.5}, style.ink, 0, 0.9);
        }
        const Range range = padded(rangeOf(spot.critic.values), 0);
        Polyline outline;
        for (std::size_t k = 0; k < spot.critic.values.size(); ++k)
            outline << place(spot.critic.xs[k],
                             0.74 + 0.25 * (spot.critic.values[k] - range.low) / range.width());
        canvas.lines({outline}, critic);

        const Frozen& frozen = spot.probe.frozen;
        for (std::size_t k = 0; k < frozen.plan.size() && snapshot.scene.view.shows(Layer::Plan);
             k += 1 + frozen.plan.size() / 400) {
            const double from = frozen.positions(0, frozen.plan[k].source);
            const double turn =
                std::remainder(spot.problem->targetAtoms().points()(0, frozen.plan[k].target) - from, twoPi);
            Polyline bow; // towards the side that the mass goes round
            for (const double t : evenSteps({0, 1}, 25))
                bow << (1 - t) * (1 - t) * place(from, ring) + t * t * place(from + turn, ring) +
                           2 * t * (1 - t) * place(from + turn / 2, ring * (0.8 - 0.12 * std::abs(turn)));
            canvas.lines({bow}, plan);
        }
        for (int side = 0; side < 2; ++side) {
            const Spot::Profile& profile = spot.profiles[side];
            const double densest = rangeOf(heightsOf(profile.density)).high;
            for (const QPointF& point : profile.density)
                canvas.line(place(point.x(), ring), place(point.x(), ring - 0.3 * point.y() / densest),
                            {faded(markers[side].colour, 0.3), 1.5});
            for (const QPointF& atom : profile.atoms)
                canvas.marker(place(atom.x(), ring), profile.atoms.size() > 40 ? 2 : 4.5, markers[side]);
        }
    }
};

} // namespace

std::unique_ptr<Plot> makeLinePlot() {
    return std::make_unique<LinePlot>();
}

std::unique_ptr<Plot> makeRingPlot() {
    return std::make_unique<RingPlot>();
}

} // namespace wganscape
