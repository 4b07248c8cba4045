#pragma once

#include <vector>

namespace wganscape {

/// Mass sent from a generated atom to a target atom.
struct Move {
    int source = 0;
    int target = 0;
    double mass = 0;
};

/// A transport plan: its moves of positive mass, which sum to 1.
using Plan = std::vector<Move>;

} // namespace wganscape
