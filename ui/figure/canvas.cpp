#include "ui/figure/canvas.h"

#include "ui/figure/png.h"

#include <QPaintEngine>

namespace wganscape {
namespace {

/// The time to simplify or to stroke a tangled line grows as the square of its length, so a long one is taken
/// in pieces of this many points.
constexpr qsizetype longestPiece = 512;

/// librsvg's parser refuses an attribute of over 10 million characters, and base 64 adds a third.
constexpr qsizetype largestEmbeddedFile = 3'000'000;

QPointF nearestIn(const QRectF& area, QPointF point) {
    return {std::clamp(point.x(), area.left(), area.right()),
            std::clamp(point.y(), area.top(), area.bottom())};
}

/// Sets a raster aside, in strips if it is too large. They overlap, since edges that only meet leave a seam.
void embed(const Canvas& canvas, const QRectF& area, const QImage& raster) {
    const QByteArray file = encodePng(raster);
    if (file.size() <= largestEmbeddedFile) {
        canvas.rasters->push_back(file);
        return canvas.painter.drawImage(area, raster.copy(0, 0, 1, 1));
    }
    const double rowHeight = area.height() / raster.height();
    const int half = raster.height() / 2;
    const int overlap = std::min(half / 4, qRound(em / rowHeight));
    for (const auto& [top, rows] : {std::pair(0, half + overlap), {half, raster.height() - half}})
        embed(canvas, {area.left(), area.top() + top * rowHeight, area.width(), rows * rowHeight},
              raster.copy(0, top, raster.width(), rows));
}

} // namespace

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
        for (qsizetype first = 0; first + 1 < polyline.size(); first += longestPiece) {
            const Polyline plain = simplified(polyline.mid(first, longestPiece + 1), isDraft ? 0.3 : 0.08);
            if (!plain.boundingRect().isNull()) // else Qt would write a malformed PDF path
                painter.drawPolyline(plain);
        }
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
    constexpr double triangleReach = 1.555; // for the area of the disc
    painter.setPen(stroke.halo.isValid() ? QPen(stroke.halo, std::min(1.0, radius / 3)) : Qt::NoPen);
    painter.setBrush(stroke.colour);
    switch (stroke.marker) {
    case Marker::None: break;
    case Marker::Disc: painter.drawEllipse(at, radius, radius); break;
    case Marker::Triangle: polygon(3, triangleReach, 90); break;
    case Marker::Nabla: polygon(3, triangleReach, -90); break;
    case Marker::Bar: painter.drawRect(QRectF(at.x() - radius, at.y() - 0.6, 2 * radius, 1.2)); break;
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
        return embed(*this, area, raster);
    // In a PDF an image takes the opacity of the last pen and brush.
    painter.setPen(Qt::black);
    painter.setBrush(Qt::black);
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
    painter.drawImage(area, raster);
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
                parts.push_back(Polyline({nearestIn(area, from + enter * step)}));
            parts.back() << nearestIn(area, leave == 1 ? polyline[k] : from + leave * step);
        }
        isJoined = enter <= leave && leave == 1;
    }
    return parts;
}

Polyline pressed(const Polyline& polyline, const QRectF& area) {
    Polyline result;
    std::optional<QPointF> last;
    for (const QPointF& point : polyline) {
        if (!std::isfinite(point.x() + point.y()))
            continue;
        // Clamping bends a segment where it crosses the line of an edge, and nowhere else.
        const QPointF from = last.value_or(point);
        const QPointF step = point - from;
        std::array crossings{(area.left() - from.x()) / step.x(), (area.right() - from.x()) / step.x(),
                             (area.top() - from.y()) / step.y(), (area.bottom() - from.y()) / step.y()};
        const auto missed =
            std::ranges::remove_if(crossings, [](double share) { return !(share > 0 && share < 1); });
        std::vector<double> shares(crossings.begin(), missed.begin());
        std::ranges::sort(shares);
        for (const double share : shares)
            result << nearestIn(area, from + share * step);
        result << nearestIn(area, point);
        last = point;
    }
    return result;
}

Polyline simplified(const Polyline& polyline, double tolerance) {
    if (polyline.size() < 3)
        return polyline;
    std::vector<bool> kept(polyline.size());
    kept.back() = true;
    std::vector<std::pair<qsizetype, qsizetype>> pending;
    for (qsizetype first = 0; first + 1 < polyline.size(); first += longestPiece) {
        kept[first] = true;
        pending.emplace_back(first, std::min(first + longestPiece, polyline.size() - 1));
    }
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
