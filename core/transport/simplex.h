#pragma once

#include "core/transport/basis.h"
#include "core/transport/pairs.h"

#include <stop_token>

namespace wganscape {

/// The network simplex method over a list of candidate pairs.
class Simplex {
public:
    explicit Simplex(Basis start);

    Basis basis;
    std::vector<double> potentials; ///< by node, padded with infinity
    Pairs candidates;

    /// Derives the potentials from the cost of each tree arc, which also clears their rounding drift.
    template <class CostOf>
    void price(CostOf cost) {
        basis.spread(potentials, 0.0, cost);
        magnitude_ = Eigen::Map<Eigen::VectorXd>(potentials.data(), basis.nodes()).lpNorm<Eigen::Infinity>();
    }

    [[nodiscard]] double reducedCost(const Pairs& pairs, std::size_t k) const {
        return pairs.costs[k] - potentials[pairs.source(k)] + potentials[pairs.target(k)];
    }

    /// The largest potential at the last pricing.
    [[nodiscard]] double magnitude() const { return magnitude_; }

    /// A reduced cost above minus this is not negative, as far as doubles can tell.
    [[nodiscard]] double tolerance() const { return 0x1p-45 * magnitude_ + 1e-150; }

    /// Pivots while a candidate improves the plan, for at most a few pivots per node since rounding builds
    /// up. Returns whether any did.
    bool improve(const std::stop_token& stop);

private:
    double magnitude_ = 0;
};

} // namespace wganscape
