#pragma once

#include "core/landscape/lattice.h"

namespace wganscape {

/// The tips of cones, which no edge of the lattice meets.
struct Cones {
    std::vector<Kink> tips;
    double minJump = 0; ///< above the one asked for if there were more than `mostTested` candidates
};

/// Candidates are the solutions of Gθ(zᵢ) = yⱼ, and the points where the tangent planes around a sharply bent
/// cell meet. One is a tip if the gradients on a tiny ring around it take many values, as they do on a tinier
/// one.
[[nodiscard]] Cones findCones(const Problem& problem, const Lattice& lattice, double minJump,
                              std::size_t mostTested, Workers& workers, const std::stop_token& stop);

} // namespace wganscape
