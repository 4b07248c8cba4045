#include "core/loss/full_loss.h"
#include "core/support/error.h"
#include "core/support/job.h"
#include "core/support/unreachable.h"

namespace wganscape {
namespace {

/// Puts the atoms wherever its owner last said, so that one loss can follow any generator anywhere.
class HeldPositions final : public Generator {
public:
    HeldPositions(std::shared_ptr<const Points> positions, int dimension)
        : positions_(std::move(positions)), dimension_(dimension) {}

    [[nodiscard]] int parameterCount() const override { return 0; }
    [[nodiscard]] int dimension() const override { return dimension_; }
    [[nodiscard]] bool isSmooth() const override { return true; }

    [[nodiscard]] Points positions(const ParameterVector& /*parameters*/,
                                   const Points& /*latent*/) const override {
        return *positions_;
    }
    [[nodiscard]] Points velocities(const ParameterVector& /*parameters*/, const Points& latent,
                                    const ParameterVector& /*direction*/) const override {
        return Points::Zero(dimension_, latent.cols());
    }
    [[nodiscard]] ParameterVector pullBack(const ParameterVector& /*parameters*/, const Points& /*latent*/,
                                           const Points& /*cotangents*/) const override {
        return {};
    }

private:
    std::shared_ptr<const Points> positions_;
    int dimension_;
};

bool dependsOnPositionsAlone(ProblemKind kind) {
    switch (kind) {
    case ProblemKind::Atoms: return true;
    case ProblemKind::LawOnLine:
    case ProblemKind::Series: return false;
    }
    unreachable();
}

} // namespace

std::vector<std::vector<int>> pairsOfFree(const ParameterVector& spans) {
    std::vector<std::vector<int>> pairs;
    for (const int index : freeIn(spans))
        (pairs.empty() || pairs.back().size() == 2 ? pairs.emplace_back() : pairs.back()).push_back(index);
    return pairs;
}

FullLoss::FullLoss(SharedProblem problem, ParameterVector spans)
    : problem_(std::move(problem)), spans_(std::move(spans)) {
    if (!dependsOnPositionsAlone(problem_->kind()))
        return;
    auto held = std::make_shared<Problem>(*problem_);
    held->generator = {std::make_shared<const HeldPositions>(positions_, problem_->dimension()), {}};
    ofPositions_ = makeLoss(held);
}

double FullLoss::valueOf(Points positions, const std::stop_token& stop) {
    *positions_ = std::move(positions);
    return ofPositions_->at(Theta::Zero(), stop).value;
}

double FullLoss::valueAt(const ParameterVector& parameters, const std::stop_token& stop) {
    throwIfStopped(stop);
    if (ofPositions_)
        return valueOf(problem_->generator.whole()->positions(parameters, problem_->latentAtoms().points()),
                       stop);
    const Theta theta = problem_->generator.plane().shadowOf(parameters);
    return makeLoss(problemThrough(*problem_, parameters))->at(theta, stop).value;
}

double FullLoss::sample(const ParameterVector& parameters, const std::stop_token& stop) {
    try {
        return valueAt(parameters, stop);
    } catch (const Undefined&) {
        return notANumber;
    }
}

FullLoss::Tangent FullLoss::at(const ParameterVector& parameters, const std::stop_token& stop) {
    throwIfStopped(stop);
    if (!ofPositions_)
        return byPairs(parameters, stop);
    Linearisation generator =
        problem_->generator.whole()->linearise(parameters, problem_->latentAtoms().points());
    const double value = valueOf(std::move(generator.positions), stop);
    const std::optional<Points> forces = ofPositions_->forces();
    if (!forces)
        return byPairs(parameters, stop);
    Tangent tangent{value, generator.pullBack(*forces)};
    for (Eigen::Index k = 0; k < spans_.size(); ++k)
        if (spans_[k] == 0 || !std::isfinite(tangent.gradient[k])) // as at the tip of a root
            tangent.gradient[k] = 0;
    return tangent;
}

FullLoss::Tangent FullLoss::byPairs(const ParameterVector& parameters, const std::stop_token& stop) const {
    Tangent tangent{notANumber, ParameterVector::Zero(parameters.size())};
    for (const std::vector<int>& pair : pairsOfFree(spans_)) {
        const std::unique_ptr<Loss> loss = makeLoss(problemOnAxes(*problem_, parameters, pair, spans_));
        const Sample sample = loss->at(thetaOfAxes(parameters, pair), stop);
        if (sample.whyNoSlopes != nullptr)
            throw Undefined(sample.whyNoSlopes);
        tangent.value = sample.value;
        for (int axis = 0; axis < std::ssize(pair); ++axis)
            if (std::isfinite(sample.gradient[axis]))
                tangent.gradient[pair[axis]] = sample.gradient[axis];
    }
    return tangent;
}

} // namespace wganscape
