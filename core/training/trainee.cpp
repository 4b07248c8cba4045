#include "core/training/trainee.h"
#include "core/generator/evaluator.h"
#include "core/landscape/full/full_probe.h"
#include "core/loss/full_loss.h"
#include "core/support/error.h"

namespace wganscape {
namespace {

/// What stands in for the gradient on a kink: against the steepest way down, or zero if there is none.
Theta steepestSlope(Loss& loss, int axes) {
    constexpr int directions = 32; // the best is then within 6° of one tried
    const int count = axes == 1 ? 2 : directions;
    double least = 0;
    Theta gradient = Theta::Zero();
    for (int k = 0; k < count; ++k) {
        const Theta direction(std::cos(k * twoPi / count), axes == 1 ? 0 : std::sin(k * twoPi / count));
        if (const double slope = loss.slope(direction); slope < least && std::isfinite(slope)) {
            least = slope;
            gradient = slope * direction;
        }
    }
    return gradient;
}

class AxesTrainee final : public Trainee {
public:
    explicit AxesTrainee(const SharedProblem& problem)
        : problem_(problem), loss_(makeLoss(problem)), evaluator_(problem->generator.evaluator()) {}

    [[nodiscard]] Eigen::VectorXd coordinatesAt(const Theta& theta) const override { return theta; }
    [[nodiscard]] Theta shadowOf(const Eigen::VectorXd& coordinates) const override { return coordinates; }
    [[nodiscard]] double spansIn(const Eigen::VectorXd& change) const override {
        return change.cwiseQuotient(problem_->span).norm();
    }

    Truth truthAt(const Eigen::VectorXd& coordinates, const std::stop_token& stop) override {
        const Sample sample = loss_->at(coordinates, stop);
        const bool followsGradient = sample.differentiable || !std::isfinite(sample.value);
        return {sample.value, followsGradient ? sample.gradient : steepestSlope(*loss_, problem_->axes),
                !sample.differentiable};
    }

    void moveTo(const Eigen::VectorXd& coordinates) override { evaluator_->moveTo(coordinates); }

    Linearisation linearise(const Points& latent) override {
        evaluator_->map(latent, placed_);
        return {placed_.positions, [this](const Points& forces) -> Eigen::VectorXd {
                    return Theta(forces.cwiseProduct(placed_.velocityA).sum(),
                                 forces.cwiseProduct(placed_.velocityB).sum());
                }};
    }

private:
    SharedProblem problem_;
    std::unique_ptr<Loss> loss_;
    std::unique_ptr<Evaluator> evaluator_;
    Placement placed_;
};

class FullTrainee final : public Trainee {
public:
    FullTrainee(const SharedProblem& problem, const Freedom& freedom)
        : problem_(problem), loss_(problem, freeSpans(freedom, problem->generator.plane().origin)) {}

    [[nodiscard]] Eigen::VectorXd coordinatesAt(const Theta& theta) const override {
        return problem_->generator.plane().at(theta);
    }
    [[nodiscard]] Theta shadowOf(const Eigen::VectorXd& coordinates) const override {
        return problem_->generator.plane().shadowOf(coordinates);
    }
    [[nodiscard]] double spansIn(const Eigen::VectorXd& change) const override {
        return ofFree(change.cwiseQuotient(loss_.spans())).lpNorm<Eigen::Infinity>();
    }

    Truth truthAt(const Eigen::VectorXd& coordinates, const std::stop_token& stop) override {
        auto [value, gradient] = loss_.at(coordinates, stop);
        return {value, std::move(gradient)};
    }

    void moveTo(const Eigen::VectorXd& coordinates) override { parameters_ = coordinates; }

    Linearisation linearise(const Points& latent) override {
        Linearisation whole = problem_->generator.whole()->linearise(parameters_, latent);
        if (!whole.positions.allFinite())
            throw Undefined("the generator has no finite value");
        return {std::move(whole.positions), [this, pullBack = std::move(whole.pullBack)](
                                                const Points& forces) { return ofFree(pullBack(forces)); }};
    }

private:
    [[nodiscard]] Eigen::VectorXd ofFree(const Eigen::VectorXd& vector) const {
        return (loss_.spans().array() > 0).select(vector, 0);
    }

    SharedProblem problem_;
    FullLoss loss_;
    ParameterVector parameters_;
};

} // namespace

std::unique_ptr<Trainee> makeTrainee(const SharedProblem& problem, const std::optional<Freedom>& freedom) {
    if (freedom)
        return std::make_unique<FullTrainee>(problem, *freedom);
    return std::make_unique<AxesTrainee>(problem);
}

} // namespace wganscape
