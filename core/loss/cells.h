#pragma once

// The line cut into cells on which two laws are easy to compare.

#include "core/support/analysis.h"
#include "core/transport/pushforward.h"

#include <algorithm>

namespace wganscape {

/// Where two cells meet. It moves with θ if an atom or an edge of the generated law is there.
struct Border {
    double x = 0;
    bool isSteep = false; ///< a density may blow up here, as at a fold
    Theta velocity = Theta::Zero();
    Theta targetRate = Theta::Zero();    ///< ∇θ of the mass of μ below it
    Theta generatedRate = Theta::Zero(); ///< and of Pθ

    [[nodiscard]] Theta surplusRate() const { return targetRate - generatedRate; }
};

/// A point that holds an atom, or an open interval on which both densities are smooth.
struct Cell {
    Border from;
    Border to;
    double target = 0;    ///< the mass of μ in it
    double generated = 0; ///< the mass of Pθ in it
    bool isPoint = false;

    /// The velocity of the place that stays at one share of the way across the interval.
    [[nodiscard]] Theta velocityAt(double x) const { return from.velocity + (x - from.x) * stretching(); }
    [[nodiscard]] Theta stretching() const { return (to.velocity - from.velocity) / (to.x - from.x); }
    [[nodiscard]] Theta generatedRate() const { return to.generatedRate - from.generatedRate; }
};

struct Partition {
    std::vector<Cell> cells; ///< from left to right
    /// Changes when an atom or an edge of one law meets or passes one of the other's.
    std::uint64_t order = 0;
    /// Atoms or edges that move apart share a border, so the rates there depend on the direction taken.
    bool isTorn = false;
};

/// Positions that differ by no more than rounding share a border.
[[nodiscard]] Partition partitionLine(Pushforward& generated, Pushforward& target);

/// Cuts the intervals where the densities cross, so that on each one law is the denser throughout.
void cutAtCrossings(std::vector<Cell>& cells, Pushforward& generated, Pushforward& target);

/// One of the two masses of every cell.
[[nodiscard]] Eigen::ArrayXd massesOf(const std::vector<Cell>& cells, double Cell::* side);

/// Changes when two atoms of the law pass each other.
[[nodiscard]] std::uint64_t orderOfAtoms(const Pushforward& law);

/// A term of an integrand, or zero right on a fold, where a density is infinite and no mass lies.
[[nodiscard]] inline Eigen::Array3d finiteOrZero(double value, const Theta& gradient) {
    const Eigen::Array3d term(value, gradient[0], gradient[1]);
    return std::isfinite(term.sum()) ? term : Eigen::Array3d::Zero();
}

/// The errors that do not matter in a divergence and its gradient, for axes of typical size `span`.
[[nodiscard]] inline Eigen::Array3d divergenceFloor(const Theta& span) {
    return {1e-14, 1e-9 / span[0], 1e-9 / span[1]};
}

/// The integral of `integrand(cell, x)`, a value and its gradient, over the intervals among `cells`. It may
/// blow up as 1/√ at steep borders. Errors under `floor` are accepted.
template <class Integrand>
[[nodiscard]] Eigen::Array3d integrateOver(const std::vector<Cell>& cells, const Integrand& integrand,
                                           const Eigen::Array3d& floor) {
    std::vector<const Cell*> intervals;
    for (const Cell& cell : cells)
        if (!cell.isPoint)
            intervals.push_back(&cell);
    std::ranges::sort(intervals, std::greater(),
                      [](const Cell* cell) { return cell->target + cell->generated; });
    Quadrature<3> quadrature(1e-9); // that of the coarser rule; the result is far better
    quadrature.floor = floor;
    for (const Cell* cell : intervals) {
        const double from = cell->from.x;
        const double to = cell->to.x;
        // x goes as the cosine of the angle. The weight comes from x as rounded, as the density does.
        const auto eased = [&](double angle) -> Eigen::Array3d {
            const double x = angle < std::numbers::pi / 2
                                 ? from + (to - from) * std::pow(std::sin(angle / 2), 2)
                                 : to - (to - from) * std::pow(std::cos(angle / 2), 2);
            const double inside = std::min(std::max(x, std::nextafter(from, to)), std::nextafter(to, from));
            return std::sqrt(inside - from) * std::sqrt(to - inside) * integrand(*cell, inside);
        };
        if (cell->from.isSteep || cell->to.isSteep)
            quadrature.add(eased, 0, std::numbers::pi);
        else
            quadrature.add([&](double x) -> Eigen::Array3d { return integrand(*cell, x); }, from, to);
    }
    return quadrature.sum;
}

} // namespace wganscape
