#pragma once

#include "core/training/network_gan.h"

namespace wganscape {

/// A plane through a generator's weights: those at θ are its own plus `directions` · θ.
struct WeightPlane {
    NetworkGenerator origin;
    Eigen::MatrixX2d directions;

    /// Random directions, each unit's part as long as that unit's weights (Li et al. 2018).
    [[nodiscard]] static WeightPlane random(const NetworkGenerator& origin, std::uint64_t seed);

    /// The two orthonormal directions that hold most of `path`, which has one column of weights a stage.
    [[nodiscard]] static WeightPlane principal(const NetworkGenerator& origin, const Eigen::MatrixXd& path);

    /// The nearest θ to each column of weights. The path itself leaves the plane, so V there is not the
    /// run's.
    [[nodiscard]] Eigen::Matrix2Xd project(const Eigen::MatrixXd& path) const;

    /// The generator on the plane, as one formula a coordinate in the parameters a and b, to nine digits.
    /// Throws InputError if they would be over 50 MB.
    [[nodiscard]] std::vector<std::string> formulas() const;
};

} // namespace wganscape
