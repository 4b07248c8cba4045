#pragma once

#include "core/landscape/segment_search.h"
#include "core/landscape/workers.h"

namespace wganscape {

/// How the nodes, edges and cells of a rectangle are numbered.
///
/// Edge 2k runs from node k along the first axis, and edge 2k + 1 along the second. Cell k has node k as its
/// lowest corner.
class Tiling {
public:
    Tiling(const Grid& grid, int columns, int rows) : grid_(grid), columns_(columns), rows_(rows) {}

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int size() const { return columns_ * rows_; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Theta cellSize() const;

    /// The cell before (side 0) or after (side 1) an edge, or −1.
    [[nodiscard]] int cellBeside(int edge, int side) const;

private:
    Grid grid_;
    int columns_;
    int rows_;
};

/// The nodes between which kinks are sought. A node on a kink is moved a hair off it, so every kink crosses
/// edges.
class Lattice : public Tiling {
public:
    Lattice(const Landscape& landscape, Workers& workers, const std::stop_token& stop);

    [[nodiscard]] const Station& station(int node) const { return stations_[node]; }

    /// Nothing if the edge is off the lattice or V is undefined at an end.
    [[nodiscard]] std::optional<Segment> segment(int edge) const;

    [[nodiscard]] int cellsWithUnknownCorner() const;

private:
    std::vector<Station> stations_;
};

} // namespace wganscape
