#include "core/landscape/full/full_probe.h"
#include "core/landscape/search/budget.h"
#include "core/loss/full_loss.h"
#include "core/support/error.h"
#include "core/support/random.h"
#include <algorithm>

namespace wganscape {
namespace {

/// V on one plane through the point.
struct PlaneProbe {
    SharedProblem problem;
    Probe probe;
};

/// Each direction moves the parameters by about one span in all, so that none is lost beside another.
Plane randomPlane(const ParameterVector& at, const ParameterVector& spans, Random& random) {
    Plane plane{at, random.normals(at.size(), 2)};
    for (auto direction : plane.directions.colwise())
        direction = spans.cwiseProduct(direction) / std::sqrt((spans.array() > 0).count());
    return plane;
}

/// Whether a gradient has, on each plane, the slopes that `slopesOf` finds there.
template <class SlopesOf>
bool agreesWithPlanes(const ParameterVector& gradient, const std::vector<PlaneProbe>& planes,
                      const SlopesOf& slopesOf) {
    constexpr double tolerance =
        1e-7; // of the slopes if nothing cancelled: far above the rounding of long sums
    constexpr double flatBelow = 1e-12; // of V, over a span
    return std::ranges::all_of(planes, [&](const PlaneProbe& plane) {
        const Eigen::MatrixX2d& directions = plane.problem->generator.plane().directions;
        for (int axis = 0; axis < 2; ++axis)
            if (!(std::abs(directions.col(axis).dot(gradient) - slopesOf(plane.probe)[axis]) <=
                  tolerance * directions.col(axis).cwiseAbs().dot(gradient.cwiseAbs()) +
                      flatBelow * plane.probe.sample.value))
                return false;
        return true;
    });
}

class FullProber {
public:
    FullProber(const SharedProblem& problem, const ParameterVector& at, const Freedom& freedom,
               std::stop_token stop)
        : problem_(problem), at_(at), spans_(freeSpans(freedom, at)), free_(freeIn(spans_)),
          stop_(std::move(stop)) {}

    FullProbe run() {
        constexpr double evaluationsPerPlane = 30; // a cold solve with its critic
        constexpr double mostRandomPlanes = 8;
        constexpr double mostPairsByChoice = 32;
        const double affordable = affordableEvaluations(*problem_) / evaluationsPerPlane;
        const double pairs = std::ceil(static_cast<double>(free_.size()) / 2);
        const bool isNetwork = problem_->generator.whole()->formula() == nullptr;
        if (problem_->kind() != ProblemKind::Atoms || pairs == 1 ||
            (!isNetwork && pairs <= mostPairsByChoice))
            probePairs();

        Random random(0);
        const auto count = static_cast<int>(std::clamp(affordable / 4, 1.0, mostRandomPlanes));
        for (int k = 0; k < count && pairs > 1; ++k) {
            const SharedProblem plane =
                problemOn(*problem_, randomPlane(at_, spans_, random), 2, Theta::Ones());
            const std::unique_ptr<Loss> loss = makeLoss(plane);
            if (k > 0 && loss->at(Theta::Zero(), stop_).differentiable) // it has nothing to add
                continue;
            random_.push_back({plane, probeAt(*plane, *loss, Theta::Zero(), stop_)});
            if (!random_.back().probe.sample.differentiable)
                break;
        }
        return conclude();
    }

private:
    void probePairs() {
        for (const std::vector<int>& pair : pairsOfFree(spans_)) {
            const SharedProblem plane = problemOnAxes(*problem_, at_, pair, spans_);
            pairs_.push_back({plane, probeAt(*plane, *makeLoss(plane), thetaOfAxes(at_, pair), stop_)});
        }
    }

    /// The first plane that passes the test, the pairs first, since their directions are easier to read.
    template <class Test>
    const PlaneProbe* firstThat(const Test& test) const {
        for (const std::vector<PlaneProbe>* planes : {&pairs_, &random_})
            if (const auto found = std::ranges::find_if(*planes, test, &PlaneProbe::probe);
                found != planes->end())
                return &*found;
        return nullptr;
    }

    template <class SlopesOf>
    [[nodiscard]] ParameterVector gatheredFromPairs(const SlopesOf& slopesOf) const {
        ParameterVector result = ParameterVector::Zero(at_.size());
        for (std::size_t k = 0; k < free_.size(); ++k)
            result[free_[k]] = slopesOf(pairs_[k / 2].probe)[static_cast<int>(k % 2)];
        return result;
    }

    FullProbe conclude() {
        const PlaneProbe* telling = firstThat([](const Probe& probe) { return probe.sample.isKnownKink(); });
        if (telling == nullptr)
            telling = firstThat([](const Probe& probe) { return !probe.sample.differentiable; });
        if (telling == nullptr)
            telling = random_.empty() ? &pairs_.front() : &random_.front();
        FullProbe full{at_, telling->problem, telling->probe};
        for (Probe::Side& side : full.probe.sides) {
            const ParameterVector direction = full.problem->generator.plane().along(side.direction);
            side.slope /= direction.norm();
            full.sideDirections.emplace_back(direction.normalized());
        }
        // A random plane moves every parameter, so it has all the corners.
        const auto hasCorners = [](const Probe& probe) { return !probe.frozen.criticGradient; };
        if (const PlaneProbe* cornered = !random_.empty() && hasCorners(random_.front().probe)
                                             ? &random_.front()
                                             : firstThat(hasCorners))
            full.probe.frozen = cornered->probe.frozen;

        if (pairs_.empty() && !pullBackGradients(full)) {
            constexpr std::size_t mostByPairs = 2000; // parameters: a thousand solves
            if (free_.size() <= mostByPairs)
                probePairs();
            else
                disownGradients(full);
        }
        if (!pairs_.empty())
            gatherGradients(full);
        return full;
    }

    void gatherGradients(FullProbe& full) const {
        full.finiteDifference = gatheredFromPairs([](const Probe& probe) { return probe.finiteDifference; });
        if (full.probe.sample.differentiable)
            full.gradient = gatheredFromPairs([](const Probe& probe) { return probe.sample.gradient; });
        if (full.probe.frozen.criticGradient)
            full.criticGradient = gatheredFromPairs([](const Probe& probe) {
                return probe.frozen.criticGradient.value_or(Theta::Constant(notANumber));
            });
    }

    /// The chain rule can go wrong where corners cancel. So this is false unless the random planes bear it
    /// out.
    bool pullBackGradients(FullProbe& full) const {
        const Frozen& frozen = full.probe.frozen;
        if (full.probe.sample.differentiable) {
            FullLoss loss(problem_, spans_);
            const ParameterVector& gradient = full.gradient.emplace(loss.at(at_, stop_).gradient);
            if (!agreesWithPlanes(gradient, random_,
                                  [](const Probe& probe) { return probe.sample.gradient; }))
                return false;
            constexpr double share = 1e-6; // of a span, as in a plane
            const double length = share * spans_.maxCoeff();
            const ParameterVector step = length * gradient.normalized();
            full.differenceAlongGradient =
                (loss.sample(at_ + step, stop_) - loss.sample(at_ - step, stop_)) / (2 * length);
        }
        if (!frozen.criticGradient)
            return true;
        const Points slopes = frozen.critic->gradientAt(frozen.positions);
        const Atoms& latent = problem_->latentAtoms();
        if (slopes.size() == 0) { // the critic of a smooth loss, whose formula is the gradient's own
            full.criticGradient = full.gradient;
            return true;
        }
        const ParameterVector pulled = problem_->generator.whole()->pullBack(
            at_, latent.points(), -slopes * latent.masses().asDiagonal());
        full.criticGradient = (spans_.array() > 0).select(pulled, 0);
        return agreesWithPlanes(*full.criticGradient, {random_.front()},
                                [](const Probe& probe) { return *probe.frozen.criticGradient; });
    }

    static void disownGradients(FullProbe& full) {
        full.gradient = full.criticGradient = std::nullopt;
        full.probe.frozen.criticGradient.reset();
        if (std::exchange(full.probe.sample.differentiable, false))
            full.probe.sample.whyNoSlopes =
                "corners cancel here, so the chain rule does not give the gradient";
    }

    SharedProblem problem_;
    ParameterVector at_;
    ParameterVector spans_;
    std::vector<int> free_;
    std::stop_token stop_;
    std::vector<PlaneProbe> pairs_;
    std::vector<PlaneProbe> random_; ///< the first, and then one with a kink if there is any
};

} // namespace

ParameterVector freeSpans(const Freedom& freedom, const ParameterVector& at) {
    ParameterVector spans = freedom.spansAt(at);
    if (spans.isZero(0))
        throw InputError("every parameter is held fixed; free at least one");
    return spans;
}

FullProbe probeAll(const SharedProblem& problem, const ParameterVector& at, const Freedom& freedom,
                   const std::stop_token& stop) {
    return FullProber(problem, at, freedom, stop).run();
}

double slopeAlong(const Problem& problem, const ParameterVector& at, const ParameterVector& direction,
                  const Freedom& freedom) {
    const ParameterVector spans = freedom.spansAt(at);
    const double pace = (spans.array() > 0).select(direction.cwiseQuotient(spans), direction).norm();
    if (pace == 0)
        return 0;
    const std::unique_ptr<Loss> loss =
        makeLoss(problemOn(problem, Plane::ofLine(at, direction), 1, {1 / pace, 1}));
    loss->at(Theta::Zero());
    return loss->slope(Theta::UnitX());
}

} // namespace wganscape
