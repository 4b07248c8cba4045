#pragma once

#include "core/landscape/segment_search.h"
#include "core/landscape/workers.h"

namespace wganscape {

/// The nodes between which kinks are sought. A node on a kink is moved a hair off it, so every kink crosses
/// edges.
///
/// Edge 2k runs from node k along the first axis, and edge 2k + 1 along the second. Cell k has node k as its
/// lowest corner.
class Lattice {
public:
    Lattice(const Landscape& landscape, Workers& workers, const std::stop_token& stop);

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return size() / columns_; }
    [[nodiscard]] int size() const { return static_cast<int>(stations_.size()); }
    [[nodiscard]] const Station& station(int node) const { return stations_[node]; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Theta cellSize() const;

    /// Nothing if the edge is off the lattice or V is undefined at an end.
    [[nodiscard]] std::optional<Segment> segment(int edge) const;

    /// The cell before (side 0) or after (side 1) an edge, or −1.
    [[nodiscard]] int cellBeside(int edge, int side) const;

private:
    Grid grid_;
    int columns_;
    std::vector<Station> stations_;
};

} // namespace wganscape
