#pragma once

#include "core/landscape/grid.h"
#include "core/loss/loss.h"
#include "core/support/job.h"

#include <map>

namespace wganscape {

/// V at the nodes of a grid, or at every few of them while it is still being computed.
struct Landscape {
    Grid grid;
    std::array<std::vector<double>, 2> coordinates; ///< of the nodes held, along each axis
    std::vector<Sample> nodes;                      ///< first axis fastest
    std::map<std::string, int> undefined;           ///< how many nodes have no value, by the reason
    std::map<std::string, int> withoutSlopes;       ///< how many have a value but no known gradient, likewise

    [[nodiscard]] int columns() const { return static_cast<int>(coordinates[0].size()); }
    [[nodiscard]] int rows() const { return static_cast<int>(coordinates[1].size()); }
    [[nodiscard]] const Sample& node(int column, int row) const { return nodes[row * columns() + column]; }
    [[nodiscard]] Theta theta(int column, int row) const {
        return {coordinates[0][column], coordinates[1][row]};
    }
    [[nodiscard]] bool isComplete() const { return columns() == grid.size[0] && rows() == grid.size[1]; }

    /// Every `stride`-th node along each axis, and the last.
    [[nodiscard]] Landscape thinned(int stride) const;
};

/// Computes V, its gradient and whether it is differentiable at every node, on all cores.
///
/// If `preview` is given, coarser landscapes go to it first; their nodes are reused. Throws Cancelled.
[[nodiscard]] Landscape sweep(const SharedProblem& problem, const Grid& grid, const Job& job = {},
                              const std::function<void(Landscape)>& preview = {});

} // namespace wganscape
