#pragma once

#include "core/transport/gibbs.h"

#include <stop_token>

namespace wganscape {

/// Entropic transport, min ∫d dπ + ε KL(π‖α⊗β), for positions that keep changing.
///
/// It keeps the targets' potentials from one solve to the next. Both solves return the optimal value, or
/// throw Undefined if the marginals do not converge.
class EntropicSolver {
public:
    /// The masses must outlive the solver.
    EntropicSolver(const Eigen::VectorXd& source, const Eigen::VectorXd& target, double epsilon);

    double solve(PairTable& table, const std::stop_token& stop);

    /// For a measure against itself, where averaging the potential with its transform converges quickly.
    double solveSymmetric(PairTable& table, const std::stop_token& stop);

    /// One source's row of the last plan is the result times the padded `shares`. The table must still exist.
    [[nodiscard]] double planRow(int source, Eigen::ArrayXd& shares) {
        return kernel_.planRow(source, shares);
    }

private:
    /// The dual objective with the sources' potentials eliminated, which is concave in the targets'.
    struct Dual {
        Eigen::VectorXd potentials;
        double value = 0;
        Eigen::VectorXd gradient; ///< each target's mass, less what it receives
    };

    [[nodiscard]] Dual evaluate(Eigen::VectorXd potentials, const std::stop_token& stop);
    [[nodiscard]] Dual searchLine(const Dual& from, const Eigen::VectorXd& direction,
                                  const std::stop_token& stop);
    bool ascend(PairTable& table, double blur, double tolerance, int mostSteps, const std::stop_token& stop);

    const Eigen::VectorXd* source_;
    const Eigen::VectorXd* target_;
    double epsilon_;
    GibbsKernel kernel_;
    Dual dual_; ///< the last
    bool isWarm_ = false;
};

} // namespace wganscape
