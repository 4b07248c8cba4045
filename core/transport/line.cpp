#include "core/transport/line.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <numeric>

namespace wganscape {
namespace {

/// Sorts `order` by position and returns whether it changed. Along a sweep it seldom does.
bool sortByPosition(std::vector<int>& order, const Points& points) {
    if (std::ranges::is_sorted(order, {}, [&](int i) { return points(0, i); }))
        return false;
    struct Keyed {
        double position;
        int index;
    };
    std::vector<Keyed> keyed;
    keyed.reserve(order.size());
    for (const int i : order)
        keyed.push_back({points(0, i), i});
    boost::sort::pdqsort_branchless(keyed.begin(), keyed.end(),
                                    [](const Keyed& a, const Keyed& b) { return a.position < b.position; });
    std::ranges::transform(keyed, order.begin(), &Keyed::index);
    return true;
}

} // namespace

LineSolver::LineSolver(const Atoms& source, const Atoms& target)
    : masses_(exactMasses(source, target)), sources_(source.size()), targets_(target.size()) {
    std::iota(sources_.begin(), sources_.end(), 0);
    std::iota(targets_.begin(), targets_.end(), 0);
    sortByPosition(targets_, target.points());
}

const Plan& LineSolver::solve(const Points& positions) {
    if (sortByPosition(sources_, positions) || plan_.empty())
        plan_ = match(sources_);
    return plan_;
}

Plan LineSolver::match(const std::vector<int>& order) const {
    return planInOrder(masses_, order, targets_);
}

Plan planInOrder(const ExactMasses& exact, const std::vector<int>& sources, const std::vector<int>& targets) {
    Plan plan;
    plan.reserve(sources.size() + targets.size());
    std::visit(
        [&](const auto& masses) {
            matchInOrder(masses, sources, targets, [&](int source, int target, const auto& mass) {
                if (mass != 0)
                    plan.push_back({source, target, fraction(mass, masses.total)});
            });
        },
        exact);
    return plan;
}

LineCritic lineCritic(const Points& sources, const Points& targets, const Plan& plan) {
    LineCritic critic;
    for (const Move& move : plan) {
        const double x = sources(0, move.source);
        const double y = targets(0, move.target);
        critic.extend(std::min(x, y), std::max(x, y), signOf(y - x));
    }
    return critic;
}

} // namespace wganscape
