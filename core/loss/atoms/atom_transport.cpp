#include "core/loss/atoms/atom_transport.h"

#include "core/loss/atoms/matcher.h"
#include "core/loss/linearity.h"
#include "core/support/job.h"

#include <algorithm>
#include <cassert>

namespace wganscape {
namespace {

/// Σ mass · term(source, target). Long sums are added in runs, so that ten million terms keep their digits.
template <class Term>
double sumOver(const Plan& plan, Term term) {
    double total = 0;
    for (std::span<const Move> rest = plan; !rest.empty();) {
        double run = 0;
        constexpr int runLength = 4096; // near the root of the longest sum, which loses least
        const std::span<const Move> moves = rest.first(std::min<std::size_t>(runLength, rest.size()));
        for (const Move& move : moves)
            run += move.mass * term(move);
        rest = rest.subspan(moves.size());
        total += run;
    }
    return total;
}

/// What a plan costs; under squares, the root of that.
double valueOf(const Plan& plan, Cost cost, const Points& positions, const Points& targets) {
    const bool isSquared = cost.shape == Cost::Shape::Squared;
    const auto costOf = [&, each = isSquared ? Cost{cost.metric} : cost](const Move& move) {
        return each(pointAt(positions, move.source), pointAt(targets, move.target));
    };
    if (!isSquared)
        return sumOver(plan, costOf);
    Eigen::VectorXd terms(plan.size());
    std::ranges::transform(plan, terms.begin(),
                           [&](const Move& move) { return std::sqrt(move.mass) * costOf(move); });
    return terms.stableNorm();
}

/// What a plan costs, and how that changes as the atoms move.
struct Tally {
    double cost = 0;
    Theta gradient = Theta::Zero();
    Theta speed = Theta::Zero(); ///< the size that the gradient would have if nothing cancelled
    std::uint64_t piece = 0;
    bool smooth = true;
};

/// W1 or W2² on the line, where this loop is most of the work. Nothing if an atom may be on its target.
template <bool isSquared>
[[gnu::noinline, gnu::flatten]] std::optional<Tally> tallyOnLine(const Plan& plan, const Placement& placed,
                                                                 const Points& targets) {
    Theta gradient = Theta::Zero(); // not in the result yet, so that these stay in registers
    Theta speed = Theta::Zero();
    std::uint64_t piece = placed.branches;
    double shortest = infinity;
    const double total = sumOver(plan, [&](const Move& move) {
        const double gap = placed.positions(move.source) - targets(move.target);
        const Theta flow = move.mass * Theta(placed.velocityA(move.source), placed.velocityB(move.source));
        gradient += (isSquared ? 2 * gap : std::copysign(1.0, gap)) * flow;
        speed += flow.cwiseAbs();
        constexpr std::uint64_t hashFactor = 0x2545F491; // odd, with its bits well mixed
        piece = piece * hashFactor + 2ULL * move.source + (std::signbit(gap) ? 1 : 0);
        shortest = std::min(shortest, std::abs(gap));
        return isSquared ? gap * gap : std::abs(gap);
    });
    if (shortest <= 2 * placed.noise.maxCoeff())
        return std::nullopt;
    return Tally{total, gradient, speed, piece, !placed.hasCorner};
}

Tally tallyOf(const Plan& plan, Cost cost, const Placement& placed, const Points& targets) {
    if (targets.rows() == 1 && cost.metric != Metric::Circle && cost.shape != Cost::Shape::Capped)
        if (const auto tally =
                (cost.shape == Cost::Shape::Squared ? tallyOnLine<true> : tallyOnLine<false>)(plan, placed,
                                                                                              targets))
            return *tally;
    Tally tally{.piece = placed.branches, .smooth = !placed.hasCorner};
    tally.cost = sumOver(plan, [&](const Move& move) {
        const Cost::Tangent tangent = tangentOf(cost, placed, move.source, pointAt(targets, move.target));
        tally.gradient += move.mass * tangent.gradient;
        for (int k = 0; k < targets.rows(); ++k)
            tally.speed +=
                move.mass *
                Theta(placed.velocityA(k, move.source), placed.velocityB(k, move.source)).cwiseAbs();
        tally.piece +=
            scramble((tangent.side << 48U) + (static_cast<std::uint64_t>(move.source) << 24U) + move.target);
        tally.smooth &= tangent.smooth || (placed.velocityA.col(move.source).isZero(0) &&
                                           placed.velocityB.col(move.source).isZero(0));
        return tangent.cost;
    });
    return tally;
}

/// The same for the loss itself, which under squares is the root of the cost.
Tally rootedTallyOf(const Plan& plan, Cost cost, const Placement& placed, const Points& targets) {
    Tally tally = tallyOf(plan, cost, placed, targets);
    if (cost.shape != Cost::Shape::Squared)
        return tally;
    if (isSafeSquare(tally.cost) && tally.gradient.allFinite()) {
        tally.cost = std::sqrt(tally.cost);
        tally.gradient /= 2 * tally.cost;
        return tally;
    }
    tally.cost = valueOf(plan, cost, placed.positions, targets);
    tally.gradient.setZero();
    for (const Move& move : plan)
        if (const auto length = tangentOf({cost.metric}, placed, move.source, pointAt(targets, move.target));
            length.cost > 0)
            tally.gradient += move.mass * (length.cost / tally.cost) * length.gradient;
    return tally;
}

class AtomTransport : public Loss {
public:
    AtomTransport(const SharedProblem& problem, Cost::Shape shape)
        : problem_(problem), latent_(problem->latentAtoms()), target_(problem->targetAtoms()),
          cost_{problem->metric, shape}, evaluator_(problem->generator.evaluator()),
          matcher_(makeMatcher(*problem, cost_)) {}

    Sample at(const Theta& theta, const std::stop_token& stop) override {
        assert(problem_->dimension() == target_.dimension());
        evaluator_->moveTo(theta);
        evaluator_->map(latent_.points(), placed_);
        plan_ = &matcher_->solve(placed_, stop);

        const auto [total, gradientOfPlan, speed, piece, smooth] =
            rootedTallyOf(*plan_, cost_, placed_, target_.points());
        Sample sample{.gradient = gradientOfPlan, .piece = piece};
        sample.value = value_ = total;
        if (!std::isfinite(value_))
            throw Undefined("the distance overflows");

        const Theta speedOfCost = speed * (cost_.shape == Cost::Shape::Squared ? value_ : 1);
        sample.differentiable =
            speed.isZero(0) ? !placed_.hasCorner : smooth && !matcher_->hasRivals(placed_, speedOfCost);
        if (!sample.differentiable) {
            // Among a few atoms, corners and ties can cancel everywhere but in a narrow wedge.
            constexpr int atomsTimesDirections = 4000; // so that the work is about constant
            constexpr int mostDirections = 180;        // 2° apart
            const int directions = std::clamp(atomsTimesDirections / (latent_.size() + target_.size()),
                                              usualDirections, mostDirections);
            const auto gradient = gradientIfLinear([&](const Theta& v) { return slope(v); }, problem_->axes,
                                                   speed, slopeTolerance, directions);
            sample.differentiable = gradient.has_value();
            sample.gradient = gradient.value_or(sample.gradient);
        }
        return sample;
    }

    double slope(const Theta& direction) override {
        assert(plan_ != nullptr && "at() comes first");
        const Departure departure = departAlong(direction);
        if (departure.velocity.hasNaN())
            return notANumber;
        const auto rate = rateUnder(departure.velocity);
        const double total = sumOver(matcher_->leastAlong(placed_, departure.velocity, rate),
                                     [&](const Move& move) { return rate(move.source, move.target); });
        if (departure.order < 1)
            return total * infinity;
        return isAtZero() ? std::sqrt(total) * departure.velocity.lpNorm<Eigen::Infinity>() : total;
    }

    std::optional<Points> forces() override {
        Points forces = Points::Zero(placed_.positions.rows(), placed_.positions.cols());
        const double ofRoot = cost_.shape == Cost::Shape::Squared && value_ > 0 ? 1 / (2 * value_) : 1;
        for (const Move& move : *plan_)
            cost_.addGradient(pointAt(placed_.positions, move.source), pointAt(target_.points(), move.target),
                              ofRoot * move.mass, slotAt(forces, move.source));
        return forces;
    }

    Plan planAlong(const Theta& direction) override {
        const Departure departure = departAlong(direction);
        return departure.velocity.hasNaN()
                   ? *plan_
                   : matcher_->leastAlong(placed_, departure.velocity, rateUnder(departure.velocity));
    }

    std::optional<Theta> continuedGradient(const Theta& theta) override {
        const std::unique_ptr<Evaluator> evaluator = problem_->generator.evaluator();
        Placement placed;
        evaluator->moveTo(theta);
        evaluator->map(latent_.points(), placed);
        // The other costs are linear between their corners, which keeping the old positions steps over.
        if (cost_.shape != Cost::Shape::Squared &&
            (cost_.metric != Metric::Euclidean || problem_->dimension() == 1))
            placed.positions = placed_.positions;
        return rootedTallyOf(*plan_, cost_, placed, target_.points()).gradient;
    }

    Frozen freeze(const std::stop_token& stop) override {
        assert(plan_ != nullptr && "at() comes first");
        Frozen frozen{.positions = placed_.positions, .plan = *plan_};
        frozen.upper = [problem = problem_, plan = *plan_, cost = cost_](const Theta& theta) {
            const Points positions = generate(problem->generator, theta, problem->latentAtoms().points());
            return valueOf(plan, cost, positions, problem->targetAtoms().points());
        };
        if (cost_.shape == Cost::Shape::Squared)
            return frozen;

        // Weights such as 0.1 + 0.2 against 0.3 leave a crumb of mass, which must not pin the critic.
        std::erase_if(frozen.plan, [&](const Move& move) {
            constexpr double crumb = 1e-13; // of the lighter atom: some hundred roundings
            return move.mass < crumb * std::min(latent_.masses()[move.source], target_.masses()[move.target]);
        });
        applyCriticFormula(matcher_->buildCritic(placed_, frozen.plan, frozen, stop), frozen, stop);
        frozen.lower = frozenScore(problem_, frozen.critic, target_, latent_, stop);
        return frozen;
    }

    [[nodiscard]] std::int64_t effort() const override { return matcher_->effort(); }

private:
    [[nodiscard]] Departure departAlong(const Theta& direction) {
        if (placed_.hasCorner)
            return evaluator_->depart(latent_.points(), direction);
        return {direction[0] * placed_.velocityA + direction[1] * placed_.velocityB};
    }

    /// Whether this is W2, and every atom is on its target but for rounding.
    [[nodiscard]] bool isAtZero() const {
        return cost_.shape == Cost::Shape::Squared && std::ranges::all_of(*plan_, [&](const Move& move) {
                   return std::sqrt(move.mass) * lengthOf(move.source, move.target) <=
                          placed_.noise[move.source];
               });
    }

    [[nodiscard]] double lengthOf(int source, int target) const {
        return distance(cost_.metric, pointAt(placed_.positions, source), pointAt(target_.points(), target));
    }

    /// How fast the loss changes with a pair, for each unit of its mass. Where W2 is zero its square has no
    /// first-order term, so the second is used, as a share of the fastest atom's.
    [[nodiscard]] std::function<double(int, int)> rateUnder(const Points& velocity) const {
        const Cost length{cost_.metric};
        if (isAtZero())
            return [this, length, &velocity, fastest = velocity.lpNorm<Eigen::Infinity>()](int i, int j) {
                const Point y = pointAt(target_.points(), j);
                return fastest > 0 ? std::pow(length.slope(y, y, pointAt(velocity, i), 0) / fastest, 2) : 0;
            };
        if (cost_.shape == Cost::Shape::Squared)
            return [this, length, &velocity](int i, int j) {
                return (lengthOf(i, j) > placed_.noise[i] ? lengthOf(i, j) / value_ : 0) *
                       length.slope(pointAt(placed_.positions, i), pointAt(target_.points(), j),
                                    pointAt(velocity, i), placed_.noise[i]);
            };
        return [this, &velocity](int i, int j) {
            return cost_.slope(pointAt(placed_.positions, i), pointAt(target_.points(), j),
                               pointAt(velocity, i), placed_.noise[i]);
        };
    }

    /// Differentiates f(Gθ(z)) atom by atom, as the theorem does under the integral.
    void applyCriticFormula(const Matcher::CriticSlope& criticSlope, Frozen& frozen,
                            const std::stop_token& stop) {
        Theta total = Theta::Zero();
        Eigen::VectorXd velocity;
        for (int i = 0; i < latent_.size(); ++i) {
            throwIfStopped(stop);
            if (placed_.hasCorner)
                evaluator_->run(pointAt(latent_.points(), i));
            const bool atCorner = placed_.hasCorner && evaluator_->atCorner();
            const auto slope = [&](const Theta& direction) {
                if (atCorner) {
                    const Departure departure = evaluator_->depart(latent_.points().col(i), direction);
                    velocity = departure.velocity * (departure.order < 1 ? notANumber : 1);
                } else {
                    velocity =
                        direction[0] * placed_.velocityA.col(i) + direction[1] * placed_.velocityB.col(i);
                }
                return velocity.hasNaN()
                           ? notANumber
                           : criticSlope(i, {velocity.data(), velocity.data() + velocity.size()});
            };
            const Theta speed(placed_.velocityA.col(i).lpNorm<1>(), placed_.velocityB.col(i).lpNorm<1>());
            if (const auto gradient = gradientIfLinear(slope, problem_->axes, speed)) {
                total -= latent_.masses()[i] * *gradient;
            } else {
                frozen.cornerAtoms.push_back(i);
                frozen.cornerMass += latent_.masses()[i];
                frozen.cornerOfGenerator |= atCorner;
            }
        }
        if (frozen.cornerAtoms.empty())
            frozen.criticGradient = total;
    }

    SharedProblem problem_;
    const Atoms& latent_;
    const Atoms& target_;
    Cost cost_;
    std::unique_ptr<Evaluator> evaluator_;
    std::unique_ptr<Matcher> matcher_;
    Placement placed_;
    const Plan* plan_ = nullptr;
    double value_ = 0;
};

} // namespace

std::unique_ptr<Loss> makeAtomTransport(const SharedProblem& problem, Cost::Shape shape) {
    return std::make_unique<AtomTransport>(problem, shape);
}

} // namespace wganscape
