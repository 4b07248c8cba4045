#pragma once

#include "core/loss/cells.h"
#include "core/loss/loss.h"

namespace wganscape {

/// Two measures cut into cells. The laws are null between two sets of atoms, where every cell is a point.
struct Overlay {
    std::vector<Cell> cells;
    Pushforward* generated = nullptr;
    Pushforward* target = nullptr;
};

/// What a loss that compares mass, and ignores distance, makes of an overlay.
struct Verdict {
    double value = 0;
    std::uint64_t piece = 0; ///< differs on each side of a kink of the loss's own making, and on it
    /// For a loss that is μ(A) − Pθ(A) at the best set A: whether each cell is in A, or else A itself.
    std::vector<bool> chosen;
    std::optional<Range> halfLine;

    [[nodiscard]] bool hasCritic() const { return halfLine || !chosen.empty(); }
};

/// A loss that compares mass cell by cell. `judge` may cut the cells further.
///
/// Between atoms it is flat but for jumps, where atoms meet. With a continuous law its derivatives are
/// differences of values, over steps short enough to stay on one smooth piece.
[[nodiscard]] std::unique_ptr<Loss> makeMassLoss(const SharedProblem& problem, Verdict (*judge)(Overlay&));

} // namespace wganscape
