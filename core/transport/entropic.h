#pragma once

#include "core/transport/node_table.h"

#include <stop_token>

namespace wganscape {

/// Entropic transport, min ∫d dπ + ε KL(π‖α⊗β), for positions that keep changing.
///
/// It keeps the targets' potentials from one solve to the next, and never stores the plan. Both solves throw
/// Undefined if the marginals do not converge.
class EntropicSolver {
public:
    /// The masses must outlive the solver.
    EntropicSolver(const Eigen::VectorXd& source, const Eigen::VectorXd& target, double epsilon);

    void solve(NodeTable& table, const std::stop_token& stop);

    /// For a measure against itself, where averaging the potential with its transform converges quickly.
    void solveSymmetric(NodeTable& table, const std::stop_token& stop);

    /// Sets `plan` to one source's row of the plan, and returns that source's share of the optimal value.
    double row(int source, const Eigen::Ref<const Eigen::ArrayXd>& lengths, Eigen::ArrayXd& plan) const;

private:
    /// The dual objective with the sources' potentials eliminated, which is concave in the targets'.
    struct Dual {
        Eigen::VectorXd potentials;
        double value = 0;
        Eigen::VectorXd gradient; ///< each target's mass, less what it receives
    };

    double transform(const Eigen::VectorXd& potentials, const Eigen::Ref<const Eigen::ArrayXd>& lengths,
                     Eigen::ArrayXd& shares) const;
    [[nodiscard]] Dual evaluate(NodeTable& table, Eigen::VectorXd potentials,
                                const std::stop_token& stop) const;
    [[nodiscard]] Dual searchLine(NodeTable& table, const Dual& from, const Eigen::VectorXd& direction,
                                  const std::stop_token& stop) const;
    bool ascend(NodeTable& table, double tolerance, int mostSteps, const std::stop_token& stop);

    const Eigen::VectorXd* source_;
    const Eigen::VectorXd* target_;
    Eigen::ArrayXd logTarget_;
    double epsilon_;
    double blur_; ///< ε, or more on the way down to it
    Eigen::VectorXd potentials_;
    bool isWarm_ = false;
};

} // namespace wganscape
