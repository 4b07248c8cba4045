#include "core/loss/atoms/line_energy.h"

#include "core/generator/evaluator.h"
#include "core/loss/settling.h"
#include "core/support/job.h"
#include "core/transport/masses.h"
#include "core/transport/sorting.h"

#include <utility>

namespace wganscape {
namespace {

struct Keyed {
    double key; ///< the position
    int index;
};

/// The atoms at `positions` from left to right, numbered from `first`.
void listInOrder(const Points& positions, int first, SortedOrder& order, std::vector<Keyed>& atoms) {
    order.update({positions.data(), positions.data() + positions.size()});
    atoms.resize(positions.size());
    std::ranges::transform(order.indices(), atoms.begin(),
                           [&](int i) { return Keyed{positions(0, i), first + i}; });
}

/// Between atoms on the line the energy distance is 2∫(Fθ − Fμ)² dx, a sum over the gaps between neighbours.
class LineEnergy : public Loss {
public:
    explicit LineEnergy(const SharedProblem& problem)
        : problem_(problem), latent_(problem->latentAtoms()), target_(problem->targetAtoms()),
          evaluator_(problem->generator.evaluator()), masses_(latent_.size() + target_.size()) {
        masses_ << latent_.masses(), -target_.masses();
        SortedOrder order;
        listInOrder(target_.points(), latent_.size(), order, targets_);
    }

    Sample at(const Theta& theta, const std::stop_token& stop) override {
        evaluator_->moveTo(theta);
        evaluator_->map(latent_.points(), placed_);
        throwIfStopped(stop);
        listInOrder(placed_.positions, 0, sourceOrder_, sources_);
        throwIfStopped(stop);
        order_.resize(masses_.size());
        std::ranges::merge(sources_, targets_, order_.begin(), {}, &Keyed::key, &Keyed::key);
        throwIfStopped(stop);

        Sample sample{0, Theta::Zero(), !placed_.hasCorner, placed_.branches};
        const double noise = 2 * placed_.noise.maxCoeff();
        double excess = 0;
        double area = 0; // between the two distribution functions
        for (std::size_t k = 0; k < order_.size(); ++k) {
            const auto [position, atom] = order_[k];
            const double gap = k == 0 ? 0 : position - order_[k - 1].key;
            sample.value += 2 * excess * excess * gap;
            area += std::abs(excess) * gap;
            if (gap <= noise && k > 0 && velocityOf(atom) != velocityOf(order_[k - 1].index))
                sample.differentiable = false;
            sample.gradient += pullOn(atom, excess) * velocityOf(atom);
            sample.piece = extendedHash(sample.piece, atom);
        }
        if (!std::isfinite(sample.value))
            throw Undefined("the distance overflows");
        // Rounding leaves about a crumb in each excess, and the value must not feel it in its tenth digit.
        const double crumb = roundoff * std::sqrt(static_cast<double>(order_.size()));
        constexpr double tenthDigit = 1e-10;
        if (crumb * (area + crumb * (order_.back().key - order_.front().key)) > tenthDigit * sample.value)
            sample.value = exactValue();
        if (!sample.differentiable)
            settleBySlopes(
                sample, [&](const Theta& v) { return slope(v); }, problem_->axes, speedOf(placed_, latent_),
                slopeTolerance, stop);
        return sample;
    }

    /// Atoms that coincide part in the order of their velocities.
    double slope(const Theta& direction) override {
        const Departure departure = evaluator_->depart(latent_.points(), direction);
        if (departure.velocity.hasNaN())
            return notANumber;
        const auto velocity = [&](const Keyed& atom) {
            return atom.index < latent_.size() ? departure.velocity(0, atom.index) : 0;
        };
        const auto areApart = [&](const Keyed& a, const Keyed& b) {
            return b.key - a.key > noiseOf(a.index) + noiseOf(b.index);
        };
        double total = 0;
        double excess = 0;
        std::vector<Keyed> together;
        for (auto first = order_.begin(); first != order_.end(); first += std::ssize(together)) {
            together.assign(
                first, std::min(std::adjacent_find(first, order_.end(), areApart), order_.end() - 1) + 1);
            std::ranges::sort(together, {}, velocity);
            for (const Keyed& atom : together)
                total += pullOn(atom.index, excess) * velocity(atom);
        }
        return departure.order < 1 ? total * infinity : total;
    }

    std::optional<Points> forces() override {
        Points forces(1, latent_.size());
        double excess = 0;
        for (const Keyed& atom : order_)
            if (const double pull = pullOn(atom.index, excess); atom.index < latent_.size())
                forces(atom.index) = pull;
        return forces;
    }

private:
    /// The value from masses that are whole numbers, and so leave no crumb to multiply a long gap.
    double exactValue() {
        if (!exactMasses_)
            exactMasses_ = exactMasses(latent_, target_);
        const auto sum = [&]<class Integer>(const IntegerMasses<Integer>& masses) {
            double value = 0;
            Integer excess = 0;
            for (std::size_t k = 0; k + 1 < order_.size(); ++k) {
                if (const int atom = order_[k].index; atom < latent_.size())
                    excess += masses.source[atom];
                else
                    excess -= masses.target[atom - latent_.size()];
                const double share = fraction(excess < Integer(0) ? Integer(-excess) : excess, masses.total);
                value += 2 * share * (share * (order_[k + 1].key - order_[k].key));
            }
            return value;
        };
        return std::visit(sum, *exactMasses_);
    }

    /// The derivative of V by an atom's position, from Fθ − Fμ before it, which is then carried past it.
    double pullOn(int atom, double& excess) const {
        const double before = std::exchange(excess, excess + masses_[atom]);
        return -2 * masses_[atom] * (before + excess);
    }

    [[nodiscard]] Theta velocityOf(int atom) const {
        return atom < latent_.size() ? Theta(placed_.velocityA(0, atom), placed_.velocityB(0, atom))
                                     : Theta::Zero();
    }
    [[nodiscard]] double noiseOf(int atom) const { return atom < latent_.size() ? placed_.noise[atom] : 0; }

    SharedProblem problem_;
    const Atoms& latent_;
    const Atoms& target_;
    std::unique_ptr<Evaluator> evaluator_;
    Placement placed_;
    SortedOrder sourceOrder_;
    std::vector<Keyed> sources_;
    std::vector<Keyed> targets_; ///< numbered after the generated atoms
    std::vector<Keyed> order_;
    Eigen::VectorXd masses_; ///< negative for the targets
    std::optional<ExactMasses> exactMasses_;
};

} // namespace

std::unique_ptr<Loss> makeLineEnergy(const SharedProblem& problem) {
    return std::make_unique<LineEnergy>(problem);
}

} // namespace wganscape
