#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace wganscape {

/// A list of source–target pairs with a cost each, laid out for vector code.
struct Pairs {
    /// Vector code may read or write this far past the end.
    static constexpr std::size_t padding = 64;

    std::vector<std::int64_t> ends; ///< the source node in the low half, the target node in the high
    std::vector<double> costs;
    std::size_t size = 0;

    [[nodiscard]] int source(std::size_t k) const { return static_cast<int>(ends[k] & 0xFFFFFFFF); }
    [[nodiscard]] int target(std::size_t k) const { return static_cast<int>(ends[k] >> 32); }

    void makeRoom(std::size_t more) {
        if (const std::size_t needed = size + more + padding; needed > ends.size()) {
            ends.resize(needed + needed / 2);
            costs.resize(ends.size());
        }
    }

    void add(int sourceNode, int targetNode, double cost) {
        makeRoom(1);
        ends[size] = sourceNode | std::int64_t{targetNode} << 32;
        costs[size++] = cost;
    }

    void copy(std::size_t from, std::size_t to) {
        ends[to] = ends[from];
        costs[to] = costs[from];
    }
};

} // namespace wganscape
