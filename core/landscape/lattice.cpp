#include "core/landscape/lattice.h"

namespace wganscape {

Lattice::Lattice(const Landscape& landscape, Workers& workers, const std::stop_token& stop)
    : Tiling(landscape.grid, landscape.columns(), landscape.rows()), stations_(landscape.nodes.size()) {
    workers.forEach(stations_.size(), [&](Loss& loss, std::size_t index) {
        const int column = static_cast<int>(index) % columns();
        const int row = static_cast<int>(index) / columns();
        Station& station = stations_[index];
        station = {landscape.theta(column, row), landscape.nodes[index]};
        if (station.sample.differentiable || !std::isfinite(station.sample.value))
            return;
        // Outwards at the border, so that a kink along it is found too.
        const Theta way(column == 0 ? -0.83 : 0.83, grid().axes() == 1 ? 0 : row == 0 ? -0.55 : 0.55);
        const Theta nudge = 1e-7 * way.cwiseProduct(grid().span());
        station = SegmentSearch(loss, grid().span(), stop)
                      .stationNear(station.at + nudge, -2 * nudge)
                      .value_or(station);
    });
}

Theta Tiling::cellSize() const {
    return grid().span().cwiseQuotient(Theta(columns() - 1, std::max(1, rows() - 1)));
}

std::optional<Segment> Lattice::segment(int edge) const {
    const int from = edge / 2;
    const int to = from + (edge % 2 == 0 ? 1 : columns());
    if (edge < 0 || to >= size() || (edge % 2 == 0 && to % columns() == 0) ||
        !stations_[from].sample.differentiable || !stations_[to].sample.differentiable)
        return std::nullopt;
    return Segment{stations_[from], stations_[to], edge};
}

int Lattice::cellsWithUnknownCorner() const {
    int count = 0;
    for (int row = 0; row < std::max(1, rows() - 1); ++row)
        for (int cell = row * columns(); cell < (row + 1) * columns() - 1; ++cell)
            count += static_cast<int>(!segment(2 * cell) || (rows() > 1 && !segment(2 * (cell + columns()))));
    return count;
}

int Tiling::cellBeside(int edge, int side) const {
    const int column = edge / 2 % columns() - (side == 0 && edge % 2 == 1 ? 1 : 0);
    const int row = edge / 2 / columns() - (side == 0 && edge % 2 == 0 ? 1 : 0);
    return column < 0 || row < 0 || column >= columns() - 1 || row >= rows() - 1 ? -1
                                                                                 : row * columns() + column;
}

} // namespace wganscape
