#pragma once

#include "core/measure/atoms.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <variant>
#include <vector>

namespace wganscape {

/// An integer of any size that needs no heap up to 256 bits.
using Wide =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<256>, boost::multiprecision::et_off>;

/// `value · 2^exponent`, rounded.
[[nodiscard]] double scaledDouble(const Wide& value, int exponent);

/// `value · 2^exponent` for a value that is not negative, rounded down.
[[nodiscard]] Wide scaledWide(double value, int exponent);

[[nodiscard]] inline double fraction(std::int64_t part, std::int64_t total) {
    return static_cast<double>(part) / static_cast<double>(total);
}
[[nodiscard]] double fraction(const Wide& part, const Wide& total);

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
using ExactMasses = std::variant<IntegerMasses<std::int64_t>, IntegerMasses<Wide>>;

[[nodiscard]] ExactMasses exactMasses(const Atoms& source, const Atoms& target);

/// Matches sources to targets in the given orders, calling `visit(source, target, mass)` on a staircase of
/// n + m − 1 pairs. Where both run out at once, a pair of mass zero takes the next target first.
template <class Integer, class Visitor>
void matchInOrder(const IntegerMasses<Integer>& masses, const std::vector<int>& sources,
                  const std::vector<int>& targets, Visitor visit) {
    auto source = sources.begin();
    auto target = targets.begin();
    Integer supply = masses.source[*source];
    Integer demand = masses.target[*target];
    while (true) {
        if (supply < demand) {
            visit(*source, *target, supply);
            demand -= supply;
            supply = masses.source[*++source];
        } else {
            visit(*source, *target, demand);
            if (++target == targets.end())
                return;
            supply -= demand;
            demand = masses.target[*target];
        }
    }
}

} // namespace wganscape
