#pragma once

// Data space cut into cells on which two measures are easy to compare.

#include "core/support/analysis.h"
#include "core/transport/pushforward.h"

#include <algorithm>

namespace wganscape {

/// A point that holds an atom, or an open interval on which both densities are smooth.
struct Cell {
    double from = 0;
    double to = 0;
    double target = 0;    ///< the mass of μ in it
    double generated = 0; ///< the mass of Pθ in it
    bool isPoint = false;
    int atom = 0; ///< between two sets of atoms, one that is in the cell; generated ones are counted last
};

struct Partition {
    std::vector<Cell> cells; ///< on the line, from left to right
    /// Changes when an atom or a jump in density of one law meets or passes one of the other's.
    std::uint64_t order = 0;
};

/// Positions that differ by no more than rounding share a cell, here and below.
[[nodiscard]] Partition partitionLine(Pushforward& generated, Pushforward& target);

[[nodiscard]] Partition partitionAtoms(const Image& image, const Eigen::VectorXd& masses, const Atoms& target,
                                       Metric metric);

/// Cuts the intervals where the densities cross, so that on each one law is the denser throughout.
void cutAtCrossings(std::vector<Cell>& cells, Pushforward& generated, Pushforward& target);

/// Changes when two atoms of the law pass each other.
[[nodiscard]] std::uint64_t orderOfAtoms(const Pushforward& law);

/// The integral over the intervals among `cells`. The integrand may blow up as 1/√ at their ends, as a
/// density does at a fold. Errors under `floor` are accepted.
template <int size, class Integrand>
[[nodiscard]] Eigen::Array<double, size, 1> integrateOver(std::vector<Cell> cells, const Integrand& integrand,
                                                          const Eigen::Array<double, size, 1>& floor) {
    std::ranges::sort(cells, std::greater(), [](const Cell& cell) { return cell.target + cell.generated; });
    Quadrature<size> quadrature(1e-9); // that of the coarser rule; the result is far better
    quadrature.floor = floor;
    for (const Cell& cell : cells) {
        const double width = cell.to - cell.from;
        const auto eased = [&](double u) -> Eigen::Array<double, size, 1> {
            return 6 * width * u * (1 - u) * integrand(cell.from + width * u * u * (3 - 2 * u));
        };
        if (!cell.isPoint)
            quadrature.add(eased, 0, 1);
    }
    return quadrature.sum;
}

} // namespace wganscape
