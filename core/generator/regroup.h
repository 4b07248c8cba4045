#pragma once

#include "core/generator/generator.h"

namespace wganscape {

/// The same function, with like factors of each product brought together: 3·b·b becomes 3·(b·b), and a·√|a|
/// a signed power.
///
/// Interval arithmetic takes factors to be independent, so it would find 3·b·b below zero, and a·√|a|
/// infinitely steep at zero.
[[nodiscard]] Generator regrouped(const Generator& generator);

} // namespace wganscape
