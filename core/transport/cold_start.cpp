#include "core/transport/cold_start.h"

#include "core/support/job.h"

#include <algorithm>
#include <numeric>

namespace wganscape {
namespace {

/// Halves along each coordinate in turn, between tiles while there are several.
void orderInSpace(std::span<int> order, const Points& points, int depth) {
    if (order.size() < 2)
        return;
    const std::size_t unit = order.size() > Tiles::width ? Tiles::width : 1;
    const std::size_t half = (order.size() + unit - 1) / unit / 2 * unit;
    const auto coordinate = points.row(depth % points.rows());
    std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](int i) { return coordinate[i]; });
    orderInSpace(order.first(half), points, depth + 1);
    orderInSpace(order.subspan(half), points, depth + 1);
}

} // namespace

std::vector<int> firstIndices(int count) {
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

std::vector<int> spatialOrder(const Points& points) {
    std::vector<int> order = firstIndices(static_cast<int>(points.cols()));
    orderInSpace(order, points, 0);
    return order;
}

Tiles likelyTiles(NodeTable& table, const std::stop_token& stop) {
    constexpr int tilesPerNode = 3;
    const NodeLayout& layout = table.layout();
    Eigen::ArrayXd usual = Eigen::ArrayXd::Zero(layout.targets());
    const int sampled = std::min(layout.sources, 128);
    for (int k = 0; k < sampled; ++k) {
        throwIfStopped(stop);
        usual += table.row(k * (layout.sources / sampled)) / sampled;
    }

    Tiles tiles;
    const int count = (layout.targets() + Tiles::width - 1) / Tiles::width;
    const int kept = std::min(count, tilesPerNode * layout.nodes / layout.sources);
    Eigen::ArrayXXd excess = Eigen::ArrayXXd::Constant(Tiles::width, count, infinity);
    std::vector<int> order = firstIndices(count);
    for (int source = 0; source < layout.sources; ++source) {
        throwIfStopped(stop);
        excess.reshaped().head(layout.targets()) = table.row(source) - usual;
        const Eigen::ArrayXd least = excess.colwise().minCoeff();
        std::ranges::nth_element(order, order.begin() + kept - 1, {}, [&](int tile) { return least[tile]; });
        tiles.makeRoom(kept);
        for (const int tile : std::span(order).first(kept))
            tiles.firsts[tiles.size++] = {source, layout.sources + tile * Tiles::width};
    }
    return tiles;
}

} // namespace wganscape
