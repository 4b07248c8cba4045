#pragma once

#include "core/support/ranges.h"
#include "ui/figure/canvas.h"

#include <optional>
#include <span>

namespace wganscape {

struct Tick {
    double value = 0;
    Label label;
};

/// With as many digits as tell it from its neighbours.
[[nodiscard]] Label tickLabel(double value, const RoundValues& among);

/// At most about `count` round numbers in the range.
[[nodiscard]] std::vector<Tick> ticksIn(const Range& range, double count);

struct LegendEntry {
    Label label;
    Stroke stroke;
};

/// Draws the entries in rows at the top of `area`, and returns what is left of it. In an animation, legends
/// of one name take the same room in every frame.
QRectF paintLegend(const Canvas& canvas, QRectF area, const std::vector<LegendEntry>& entries,
                   const std::string& name = "legend");

/// An entry of words alone.
[[nodiscard]] LegendEntry remark(const Label& words);

struct ColourBar {
    const ColourMap* colours = nullptr;
    Range range;
    Label label;
};

/// Draws ticks, their numbers and a label up the right side of an area.
void paintRightScale(const Canvas& canvas, const Range& range, const Label& label, const QRectF& beside);

/// Draws the bar to the right of an area.
void paintColourBar(const Canvas& canvas, const ColourBar& bar, const QRectF& beside);

/// A rectangle of data coordinates on the canvas, with its ticks, labels and colour bar around it.
struct Axes {
    Range x{0, 1};
    Range y{0, 1};
    Label xLabel; ///< if empty, the ticks have no numbers either
    Label yLabel;
    std::optional<ColourBar> colourBar;
    QRectF area;
    bool countsAlongX = false; ///< so its ticks are whole numbers

    enum class Aspect { Free, Equal };
    /// Sets `area` so that everything fits in `room`. Equal aspect widens a range.
    void fit(const QRectF& room, Aspect aspect = Aspect::Free);

    void paintGrid(const Canvas& canvas) const;
    void paintFrame(const Canvas& canvas) const;

    [[nodiscard]] QPointF map(double a, double b) const {
        return {area.left() + (a - x.low) / x.width() * area.width(),
                area.bottom() - (b - y.low) / y.width() * area.height()};
    }
    [[nodiscard]] QPointF map(QPointF point) const { return map(point.x(), point.y()); }
    [[nodiscard]] QPointF unmap(QPointF at) const {
        return {x.low + (at.x() - area.left()) / area.width() * x.width(),
                y.low + (area.bottom() - at.y()) / area.height() * y.width()};
    }
    /// On the canvas, and clipped to the area.
    [[nodiscard]] std::vector<Polyline> trace(const std::vector<Polyline>& polylines) const;
    /// Calls `visit` at places on the canvas about `spacing` apart.
    void overLattice(double spacing, const std::function<void(QPointF)>& visit) const;

    [[nodiscard]] bool shows(QPointF at) const { return area.adjusted(-0.5, -0.5, 0.5, 0.5).contains(at); }
};

/// Fits axes that share x into `room`, one above the other and with their edges in line, in heights as
/// `shares`. Only the last keeps its label and numbers along x.
void stack(std::vector<Axes>& rows, const QRectF& room, const std::vector<double>& shares);

} // namespace wganscape
