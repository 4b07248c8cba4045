#pragma once

#include "core/support/numeric.h"

namespace wganscape {

/// A probability measure made of weighted points.
class Atoms {
public:
    Atoms() = default;

    /// Equal weights unless `weights` is given, in any scale. Atoms of weight zero are left out.
    /// Throws InputError for no atoms, a number that is not finite, or a weight below zero.
    explicit Atoms(Points points, Eigen::VectorXd weights = {});

    [[nodiscard]] const Points& points() const { return points_; }
    /// The weights as given, from which the solvers form exact fractions.
    [[nodiscard]] const Eigen::VectorXd& weights() const { return weights_; }
    /// The weights scaled to sum to 1.
    [[nodiscard]] const Eigen::VectorXd& masses() const { return masses_; }
    /// Whether all weights are the same.
    [[nodiscard]] bool isEven() const { return (weights_.array() == weights_[0]).all(); }
    [[nodiscard]] int size() const { return static_cast<int>(points_.cols()); }
    [[nodiscard]] int dimension() const { return static_cast<int>(points_.rows()); }

private:
    Points points_;
    Eigen::VectorXd weights_;
    Eigen::VectorXd masses_;
};

/// Each coordinate moved to mean 0 and population standard deviation 1. A constant one becomes 0.
[[nodiscard]] Atoms standardized(const Atoms& atoms);

/// `count` of the atoms drawn without replacement, with their weights; all of them if there are no more.
[[nodiscard]] Atoms subsample(const Atoms& atoms, int count, std::uint64_t seed);

} // namespace wganscape
