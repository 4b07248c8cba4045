#include "ui/figure/box.h"

#include <QtMath>

namespace wganscape {
namespace {

class BoxPainter {
public:
    BoxPainter(const Canvas& canvas, const Camera& camera, const QRectF& room)
        : canvas_(canvas), camera_(camera), room_(room) {
        for (int axis = 0; axis < vertical; ++axis)
            farCorner_[axis] = camera.project(unit(axis)).z() < camera.project({}).z() ? 1 : 0;
    }

    void paintAxis(int axis, const Range& range, const Label& label) {
        const Edge edge = edgeOf(axis);
        rule(edge.start, edge.start + unit(axis), canvas_.style.faint);
        if (lengthOf(edge.along) >= shortestLabelledAxis)
            paintLabel(edge, label, paintTicks(edge, range));
    }

private:
    static constexpr int vertical = 2;
    static constexpr double shortestLabelledAxis =
        2.5 * em; ///< one that is seen end on has no room for ticks
    static constexpr double ruleWidth = 0.8;
    static constexpr double tickLength = 4;
    static constexpr double gap = 2; ///< between a tick and its label, and between that and the axis's label
    static constexpr double tickTextScale = 0.9;

    /// The outer edge of the box along which an axis runs.
    struct Edge {
        int axis = 0;
        int across = 0; ///< the floor's axis that leads from `back` to `start`
        QVector3D back; ///< the start of the parallel edge through the far corner
        QVector3D start;
        QPointF along;   ///< the whole edge, on the canvas
        QPointF outward; ///< of length 1, away from the box
    };

    static QVector3D unit(int axis) {
        return QVector3D(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
    }

    [[nodiscard]] QPointF onCanvas(const QVector3D& inBox) const { return camera_.project(inBox).toPointF(); }
    /// The side of the floor that leaves the far corner along an axis.
    [[nodiscard]] QVector3D side(int axis) const { return unit(axis) * (1 - 2 * farCorner_[axis]); }

    [[nodiscard]] Edge edgeOf(int axis) const {
        const int leftward = onCanvas(farCorner_ + side(0)).x() < onCanvas(farCorner_ + side(1)).x() ? 0 : 1;
        Edge edge{.axis = axis,
                  .across = axis == vertical ? leftward : 1 - axis,
                  .back = farCorner_,
                  .outward = {-1, 0}};
        edge.back[axis] = 0;
        edge.start = edge.back + side(edge.across);
        edge.along = onCanvas(edge.start + unit(axis)) - onCanvas(edge.start);
        if (axis != vertical && !edge.along.isNull()) {
            edge.outward = QPointF(-edge.along.y(), edge.along.x()) / lengthOf(edge.along);
            if (QPointF::dotProduct(edge.outward, onCanvas(edge.start) - onCanvas(edge.back)) < 0)
                edge.outward = -edge.outward;
        }
        return edge;
    }

    void line(QPointF from, QPointF to, const QColor& colour) const {
        canvas_.lines(clipped(Polyline({from, to}), room_), {colour, ruleWidth});
    }
    void rule(const QVector3D& from, const QVector3D& to, const QColor& colour) const {
        line(onCanvas(from), onCanvas(to), colour);
    }

    /// Also rules the floor and the walls. Returns the width of the widest tick's label.
    double paintTicks(const Edge& edge, const Range& range) {
        const bool isVertical = edge.axis == vertical;
        const double spacing = (isVertical ? 2.2 : 3) * em;
        double widest = 0;
        for (const Tick& tick : ticksIn(range, lengthOf(edge.along) / spacing)) {
            const QVector3D shift =
                unit(edge.axis) * static_cast<float>((tick.value - range.low) / range.width());
            const QVector3D back = edge.back + shift;
            rule(back, edge.start + shift, canvas_.style.rule);
            rule(back, back + (isVertical ? side(1 - edge.across) : unit(vertical)), canvas_.style.rule);
            paintTick(onCanvas(edge.start + shift), edge.outward, tick.label);
            widest = std::max(widest, tickTextScale * tick.label.width());
        }
        return widest;
    }

    /// Where the floor's axes meet, the later of two labels gives way.
    void paintTick(QPointF at, QPointF outward, const Label& label) {
        line(at, at + tickLength * outward, canvas_.style.faint);
        QRectF box(0, 0, tickTextScale * label.width(), 0.8 * em);
        box.moveCenter(at + outward * (tickLength + gap + std::abs(outward.x()) * box.width() / 2 +
                                       std::abs(outward.y()) * box.height() / 2));
        const auto overlaps = [&](const QRectF& other) { return other.intersects(box); };
        if (!room_.contains(box) || std::ranges::any_of(taken_, overlaps))
            return;
        canvas_.text(label, box.center(), {0.5, 0.5}, canvas_.style.ink, 0, tickTextScale);
        taken_.push_back(box.adjusted(-5, -1, 5, 1));
    }

    /// A long label runs along its axis, and a short one on the floor stands upright.
    void paintLabel(const Edge& edge, const Label& label, double widestTick) const {
        const QPointF outward = edge.outward;
        const QPointF at = onCanvas(edge.start) + edge.along / 2 +
                           outward * (tickLength + 2 * gap + std::abs(outward.x()) * widestTick +
                                      std::abs(outward.y()) * em);
        const QPointF centre(0.5, 0.5);
        const auto write = [&](QPointF place, QPointF anchor, double degrees, double scale) {
            if (room_.contains(place))
                canvas_.text(label, place, anchor, canvas_.style.ink, degrees, scale);
        };
        if (edge.axis == vertical)
            write(at + outward * 0.7 * em, centre, -90, 1);
        else if (label.width() > 2 * em) {
            const double scale = std::min(1.0, lengthOf(edge.along) / label.width());
            write(raisedIntoRoom(at + outward * em / 2, edge, scale * label.width()), centre,
                  qRadiansToDegrees(std::atan(edge.along.y() / edge.along.x())), scale);
        } else
            write(at, centre - outward / std::max(std::abs(outward.x()), std::abs(outward.y())) / 2, 0, 1);
    }

    /// Slides the middle of a slanted label up its edge, so that its lower end is not cut off.
    [[nodiscard]] QPointF raisedIntoRoom(QPointF middle, const Edge& edge, double width) const {
        constexpr double longestSlide = 0.25; // of the edge: further, and it would not seem to belong to it
        const double length = lengthOf(edge.along);
        const QPointF down = edge.along / std::copysign(length, edge.along.y());
        const double excess = middle.y() + (down.y() * width + std::abs(down.x()) * em) / 2 - room_.bottom();
        return excess > 0 ? middle - down * std::min(excess / down.y(), longestSlide * length) : middle;
    }

    const Canvas& canvas_;
    const Camera& camera_;
    QRectF room_;
    QVector3D farCorner_;       ///< of the floor, away from the viewer
    std::vector<QRectF> taken_; ///< by the ticks' labels so far
};

} // namespace

void paintBox(const Canvas& canvas, const Camera& camera, const QRectF& room,
              const std::array<Range, 3>& ranges, const std::array<Label, 3>& labels) {
    BoxPainter painter(canvas, camera, room);
    for (int axis = 0; axis < 3; ++axis)
        painter.paintAxis(axis, ranges[axis], labels[axis]);
}

} // namespace wganscape
