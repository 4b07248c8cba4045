#pragma once

// Guesses from the geometry alone, for a solve that has no earlier one to start from.

#include "core/transport/node_table.h"

namespace wganscape {

/// 0, 1, …, count − 1.
[[nodiscard]] std::vector<int> firstIndices(int count);

/// An order in which neighbours are near in space, and so are the points of each tile.
[[nodiscard]] std::vector<int> spatialOrder(const Points& points);

/// For each source, the few tiles whose targets are most unusually near it, without their costs. The more
/// dimensions there are, the more of the optimal plan these hold.
[[nodiscard]] Tiles likelyTiles(NodeTable& table, const std::stop_token& stop);

} // namespace wganscape
