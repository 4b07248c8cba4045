#pragma once

#include "core/landscape/grid.h"
#include "core/loss/problem.h"

#include <stop_token>

namespace wganscape {

/// An isolated θ at which some generated atoms land on targets.
struct Meeting {
    Theta at;
    double mostJump = 0; ///< a bound on the jump of the cone that this may make
    /// Takes the unit circle to a ring, about as long as the window, that the generator makes round.
    Eigen::Matrix2d shape = Eigen::Matrix2d::Identity();
};

inline constexpr int everyAtom = std::numeric_limits<int>::max();

/// Solves Gθ(zᵢ) = yⱼ in the window for every pair, and merges solutions that coincide. Such a pair is seldom
/// in the plans of the nodes around it. Only data with two or more coordinates has isolated solutions.
///
/// Only the `watched` heaviest generated atoms are tried. Where several of them meet at once, the others may
/// too.
[[nodiscard]] std::vector<Meeting> findMeetings(const Problem& problem, const Grid& window, double minJump,
                                                int watched, const std::stop_token& stop);

/// How many atoms findMeetings() can watch without a long wait. For a network, it is only a few.
[[nodiscard]] int affordableMeetingAtoms(const Problem& problem);

/// The atoms' indices in that order.
[[nodiscard]] std::vector<int> byFirstCoordinate(const Atoms& atoms);

} // namespace wganscape
