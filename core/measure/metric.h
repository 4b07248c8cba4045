#pragma once

#include "core/support/numeric.h"

#include <cmath>
#include <span>
#include <string>
#include <vector>

namespace wganscape {

/// How far apart two points of data space are.
struct Metric {
    enum Kind { Euclidean, Manhattan, Chebyshev, Circle };

    constexpr Metric(Kind which = Euclidean, double turn = twoPi) : kind(which), period(turn) {}

    Kind kind;
    double period; ///< the length of the circle; the other kinds ignore it

    bool operator==(const Metric&) const = default;
    constexpr bool operator==(Kind other) const { return kind == other; }
};

/// In the order of Metric::Kind.
[[nodiscard]] const std::vector<std::string>& metricNames();

using Point = std::span<const double>;

[[nodiscard]] inline Point pointAt(const Points& points, int index) {
    return {points.col(index).data(), static_cast<std::size_t>(points.rows())};
}

[[nodiscard]] inline std::span<double> slotAt(Points& points, int index) {
    return {points.col(index).data(), static_cast<std::size_t>(points.rows())};
}

/// Those of the first point, then those of the second, and so on.
[[nodiscard]] inline std::span<const double> coordinatesOf(const Points& points) {
    return {points.data(), static_cast<std::size_t>(points.size())};
}

/// The same angle within half a turn of 0, exactly. This is std::remainder, made quick for the nearest turns.
[[nodiscard]] inline double principal(double angle, double period) {
    constexpr double nearestTurns = 1.4; // safely under 1.5, up to which one subtraction is enough
    if (!(std::abs(angle) < nearestTurns * period))
        return std::remainder(angle, period);
    return angle - static_cast<int>(std::abs(angle) > period / 2) * std::copysign(period, angle);
}

/// Whether a sum of squares is so far from underflow and overflow that no term that matters was lost.
[[nodiscard]] inline bool isSafeSquare(double squares) {
    constexpr Range safe{1e-280, 1e280};
    return squares > safe.low && squares < safe.high;
}

/// Right at any scale: no square overflows or underflows.
[[nodiscard]] double distance(Metric metric, Point x, Point y);

/// What it costs to move unit mass from x to y, and how that changes as x moves.
///
/// A cost has corners: at length zero, and wherever the metric has its own. `noise` is how far rounding
/// may have moved x; a corner that near counts as reached.
struct Cost {
    enum class Shape {
        Distance, ///< d, for W1
        Squared,  ///< d², for W2
        Capped    ///< min(d, cap), for the Dudley metric
    };
    static constexpr double cap = 2;

    Metric metric = Metric::Euclidean;
    Shape shape = Shape::Distance;

    [[nodiscard]] double operator()(Point x, Point y) const { return ofLength(distance(metric, x, y)); }

    [[nodiscard]] double ofLength(double length) const {
        return shape == Shape::Distance  ? length
               : shape == Shape::Squared ? length * length
                                         : std::min(length, cap);
    }

    /// The one-sided derivative as x moves with `velocity`.
    [[nodiscard]] double slope(Point x, Point y, Point velocity, double noise) const;

    /// Adds `weight` times the gradient by x to `sum`. On a corner it is one of the subgradients.
    void addGradient(Point x, Point y, double weight, std::span<double> sum) const;

    struct Tangent {
        double cost = 0;
        Theta gradient = Theta::Zero(); ///< along the two velocities; meaningful only if `smooth`
        bool smooth = true;
        std::uint64_t side = 0; ///< changes when x passes a corner
    };
    [[nodiscard]] Tangent tangent(Point x, Point y, Point velocityA, Point velocityB, double noise) const;

    [[nodiscard]] Tangent generalTangent(Point x, Point y, Point velocityA, Point velocityB,
                                         double noise) const;
};

// Inline, since this is the sweep's inner loop.
[[gnu::always_inline]] inline Cost::Tangent Cost::tangent(Point x, Point y, Point velocityA, Point velocityB,
                                                          double noise) const {
    if (metric != Metric::Euclidean || shape != Shape::Distance)
        return generalTangent(x, y, velocityA, velocityB, noise);
    const double length = x.size() == 1 ? std::abs(x[0] - y[0]) : distance(metric, x, y);
    if (!(length > noise + roundoff * length))
        return {.cost = length, .smooth = false};
    const auto along = [&](std::size_t k) { return Theta(velocityA[k], velocityB[k]); };
    if (x.size() == 1)
        return {.cost = length, .gradient = std::copysign(1.0, x[0] - y[0]) * along(0), .side = x[0] > y[0]};
    Theta gradient = Theta::Zero();
    std::uint64_t side = 0;
    for (std::size_t k = 0; k < x.size(); ++k) {
        gradient += (x[k] - y[k]) / length * along(k);
        side = 3 * side + static_cast<std::uint64_t>(x[k] > y[k]);
    }
    return {.cost = length, .gradient = gradient, .side = side};
}

} // namespace wganscape
