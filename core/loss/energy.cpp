#include "core/loss/cells.h"
#include "core/loss/law_loss.h"
#include "core/loss/other_losses.h"
#include "core/loss/pair_loss.h"
#include "core/transport/crossings.h"

namespace wganscape {
namespace {

class AtomEnergy : public KernelLoss {
public:
    explicit AtomEnergy(const SharedProblem& problem) : KernelLoss(problem, Contact::Corner) {}

private:
    double meanOf(const Lengths& lengths, const Eigen::VectorXd& masses, Eigen::ArrayXd& rates) override {
        rates.setOnes(lengths.size());
        return lengths.matrix().dot(masses);
    }
};

/// On the line the energy distance is 2∫(Fθ − Fμ)² dx.
class LawEnergy : public LawLoss {
public:
    using LawLoss::LawLoss;

private:
    Sample compare(Pushforward& law) override {
        const auto integrand = [&](double x) -> Eigen::Array3d {
            const Pushforward::Local here = law.at(x);
            const double excess = excessOf(here.tails, target_.at(x).tails);
            return 2 * excess * Eigen::Array3d(excess, -2 * here.flux[0], -2 * here.flux[1]);
        };
        const Partition partition = partitionLine(law, target_);
        const double width = partition.cells.back().to - partition.cells.front().from;
        const Eigen::Array3d sum =
            integrateOver<3>(partition.cells, integrand, {1e-20 * width, 1e-14, 1e-14});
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
    return std::make_unique<AtomEnergy>(problem);
}

} // namespace wganscape
