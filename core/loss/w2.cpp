#include "core/loss/atom_transport.h"
#include "core/loss/cells.h"
#include "core/loss/law_loss.h"
#include "core/loss/other_losses.h"

#include <algorithm>

namespace wganscape {
namespace {

/// W2² = ∫(Qθ(Fμ(y)) − y)² dμ, where an atom of μ spreads over all its shares.
class LawW2 : public LawLoss {
public:
    using LawLoss::LawLoss;

private:
    static constexpr auto normal = Component::Shape::Normal;

    /// The shares at which the generated quantile may bend or jump, in order.
    static std::vector<Tails> breaksOf(Pushforward& law) {
        std::vector<Tails> shares;
        for (const Pushforward::Edge& edge : law.edges())
            for (const auto side : {Pushforward::Side::Below, Pushforward::Side::Above})
                shares.push_back(law.at(edge.position, side).tails);
        return shares;
    }

    /// Where the target has a density, as intervals of y.
    std::vector<Cell> stretchesOfTarget(const std::vector<Tails>& breaks) {
        if (target_.pieces().empty())
            return {};
        std::vector<Border> borders;
        for (const double y : target_.landmarks())
            borders.push_back(
                {y, std::ranges::binary_search(target_.edges(), y, {}, &Pushforward::Edge::position)});
        for (const Tails& share : breaks)
            borders.push_back({target_.quantile(share).position, true});
        std::ranges::sort(borders, {},
                          [](const Border& border) { return std::pair(border.x, border.isSteep); });
        std::vector<Cell> cells;
        for (std::size_t k = 1; k < borders.size(); ++k) {
            if (borders[k - 1].x == borders[k].x)
                continue;
            const double mass = excessOf(target_.at(borders[k].x, Pushforward::Side::Below).tails,
                                         target_.at(borders[k - 1].x).tails);
            if (mass > 1e-24)
                cells.push_back({borders[k - 1], borders[k], mass});
        }
        return cells;
    }

    /// The target's atoms, as intervals of the normal score of the share, in which tails are smooth.
    std::vector<Cell> scoresOfAtoms(const std::vector<Tails>& breaks) {
        std::vector<Cell> cells;
        auto next = breaks.begin();
        for (double last = notANumber; const Pushforward::Atom& atom : target_.atoms()) {
            if (std::exchange(last, atom.position()) == atom.position())
                continue;
            const Tails top = target_.at(last).tails;
            double from = scoreOf(target_.at(last, Pushforward::Side::Below).tails);
            const auto reach = [&](double to) {
                if (to > from + 1e-13)
                    cells.push_back({{std::exchange(from, to)}, {to}, atom.origin.mass});
            };
            for (; next != breaks.end() && excessOf(*next, top) < 0; ++next)
                reach(scoreOf(*next));
            reach(scoreOf(top));
        }
        return cells;
    }

    static double scoreOf(const Tails& share) {
        return std::clamp(standardQuantile(normal, share), -10.0, 10.0);
    }

    Sample compare(Pushforward& law) override {
        const auto term = [&](const Tails& share, double y) -> Eigen::Array3d {
            const auto [x, velocity] = law.quantile(share);
            return (x - y) * Eigen::Array3d(x - y, velocity[0], velocity[1]);
        };
        const auto byPlace = [&](const Cell& /*cell*/, double y) -> Eigen::Array3d {
            const Pushforward::Local here = target_.at(y);
            return (std::isfinite(here.density) ? here.density : 0) * term(here.tails, y);
        };
        const auto byScore = [&](const Cell& /*cell*/, double score) -> Eigen::Array3d {
            const Tails share = standardTails(normal, score);
            return standardDensity(normal, score) * term(share, target_.quantile(share).position);
        };
        const double noise = 16 * roundoff * (std::abs(law.quantile(0.1)) + std::abs(law.quantile(0.9)));
        const Eigen::Array3d floor(1e6 * noise * noise, noise, noise);
        const std::vector<Tails> breaks = breaksOf(law);
        const Eigen::Array3d sum = integrateOver(stretchesOfTarget(breaks), byPlace, floor) +
                                   integrateOver(scoresOfAtoms(breaks), byScore, floor);
        const double value = std::sqrt(sum[0]);
        if (!std::isfinite(value))
            throw Undefined("the distance overflows");
        if (value <= noise)
            return {0, Theta::Zero(), false, 0};
        return {value, sum.tail<2>() / value, true, law.shape() + orderOfAtoms(law)};
    }
};

} // namespace

std::unique_ptr<Loss> makeW2(const SharedProblem& problem) {
    if (problem->isContinuous())
        return std::make_unique<LawW2>(problem);
    if (problem->metric == Metric::Circle)
        requireFewAtoms(*problem);
    return makeAtomTransport(problem, Cost::Shape::Squared);
}

} // namespace wganscape
