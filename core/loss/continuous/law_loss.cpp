#include "core/loss/continuous/law_loss.h"

#include "core/loss/settling.h"
#include "core/support/job.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wganscape {
namespace {

/// V cannot be computed here, as opposed to having no value.
class OutOfReach : public Undefined {
public:
    using Undefined::Undefined;
};

constexpr const char* roughSlopes =
    "rounding hides the slopes of V here, where a law is too steep; set samples";
constexpr const char* movingPole =
    "the formula has a pole or a jump that moves with θ, so the slopes of V are not computed";

/// Tails may add this share to a moment. The rest of the accuracy is for a tail that falls off slowly.
constexpr double negligibleTail = LawLoss::valueAccuracy / 100;

/// Slopes are taken to be linear in the direction if they are within this share of it, or their own errors.
constexpr double linearWithin = 1e-7;

} // namespace

LawLoss::LawLoss(const SharedProblem& problem, Measures measures)
    : problem_(problem), target_(problem->targetMap, problem->target, problem->metric), measures_(measures),
      generated_(problem->generator, problem->latent, problem->metric) {
    target_.moveTo(Theta::Zero());
    median_ = target_.quantile(0.5);
    targetSize_ = target_.sizeAbout(median_);
    if (!hasLightTails(target_))
        throw InputError("the target's formula gives a law whose tails are too heavy to integrate");
}

Pushforward& LawLoss::generated() {
    if (std::exchange(hasWandered_, false))
        generated_.moveTo(theta_);
    return generated_;
}

double LawLoss::sizeWith(const Pushforward& generated) const {
    return targetSize_ + generated.sizeAbout(median_);
}

bool LawLoss::hasLightTails(const Pushforward& law) const {
    if (!measuresDistances() || problem_->metric == Metric::Circle)
        return true;
    const bool isSquared = measures_ == Measures::SquaredDistances;
    const double size = isSquared ? std::max(sizeWith(law), law.spreadAbout(median_)) : sizeWith(law);
    return std::ranges::all_of(law.tails(), [&](const Pushforward::Tail& tail) {
        const double far = std::abs(tail.position - median_);
        return isSquared ? std::sqrt(tail.mass / negligibleTail) * far <= size
                         : tail.mass / negligibleTail * far <= size;
    });
}

/// Throws Undefined unless the value is accurate. Leaves the generated law at `theta`.
LawLoss::Estimate LawLoss::estimateAt(const Theta& theta) {
    generated_.moveTo(theta);
    if (!hasLightTails(generated_))
        throw Undefined("the formula gives a law whose tails are too heavy to integrate");
    Estimate estimate = compare(generated_);
    const double value = estimate.sample.value;
    const double size = measuresDistances() ? sizeWith(generated_) : 1;
    constexpr double positionNoise = 16 * roundoff; // no position is known better than its own rounding
    const double rounding = measuresDistances() ? positionNoise * std::abs(median_) : 0;
    if (std::isnan(value) || !(estimate.error[0] <= valueAccuracy * std::max(value, size) + rounding))
        throw OutOfReach(
            "a law is too steep or too long-tailed here for V to be integrated exactly; set samples");
    estimate.error.tail<2>() += size * generated_.leak().array();
    for (const Pushforward::Tail& tail : generated_.tails())
        if (measuresDistances() && tail.isCut)
            estimate.error.tail<2>() +=
                tail.mass * generated_.run(tail.line->latentAt(tail.t)).byTheta.array().abs();
    return estimate;
}

/// The size that slopes along each axis would have if nothing cancelled.
Theta LawLoss::usualSlopes() {
    if (!measuresDistances())
        return problem_->span.cwiseInverse();
    Theta speed = Theta::Zero();
    for (const Pushforward::Atom& atom : generated_.atoms())
        speed += atom.origin.mass * atom.velocity.cwiseAbs();
    for (const Pushforward::Piece& piece : generated_.pieces())
        speed += piece.mass *
                 generated_.run(piece.latentAt(std::midpoint(piece.first, piece.last))).byTheta.cwiseAbs();
    // An axis that moves nothing just here is measured by what it would take to move the law by its own size.
    const Theta fallback = sizeWith(generated_) * problem_->span.cwiseInverse();
    return (speed.array() > 0 && speed.array() < infinity).select(speed, fallback);
}

Sample LawLoss::at(const Theta& theta, const std::stop_token& stop) {
    throwIfStopped(stop);
    generated_.stop = target_.stop = stop;
    // Later calls are not this token's to cancel.
    const auto forget = [](LawLoss* loss) { loss->generated_.stop = loss->target_.stop = {}; };
    const std::unique_ptr<LawLoss, decltype(forget)> whileHere(this);
    theta_ = theta;
    hasWandered_ = true; // until it has succeeded
    const auto [sample, error] = estimateAt(theta);
    hasWandered_ = false;
    sample_ = sample;
    if (std::isinf(sample_.value))
        return sample_;
    const Eigen::Array2d slopes = sample_.gradient.array().abs();
    sample_.differentiable = sample_.differentiable && slopes.allFinite() && !isEventful();
    if (sample_.differentiable && (error.tail<2>() <= slopeAccuracy * slopes).all())
        return sample_;
    usualSlopes_ = usualSlopes();
    sample_.differentiable &= (error.tail<2>() <= slopeAccuracy * slopes.max(usualSlopes_.array())).all();
    if (!sample_.differentiable)
        settleSlopes(stop);
    return sample_;
}

bool LawLoss::isEventful() {
    const auto& atoms = generated_.atoms();
    for (auto atom = atoms.begin(); atom != atoms.end(); ++atom) {
        const auto next = atom + 1;
        const auto met = std::ranges::lower_bound(target_.atoms(), atom->position() - atom->noise, {},
                                                  &Pushforward::Atom::position);
        const bool meetsTarget =
            met != target_.atoms().end() && met->position() <= atom->position() + atom->noise;
        const bool meetsNext = next != atoms.end() &&
                               next->position() - atom->position() <= atom->noise + next->noise &&
                               atom->feels(next->velocity - atom->velocity);
        if (atom->origin.mass > leastKinkMass &&
            (atom->splits || meetsNext || (meetsTarget && atom->feels(atom->velocity))))
            return true;
    }
    // An atom or an edge may be about to appear.
    constexpr double leastStep = 1e-12; // of the window: the least that is well above rounding
    const Theta step = skewStep(leastStep);
    return generated_.hasCorner() || isOnBrink() ||
           (measures_ == Measures::Masses &&
            (generated_.changesRunsOver(step) || generated_.changesRunsOver(-step)));
}

Theta LawLoss::skewStep(double share) const {
    const Theta skew(0.83, 0.56); // of unit length, and off the axes and the diagonals
    return share * skew.cwiseProduct(problem_->span + theta_.cwiseAbs());
}

/// Decides by the one-sided slopes whether V is differentiable, has a kink, or cannot be told.
void LawLoss::settleSlopes(const std::stop_token& stop) {
    if (generated_.leak().dot(problem_->span) > slopeAccuracy) {
        sample_.whyNoSlopes = movingPole;
        return;
    }
    std::vector<std::pair<Theta, Limit>> known;
    double doubt = 0; // the largest error, as a share of the usual slope along its direction
    const auto slopeAlong = [&](const Theta& direction) {
        auto entry = std::ranges::find(known, direction, &decltype(known)::value_type::first);
        if (entry == known.end())
            entry = known.emplace(entry, direction, limitAlong(direction));
        const auto [value, error] = entry->second;
        if (error > 0)
            doubt =
                std::max(doubt, error / std::fmax(usualSlopes_.dot(direction.cwiseAbs()), std::abs(value)));
        return value;
    };
    // A kink is claimed only if the slopes miss a plane by far more than their errors.
    constexpr double margin = 8;
    for (double tolerance = linearWithin;; tolerance = 2 * margin * doubt) {
        sample_.differentiable = false;
        settleBySlopes(sample_, slopeAlong, problem_->axes, usualSlopes_, tolerance, stop);
        const auto isCertain = [](const auto& entry) {
            return entry.second.error == 0 && !std::isfinite(entry.second.value);
        };
        if (std::ranges::any_of(known, isCertain)) // V jumps, is infinitely steep or has no value that way
            return;
        if (sample_.differentiable ? doubt <= slopeAccuracy : margin * doubt <= tolerance)
            return;
        if (sample_.differentiable || !(doubt < 1))
            break;
    }
    sample_.differentiable = false;
    sample_.whyNoSlopes = roughSlopes;
}

double LawLoss::slope(const Theta& direction) {
    if (sample_.differentiable || direction.isZero(0))
        return sample_.gradient.dot(direction);
    if (!std::isfinite(sample_.value))
        return notANumber;
    const auto [value, error] = limitAlong(direction);
    const double usual = std::fmax(usualSlopes_.dot(direction.cwiseAbs()), std::abs(value));
    return error <= slopeAccuracy * usual ? value : notANumber;
}

/// Extrapolates the gradients at ever shorter steps, until two results agree or rounding takes over.
LawLoss::Limit LawLoss::limitAlong(const Theta& direction) {
    constexpr double firstStep = 4e-6; // of the window
    constexpr double shrinking = 4;
    constexpr int usualSteps = 9;
    constexpr int stepsIfSteep = 30; // down to 1e-23 of the window, in case the slopes level off
    // Differences that shrink less than this are not summed; those that do not shrink at all mean no limit.
    constexpr double convergesBelow = 0.8;
    constexpr double divergesAbove = 0.92;
    constexpr int stepsToBelieve = 3;   // in a row, that slopes diverge or that they then level off
    constexpr double noiseBelow = 1e-3; // a smaller change, as a share of the slope, is no sign of growth
    // A jump is a rise that stays the same as the step shrinks, and that no slope explains.
    constexpr double sameRiseWithin = 0.02;
    constexpr double aboveUsualChange = 100;
    constexpr double aboveOwnSlope = 10;
    constexpr double settledWithin = linearWithin / 16; // so that errors stay well inside that tolerance

    const double usual = usualSlopes_.dot(direction.cwiseAbs());
    double step = firstStep / direction.cwiseQuotient(problem_->span).norm();
    const double firstChange = usual * step;
    hasWandered_ = true;
    Limit best{notANumber, infinity};
    std::array<double, 3> slopes{};
    double lastLimit = notANumber;
    double lastRise = 0;
    int growing = 0;
    bool hasGrown = false;
    double steep = 0; // the slope at which they seemed to diverge
    int levelling = 0;
    for (int k = 0; k < (steep == 0 ? usualSteps : stepsIfSteep); ++k, step /= shrinking) {
        Estimate there;
        try {
            there = estimateAt(theta_ + step * direction);
        } catch (const OutOfReach&) {
            break;
        } catch (const Undefined&) {
            return steep == 0 ? Limit{} : Limit{steep * infinity};
        }
        const double rise = there.sample.value - sample_.value;
        const bool isJump =
            std::abs(rise) > aboveUsualChange * firstChange && std::abs(rise / lastRise - 1) < sameRiseWithin;
        if (std::isinf(rise) || (isJump && std::abs(rise) > aboveOwnSlope * step * std::abs(slopes[2])))
            return {rise * infinity};
        lastRise = rise;

        double error = 0;
        slopes = {slopes[1], slopes[2], 0};
        for (int axis = 0; axis < 2; ++axis)
            if (direction[axis] != 0) {
                slopes[2] += there.sample.gradient[axis] * direction[axis];
                error += there.error[axis + 1] * std::abs(direction[axis]);
            }
        if (k == 0)
            continue;
        // Aitken's extrapolation is exact for an error that goes as any power of the step.
        const double change = slopes[2] - slopes[1];
        const double ratio = k == 1 ? 1 / shrinking : change / (slopes[1] - slopes[0]);
        const bool converges = ratio > 0 && ratio < convergesBelow;
        const double limit = slopes[2] + (converges ? change * ratio / (1 - ratio) : 0);
        error += std::fmin(shrinking * std::abs(change), converges ? std::abs(limit - lastLimit) : infinity);
        lastLimit = limit;
        if (steep != 0) { // rounding also ends the growth, but V's own rise then does not bear the slope out
            constexpr double borneOutWithin = 0.2;
            const bool isBorneOut = std::abs(rise / (step * slopes[2]) - 1) < borneOutWithin;
            levelling = converges && isBorneOut && limit / steep > 1 ? levelling + 1 : 0;
            if (levelling >= stepsToBelieve && error < settledWithin * std::abs(limit))
                return {limit, error};
            continue;
        }
        if (error < best.error)
            best = {limit, error};
        if (error < settledWithin * std::max(usual, std::abs(limit)))
            break;
        const bool isRounding = std::abs(change) < noiseBelow * std::max(usual, std::abs(slopes[2]));
        growing = ratio > divergesAbove && change * slopes[2] > 0 && !isRounding ? growing + 1 : 0;
        hasGrown |= growing > 0;
        if (growing == stepsToBelieve)
            steep = slopes[2];
    }
    if (steep != 0)
        return {steep * infinity};
    // Slopes that grew and then settled may only have met the limit of rounding.
    return hasGrown ? Limit{notANumber, infinity} : best;
}

} // namespace wganscape
