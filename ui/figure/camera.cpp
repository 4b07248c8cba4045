#include "ui/figure/camera.h"

#include <QtMath>

namespace wganscape {

Camera::Camera(double azimuth, double elevation, double zoom, const QRectF& area) : height_(0.5F) {
    const auto turn = static_cast<float>(qDegreesToRadians(azimuth));
    const auto tilt = static_cast<float>(qDegreesToRadians(elevation));
    const QVector3D toViewer(std::cos(turn) * std::cos(tilt), std::sin(turn) * std::cos(tilt),
                             std::sin(tilt));
    const QVector3D right(-std::sin(turn), std::cos(turn), 0);
    const QVector3D down = QVector3D::crossProduct(right, toViewer);
    lamp_ = (0.35F * toViewer - 0.55F * right + QVector3D(0, 0, 0.85F)).normalized();
    QVector3D extent;
    for (int axis = 0; axis < 3; ++axis) {
        edges_[axis] = QVector3D(right[axis], down[axis], toViewer[axis]) * (axis == 2 ? height_ : 1);
        extent += QVector3D(std::abs(edges_[axis].x()), std::abs(edges_[axis].y()), 0);
    }
    size_ = static_cast<float>(
        zoom * std::max(1.0, std::min(area.width() / extent.x(), area.height() / extent.y())));
    for (QVector3D& edge : edges_)
        edge *= size_;
    origin_ = QVector3D(area.center()) - (edges_[0] + edges_[1] + edges_[2]) / 2;
}

QVector3D Camera::unproject(const QVector3D& projected) const {
    const auto along = [&](int axis) {
        return QVector3D::dotProduct(projected - origin_, edges_[axis]) / edges_[axis].lengthSquared();
    };
    return {along(0), along(1), along(2)}; // the edges stay square to each other
}

float Camera::light(float slopeX, float slopeY) const {
    const float x = -height_ * slopeX;
    const float y = -height_ * slopeY;
    const float facing = (lamp_.x() * x + lamp_.y() * y + lamp_.z()) / std::sqrt(x * x + y * y + 1);
    return 0.62F + 0.46F * (facing > 0 ? facing : 0);
}

void paintBox(const Canvas& canvas, const Camera& camera, const QRectF& room,
              const std::array<Range, 3>& ranges, const std::array<Label, 3>& labels) {
    const auto flat = [&](const QVector3D& inBox) { return camera.project(inBox).toPointF(); };
    const auto unit = [](int axis) {
        return QVector3D(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
    };
    const auto rule = [&](const QVector3D& from, const QVector3D& to, const QColor& colour) {
        canvas.lines(clipped(Polyline({flat(from), flat(to)}), room), {colour, 0.8});
    };
    const auto write = [&](const Label& label, QPointF at, QPointF outward, double degrees, double scale) {
        const double most = std::max(std::abs(outward.x()), std::abs(outward.y()));
        if (room.contains(at))
            canvas.text(label, at, degrees == 0 ? QPointF(0.5, 0.5) - outward / most / 2 : QPointF(0.5, 0.5),
                        canvas.style.ink, degrees, scale);
    };
    QVector3D far; // the floor's corner away from the viewer
    for (int axis = 0; axis < 2; ++axis)
        far[axis] = camera.project(unit(axis)).z() < camera.project({}).z() ? 1 : 0;
    const auto across = [&](int axis) { return unit(axis) * (1 - 2 * far[axis]); };
    const int leftward = flat(far + across(0)).x() < flat(far + across(1)).x() ? 0 : 1;

    std::vector<QRectF> written;
    for (int axis = 0; axis < 3; ++axis) {
        // Each axis runs along an outer edge, with its ticks pointing away from the box.
        const int out = axis == 2 ? leftward : 1 - axis;
        QVector3D back = far;
        back[axis] = 0;
        const QVector3D start = back + across(out);
        const QPointF along = flat(start + unit(axis)) - flat(start);
        const double length = lengthOf(along);
        QPointF outward =
            axis == 2 ? QPointF(-1, 0) : QPointF(-along.y(), along.x()) / std::max(length, 1e-9);
        if (axis < 2 && QPointF::dotProduct(outward, flat(start) - flat(back)) < 0)
            outward = -outward;
        rule(start, start + unit(axis), canvas.style.faint);
        if (length < 2.5 * em)
            continue;
        double widest = 0;
        for (const Tick& tick : ticksIn(ranges[axis], length / (axis == 2 ? 2.2 * em : 3 * em))) {
            const double share = (tick.value - ranges[axis].low) / ranges[axis].width();
            const QVector3D shift = unit(axis) * static_cast<float>(share);
            rule(back + shift, start + shift, canvas.style.rule);
            rule(back + shift, back + shift + (axis == 2 ? across(1 - out) : unit(2)), canvas.style.rule);
            const QPointF at = flat(start + shift);
            canvas.lines(clipped(Polyline({at, at + 4 * outward}), room), {canvas.style.faint, 0.8});
            // The label's box just clears the tick. Where the floor's axes meet, one of two labels gives way.
            const QSizeF size(0.9 * tick.label.width(), 0.8 * em);
            QRectF box({}, size);
            box.moveCenter(at + outward * (6 + std::abs(outward.x()) * size.width() / 2 +
                                           std::abs(outward.y()) * size.height() / 2));
            if (room.contains(box) &&
                std::ranges::none_of(written, [&](const QRectF& other) { return other.intersects(box); })) {
                canvas.text(tick.label, box.center(), {0.5, 0.5}, canvas.style.ink, 0, 0.9);
                written.push_back(box.adjusted(-5, -1, 5, 1));
            }
            widest = std::max(widest, 0.9 * tick.label.width());
        }
        const QPointF at = flat(start) + along / 2 +
                           outward * (8 + std::abs(outward.x()) * widest + std::abs(outward.y()) * em);
        if (axis < 2 && labels[axis].width() > 2 * em)
            write(labels[axis], at + outward * em / 2, outward,
                  qRadiansToDegrees(std::atan(along.y() / along.x())) + 1e-9,
                  std::min(1.0, length / labels[axis].width()));
        else
            write(labels[axis], axis == 2 ? at + outward * 0.7 * em : at, outward, axis == 2 ? -90 : 0, 1);
    }
}

} // namespace wganscape
