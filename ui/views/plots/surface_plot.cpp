#include "ui/views/marks/labels.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/strokes.h"
#include "ui/views/plots/landscape_plot.h"
#include "ui/views/plots/surface_mesh.h"

namespace wganscape {
namespace {

class SurfacePlot : public LandscapePlot {
public:
    using LandscapePlot::LandscapePlot;

    void paint(const Canvas& canvas, const QRectF& room, const LandscapeBase& base) override {
        const Style& style = canvas.style;
        const bool bySlope = base.shows(Layer::SlopeColours);
        prepare(base, canvas.vectorSurface ? 65 : canvas.isDraft ? 129 : 257);

        std::vector<LegendEntry> legend = marks_->legend(base, style);
        for (const auto& [layer, label, colour] :
             {std::tuple(Layer::Lower, "$Φ$, critic frozen", style.lower),
              {Layer::Upper, "$U$, plan frozen", style.upper},
              {Layer::Cone, "Lipschitz cone", style.cone}})
            if (base.shows(layer))
                legend.push_back({Label::math(label), {colour, 0, Qt::SolidLine, Marker::Square}});
        if (prepared_.map->isStepped() && std::ranges::count(prepared_.map->steepness.values, 0.0) > 0)
            legend.push_back(remark(Label::plain("flat elsewhere")));
        const auto hasShadows = [&](bool withValues) {
            return std::ranges::any_of(base.pathKeys, [&](const PathKey& key) {
                return key.isShadow && key.hasValues == withValues;
            });
        };
        if (hasShadows(true) || base.raceHasShadows)
            legend.push_back(
                remark(Label::math("projected paths stand at their true $V$, dotted where hidden")));
        if (hasShadows(false))
            legend.push_back(remark(Label::math("those of unknown $V$ lie on the floor")));
        QRectF area = paintLegend(canvas, room, legend);
        if (bySlope) {
            area.setRight(area.right() - 4.5 * em);
            paintColourBar(canvas, {&style.slopes, prepared_.map->steepnessRange, Label::math("$‖∇V‖$")},
                           area.adjusted(0, area.height() / 5, 0, -area.height() / 5));
        }
        double tickWidth = 0;
        for (const Tick& tick : ticksIn(box_.height, 6))
            tickWidth = std::max(tickWidth, tick.label.width());
        camera_ = {base.azimuth, base.elevation, base.zoom,
                   area.adjusted(1.9 * em + tickWidth, 0.7 * em, -2.2 * em,
                                 base.elevation < 12 || base.elevation > 60 ? -2.6 * em : -1.8 * em)};
        paintBox(canvas, camera_, area, {box_.grid.range[0], box_.grid.range[1], box_.height},
                 {axisLabel(base, 0), axisLabel(base, 1), labelOf(prepared_.map->landscape->quantity)});
        rasteriser_.paintSurface(canvas, camera_, area, mesh_, bySlope ? style.slopes : style.heights);

        for (const Contour& contour : prepared_.map->contours.levels)
            for (std::size_t k = 0; k < contour.lines.size() && base.shows(Layer::Contours); ++k) {
                std::vector<QVector3D> line;
                for (const Theta& point : contour.lines[k])
                    line.push_back(box_(point, contour.level));
                const bool isOnDark = !bySlope && line[0].z() < 0.55;
                canvas.lines(rasteriser_.visibleParts(line),
                             {isOnDark ? faded(Qt::white, 0.35) : faded(Qt::black, 0.28), 0.7});
            }
        paintLid(canvas);
        for (const Jump& jump : marks_->jumps)
            paintJump(canvas, jump);
        for (const KinkMarks::Mark& mark : marks_->curves) {
            std::vector<QVector3D> line;
            line.reserve(mark.vertices.size());
            for (const KinkVertex& vertex : mark.vertices)
                line.push_back(lifted(vertex.at));
            canvas.lines(rasteriser_.visibleParts(line), mark.stroke(style));
        }
        for (const KinkMarks::Mark& mark : marks_->points)
            paintMarker(canvas, lifted(mark.vertices[0].at), mark.radius(), mark.stroke(style));
        for (const KinkMarks::Landmark& landmark : marks_->landmarks)
            paintMarker(canvas, lifted(landmark.at), 4, landmark.stroke(style));
        for (const Theta& node : marks_->nodes)
            paintMarker(canvas, lifted(node), 1.8, {style.ridge, 0, Qt::SolidLine, Marker::Disc});
    }

    void paintOver(const Canvas& canvas, const LandscapeBase& base,
                   const LandscapeOverlay& overlay) override {
        if (const Neighbourhood* around = overlay.neighbourhood.get()) {
            paintSheet(canvas, around->disc, around->lowerOnDisc, canvas.style.lower);
            paintSheet(canvas, around->disc, around->upperOnDisc, canvas.style.upper);
            if (base.shows(Layer::Cone) && around->bounds && std::isfinite(around->bounds->lipschitz))
                paintCone(canvas, around->point->probe, *around->bounds);
        }
        for (const Trail& trail : trailsOf(overlay, canvas.style))
            trail.isShadow ? paintShadow(canvas, trail) : paintTrail(canvas, trail);
        const Theta theta = overlay.theta;
        QVector3D here = lifted(theta);
        if (prepared_.map->isStepped() && std::isfinite(here.z()) && overlay.point &&
            overlay.point->probe.at == theta)
            here.setZ(
                std::min(1.0F, box_(theta, overlay.point->probe.sample.value).z())); // it may be in a dip
        if (!std::isfinite(here.z()))
            return;
        Stroke stroke = thetaStroke();
        if (!rasteriser_.isVisible(here)) // θ0 shows through the surface, so that it is never lost
            stroke = {faded(stroke.colour, 0.35), 0, Qt::SolidLine, stroke.marker, faded(stroke.halo, 0.5)};
        if (rasteriser_.pick(camera_.project(here).toPointF()) || rasteriser_.isVisible(here))
            canvas.marker(camera_.project(here).toPointF(), 5.5, stroke);
    }

    [[nodiscard]] std::optional<Theta> thetaAt(QPointF place) const override {
        const auto point = prepared_.map ? rasteriser_.pick(place) : std::nullopt;
        return point ? std::optional(Theta(box_.grid.low() +
                                           Theta(point->x(), point->y()).cwiseProduct(box_.grid.span())))
                     : std::nullopt;
    }

    [[nodiscard]] std::optional<QPointF> placeOf(const Theta& theta) const override {
        return prepared_.map ? std::optional(camera_.project(lifted(theta)).toPointF()) : std::nullopt;
    }

private:
    /// Orbiting changes none of this.
    void prepare(LandscapeBase base, int mostPerAxis) {
        const Landscape& landscape = *base.map->landscape;
        mostPerAxis = std::min(mostPerAxis, std::max(landscape.columns(), landscape.rows()));
        base.azimuth = base.elevation = base.zoom = 0;
        if (base == prepared_ && mostPerAxis == mostPerAxis_)
            return;
        prepared_ = std::move(base);
        mostPerAxis_ = mostPerAxis;
        box_ = {landscape.grid, prepared_.map->heightRange};
        marks_.emplace(prepared_);
        mesh_ = surfaceMesh(*prepared_.map, *marks_, prepared_.shows(Layer::SlopeColours), mostPerAxis);
    }

    /// On the surface or, where V is infinite, on the lid.
    [[nodiscard]] QVector3D lifted(const Theta& theta) const {
        const Theta place = (theta - box_.grid.low()).cwiseQuotient(box_.grid.span());
        const double height = place.minCoeff() > -1e-6 && place.maxCoeff() < 1 + 1e-6
                                  ? prepared_.map->heightAt(theta)
                                  : notANumber;
        return box_(theta, std::isinf(height) ? box_.height.high : height);
    }

    void paintMarker(const Canvas& canvas, const QVector3D& at, double radius, const Stroke& stroke) const {
        if (rasteriser_.isVisible(at))
            canvas.marker(camera_.project(at).toPointF(), radius, stroke);
    }

    void paintTrail(const Canvas& canvas, const Trail& trail) const {
        std::vector<QVector3D> line;
        for (std::size_t k = 1; k < trail.points.size(); ++k)
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
                line.push_back(lifted(trail.points[k - 1] * (1 - share) + trail.points[k] * share));
        canvas.lines(rasteriser_.visibleParts(line), trail.stroke);
        Polyline places;
        for (const Theta& point : trail.points)
            places << (rasteriser_.isVisible(lifted(point)) ? camera_.project(lifted(point)).toPointF()
                                                            : QPointF(notANumber, notANumber));
        paintTrailMarks(canvas, trail, places);
    }

    /// A path that leaves the plane stands at its own V, on stems from the surface, or else lies on the
    /// floor. It shows faintly where the surface hides it.
    void paintShadow(const Canvas& canvas, const Trail& trail) const {
        constexpr std::size_t mostStems = 25;
        const bool hasHeights = trail.hasHeights();
        const QRectF& area = rasteriser_.area();
        const auto placeOn = [&](const QVector3D& point) { return camera_.project(point).toPointF(); };
        std::vector<QVector3D> line;
        Polyline places;
        for (std::size_t k = 0; k < trail.points.size(); ++k) {
            if (hasHeights && std::isnan(trail.heights[k]))
                continue;
            const QVector3D foot = lifted(trail.points[k]);
            line.push_back(box_(trail.points[k], std::isnan(foot.z()) ? notANumber
                                                 : hasHeights         ? trail.heights[k]
                                                                      : box_.height.low));
            places << placeOn(line.back());
            if (hasHeights && k % (1 + trail.points.size() / (mostStems + 2)) == 0)
                canvas.lines(clipped(Polyline({placeOn(foot), places.back()}), area),
                             {faded(canvas.style.ink, 0.55), 0.7});
        }
        canvas.lines(clipped(places, area), {faded(trail.stroke.colour, 0.6), 1.2, Qt::DotLine});
        canvas.lines(rasteriser_.visibleParts(line), trail.stroke);
        const QPointF nowhere(notANumber, notANumber);
        Polyline inSight = places;
        for (qsizetype k = 0; k < places.size(); ++k) {
            if (!rasteriser_.isVisible(line[k]))
                inSight[k] = nowhere;
            if (const bool isMarked = trail.marksEach || k == 0 || k + 1 == places.size();
                isMarked && !rasteriser_.isVisible(line[k]) && area.contains(places[k]))
                canvas.marker(places[k], 1.8,
                              {faded(trail.stroke.colour, 0.5), 0, Qt::SolidLine, Marker::Disc});
        }
        paintTrailMarks(canvas, trail, inSight);
    }

    void paintLid(const Canvas& canvas) const {
        const Mesh lid = infiniteLid(*prepared_.map);
        if (lid.triangles.empty())
            return;
        rasteriser_.paintSheet(canvas, lid, canvas.style.faint.lighter(150));
        const std::size_t strip = lid.vertices.size() / 4 / 4 * 4; // a quarter of the way across
        const QVector3D middle = (lid.vertices[strip].position + lid.vertices[strip + 1].position) / 2;
        if (const QPointF at = camera_.project(middle).toPointF(); rasteriser_.area().contains(at))
            canvas.text(Label::plain("∞"), at, {0.5, 0.5}, canvas.style.ink, 0, 1.5);
    }

    /// A curve lies on the surface. A dip at a single point hangs from it, and shows through it.
    void paintJump(const Canvas& canvas, const Jump& jump) const {
        const Stroke stroke = marks_->jumpStroke(canvas.style);
        std::vector<QVector3D> line;
        line.reserve(jump.at.size());
        for (const Theta& at : jump.at)
            line.push_back(std::isnan(prepared_.map->rimAt(at)) ? lifted(at)
                                                                : box_(at, prepared_.map->rimAt(at)));
        if (jump.at.size() > 1 || std::isnan(jump.value))
            return canvas.lines(rasteriser_.visibleParts(line), stroke);
        const bool isCrowded = marks_->jumpRadius() < 3;
        const QPointF top = camera_.project(line[0]).toPointF();
        const QPointF bottom = camera_.project(box_(jump.at[0], jump.value)).toPointF();
        canvas.lines(clipped(Polyline({top, bottom}), rasteriser_.area()),
                     isCrowded ? Stroke{faded(stroke.colour, 0.3), 0.7}
                               : Stroke{stroke.colour, 1, Qt::DotLine});
        if (rasteriser_.area().contains(bottom))
            canvas.marker(bottom, marks_->jumpRadius(), stroke);
        if (rasteriser_.area().contains(top))
            canvas.marker(top, 0.7 * marks_->jumpRadius(),
                          {Qt::white, 0, Qt::SolidLine, Marker::Disc, stroke.colour});
    }

    /// Rings of Neighbourhood::spokes points around θ0, with a wire frame that shows the sheet's shape.
    void paintSheet(const Canvas& canvas, const std::vector<Theta>& disc, const std::vector<double>& values,
                    const QColor& colour) const {
        if (values.empty())
            return;
        constexpr int spokes = Neighbourhood::spokes;
        const auto count = static_cast<int>(values.size());
        Mesh mesh;
        for (int k = 0; k < count; ++k) {
            mesh.vertices.push_back({box_(disc[k], values[k])});
            const int beside = k - k % spokes + (k + 1) % spokes;
            if (k + spokes < count)
                mesh.triangles.insert(mesh.triangles.end(),
                                      {{k, k + spokes, beside + spokes}, {k, beside + spokes, beside}});
        }
        // A pale tint, since the colour itself would be lost on the colour map.
        rasteriser_.paintSheet(canvas, mesh,
                               QColor::fromHslF(colour.hslHueF(), colour.hslSaturationF(), 0.84F));
        const auto wire = [&](int first, int step, int points, int wrap, double width) {
            std::vector<QVector3D> line(points);
            Polyline whole;
            for (int k = 0; k < points; ++k)
                whole
                    << camera_.project(line[k] = mesh.vertices[first + k * step % wrap].position).toPointF();
            canvas.lines(clipped(whole, rasteriser_.area()), {faded(colour, 0.7), 0.7});
            canvas.lines(rasteriser_.visibleParts(line), {colour, width});
        };
        for (int spoke = 0; spoke < spokes; spoke += 5)
            wire(spoke, spokes, count / spokes, count, 0.9);
        wire(count - spokes, 1, spokes + 1, spokes, 1.6);
    }

    void paintCone(const Canvas& canvas, const Probe& probe, const BallBounds& bounds) const {
        for (const double sense : {-1.0, 1.0}) {
            std::vector<Theta> disc;
            std::vector<double> values;
            for (const double reach : {0.0, bounds.radius})
                for (int spoke = 0; spoke < Neighbourhood::spokes; ++spoke) {
                    const double angle = twoPi * spoke / Neighbourhood::spokes;
                    disc.emplace_back(probe.at + reach * Theta(std::cos(angle), std::sin(angle)));
                    values.push_back(probe.sample.value + sense * reach * bounds.lipschitz);
                }
            paintSheet(canvas, disc, values, canvas.style.cone);
        }
    }

    LandscapeBase prepared_; ///< what the marks and the mesh were made from
    int mostPerAxis_ = 0;
    std::optional<KinkMarks> marks_;
    Mesh mesh_;
    BoxScale box_;
    Camera camera_;
    Rasteriser rasteriser_;
};

} // namespace

std::unique_ptr<Plot> makeSurfacePlot(LandscapePlot::InputsFrom inputsFrom) {
    return std::make_unique<SurfacePlot>(std::move(inputsFrom));
}

} // namespace wganscape
