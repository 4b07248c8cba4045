#pragma once

// The dual of optimal transport: W1 = max ∫f dμ − ∫f dPθ over 1-Lipschitz functions f, the critics.
//
// Given the heights vⱼ = f(yⱼ) at the targets, the best critic is the lowest, f(x) = maxⱼ vⱼ − c(x, yⱼ). Up
// to sign this is the c-transform of v (Santambrogio, "Optimal Transport for Applied Mathematicians", §1.6).

#include "core/measure/metric.h"

#include <stop_token>

namespace wganscape {

/// The same angle in the turn that begins at `start`.
[[nodiscard]] inline double wrapped(double angle, double start, double period) {
    return angle - period * std::floor((angle - start) / period);
}

/// A function on data space that scores the data high and generated points low.
class Critic {
public:
    virtual ~Critic() = default;

    /// One value for each column of `points`, up to a constant that they share.
    [[nodiscard]] virtual Eigen::VectorXd at(const Points& points) const = 0;

    /// ∇f at each of the points; on a corner, that of one side. Empty for a critic that cannot tell.
    [[nodiscard]] virtual Points gradientAt(const Points& /*points*/) const { return {}; }

    /// The values, a part at a time so that it can throw Cancelled.
    [[nodiscard]] Eigen::VectorXd stoppableAt(const Points& points, const std::stop_token& stop) const;

    /// The values with f(origin) = 0.
    [[nodiscard]] virtual Eigen::VectorXd anchoredAt(const Points& points) const {
        return at(points).array() - at(Points::Zero(points.rows(), 1))[0];
    }
};

/// f(x) = max over j of heights[j] − cost(x, peaks[j]): the least 1-Lipschitz function with those heights.
/// There is one peak in each column, and at least one. A peak that is under another's cone has no effect.
class ConeCritic : public Critic {
public:
    ConeCritic(Points peaks, const Eigen::VectorXd& heights, Cost cost);

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override;
    [[nodiscard]] Points gradientAt(const Points& points) const override;

    /// For each point, the cones that attain the maximum there, to within rounding and `noise`.
    [[nodiscard]] std::vector<std::vector<int>> conesAt(const Points& points, const Eigen::VectorXd& noise,
                                                        const std::stop_token& stop = {}) const;

private:
    Points peaks_;
    Eigen::ArrayXd depths_; ///< the heights, negated
    Cost cost_;
};

/// A piecewise-linear critic on the line, with slopes −1, 0 and 1. Beyond its ends it falls away.
/// Build it from left to right with extend(), and call anchorAt() before asking for a value.
class LineCritic : public Critic {
public:
    /// Continues the function up to `to`: with `slope` from `from` on, and with a V across any gap before
    /// that. The V is the least value a critic can take there, and puts no corner on the atom at either end.
    void extend(double from, double to, int slope);

    /// Ends the building, with the height 0 at `x`. Heights are measured outwards from there, so it should be
    /// amid the data: from the end of a long tail they would all be huge, and their differences lost.
    void anchorAt(double x);

    /// Makes it a critic on the circle, which repeats the turn that begins at `start`.
    void repeatFrom(double start, double period) {
        start_ = start;
        period_ = period;
    }

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override;
    [[nodiscard]] Points gradientAt(const Points& points) const override;
    [[nodiscard]] double valueAt(double x) const;

    /// The slope just above `x`.
    [[nodiscard]] int slopeAbove(double x) const { return slopes_[knotsUpTo(placeOf(x))]; }

    /// The one-sided derivative at `x` under `velocity`. A knot within `noise` counts as reached.
    [[nodiscard]] double slopeAlong(double x, double velocity, double noise) const;

    /// Where the slope changes, in order.
    [[nodiscard]] const std::vector<double>& knots() const { return knots_; }

private:
    void append(double to, int slope);
    [[nodiscard]] std::size_t knotsUpTo(double x) const;
    [[nodiscard]] double placeOf(double x) const { return period_ > 0 ? wrapped(x, start_, period_) : x; }

    double anchor_ = 0;
    std::size_t knotsBeforeAnchor_ = 0;
    double start_ = 0;
    double period_ = 0; ///< 0 on the line
    std::vector<double> knots_;
    std::vector<double> heights_; ///< at the knots
    std::vector<int> slopes_{1};  ///< before each knot, and after the last
};

} // namespace wganscape
