#include "core/loss/other_losses.h"
#include "core/loss/pair_loss.h"
#include "core/transport/entropic.h"

namespace wganscape {
namespace {

/// The entropic plan is unique, so the derivative by each distance is the mass on that pair.
class Sinkhorn : public PairLoss {
public:
    explicit Sinkhorn(const SharedProblem& problem)
        : PairLoss(problem, Contact::Corner),
          across_(latent_.masses(), target_.masses(), problem->loss.epsilon),
          within_(latent_.masses(), latent_.masses(), problem->loss.epsilon) {}

private:
    void prepare(const std::stop_token& stop) override {
        across_.solve(toTarget_, stop);
        within_.solveSymmetric(*toGenerated_, stop);
    }

    double weigh(Partners partners, int atom, const Lengths& lengths, Eigen::ArrayXd& rates) override {
        if (partners == Partners::Target)
            return across_.row(atom, lengths, rates);
        const double share = within_.row(atom, lengths, rates);
        rates /= -2;
        return share / -2;
    }

    double constantTerm(const std::stop_token& stop) override {
        NodeTable table(target_.points(), target_.points(), cost_);
        EntropicSolver solver(target_.masses(), target_.masses(), problem_->loss.epsilon);
        solver.solveSymmetric(table, stop);
        Eigen::ArrayXd plan;
        double total = 0;
        for (int j = 0; j < target_.size(); ++j)
            total += solver.row(j, table.row(j), plan);
        return total / -2;
    }

    EntropicSolver across_;
    EntropicSolver within_;
};

} // namespace

std::unique_ptr<Loss> makeSinkhorn(const SharedProblem& problem) {
    return std::make_unique<Sinkhorn>(problem);
}

} // namespace wganscape
