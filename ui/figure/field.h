#pragma once

#include "ui/figure/axes.h"

namespace wganscape {

/// Numbers at the nodes of a rectangular lattice, bilinear between them.
struct ScalarField {
    std::vector<double> xs;
    std::vector<double> ys;
    std::vector<double> values; ///< x fastest
    bool isStepped = false;     ///< a place has the value of its nearest node instead

    [[nodiscard]] bool isEmpty() const { return xs.size() < 2 || ys.size() < 2; }
    [[nodiscard]] double node(std::size_t column, std::size_t row) const {
        return values[row * xs.size() + column];
    }
    /// NaN outside the lattice.
    [[nodiscard]] double at(QPointF point) const;
};

/// `count` even steps over the range, both ends included.
[[nodiscard]] std::vector<double> evenSteps(const Range& range, int count);

struct Contour {
    Tick level;
    std::vector<Polyline> lines;
};

/// Where the field equals `level`, by marching squares.
[[nodiscard]] std::vector<Polyline> levelSet(const ScalarField& field, double level);

/// About `count` level sets at round values in the range.
[[nodiscard]] std::vector<Contour> contoursOf(const ScalarField& field, const Range& range, double count);

/// Fills the axes with the colours of their colour bar. Nodes without a finite value are blank.
void paintHeat(const Canvas& canvas, const Axes& axes, const ScalarField& field);

/// Draws level sets with their values set into gaps, where there is room away from `obstacles`.
void paintContours(const Canvas& canvas, const Axes& axes, const std::vector<Contour>& contours,
                   const std::function<QColor(QPointF)>& inkAt, std::vector<QPointF>& obstacles);

} // namespace wganscape
