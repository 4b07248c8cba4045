#include "core/loss/atom_transport.h"
#include "core/loss/cells.h"
#include "core/loss/law_loss.h"
#include "core/loss/other_losses.h"

#include <algorithm>

namespace wganscape {
namespace {

constexpr auto normal = Component::Shape::Normal;
constexpr double farthestScore = 8; ///< beyond it a share cannot be told from 1

/// W2² = ∫(Qθ(u) − Qμ(u))² du. It is integrated over the normal score of u, in which tails are smooth.
class LawW2 : public LawLoss {
public:
    explicit LawW2(const SharedProblem& problem) : LawLoss(problem) { addBreaks(target_, targetBreaks_); }

private:
    /// The scores at which a quantile function may bend or jump.
    static void addBreaks(Pushforward& law, std::vector<double>& scores) {
        for (const double x : law.landmarks())
            for (const auto side : {Pushforward::Side::Below, Pushforward::Side::Above})
                if (const auto [below, above] = law.at(x, side).tails; std::min(below, above) > 1e-15)
                    scores.push_back(below < above ? standardQuantile(normal, below)
                                                   : -standardQuantile(normal, above));
    }

    static Theta velocityAt(Pushforward& law, double x) {
        const auto atoms = std::ranges::equal_range(law.atoms(), x, {}, &Pushforward::Atom::position);
        if (!atoms.empty())
            return atoms.front().velocity;
        const Pushforward::Local here = law.at(x);
        const Theta velocity = here.flux / here.density;
        return velocity.allFinite() ? velocity : Theta::Zero();
    }

    Sample compare(Pushforward& law) override {
        std::vector<double> scores = targetBreaks_;
        addBreaks(law, scores);
        std::ranges::sort(scores);
        std::vector<Cell> cells;
        for (std::size_t k = 1; k < scores.size(); ++k)
            if (scores[k] - scores[k - 1] > 1e-13)
                cells.push_back({scores[k - 1], scores[k], standardDensity(normal, scores[k])});
        const auto integrand = [&](double score) -> Eigen::Array3d {
            const double share = standardTails(normal, score).below;
            const double x = law.quantile(share);
            const double travel = x - target_.quantile(share);
            const Theta velocity = velocityAt(law, x);
            return standardDensity(normal, score) * travel * Eigen::Array3d(travel, velocity[0], velocity[1]);
        };
        const double noise = 16 * roundoff * (std::abs(law.quantile(0.1)) + std::abs(law.quantile(0.9)));
        const Eigen::Array3d sum = integrateOver<3>(cells, integrand, {1e6 * noise * noise, noise, noise});
        const double value = std::sqrt(sum[0]);
        if (!std::isfinite(value))
            throw Undefined("the distance overflows");
        if (value <= noise)
            return {0, Theta::Zero(), false, 0};
        return {value, sum.tail<2>() / value, true, law.shape() + orderOfAtoms(law)};
    }

    std::vector<double> targetBreaks_{-farthestScore, farthestScore};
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
