#include "core/loss/atom_mass_loss.h"
#include "core/loss/cells.h"
#include "core/loss/law_loss.h"
#include "core/loss/other_losses.h"

namespace wganscape {
namespace {

/// What each of two positive masses or densities takes off log 2 by overlapping. The derivative of their sum
/// by the logarithm of either is its own part.
Eigen::Array2d overlap(double p, double q) {
    const double ratio = std::min(p, q) / std::max(p, q);
    const double ofLarger = std::log1p(ratio);
    const double ofSmaller = ofLarger - std::log(ratio);
    return {p * (p < q ? ofSmaller : ofLarger) / 2, q * (p < q ? ofLarger : ofSmaller) / 2};
}

double fromOverlap(double total, double terms) {
    const double value = std::numbers::ln2 - total;
    return value <= roundoff * std::sqrt(terms) ? 0 : value;
}

double ofMasses(const MassRule::Masses& target, const MassRule::Masses& generated) {
    double total = 0;
    for (int k = 0; k < target.size(); ++k)
        if (std::min(target[k], generated[k]) > 0)
            total += overlap(target[k], generated[k]).sum();
    return fromOverlap(total, static_cast<double>(target.size()));
}

class LawJensenShannon : public LawLoss {
public:
    using LawLoss::LawLoss;

private:
    Sample compare(Pushforward& law) override {
        Partition partition = partitionLine(law, target_);
        std::erase_if(partition.cells,
                      [](const Cell& cell) { return std::min(cell.target, cell.generated) < 1e-16; });
        // Leibniz's rule, with each interval carried along by its borders.
        const auto integrand = [&](const Cell& cell, double x) {
            const Theta velocity = cell.velocityAt(x);
            const Pushforward::Density p = target_.density(x, velocity);
            const Pushforward::Density q = law.density(x, velocity);
            const Eigen::Array2d parts = overlap(p.value, q.value);
            return finiteOrZero(parts.sum(),
                                parts[0] * p.growth + parts[1] * q.growth + parts.sum() * cell.stretching());
        };
        Eigen::Array3d sum = integrateOver(partition.cells, integrand, divergenceFloor(problem_->span));
        for (const Cell& cell : partition.cells)
            if (cell.isPoint) {
                const Eigen::Array2d parts = overlap(cell.target, cell.generated);
                sum += finiteOrZero(parts.sum(), parts[1] / cell.generated * cell.generatedRate());
            }
        return {fromOverlap(sum[0], static_cast<double>(partition.cells.size())), -sum.tail<2>(),
                !partition.isTorn, partition.order + law.shape()};
    }
};

} // namespace

std::unique_ptr<Loss> makeJensenShannon(const SharedProblem& problem) {
    if (problem->isContinuous())
        return std::make_unique<LawJensenShannon>(problem);
    return makeAtomMassLoss(problem, {ofMasses});
}

} // namespace wganscape
