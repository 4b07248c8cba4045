#include "core/loss/mass_loss.h"
#include "core/loss/other_losses.h"

namespace wganscape {
namespace {

/// Names the peaks of |Fμ − Fθ| that reach `top`. V has a kink where one takes over from another.
std::uint64_t highestPeaks(const std::vector<double>& gaps, double top) {
    std::uint64_t name = 0;
    int peaks = 0;
    for (std::size_t k = 0; k < gaps.size(); ++k) {
        const double size = std::abs(gaps[k]);
        const bool isPeak = size >= top / 2 && (k == 0 || std::abs(gaps[k - 1]) < size - 1e-14) &&
                            (k + 1 == gaps.size() || std::abs(gaps[k + 1]) <= size + 1e-14);
        peaks += static_cast<int>(isPeak);
        if (isPeak && size >= top - 1e-13)
            name = scramble(name + 2 * peaks + (gaps[k] > 0 ? 1 : 0));
    }
    return name;
}

Verdict judge(Overlay& overlay) {
    std::vector<Cell>& cells = overlay.cells;
    if (overlay.generated != nullptr)
        cutAtCrossings(cells, *overlay.generated, *overlay.target);
    std::vector<double> gaps;
    gaps.reserve(cells.size());
    for (const Cell& cell : cells)
        gaps.push_back((gaps.empty() ? 0 : gaps.back()) + (cell.target - cell.generated));
    const auto widest = std::ranges::max_element(gaps, {}, [](double gap) { return std::abs(gap); });
    const double value = std::abs(*widest) <= 4 * roundoff ? 0 : std::min(std::abs(*widest), 1.0);
    const std::uint64_t piece = value == 0 ? 0 : 1 + highestPeaks(gaps, std::abs(*widest));

    // The best set is a half-line. It ends between two cells, clear of any atom.
    const auto last = static_cast<std::size_t>(widest - gaps.begin());
    const double next = last + 1 < cells.size() ? cells[last + 1].from : cells[last].to;
    const double end =
        cells[last].isPoint ? std::midpoint(cells[last].to, next) : std::nextafter(next, -infinity);
    return {value,
            piece,
            {},
            *widest > 0 ? Range{-infinity, end} : Range{std::nextafter(end, infinity), infinity}};
}

} // namespace

std::unique_ptr<Loss> makeKolmogorov(const SharedProblem& problem) {
    if (problem->dimension() != 1 || problem->metric == Metric::Circle)
        throw InputError("kolmogorov compares CDFs, so it needs data in one dimension, on a line");
    return makeMassLoss(problem, judge);
}

} // namespace wganscape
