#pragma once

#include "core/measure/atoms.h"
#include "core/transport/integers.h"
#include "core/transport/tiles.h"

#include <hwy/cache_control.h>

#include <vector>

namespace wganscape {

/// Both sides' masses as integers over one denominator.
///
/// Rounded masses would leave crumbs to be carried across the data, which ruins V when some of it is far
/// away.
template <class Integer>
struct IntegerMasses {
    std::vector<Integer> source;
    std::vector<Integer> target;
    Integer total;
};
using ExactMasses = OfAnyInteger<IntegerMasses>;

[[nodiscard]] ExactMasses exactMasses(const Atoms& source, const Atoms& target);

/// A plan with exact masses whose pairs make no cycle. Targets are counted from 0.
template <class Integer>
struct IntegerPlan {
    std::vector<Pair> pairs;
    std::vector<Integer> masses;
    Integer total;

    void add(int source, int target, const Integer& mass) {
        pairs.push_back({source, target});
        masses.push_back(mass);
    }
};
using ExactPlan = OfAnyInteger<IntegerPlan>;

/// The pairs of matchInOrder().
[[nodiscard]] ExactPlan staircase(const ExactMasses& masses, const std::vector<int>& sources,
                                  const std::vector<int>& targets);

/// Matches sources to targets in the given orders, calling `visit(source, target, mass)` on a staircase of
/// n + m − 1 pairs. Where both run out at once, a pair of mass zero takes the next target first.
template <class Integer, class Visitor>
void matchInOrder(const IntegerMasses<Integer>& masses, const std::vector<int>& sources,
                  const std::vector<int>& targets, Visitor visit) {
    auto source = sources.begin();
    auto target = targets.begin();
    Integer supply = masses.source[*source];
    Integer demand = masses.target[*target];
    // The branch below cannot be foreseen, so without this each cache miss would wait for the last.
    const auto fetchAhead = [](const std::vector<Integer>& all, auto at, auto end) {
        if (constexpr int ahead = 16; end - at > ahead)
            hwy::Prefetch(&all[at[ahead]]);
    };
    while (true) {
        if (supply < demand) {
            visit(*source, *target, supply);
            demand -= supply;
            fetchAhead(masses.source, source, sources.end());
            supply = masses.source[*++source];
        } else {
            visit(*source, *target, demand);
            if (++target == targets.end())
                return;
            supply -= demand;
            fetchAhead(masses.target, target, targets.end());
            demand = masses.target[*target];
        }
    }
}

} // namespace wganscape
