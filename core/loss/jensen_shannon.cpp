#include "core/loss/mass_loss.h"
#include "core/loss/other_losses.h"

namespace wganscape {
namespace {

/// What two masses or densities take off log 2 by overlapping.
double overlap(double p, double q) {
    const double sum = p * std::log1p(q / p) + q * std::log1p(p / q);
    return std::isfinite(sum) ? sum / 2 : 0;
}

Verdict judge(Overlay& overlay) {
    std::erase_if(overlay.cells,
                  [](const Cell& cell) { return std::min(cell.target, cell.generated) < 1e-18; });
    double value = std::numbers::ln2;
    for (const Cell& cell : overlay.cells)
        value -= cell.isPoint ? overlap(cell.target, cell.generated) : 0;
    using Value = Eigen::Array<double, 1, 1>;
    const auto integrand = [&](double x) {
        return Value(overlap(overlay.target->at(x).density, overlay.generated->at(x).density));
    };
    if (overlay.generated != nullptr)
        value -= integrateOver<1>(overlay.cells, integrand, Value(1e-14))[0];
    const auto terms = static_cast<double>(overlay.cells.size());
    return {value <= roundoff * std::sqrt(terms) ? 0 : value};
}

} // namespace

std::unique_ptr<Loss> makeJensenShannon(const SharedProblem& problem) {
    return makeMassLoss(problem, judge);
}

} // namespace wganscape
