#pragma once

#include "core/support/numeric.h"

namespace wganscape {

// Small symmetric matrices. Eigen's decompositions are slow to compile, so they are used through these.

struct Spectrum {
    Eigen::VectorXd values;  ///< falling
    Eigen::MatrixXd vectors; ///< orthonormal, one column each
};

[[nodiscard]] Spectrum spectrumOf(const Eigen::MatrixXd& symmetric);

/// The weights, at least 0 and of sum 1, that make the shortest mixture of some vectors, given their dot
/// products with each other.
[[nodiscard]] Eigen::VectorXd shortestMixture(const Eigen::MatrixXd& dots);

} // namespace wganscape
