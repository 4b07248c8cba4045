#include "core/loss/mass_loss.h"
#include "core/loss/other_losses.h"

namespace wganscape {
namespace {

/// The log density at x of what lies beyond the end `edge` of a normal component's mesh, where G is taken to
/// go on as it ends. That mass is negligible, but its logarithm is not.
double logTail(Pushforward& law, const Pushforward::Piece& piece, double edge, double x) {
    const double outer = edge == piece.first ? piece.start : piece.end;
    const int outward = signOf(2 * outer - piece.start - piece.end);
    const auto excess = [&](double t) {
        const Jet& jet = law.run(piece.latentAt(t));
        const double gap = std::abs(jet.value - x) <= roundoff * std::abs(x) ? 0 : jet.value - x;
        return std::pair(outward * gap, outward * jet.byLatent * piece.component->spread[0]);
    };
    if (outward * (x - outer) <= 0)
        return -infinity;
    try {
        for (double near = edge; std::abs(near) < 1e15; near *= 2) {
            if (excess(2 * near).first < 0)
                continue;
            const double t = findRoot(excess, near, 2 * near, 1.5 * near);
            return std::log(piece.densityAt(0) / std::abs(excess(t).second)) - t * t / 2;
        }
    } catch (const Undefined&) {
        return -infinity;
    }
    return -infinity;
}

double logDensity(Pushforward& law, double x) {
    double total = std::log(law.at(x).density);
    const double meshEnd = standardMesh(Component::Shape::Normal).back();
    if (total > -35) // no tail can matter
        return total;
    for (const Pushforward::Piece& piece : law.pieces())
        for (const double edge : {piece.first, piece.last})
            if (const double tail = std::abs(edge) == meshEnd ? logTail(law, piece, edge, x) : -infinity;
                tail > -infinity)
                total = std::max(total, tail) + std::log1p(std::exp(-std::abs(total - tail)));
    return total;
}

Verdict judge(Overlay& overlay) {
    double value = 0;
    for (const Cell& cell : overlay.cells)
        if (cell.isPoint && cell.target > 0)
            value += cell.target * std::log(cell.target / cell.generated);
    if (overlay.generated != nullptr && std::isfinite(value)) {
        using Value = Eigen::Array<double, 1, 1>;
        bool isMissed = false;
        const auto integrand = [&](double x) {
            const double p = isMissed ? 0 : overlay.target->at(x).density;
            const double logQ = p > 0 ? logDensity(*overlay.generated, x) : 0;
            isMissed |= logQ == -infinity;
            const double term = p * (std::log(p) - logQ);
            return Value(std::isfinite(term) ? term : 0);
        };
        std::erase_if(overlay.cells, [](const Cell& cell) { return cell.target == 0; });
        value += integrateOver<1>(overlay.cells, integrand, Value(1e-14))[0];
        if (isMissed)
            return {infinity};
    }
    return {value <= 4 * roundoff ? 0 : value};
}

} // namespace

std::unique_ptr<Loss> makeKullbackLeibler(const SharedProblem& problem) {
    return makeMassLoss(problem, judge);
}

} // namespace wganscape
