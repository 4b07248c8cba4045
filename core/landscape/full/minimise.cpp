#include "core/landscape/full/minimise.h"
#include "core/support/error.h"
#include "core/support/random.h"
#include "core/support/symmetric.h"
#include <algorithm>
#include <deque>
#include <fmt/format.h>

namespace wganscape {
namespace {

using Vector = Eigen::VectorXd;

/// A point of the search. Lengths are in spans from the start.
struct Trial {
    Vector at;
    double value = infinity;
    Vector gradient;
};

/// The inverse Hessian of BFGS, held as the steps that taught it.
class Curvature {
public:
    Curvature(std::size_t mostSteps, double firstScale) : mostSteps_(mostSteps), scale_(firstScale) {}

    void learn(Vector step, Vector change) {
        const double product = step.dot(change);
        if (!(product > 0))
            return;
        // Across a kink the change is large, however short the step. So the scale is learned only once,
        // unless the steps are too few to cover the space.
        if (steps_.empty() || step.size() > static_cast<Eigen::Index>(mostSteps_))
            scale_ = product / change.squaredNorm();
        if (steps_.size() == mostSteps_)
            steps_.pop_front();
        steps_.push_back({std::move(step), std::move(change), product});
    }

    [[nodiscard]] Vector wayDown(const Vector& gradient) const {
        Vector way = -gradient;
        std::vector<double> shares(steps_.size());
        for (std::size_t k = steps_.size(); k-- > 0;) {
            shares[k] = steps_[k].step.dot(way) / steps_[k].product;
            way -= shares[k] * steps_[k].change;
        }
        way *= scale_;
        for (std::size_t k = 0; k < steps_.size(); ++k)
            way += (shares[k] - steps_[k].change.dot(way) / steps_[k].product) * steps_[k].step;
        return way;
    }

private:
    struct Lesson {
        Vector step;
        Vector change; ///< in the gradient
        double product;
    };
    std::deque<Lesson> steps_;
    std::size_t mostSteps_;
    double scale_;
};

class Minimiser {
public:
    Minimiser(FullLoss& loss, const ParameterVector& start, int mostEvaluations, const Job& job)
        : loss_(loss), start_(start), spans_(loss.spans()), free_(freeIn(spans_)),
          mostEvaluations_(mostEvaluations), job_(job) {
        const auto [value, gradient] = loss.at(start, job.stop);
        if (!std::isfinite(value))
            throw Undefined("the loss is infinite at the start, so there is no slope to follow");
        best_ = {Vector::Zero(std::ssize(free_)), value, gradient.cwiseProduct(spans_)(free_)};
        firstValue_ = value;
        firstSlope_ = best_.gradient.norm();
    }

    Minimum run() {
        std::string whyNot;
        for (bool hasMoved = true; hasMoved && !isOver();) {
            takeQuasiNewtonSteps();
            if (hasOutgrownSpans()) {
                widenSpans();
                continue;
            }
            // In spans: from as far as a shallow dip, down to the precision that is promised.
            constexpr std::array radii{1e-3, 1e-5, 1e-7};
            hasMoved =
                std::ranges::any_of(radii, [&](double radius) { return stepAgainstMixture(radius); }) ||
                stepAtRandom();
        }
        if (isLost())
            whyNot = "V keeps falling as the parameters run far out of their ranges";
        else if (!isAtZero() && evaluations_ >= mostEvaluations_)
            whyNot = fmt::format("V may still fall after {} evaluations", evaluations_);
        else if (!isAtZero() && !isStationary_)
            whyNot = "no lower value was found, yet the gradients there do not cancel";
        return {parametersAt(best_.at), best_.value, evaluations_, whyNot};
    }

private:
    static constexpr double zeroBelow = 1e-13;  // of the first V: no loss is negative, so that is a minimum
    static constexpr double noiseShare = 1e-13; // of V: a smaller fall may be rounding
    static constexpr double stationaryBelow = 1e-5; // of a typical slope
    static constexpr double farthestSpans = 30;     // beyond which the ranges are no guide to the scale
    static constexpr double mostWidening = 1e12;    // more than any choice of units explains

    [[nodiscard]] bool isAtZero() const { return best_.value <= zeroBelow * firstValue_; }
    [[nodiscard]] bool hasOutgrownSpans() const { return best_.at.lpNorm<Eigen::Infinity>() > farthestSpans; }
    [[nodiscard]] bool isLost() const {
        return (spans_.array() > mostWidening * loss_.spans().array()).any();
    }
    [[nodiscard]] bool isOver() const { return isAtZero() || isLost() || evaluations_ >= mostEvaluations_; }
    [[nodiscard]] bool isClearlyLower(const Trial& trial) const {
        return trial.value < best_.value * (1 - noiseShare);
    }

    /// A start on a flat says nothing of the slopes, and one beside a cusp too much.
    [[nodiscard]] double typicalSlope() const {
        return std::max(firstSlope_, std::min(firstValue_, steepestSeen_));
    }

    /// Starts again from the best point, with the way that each parameter has come as its span.
    void widenSpans() {
        const Vector factors = best_.at.cwiseAbs().cwiseMax(1);
        start_ = parametersAt(best_.at);
        spans_(free_).array() *= factors.array();
        best_ = {Vector::Zero(factors.size()), best_.value, best_.gradient.cwiseProduct(factors)};
        firstSlope_ = steepestSeen_ = best_.gradient.norm();
    }

    /// As many vectors as may be held, within a hundred megabytes or so.
    [[nodiscard]] std::size_t vectorsToHold(std::size_t wanted) const {
        return std::min(wanted, std::max<std::size_t>(4, 5'000'000 / free_.size()));
    }

    [[nodiscard]] ParameterVector parametersAt(const Vector& at) const {
        ParameterVector parameters = start_;
        parameters(free_) += at.cwiseProduct(spans_(free_));
        return parameters;
    }

    Trial tryAt(Vector at) {
        job_.report(static_cast<double>(++evaluations_) / mostEvaluations_);
        try {
            const auto [value, gradient] = loss_.at(parametersAt(at), job_.stop);
            Trial trial{std::move(at), value, gradient.cwiseProduct(spans_)(free_)};
            steepestSeen_ = std::max(steepestSeen_, trial.gradient.norm());
            return trial;
        } catch (const Undefined&) {
            return {std::move(at)};
        }
    }

    /// Doubles and bisects the step until V has fallen enough and its slope has risen enough. Failing that,
    /// it gives the longest step at which V fell, if any.
    std::optional<Trial> searchAlong(const Vector& way) {
        constexpr double enoughFall = 1e-6; // of what the slope foretells
        constexpr double enoughRise = 0.9;
        constexpr int mostTrials = 40;
        const double slope = best_.gradient.dot(way);
        std::optional<Trial> fallen;
        Range bracket{0, infinity};
        double step = 1;
        for (int k = 0; k < mostTrials && slope < 0 && !isOver(); ++k) {
            Trial trial = tryAt(best_.at + step * way);
            if (trial.value < best_.value + enoughFall * step * slope) {
                fallen = std::move(trial);
                if (fallen->gradient.dot(way) >= enoughRise * slope)
                    break;
                bracket.low = step;
            } else {
                bracket.high = step;
            }
            step = bracket.high < infinity ? bracket.middle() : 2 * step;
        }
        return fallen;
    }

    void takeQuasiNewtonSteps() {
        constexpr double firstStep = 0.02; // spans
        constexpr int mostIdleSteps = 10;
        const bool holdsAll = free_.size() <= 300; // among more, a step would cost more than an evaluation
        Curvature curvature(vectorsToHold(holdsAll ? 1000 : 20), firstStep / best_.gradient.norm());
        for (int idle = 0; idle < mostIdleSteps && !isOver() && !hasOutgrownSpans();) {
            std::optional<Trial> next = searchAlong(curvature.wayDown(best_.gradient));
            if (!next)
                return;
            idle = isClearlyLower(*next) ? 0 : idle + 1;
            curvature.learn(next->at - best_.at, next->gradient - best_.gradient);
            best_ = std::move(*next);
        }
    }

    /// Gathers gradients within the radius until their shortest mixture vanishes, or leads down. Returns
    /// whether it has moved.
    bool stepAgainstMixture(double radius) {
        constexpr double enoughFall = 0.1;
        constexpr double jitter = 0.05; // keeps a trial off the kink that the mixture runs along
        const std::size_t most = vectorsToHold(std::min<std::size_t>(20 + 6 * free_.size(), 200));
        std::vector<Vector> gradients;
        Eigen::MatrixXd dots;
        isStationary_ = false;
        for (Trial trial = best_; gradients.size() < most && std::isfinite(trial.value) && !isOver();) {
            gradients.push_back(trial.gradient);
            const auto count = std::ssize(gradients);
            dots.conservativeResize(count, count);
            for (int k = 0; k < count; ++k)
                dots(k, count - 1) = dots(count - 1, k) = gradients[k].dot(gradients.back());
            const Vector weights = shortestMixture(dots);
            Vector mixture = Vector::Zero(best_.at.size());
            for (int k = 0; k < count; ++k)
                mixture += weights[k] * gradients[k];
            isStationary_ = mixture.norm() <= stationaryBelow * typicalSlope();
            if (isStationary_)
                return false;
            const double sideways = jitter * mixture.norm() / typicalSlope();
            trial = tryAt(best_.at - radius * (mixture.normalized() + sideways * randomDirection()));
            if (isClearlyLower(trial) && trial.value < best_.value - enoughFall * radius * mixture.norm()) {
                best_ = std::move(trial);
                return true;
            }
        }
        return false;
    }

    /// The gradients also cancel on top of a ridge and at a saddle.
    bool stepAtRandom() {
        constexpr std::array radii{1e-2, 1e-4};
        const std::size_t directions = std::min<std::size_t>(2 + 2 * free_.size(), 16);
        for (const double radius : radii)
            for (std::size_t k = 0; k < directions; ++k) {
                const Vector step = radius * randomDirection();
                for (const double sense : {1, -1})
                    if (Trial trial = isOver() ? Trial() : tryAt(best_.at + sense * step);
                        isClearlyLower(trial)) {
                        best_ = std::move(trial);
                        return true;
                    }
            }
        return false;
    }

    Vector randomDirection() { return random_.normals(best_.at.size(), 1).normalized(); }

    FullLoss& loss_;
    ParameterVector start_;
    ParameterVector spans_;
    std::vector<int> free_;
    int mostEvaluations_;
    const Job& job_;
    Random random_{0};
    Trial best_;
    double firstValue_ = 0;
    double firstSlope_ = 0;
    double steepestSeen_ = 0;
    int evaluations_ = 1;
    bool isStationary_ = false; ///< by the last mixture
};

} // namespace

Minimum minimise(FullLoss& loss, const ParameterVector& start, int mostEvaluations, const Job& job) {
    return Minimiser(loss, start, mostEvaluations, job).run();
}

} // namespace wganscape
