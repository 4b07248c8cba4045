#include "core/transport/solver.h"

#include "core/support/job.h"
#include "core/transport/polish.h"

#include <algorithm>
#include <numeric>

namespace wganscape {
namespace {

constexpr double provedWithin = 1e-10;
constexpr double candidatesPerNode = 6;

/// Orders points so that neighbours in the order are near in space, by halving along each coordinate in turn.
void orderInSpace(std::span<int> order, const Eigen::Ref<const Eigen::MatrixXd>& points, int depth = 0) {
    if (order.size() < 2)
        return;
    const std::size_t half = order.size() / 2;
    const auto coordinate = points.col(depth % points.cols());
    std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](int i) { return coordinate[i]; });
    orderInSpace(order.first(half), points, depth + 1);
    orderInSpace(order.subspan(half), points, depth + 1);
}

} // namespace

TransportSolver::TransportSolver(const Atoms& source, const Atoms& target, Cost cost)
    : source_(&source), target_(&target), table_(source.size(), target.points(), cost),
      arcCosts_(source.size() + target.size()) {}

const Plan& TransportSolver::solve(const Points& positions, const std::stop_token& stop) {
    table_.place(positions);
    if (!simplex_)
        start();
    refreshCosts(layout(), simplex_->candidates);
    price();
    if (simplex_->improve(stop))
        price();
    for (scan(stop); simplex_->improve(stop); scan(stop))
        price();
    adaptSlack();

    simplex_->basis.writePlan(plan_);
    value_ = scaledValue();
    exactTies_.reset();
    if (simplex_->tolerance() > provedWithin * value_) {
        const auto cost = [&](int i, int node) {
            return layout().cost(pointAt(positions, i), pointAt(target_->points(), node - layout().sources));
        };
        exactTies_ = polish(*simplex_, layout(), cost, table_.costExponent(), stop);
        simplex_->basis.writePlan(plan_);
    }
    return plan_;
}

void TransportSolver::start() {
    const auto ordered = [&](int firstNode, int count) {
        std::vector<int> order(count);
        std::iota(order.begin(), order.end(), 0);
        orderInSpace(order, table_.coordinates().middleRows(firstNode, count));
        return order;
    };
    simplex_.emplace(Basis(exactMasses(*source_, *target_), ordered(0, source_->size()),
                           ordered(layout().sources, target_->size())));
}

void TransportSolver::price() {
    const Basis& tree = simplex_->basis;
    arcs_.size = 0;
    for (const int node : tree.descending()) {
        const auto [source, target] = tree.arc(node);
        arcs_.add(source, target, 0);
    }
    refreshCosts(layout(), arcs_);
    std::size_t next = 0;
    simplex_->price([&](int, int) { return arcs_.costs[next++]; });
}

void TransportSolver::scan(const std::stop_token& stop) {
    const double magnitude = simplex_->magnitude();
    slack_ = slack_ == 0 ? magnitude / layout().nodes : std::clamp(slack_, 0x1p-28 * magnitude, magnitude);
    simplex_->candidates.size = 0;
    thinned_ = false;
    for (int source = 0; source < layout().sources; ++source) {
        const std::size_t first = simplex_->candidates.size;
        scanRow(layout(), source, simplex_->potentials[source] + slack_, simplex_->potentials.data(),
                simplex_->candidates);
        thinRow(first);
        if (source % 64 == 0)
            throwIfStopped(stop);
    }
}

/// Keeps a row's candidates few, so that memory stays linear. A pair that improves the plan always survives.
void TransportSolver::thinRow(std::size_t first) {
    Pairs& pairs = simplex_->candidates;
    const auto most = static_cast<std::size_t>(4 * candidatesPerNode * layout().nodes / layout().sources);
    if (pairs.size - first <= most)
        return;
    thinned_ = true;
    std::size_t improving = first;
    for (std::size_t k = first; k < pairs.size; ++k) {
        const bool improves = simplex_->reducedCost(pairs, k) < -simplex_->tolerance();
        std::swap(pairs.ends[k], pairs.ends[improving]);
        std::swap(pairs.costs[k], pairs.costs[improving]);
        improving += improves ? 1 : 0;
    }
    const std::size_t pool = std::max(most, improving - first);
    const std::size_t offset = scramble(first) % pool; // so that rows do not all keep the same targets
    for (std::size_t k = 0; k < most; ++k)
        pairs.copy(first + (k * pool + offset) / most, first + k);
    pairs.size = first + most;
}

void TransportSolver::adaptSlack() {
    const double wanted = candidatesPerNode * layout().nodes;
    slack_ *= std::clamp(wanted / static_cast<double>(simplex_->candidates.size + 1), 0.5, 2.0);
}

double TransportSolver::scaledValue() {
    std::size_t next = 0;
    for (const int node : basis().descending())
        arcCosts_[node] = arcs_.costs[next++];
    double value = 0;
    for (const Move& move : plan_) {
        const int target = layout().sources + move.target;
        value += move.mass * arcCosts_[basis().parent(target) == move.source ? target : move.source];
    }
    return value;
}

Eigen::VectorXd TransportSolver::targetPotentials() const {
    const Eigen::Map<const Eigen::VectorXd> scaled(&simplex_->potentials[layout().sources], target_->size());
    return scaled.unaryExpr([&](double potential) { return -std::ldexp(potential, -table_.costExponent()); });
}

Pairs TransportSolver::ties(double noise) {
    if (exactTies_)
        return *exactTies_;
    const double tolerance = 4 * simplex_->tolerance() +
                             std::min(std::ldexp(8 * noise, table_.costExponent()), provedWithin * value_);
    Pairs found;
    const auto keepTies = [&](const Pairs& pairs) {
        for (std::size_t k = 0; k < pairs.size; ++k)
            if (const int source = pairs.source(k), target = pairs.target(k);
                simplex_->reducedCost(pairs, k) <= tolerance && !basis().holds(source, target))
                found.add(source, target, 0);
    };
    if (!thinned_) {
        keepTies(simplex_->candidates);
        return found;
    }
    for (int source = 0; source < layout().sources; ++source) {
        arcs_.size = 0;
        scanRow(layout(), source, simplex_->potentials[source] + 2 * tolerance, simplex_->potentials.data(),
                arcs_);
        keepTies(arcs_);
    }
    return found;
}

Plan TransportSolver::breakTies(const Pairs& ties, const std::function<double(int, int)>& secondCost) const {
    if (ties.size == 0)
        return plan_;
    const auto cost = [&](int source, int node) { return secondCost(source, node - layout().sources); };
    Simplex second(basis());
    for (std::size_t k = 0; k < ties.size; ++k)
        second.candidates.add(ties.source(k), ties.target(k), cost(ties.source(k), ties.target(k)));
    for (const int node : basis().descending()) {
        const auto [source, target] = basis().arc(node);
        second.candidates.add(source, target, cost(source, target));
    }
    do
        second.price(cost);
    while (second.improve({}));
    Plan plan;
    second.basis.writePlan(plan);
    return plan;
}

} // namespace wganscape
