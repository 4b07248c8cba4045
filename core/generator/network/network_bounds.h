#pragma once

#include "core/generator/generator.h"
#include "core/generator/network/graph.h"

namespace wganscape {

// For each latent point, a guaranteed bound K(z) on the Euclidean operator norm of DG(z) over a ball. It is
// infinite where a divisor may be zero.

/// By interval arithmetic on all the points at once, over boxes that cover the disc.
[[nodiscard]] Eigen::ArrayXd envelopeInPlane(const Graph& graph, const ParameterBall& ball,
                                             const Points& latent, const std::stop_token& stop);

/// By norms. An interval for each weight would let them all move by the whole radius at once.
[[nodiscard]] Eigen::ArrayXd envelopeOfAllWeights(const Graph& graph, const ParameterBall& ball,
                                                  const Points& latent, const std::stop_token& stop);

} // namespace wganscape
