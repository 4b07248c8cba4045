#include "core/loss/atoms/atom_mass_loss.h"

#include "core/generator/evaluator.h"
#include "core/loss/atoms/sites.h"
#include "core/loss/settling.h"
#include "core/support/job.h"

namespace wganscape {
namespace {

/// The indicator of some cells, each site as wide as rounding.
class CellCritic : public Critic {
public:
    CellCritic(SharedProblem problem, std::shared_ptr<const Sites> sites, std::vector<bool> chosen,
               double noise)
        : problem_(std::move(problem)), sites_(std::move(sites)), chosen_(std::move(chosen)), noise_(noise) {}

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override {
        Eigen::VectorXd values(points.cols());
        std::ranges::transform(sites_->cellsOf(points, Eigen::VectorXd::Constant(points.cols(), noise_)),
                               values.data(), [&](int cell) { return chosen_[cell] ? 1.0 : 0.0; });
        return values;
    }

private:
    SharedProblem problem_; ///< holds the sites' atoms
    std::shared_ptr<const Sites> sites_;
    std::vector<bool> chosen_;
    double noise_;
};

class AtomMassLoss : public Loss {
public:
    AtomMassLoss(const SharedProblem& problem, MassRule rule)
        : problem_(problem), rule_(rule), evaluator_(problem->generator.evaluator()),
          sites_(std::make_shared<const Sites>(problem->targetAtoms(), problem->metric)) {}

    Sample at(const Theta& theta, const std::stop_token& stop) override {
        throwIfStopped(stop);
        theta_ = theta;
        value_ = valueAt(theta, stop);
        if (std::isinf(value_))
            return {value_};
        Sample sample{value_, Theta::Zero(), true};
        if (hasContact_)
            settleBySlopes(
                sample, [&](const Theta& v) { return slope(v); }, problem_->axes, Theta::Ones(),
                slopeTolerance, stop);
        return sample;
    }

    /// Zero, or infinite if V jumps. The step is long enough to part atoms that only touch.
    double slope(const Theta& direction) override {
        const double reach = direction.cwiseQuotient(problem_->span).norm();
        if (reach == 0 || std::isinf(value_))
            return reach == 0 ? 0 : notANumber;
        try {
            constexpr double step = 1e-7;      // of the window
            constexpr double sumNoise = 1e-13; // a smaller rise is the rounding of V's sum
            const double rise = valueAt(theta_ + step / reach * direction) - value_;
            return std::abs(rise) <= sumNoise ? 0 : rise * infinity;
        } catch (const Undefined&) {
            return notANumber;
        }
    }

    std::optional<Points> forces() override {
        return Points::Zero(placed_.positions.rows(), placed_.positions.cols());
    }

    Frozen freeze(const std::stop_token& /*stop*/) override {
        valueAt(theta_);
        Frozen frozen{.positions = placed_.positions};
        if (rule_.bestSet == nullptr)
            return frozen;
        frozen.critic = std::make_shared<const CellCritic>(
            problem_, sites_, rule_.bestSet(sites_->masses(), generated_), placed_.noise.maxCoeff());
        frozen.lower = frozenScore(problem_, frozen.critic, problem_->targetAtoms(), problem_->latentAtoms());
        return frozen;
    }

private:
    double valueAt(const Theta& theta, const std::stop_token& stop = {}) {
        const Atoms& latent = problem_->latentAtoms();
        evaluator_->moveTo(theta);
        evaluator_->map(latent.points(), placed_);
        throwIfStopped(stop);
        generated_.setZero(sites_->masses().size());
        hasContact_ = placed_.hasCorner; // where the generator may be undefined on one side
        for (int i = 0; const int cell : sites_->cellsOf(placed_.positions, placed_.noise)) {
            generated_[cell] += latent.masses()[i++];
            hasContact_ |= cell % 2 == 1;
        }
        return rule_.value(sites_->masses(), generated_);
    }

    SharedProblem problem_;
    MassRule rule_;
    std::unique_ptr<Evaluator> evaluator_;
    std::shared_ptr<const Sites> sites_;
    Placement placed_;
    Eigen::ArrayXd generated_; ///< the mass in each cell
    bool hasContact_ = false;
    Theta theta_ = Theta::Zero();
    double value_ = 0;
};

} // namespace

std::unique_ptr<Loss> makeAtomMassLoss(const SharedProblem& problem, MassRule rule) {
    return std::make_unique<AtomMassLoss>(problem, rule);
}

} // namespace wganscape
