#include "core/support/random.h"
#include "ui/views/marks/kink_marks.h"
#include "ui/views/marks/labels.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/strokes.h"
#include "ui/views/plots/landscape_plot.h"

namespace wganscape {
namespace {

Polyline lineOf(const KinkMarks::Mark& mark) {
    Polyline line;
    for (const KinkVertex& vertex : mark.vertices)
        line << pointOf(vertex.at);
    return line;
}

/// V from above. As the field view it is coloured by ‖∇V‖ and shows the flow of descent.
class MapPlot : public LandscapePlot {
public:
    MapPlot(InputsFrom inputsFrom, bool isField) : LandscapePlot(std::move(inputsFrom)), isField_(isField) {}

    void paint(const Canvas& canvas, const QRectF& room, const LandscapeBase& base) override {
        const HeightMap& map = *base.map;
        const Style& style = canvas.style;
        const KinkMarks marks(base);
        const bool bySlope = isField_ || base.shows(Layer::SlopeColours);
        const bool hasStreamlines = isField_ || base.shows(Layer::Streamlines);
        const bool hasArrows = !hasStreamlines && base.shows(Layer::Arrows);
        std::vector<LegendEntry> legend = marks.legend(base, style, !marks.density.isEmpty());
        const auto isFlat = [](const Sample& node) { return node.differentiable && node.gradient.isZero(0); };
        const bool hasFlats = // more than the odd summit or saddle
            std::ranges::count_if(map.landscape->nodes, isFlat) >
            std::max<std::ptrdiff_t>(3, std::ssize(map.landscape->nodes) / 50);
        if (hasFlats)
            legend.push_back({Label::math("flat: $∇V$ = 0"), flatStroke(style.ink)});
        if ((hasArrows || hasStreamlines) && !map.isStepped())
            legend.push_back(remark(Label::math("→ $−∇V$")));

        axes_ = {base.window[0], base.window[1], axisLabel(base, 0), axisLabel(base, 1),
                 bySlope ? ColourBar{&style.slopes, map.steepnessRange, Label::math("$‖∇V‖$")}
                         : ColourBar{&style.heights, map.heightRange, labelOf(map.landscape->quantity)}};
        axes_.fit(paintLegend(canvas, room, legend));
        const ScalarField& coloured = bySlope ? map.steepness : map.heights;
        paintHeat(canvas, axes_, coloured);
        const auto inkAt = [&](QPointF place) {
            const auto& [colours, range, label] = *axes_.colourBar;
            return qGray((*colours)((coloured.at(thetaUnder(place)) - range.low) / range.width())) > 150
                       ? markOutline
                       : QColor(Qt::white);
        };

        if (base.shows(Layer::Cells) && base.kinks)
            paintCells(canvas, *base.kinks);
        paintDensity(canvas, marks.density);
        std::vector<QPointF> obstacles;
        for (const std::vector<KinkMarks::Mark>* group : {&marks.curves, &marks.points})
            for (const KinkMarks::Mark& mark : *group)
                for (std::size_t k = 0; k < mark.vertices.size() && mark.weight > 0.3; k += 4)
                    obstacles.push_back(axes_.map(pointOf(mark.vertices[k].at)));
        const auto firstLabel = std::ssize(obstacles);
        if (base.shows(Layer::Contours) && !isField_)
            paintContours(canvas, axes_, map.contours, inkAt, obstacles);
        obstacles.erase(obstacles.begin(), obstacles.begin() + firstLabel);
        paintInfinite(canvas, map);
        if (hasFlats)
            axes_.overLattice(arrowSpacing(), [&](QPointF place) {
                if (map.steepness.at(thetaUnder(place)) == 0)
                    canvas.marker(place, 2.5, flatStroke(faded(inkAt(place), 0.6)));
            });
        if (hasArrows)
            paintArrows(canvas, map, inkAt, obstacles);
        if (hasStreamlines)
            paintStreamlines(canvas, map, inkAt);
        for (const KinkMarks::Mark& mark : marks.curves)
            canvas.lines(axes_.trace({lineOf(mark)}), mark.stroke(style));
        for (const Jump& jump : marks.jumps)
            canvas.lines(axes_.trace({lineThrough(jump.at)}), marks.jumpStroke(style));
        axes_.paintFrame(canvas);
        for (const Jump& jump : marks.jumps)
            if (jump.at.size() == 1)
                paintMarker(canvas, jump.at[0], marks.jumpRadius(), marks.jumpStroke(style));
        for (const KinkMarks::Mark& mark : marks.points)
            paintMarker(canvas, mark.vertices[0].at, mark.radius(), mark.stroke(style));
        for (const KinkMarks::Landmark& landmark : marks.landmarks)
            paintMarker(canvas, landmark.at, 4, landmark.stroke(style));
        for (const Theta& node : marks.nodes)
            paintMarker(canvas, node, 1.8, {style.ridge, 0, Qt::SolidLine, Marker::Disc});
    }

    void paintOver(const Canvas& canvas, const LandscapeBase& base,
                   const LandscapeOverlay& overlay) override {
        const Theta theta = overlay.theta;
        if (canvas.showsSlice) {
            const Theta reach = overlay.sliceDirection * 4 * std::hypot(axes_.x.width(), axes_.y.width());
            canvas.lines(axes_.trace({Polyline({pointOf(theta - reach), pointOf(theta + reach)})}),
                         {faded(Qt::white, 0.85), 1, Qt::DashLine});
            if (const QPointF handle = sliceHandle(axes_, theta, overlay.sliceDirection);
                canvas.showsHandles && axes_.shows(handle))
                canvas.marker(handle, 3, {Qt::white, 0, Qt::SolidLine, Marker::Square, thetaStroke().halo});
        }
        if (base.shows(Layer::Cone) && overlay.neighbourhood && overlay.neighbourhood->bounds) {
            Polyline ball;
            for (const double angle : evenSteps({0, twoPi}, 65))
                ball << pointOf(theta + overlay.neighbourhood->bounds->radius *
                                            Theta(std::cos(angle), std::sin(angle)));
            canvas.lines(axes_.trace({ball}), {canvas.style.cone, 1.5});
        }
        for (const Trail& trail : trailsOf(overlay, canvas.style)) {
            canvas.lines(axes_.trace({lineThrough(trail.points)}), trail.stroke);
            Polyline places;
            for (const Theta& point : trail.points)
                places << (axes_.shows(*placeOf(point)) ? *placeOf(point) : QPointF(notANumber, notANumber));
            paintTrailMarks(canvas, trail, places);
        }
        for (const Theta& pin : overlay.pins)
            paintMarker(canvas, pin, 3.5, {canvas.style.lower, 0, Qt::SolidLine, Marker::Square, Qt::white});
        paintMarker(canvas, theta, 5.5, thetaStroke());
    }

    [[nodiscard]] std::optional<Theta> thetaAt(QPointF place) const override { return thetaUnder(place); }
    [[nodiscard]] std::optional<QPointF> placeOf(const Theta& theta) const override {
        return axes_.map(pointOf(theta));
    }
    [[nodiscard]] const Axes* axes() const override { return &axes_; }

private:
    using InkAt = std::function<QColor(QPointF)>;

    [[nodiscard]] Theta thetaUnder(QPointF place) const { return xyOf(axes_.unmap(place)); }

    void paintMarker(const Canvas& canvas, const Theta& at, double radius, const Stroke& stroke) const {
        if (axes_.shows(axes_.map(pointOf(at))))
            canvas.marker(axes_.map(pointOf(at)), radius, stroke);
    }

    [[nodiscard]] double arrowSpacing() const {
        return std::clamp(axes_.area.width() / 11, 1.6 * em, 3 * em);
    }

    static Stroke flatStroke(const QColor& ink) { return {ink, 0, Qt::SolidLine, Marker::Bar}; }

    void paintInfinite(const Canvas& canvas, const HeightMap& map) const {
        if (std::ranges::count(map.heights.values, infinity) == 0)
            return;
        ScalarField nearest = map.heights;
        nearest.isStepped = true;
        const QRectF& area = axes_.area;
        for (const double start : evenSteps({area.left() - area.height(), area.right()},
                                            qRound((area.width() + area.height()) / 9))) {
            Polyline stripe;
            for (const double along : evenSteps({0, area.height()}, qRound(area.height()))) {
                const QPointF place(start + along, area.bottom() - along);
                stripe << (std::isinf(nearest.at(thetaUnder(place))) ? place
                                                                     : QPointF(notANumber, notANumber));
            }
            canvas.lines(clipped(stripe, area), {faded(canvas.style.faint, 0.55), 0.7});
        }
    }

    /// The way down as a unit vector on the canvas, times the slope over the typical one.
    [[nodiscard]] QPointF descentAt(const HeightMap& map, QPointF place) const {
        const Theta at = thetaUnder(place);
        const Theta down(-map.gradient[0].at(at), -map.gradient[1].at(at));
        const Theta way = Theta(down[0] * axes_.area.width() / axes_.x.width(),
                                -down[1] * axes_.area.height() / axes_.y.width());
        return pointOf(way.stableNormalized() * down.stableNorm() / map.typicalSlope);
    }

    void paintCells(const Canvas& canvas, const TracedKinks& kinks) const {
        constexpr int mostRules = 70; // more would grey the map
        const Grid& grid = kinks.landscape->grid;
        const auto corner = [&](int column, int row) {
            return QPointF(grid.coordinate(0, column), grid.coordinate(1, row));
        };
        for (const auto& [column, row] : kinks.markedCells())
            canvas.fill(
                Polyline(QRectF(axes_.map(corner(column, row + 1)), axes_.map(corner(column + 1, row))) &
                         axes_.area),
                faded(Qt::white, 0.7));
        std::vector<Polyline> rules;
        for (int column = 0; column < grid.size[0] && grid.size[0] < mostRules; ++column)
            rules.push_back(Polyline({corner(column, 0), corner(column, grid.size[1] - 1)}));
        for (int row = 0; row < grid.size[1] && grid.size[1] < mostRules; ++row)
            rules.push_back(Polyline({corner(0, row), corner(grid.size[0] - 1, row)}));
        canvas.lines(axes_.trace(rules), {faded(Qt::black, 0.25), 0.7});
    }

    void paintDensity(const Canvas& canvas, const ScalarField& density) const {
        if (density.isEmpty())
            return;
        Random random(1);
        canvas.painter.setPen(QPen(faded(canvas.style.ridge, 0.85), 1.5, Qt::SolidLine, Qt::RoundCap));
        axes_.overLattice(4.5, [&](QPointF place) {
            place += QPointF(random.uniform(-1.4, 1.4), random.uniform(-1.4, 1.4));
            if (random.uniform() < density.at(thetaUnder(place)))
                canvas.painter.drawLine(place, place + QPointF(0.05, 0));
        });
    }

    void paintArrows(const Canvas& canvas, const HeightMap& map, const InkAt& inkAt,
                     const std::vector<QPointF>& labels) const {
        const double spacing = arrowSpacing();
        axes_.overLattice(spacing, [&](QPointF place) {
            const QPointF down = descentAt(map, place);
            const QPointF half = down * 0.27 * spacing / std::max(1.0, lengthOf(down) / 1.4);
            if (std::ranges::none_of(labels,
                                     [&](QPointF label) { return lengthOf(label - place) < 1.2 * em; }))
                canvas.arrow(place - half, place + half, faded(inkAt(place), 0.75), 1);
        });
    }

    /// Each line runs both ways from its seed until it meets another or turns sharply, as it does in a
    /// valley.
    void paintStreamlines(const Canvas& canvas, const HeightMap& map, const InkAt& inkAt) const {
        constexpr double spacing = 0.7 * em;
        std::map<std::pair<int, int>, int> owners;
        int id = 0;
        const auto claim = [&](QPointF place) {
            return owners.try_emplace({qRound(place.x() / spacing), qRound(place.y() / spacing)}, id)
                       .first->second == id;
        };
        const auto flow = [&](QPointF place, double sense) {
            Polyline line;
            for (QPointF last; line.size() < 600 && axes_.shows(place) && claim(place);) {
                line << place;
                const QPointF down = descentAt(map, place);
                const QPointF step = down * (2 * sense / lengthOf(down));
                if (!(lengthOf(down) > 0.01) || QPointF::dotProduct(step, last) < 0)
                    break;
                place += last = step;
            }
            return line;
        };
        axes_.overLattice(2.3 * spacing, [&](QPointF seed) {
            ++id;
            Polyline line = flow(seed, -1);
            std::ranges::reverse(line);
            line << flow(seed, 1).mid(1);
            if (line.size() < 12)
                return;
            const qsizetype middle = line.size() / 2;
            const QColor ink = faded(inkAt(line[middle]), 0.7);
            canvas.lines({line}, {ink, 0.9});
            canvas.arrow(line[middle - 2], line[middle + 2], ink, 0.9);
        });
    }

    bool isField_;
    Axes axes_;
};

} // namespace

QPointF sliceHandle(const Axes& axes, const Theta& theta, const Theta& direction) {
    const QPointF centre = axes.map(pointOf(theta));
    const QPointF way = axes.map(pointOf(theta + direction * axes.x.width())) - centre;
    return centre + way * (3 * em / lengthOf(way));
}

std::unique_ptr<Plot> makeMapPlot(LandscapePlot::InputsFrom inputsFrom, bool isField) {
    return std::make_unique<MapPlot>(std::move(inputsFrom), isField);
}

} // namespace wganscape
