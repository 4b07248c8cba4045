#pragma once

#include "core/transport/node_table.h"
#include "core/transport/simplex.h"

#include <functional>
#include <optional>

namespace wganscape {

/// Exact optimal transport between two fixed weight vectors, for source positions that keep changing.
///
/// The weights never change, so the last optimal basis stays feasible and a nearby problem takes few pivots.
/// Costs are computed as they are needed: memory grows with the atoms, not the pairs. Each solve ends with a
/// scan of all pairs that proves the plan optimal to a relative 1e-10. Use one solver per thread.
class TransportSolver {
public:
    /// Both sets of atoms must outlive the solver. Of `source`, only the weights are used.
    TransportSolver(const Atoms& source, const Atoms& target, Cost cost);

    /// The optimal plan with the sources at `positions`. Throws Cancelled if stopped, and stays usable.
    const Plan& solve(const Points& positions, const std::stop_token& stop = {});

    // The rest describes the last solve.

    [[nodiscard]] const Basis& basis() const { return simplex_->basis; }

    /// A dual solution v: some optimal critic has f(yⱼ) = vⱼ.
    [[nodiscard]] Eigen::VectorXd targetPotentials() const;

    /// The pairs outside the basis that another optimal plan might use, if each cost is uncertain by `noise`.
    [[nodiscard]] Pairs ties(double noise);

    /// Among the optimal plans, one that is cheapest under `secondCost(source, target)`.
    [[nodiscard]] Plan breakTies(const Pairs& ties, const std::function<double(int, int)>& secondCost) const;

private:
    [[nodiscard]] const NodeLayout& layout() const { return table_.layout(); }
    void start();
    void price();
    void scan(const std::stop_token& stop);
    void thinRow(std::size_t first);
    void adaptSlack();
    [[nodiscard]] double scaledValue();

    const Atoms* source_;
    const Atoms* target_;
    NodeTable table_;
    std::optional<Simplex> simplex_;
    Pairs arcs_;
    std::vector<double> arcCosts_; ///< by owning node
    double slack_ = 0;             ///< pairs with a reduced cost under this are candidates
    bool thinned_ = false;         ///< the last scan found more candidates than it kept
    std::optional<Pairs> exactTies_;
    double value_ = 0;
    Plan plan_;
};

} // namespace wganscape
