#include "core/loss/cells.h"
#include "core/loss/law_loss.h"
#include "core/loss/other_losses.h"
#include "core/loss/pair_loss.h"

namespace wganscape {
namespace {

/// On the line the energy distance is 2∫(Fθ − Fμ)² dx.
class LawEnergy : public LawLoss {
public:
    using LawLoss::LawLoss;

private:
    Sample compare(Pushforward& law) override {
        const auto integrand = [&](const Cell& /*cell*/, double x) -> Eigen::Array3d {
            const Pushforward::Local here = law.at(x);
            const double excess = excessOf(here.tails, target_.at(x).tails);
            return 2 * excess * Eigen::Array3d(excess, -2 * here.flux[0], -2 * here.flux[1]);
        };
        const Partition partition = partitionLine(law, target_);
        const double width = partition.cells.back().to.x - partition.cells.front().from.x;
        const Eigen::Array3d sum = integrateOver(partition.cells, integrand, {1e-20 * width, 1e-14, 1e-14});
        Sample sample{sum[0], sum.tail<2>(), sum.allFinite(), law.shape()};
        for (const Pushforward::Atom& atom : law.atoms()) {
            const double level = target_.at(atom.position()).tails.below;
            const double before = law.at(atom.position(), Pushforward::Side::Below).tails.below - level;
            const double after = law.at(atom.position()).tails.below - level;
            sample.gradient -= 2 * (before + after) * atom.origin.mass * atom.velocity;
        }
        if (!law.atoms().empty())
            sample.piece += partition.order + orderOfAtoms(law);
        return sample;
    }
};

} // namespace

std::unique_ptr<Loss> makeEnergy(const SharedProblem& problem) {
    if (problem->isContinuous())
        return std::make_unique<LawEnergy>(problem);
    if (problem->dimension() == 1 && problem->metric != Metric::Circle)
        return makeLineEnergy(problem);
    return std::make_unique<PairLoss>(problem);
}

} // namespace wganscape
