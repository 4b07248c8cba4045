#pragma once

#include "core/measure/metric.h"

namespace wganscape {

/// A function on data space that scores the data high and generated points low.
class Critic {
public:
    virtual ~Critic() = default;

    /// The values, up to one constant.
    [[nodiscard]] virtual Eigen::VectorXd at(const Points& points) const = 0;

    /// The values with f(origin) = 0.
    [[nodiscard]] Eigen::VectorXd anchoredAt(const Points& points) const {
        return at(points).array() - at(Points::Zero(points.rows(), 1))[0];
    }
};

/// f(x) = max over j of heights[j] − cost(x, peaks[j]): the least 1-Lipschitz function with those heights.
class ConeCritic : public Critic {
public:
    ConeCritic(Points peaks, Eigen::VectorXd heights, Cost cost);

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override;

    /// For each point, the cones that attain the maximum there, to within rounding and `noise`.
    [[nodiscard]] std::vector<std::vector<int>> conesAt(const Points& points,
                                                        const Eigen::VectorXd& noise) const;

private:
    Points peaks_;
    Eigen::VectorXd heights_;
    Cost cost_;
};

/// A piecewise-linear critic on the line, with slopes −1, 0 and 1. Beyond its ends it falls away.
class LineCritic : public Critic {
public:
    /// Continues the function up to `to`: with `slope` from `from` on, and with a V across any gap before
    /// that. The V is the least value a critic can take there, and puts no corner on the atom at either end.
    void extend(double from, double to, int slope);

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override;
    [[nodiscard]] double valueAt(double x) const;

    /// The slope just above `x`.
    [[nodiscard]] int slopeAbove(double x) const { return slopes_[knotsUpTo(x)]; }

    /// Where the slope changes, in order.
    [[nodiscard]] const std::vector<double>& knots() const { return knots_; }

private:
    void append(double to, int slope);
    [[nodiscard]] std::size_t knotsUpTo(double x) const;

    std::vector<double> knots_;
    std::vector<double> heights_;
    std::vector<int> slopes_{1}; ///< before each knot, and after the last
};

} // namespace wganscape
