#pragma once

#include "core/support/numeric.h"

#include <memory>

namespace wganscape {

/// A probability measure made of weighted points. It never changes, so copies share their numbers.
class Atoms {
public:
    Atoms() : parts_(std::make_shared<const Parts>()) {}

    /// Equal weights unless `weights` is given, in any scale. Atoms of weight zero are left out.
    /// Throws InputError for no atoms, a number that is not finite, or a weight below zero.
    explicit Atoms(Points points, Eigen::VectorXd weights = {});

    [[nodiscard]] const Points& points() const { return parts_->points; }
    /// The weights as given, from which the solvers form exact fractions.
    [[nodiscard]] const Eigen::VectorXd& weights() const { return parts_->weights; }
    /// The weights scaled to sum to 1.
    [[nodiscard]] const Eigen::VectorXd& masses() const { return parts_->masses; }
    /// Whether all weights are the same.
    [[nodiscard]] bool isEven() const { return (weights().array() == weights()[0]).all(); }
    [[nodiscard]] int size() const { return static_cast<int>(points().cols()); }
    [[nodiscard]] int dimension() const { return static_cast<int>(points().rows()); }

private:
    struct Parts {
        Points points;
        Eigen::VectorXd weights;
        Eigen::VectorXd masses;
    };
    std::shared_ptr<const Parts> parts_;
};

/// Each coordinate moved to mean 0 and population standard deviation 1. A constant one becomes 0.
[[nodiscard]] Atoms standardized(const Atoms& atoms);

/// `count` of the atoms drawn without replacement, with their weights; all of them if there are no more.
[[nodiscard]] Atoms subsample(const Atoms& atoms, int count, std::uint64_t seed);

} // namespace wganscape
