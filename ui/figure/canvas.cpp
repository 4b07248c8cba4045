#include "ui/figure/canvas.h"

#include <QPaintEngine>

namespace wganscape {

void Canvas::text(const Label& label, QPointF at, QPointF anchor, const QColor& colour, double degrees,
                  double scale) const {
    const QTransform before = painter.transform();
    painter.setTransform(QTransform().translate(at.x(), at.y()).rotate(degrees).scale(scale, scale), true);
    painter.setPen(colour);
    label.draw(painter, {-anchor.x() * label.width(), (0.83 - anchor.y()) * em}, textAsOutlines);
    painter.setTransform(before);
}

void Canvas::lines(const std::vector<Polyline>& polylines, const Stroke& stroke) const {
    if (stroke.halo.isValid())
        lines(polylines, {stroke.halo, stroke.width + 1.4});
    painter.setPen(stroke.pen());
    painter.setBrush(Qt::NoBrush);
    for (const Polyline& polyline : polylines)
        if (const Polyline plain = simplified(polyline, isDraft ? 0.3 : 0.08); !plain.boundingRect().isNull())
            painter.drawPolyline(plain); // of a line that goes nowhere, Qt would write a malformed PDF path
}

void Canvas::marker(QPointF at, double radius, const Stroke& stroke) const {
    if (!std::isfinite(at.x() + at.y())) // θ0 where V has no value
        return;
    const auto polygon = [&](int corners, double reach, double turn) {
        Polyline outline;
        for (int k = 0; k < corners; ++k)
            outline << QLineF::fromPolar(reach * radius, turn + 360.0 * k / corners).p2() + at;
        painter.drawPolygon(outline);
    };
    painter.setPen(stroke.halo.isValid() ? QPen(stroke.halo, std::min(1.0, radius / 3)) : Qt::NoPen);
    painter.setBrush(stroke.colour);
    switch (stroke.marker) {
    case Marker::None: break;
    case Marker::Disc: painter.drawEllipse(at, radius, radius); break;
    case Marker::Triangle: polygon(3, 1.35, 90); break;
    case Marker::Diamond: polygon(4, 1.3, 0); break;
    case Marker::Square: polygon(4, 1.4, 45); break;
    case Marker::Hatched:
        polygon(4, 1.6, 45);
        painter.drawLine(at + QPointF(-radius, radius), at + QPointF(radius, -radius));
        break;
    case Marker::Ring:
        painter.drawEllipse(at, radius, radius);
        painter.setBrush(stroke.halo);
        painter.drawEllipse(at, radius / 4, radius / 4);
        break;
    }
}

void Canvas::arrow(QPointF from, QPointF to, const QColor& colour, double width) const {
    const double length = lengthOf(to - from);
    if (!(length > 1.5))
        return;
    const QPointF along = (to - from) / length;
    const QPointF across(-along.y(), along.x());
    const double head = std::min(0.6 * length, 3 + 2.2 * width);
    const QPointF neck = to - head * along;
    const QPointF shaft = across * width / 2;
    const QPointF barb = across * head * 0.42;
    fill(Polyline({from + shaft, neck + shaft, neck + barb, to, neck - barb, neck - shaft, from - shaft}),
         colour);
}

void Canvas::fill(const Polyline& polygon, const QColor& colour) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(polygon);
}

void Canvas::image(const QRectF& area, const QImage& raster) const {
    if (rasters != nullptr)
        rasters->push_back(raster);
    // A raster of the device's own resolution is copied pixel for pixel, which is sharper and far quicker.
    if (const QRectF onDevice = painter.transform().mapRect(area);
        painter.paintEngine()->type() == QPaintEngine::Raster && painter.device()->devicePixelRatio() == 1 &&
        std::abs(onDevice.width() - raster.width()) < 1 &&
        std::abs(onDevice.height() - raster.height()) < 1) {
        const QTransform before = painter.transform();
        painter.resetTransform();
        painter.drawImage(onDevice.topLeft().toPoint(), raster);
        return painter.setTransform(before);
    }
    painter.drawImage(area, rasters != nullptr ? raster.copy(0, 0, 1, 1) : raster);
}

QImage Canvas::rasterFor(const QRectF& area, double oversampling) const {
    QImage image((area.size() * pixelsPerUnit * oversampling).toSize().expandedTo({1, 1}),
                 QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(Qt::transparent);
    return image;
}

std::vector<Polyline> clipped(const Polyline& polyline, const QRectF& area) {
    std::vector<Polyline> parts;
    bool isJoined = false;
    for (qsizetype k = 1; k < polyline.size(); ++k) { // Liang and Barsky's method
        const QPointF from = polyline[k - 1];
        const QPointF step = polyline[k] - from;
        double enter = 0;
        double leave = std::isfinite(step.x() + step.y()) ? 1 : -1;
        for (const auto& [rate, room] : {std::pair(-step.x(), from.x() - area.left()),
                                         {step.x(), area.right() - from.x()},
                                         {-step.y(), from.y() - area.top()},
                                         {step.y(), area.bottom() - from.y()}}) {
            if (rate < 0)
                enter = std::max(enter, room / rate);
            else
                leave = std::min(leave, rate > 0 ? room / rate : room < 0 ? -1 : 1);
        }
        if (enter <= leave) {
            if (!isJoined || enter > 0)
                parts.push_back(Polyline({from + enter * step}));
            parts.back() << from + leave * step;
        }
        isJoined = enter <= leave && leave == 1;
    }
    return parts;
}

Polyline simplified(const Polyline& polyline, double tolerance) {
    if (polyline.size() < 3)
        return polyline;
    std::vector<bool> kept(polyline.size());
    kept.front() = kept.back() = true;
    std::vector<std::pair<qsizetype, qsizetype>> pending{{0, polyline.size() - 1}};
    while (!pending.empty()) { // Douglas and Peucker's method
        const auto [first, last] = pending.back();
        pending.pop_back();
        const QPointF chord = polyline[last] - polyline[first];
        const double squared = std::max(QPointF::dotProduct(chord, chord), 1e-30);
        double worst = tolerance * tolerance;
        qsizetype farthest = first;
        for (qsizetype k = first + 1; k < last; ++k) {
            QPointF offset = polyline[k] - polyline[first];
            offset -= std::clamp(QPointF::dotProduct(offset, chord) / squared, 0.0, 1.0) * chord;
            if (const double stray = QPointF::dotProduct(offset, offset); stray > worst) {
                worst = stray;
                farthest = k;
            }
        }
        if (farthest > first) {
            kept[farthest] = true;
            pending.insert(pending.end(), {{first, farthest}, {farthest, last}});
        }
    }
    Polyline result;
    for (qsizetype k = 0; k < polyline.size(); ++k)
        if (kept[k])
            result << polyline[k];
    return result;
}

} // namespace wganscape
