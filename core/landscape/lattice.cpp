#include "core/landscape/lattice.h"

namespace wganscape {

Lattice::Lattice(const Landscape& landscape, Workers& workers, const std::stop_token& stop)
    : grid_(landscape.grid), columns_(landscape.columns()), stations_(landscape.nodes.size()) {
    workers.forEach(stations_.size(), [&](Loss& loss, std::size_t index) {
        const int column = static_cast<int>(index) % columns_;
        const int row = static_cast<int>(index) / columns_;
        Station& station = stations_[index];
        station = {landscape.theta(column, row), landscape.nodes[index]};
        if (station.sample.differentiable || !std::isfinite(station.sample.value))
            return;
        // Outwards at the border, so that a kink along it is found too.
        const Theta way(column == 0 ? -0.83 : 0.83, grid_.axes() == 1 ? 0 : row == 0 ? -0.55 : 0.55);
        const Theta nudge = 1e-7 * way.cwiseProduct(grid_.span());
        station = SegmentSearch(loss, grid_.span(), stop)
                      .stationNear(station.at + nudge, -2 * nudge)
                      .value_or(station);
    });
}

Theta Lattice::cellSize() const {
    return grid_.span().cwiseQuotient(Theta(columns_ - 1, std::max(1, rows() - 1)));
}

std::optional<Segment> Lattice::segment(int edge) const {
    const int from = edge / 2;
    const int to = from + (edge % 2 == 0 ? 1 : columns_);
    if (edge < 0 || to >= size() || (edge % 2 == 0 && to % columns_ == 0) ||
        !stations_[from].sample.differentiable || !stations_[to].sample.differentiable)
        return std::nullopt;
    return Segment{stations_[from], stations_[to], edge};
}

int Lattice::cellBeside(int edge, int side) const {
    const int column = edge / 2 % columns_ - (side == 0 && edge % 2 == 1 ? 1 : 0);
    const int row = edge / 2 / columns_ - (side == 0 && edge % 2 == 0 ? 1 : 0);
    return column < 0 || row < 0 || column >= columns_ - 1 || row >= rows() - 1 ? -1
                                                                                : row * columns_ + column;
}

} // namespace wganscape
