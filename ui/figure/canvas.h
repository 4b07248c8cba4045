#pragma once

#include "ui/figure/label.h"
#include "ui/figure/style.h"

#include <QPainter>

namespace wganscape {

using Polyline = QPolygonF;

enum class Marker { None, Disc, Triangle, Diamond, Ring, Square, Hatched };

/// How a line and its points look.
struct Stroke {
    QColor colour;
    double width = 1.5; ///< 0 for no line
    Qt::PenStyle dash = Qt::SolidLine;
    Marker marker = Marker::None;
    QColor halo; ///< drawn around it, if valid, so that it shows on any background

    [[nodiscard]] QPen pen() const {
        return {colour, width, dash, dash == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin};
    }
};

/// A painter with a style. Screen, PNG, PDF and SVG are all drawn through it.
struct Canvas {
    QPainter& painter;
    const Style& style;
    double pixelsPerUnit = 1;    ///< for rasters
    bool isDraft = false;        ///< speed matters more than smooth edges
    bool textAsOutlines = false; ///< SVG cannot embed fonts
    bool vectorSurface = false;
    double legendIndent = 0;   ///< room for a panel's letter
    bool showsHandles = false; ///< the parts that are there only to be dragged
    bool showsSlice = true;    ///< a slice is on view, so maps show where it runs

    /// If given, rasters are set aside here and a dot stands in for each, for a writer that encodes them
    /// itself.
    std::vector<QImage>* rasters = nullptr;

    /// `anchor` is the point of the label's box, from (0, 0) at top left to (1, 1), that lands on `at`.
    void text(const Label& label, QPointF at, QPointF anchor, const QColor& colour, double degrees = 0,
              double scale = 1) const;
    void lines(const std::vector<Polyline>& polylines, const Stroke& stroke) const;
    void line(QPointF from, QPointF to, const Stroke& stroke) const { lines({Polyline({from, to})}, stroke); }
    void marker(QPointF at, double radius, const Stroke& stroke) const;
    void arrow(QPointF from, QPointF to, const QColor& colour, double width) const;
    void fill(const Polyline& polygon, const QColor& colour) const;

    void image(const QRectF& area, const QImage& raster) const;

    /// A transparent image with the output's resolution over `area`.
    [[nodiscard]] QImage rasterFor(const QRectF& area, double oversampling = 1) const;
};

/// The parts of a polyline inside `area`; a point that is not finite breaks it. Qt's SVG output ignores
/// clipping.
[[nodiscard]] std::vector<Polyline> clipped(const Polyline& polyline, const QRectF& area);

/// Without the points that stray less than `tolerance` from a straight line.
[[nodiscard]] Polyline simplified(const Polyline& polyline, double tolerance = 0.08);

[[nodiscard]] inline double lengthOf(QPointF vector) {
    return std::hypot(vector.x(), vector.y());
}

} // namespace wganscape
