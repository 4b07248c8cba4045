#include "core/loss/mass_loss.h"
#include "core/loss/other_losses.h"

#include <utility>

namespace wganscape {
namespace {

Verdict judge(Overlay& overlay) {
    if (overlay.generated != nullptr)
        cutAtCrossings(overlay.cells, *overlay.generated, *overlay.target);
    Verdict verdict;
    double shared = 0;
    int lastSign = 2;
    for (const Cell& cell : overlay.cells) {
        const double surplus = cell.target - cell.generated;
        const int sign = std::abs(surplus) <= 1e-13 * cell.target ? 0 : signOf(surplus);
        verdict.chosen.push_back(sign > 0);
        verdict.value += sign > 0 ? surplus : 0;
        shared += std::min(cell.target, cell.generated);
        if (cell.target + cell.generated > 1e-3 && std::exchange(lastSign, sign) != sign)
            verdict.piece = scramble(verdict.piece + sign);
    }
    if (shared < 0.5) // exactly 1 where nothing is shared
        verdict.value = 1 - shared;
    return verdict;
}

} // namespace

std::unique_ptr<Loss> makeTotalVariation(const SharedProblem& problem) {
    return makeMassLoss(problem, judge);
}

} // namespace wganscape
