#pragma once

#include "core/generator/network/graph.h"

namespace wganscape {

// Directions among a network's weights, for planes through them (Li et al. 2018).

/// A random direction in which each unit's part is as long as that unit's weights. Biases and other vectors
/// do not move, unless the network has nothing else.
[[nodiscard]] ParameterVector filterNormalised(const Graph& graph, const ParameterVector& weights,
                                               std::uint64_t seed);

/// The two orthonormal directions in which the columns of `centred`, whose mean is zero, vary most. They
/// point from the first column towards the last. Where the columns lack a direction, one is made from
/// `spare`.
[[nodiscard]] Eigen::MatrixX2d principalDirections(const Eigen::MatrixXd& centred, Eigen::MatrixX2d spare);

} // namespace wganscape
