#pragma once

#include "ui/figure/axes.h"

#include <memory>

namespace wganscape {

struct Curve {
    Polyline points; ///< in data coordinates; a point that is not finite breaks the curve
    Stroke stroke;
};

/// The region between two curves over the same steps.
struct Band {
    Polyline lower;
    Polyline upper;
    QColor colour;
};

[[nodiscard]] Polyline polylineOf(std::span<const double> xs, std::span<const double> ys);

[[nodiscard]] std::vector<double> heightsOf(const Polyline& points);

/// Draws curves inside axes with Qt Charts. It keeps its series from one frame to the next.
class ChartPainter {
public:
    ChartPainter();
    ~ChartPainter();

    void paint(const Canvas& canvas, const Axes& axes, const std::vector<Curve>& curves,
               const std::vector<Band>& bands = {});

private:
    struct Items;
    std::unique_ptr<Items> items_;
};

} // namespace wganscape
