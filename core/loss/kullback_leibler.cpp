#include "core/loss/atom_mass_loss.h"
#include "core/loss/cells.h"
#include "core/loss/law_loss.h"
#include "core/loss/other_losses.h"

namespace wganscape {
namespace {

/// The logarithm of a density, with its gradient at a place that moves with θ.
struct LogDensity {
    double value = -infinity;
    Theta growth = Theta::Zero();
};

/// The log density at x of what lies beyond the end `edge` of a normal component's mesh, where G is taken to
/// go on as it ends. That mass is negligible, but its logarithm is not.
LogDensity logTail(Pushforward& law, const Pushforward::Piece& piece, double edge, double x,
                   const Theta& velocity) {
    const double outer = edge == piece.first ? piece.start : piece.end;
    const int outward = signOf(2 * outer - piece.start - piece.end);
    const auto excess = [&](double t) {
        const Jet& jet = law.run(piece.latentAt(t));
        const double gap = std::abs(jet.value - x) <= roundoff * std::abs(x) ? 0 : jet.value - x;
        return std::pair(outward * gap, outward * jet.byLatent * piece.component->spread[0]);
    };
    if (outward * (x - outer) <= 0)
        return {};
    try {
        for (double near = edge; std::abs(near) < 1e15; near *= 2) {
            if (excess(2 * near).first < 0)
                continue;
            const double t = findRoot(excess, near, 2 * near, 1.5 * near);
            return {std::log(piece.densityAt(0) / std::abs(excess(t).second)) - t * t / 2,
                    law.growthAt(piece, t, velocity)};
        }
    } catch (const Undefined&) {
        return {};
    }
    return {};
}

LogDensity logDensity(Pushforward& law, double x, const Theta& velocity) {
    const Pushforward::Density density = law.density(x, velocity);
    LogDensity total = density.value > 0 ? LogDensity{std::log(density.value), density.growth} : LogDensity();
    const double meshEnd = standardMesh(Component::Shape::Normal).back();
    if (total.value > -35) // no tail can matter
        return total;
    for (const Pushforward::Piece& piece : law.pieces())
        for (const double edge : {piece.first, piece.last}) {
            const LogDensity tail =
                std::abs(edge) == meshEnd ? logTail(law, piece, edge, x, velocity) : LogDensity();
            if (tail.value == -infinity)
                continue;
            const double sum =
                std::max(total.value, tail.value) + std::log1p(std::exp(-std::abs(total.value - tail.value)));
            total = {sum,
                     std::exp(total.value - sum) * total.growth + std::exp(tail.value - sum) * tail.growth};
        }
    return total;
}

double tidied(double value) {
    return value <= 4 * roundoff ? 0 : value;
}

double ofMasses(const MassRule::Masses& target, const MassRule::Masses& generated) {
    double value = 0;
    for (int k = 0; k < target.size() && value < infinity; ++k)
        if (target[k] > 0)
            value += target[k] * std::log(target[k] / generated[k]);
    return tidied(value);
}

class LawKullbackLeibler : public LawLoss {
public:
    using LawLoss::LawLoss;

private:
    Sample compare(Pushforward& law) override {
        Partition partition = partitionLine(law, target_);
        std::erase_if(partition.cells, [](const Cell& cell) { return cell.target == 0; });
        Sample sample{0, Theta::Zero(), !partition.isTorn, partition.order + law.shape()};
        for (const Cell& cell : partition.cells)
            if (cell.isPoint) {
                sample.value += cell.target * std::log(cell.target / cell.generated);
                sample.gradient -= cell.target / cell.generated * cell.generatedRate();
            }
        // Leibniz's rule, with each interval carried along by its borders.
        const auto integrand = [&](const Cell& cell, double x) -> Eigen::Array3d {
            const Theta velocity = cell.velocityAt(x);
            const Pushforward::Density p =
                std::isinf(sample.value) ? Pushforward::Density() : target_.density(x, velocity);
            if (p.value == 0)
                return Eigen::Array3d::Zero();
            const LogDensity q = logDensity(law, x, velocity);
            if (q.value == -infinity)
                sample.value = infinity;
            const double term = p.value * (std::log(p.value) - q.value);
            return finiteOrZero(term,
                                term * (p.growth + cell.stretching()) + p.value * (p.growth - q.growth));
        };
        const Eigen::Array3d sum = integrateOver(partition.cells, integrand, divergenceFloor(problem_->span));
        if (std::isinf(sample.value))
            return {infinity};
        sample.value = tidied(sample.value + sum[0]);
        sample.gradient += sum.tail<2>().matrix();
        return sample;
    }
};

} // namespace

std::unique_ptr<Loss> makeKullbackLeibler(const SharedProblem& problem) {
    if (problem->isContinuous())
        return std::make_unique<LawKullbackLeibler>(problem);
    return makeAtomMassLoss(problem, {ofMasses});
}

} // namespace wganscape
