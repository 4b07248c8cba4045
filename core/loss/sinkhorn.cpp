#include "core/loss/other_losses.h"
#include "core/loss/pair_loss.h"
#include "core/transport/entropic.h"

namespace wganscape {
namespace {

/// The entropic plan is unique, so the derivative by each distance is the mass on that pair.
class Sinkhorn : public PairLoss {
public:
    explicit Sinkhorn(const SharedProblem& problem)
        : PairLoss(problem), across_(latent_.masses(), target_.masses(), problem->loss.epsilon),
          within_(latent_.masses(), latent_.masses(), problem->loss.epsilon) {}

private:
    std::optional<double> prepare(const std::stop_token& stop) override {
        if (!ofTarget_) {
            PairTable table(target_.points(), target_.points(), cost_.metric);
            ofTarget_ = EntropicSolver(target_.masses(), target_.masses(), problem_->loss.epsilon)
                            .solveSymmetric(table, stop);
        }
        toTarget_.emplace(image_.positions, target_.points(), cost_.metric);
        toGenerated_.emplace(image_.positions, image_.positions, cost_.metric);
        const double across = across_.solve(*toTarget_, stop);
        const double within = (within_.solveSymmetric(*toGenerated_, stop) + *ofTarget_) / 2;
        return std::abs(across - within) <= 2 * roundoff * std::abs(across) ? 0 : across - within;
    }

    Weights weightsOf(Partners partners, int atom) override {
        const bool isOwn = partners == Partners::Generated;
        const double factor = (isOwn ? within_ : across_).planRow(atom, plan_);
        return {isOwn ? factor / -2 : factor, plan_.data()};
    }

    std::optional<PairTable> toTarget_;
    std::optional<PairTable> toGenerated_;
    EntropicSolver across_;
    EntropicSolver within_;
    std::optional<double> ofTarget_;
    Eigen::ArrayXd plan_;
};

} // namespace

std::unique_ptr<Loss> makeSinkhorn(const SharedProblem& problem) {
    return std::make_unique<Sinkhorn>(problem);
}

} // namespace wganscape
