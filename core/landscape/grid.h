#pragma once

#include "core/support/numeric.h"

#include <array>
#include <vector>

namespace wganscape {

/// Evenly spaced nodes over a window of θ, both ends included. With one axis the second has a single node.
struct Grid {
    static constexpr int mostNodesPerAxis = 4096;

    std::array<Range, 2> range{{{0, 1}, {0, 1}}};
    std::array<int, 2> size{2, 1};

    [[nodiscard]] int axes() const { return size[1] > 1 ? 2 : 1; }
    [[nodiscard]] Theta low() const { return {range[0].low, range[1].low}; }
    [[nodiscard]] Theta high() const { return {range[0].high, range[1].high}; }
    [[nodiscard]] Theta span() const { return high() - low(); }

    /// A node that only rounding would keep off a round number, where kinks tend to be, is put on it.
    [[nodiscard]] double coordinate(int axis, int index) const;

    bool operator==(const Grid&) const = default;
};

} // namespace wganscape
