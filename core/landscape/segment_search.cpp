#include "core/landscape/segment_search.h"

#include <algorithm>

namespace wganscape {
namespace {

constexpr double finalWidth = 2e-9;

} // namespace

double Segment::suspicion() const {
    if (from.sample.piece == to.sample.piece)
        return 0;
    // A valley and a ridge can cancel in the gradient, but leave the values off the trapezoid rule.
    const Theta step = to.at - from.at;
    const double expected = (from.sample.gradient + to.sample.gradient).dot(step) / 2;
    const double surplus =
        std::abs(to.sample.value - from.sample.value - expected) - 1e-11 * std::abs(to.sample.value);
    return std::max((to.sample.gradient - from.sample.gradient).stableNorm(),
                    2 * surplus / step.stableNorm());
}

SegmentSearch::SegmentSearch(Loss& loss, const Theta& window, std::stop_token stop)
    : loss_(&loss), window_(window), stop_(std::move(stop)) {}

std::optional<Station> SegmentSearch::stationNear(const Theta& theta, const Theta& nudge) {
    for (const double nudges : {0.0, 1.0, -1.3, 9.0}) {
        throwIfStopped(stop_);
        ++evaluations;
        Station station{theta + nudges * nudge, loss_->sample(theta + nudges * nudge, stop_)};
        if (station.sample.differentiable)
            return station;
    }
    return std::nullopt;
}

void SegmentSearch::search(const Segment& segment, double minJump) {
    if (const double suspicion = segment.suspicion(); !(suspicion >= minJump)) {
        if (suspicion > 0)
            open.push_back(segment);
        return;
    }
    const auto& [from, to, edge] = segment;
    const Theta step = to.at - from.at;
    const double width = step.cwiseQuotient(window_).norm();
    if (width <= finalWidth || (step.cwiseAbs().array() <= 64 * roundoff * from.at.cwiseAbs().array()).all())
        return confirm(segment, minJump);

    const double startSlope = from.sample.gradient.dot(step);
    const double endSlope = to.sample.gradient.dot(step);
    const double meeting = (to.sample.value - from.sample.value - endSlope) / (startSlope - endSlope);
    // Aim a little past the kink: right on it, rounding can swamp the gradient.
    const double aim = meeting + std::copysign(0.4 * finalWidth / width, 0.5 - meeting);
    const double share = meeting > -0.1 && meeting < 1.1 ? std::clamp(aim, 1.0 / 32, 31.0 / 32) : 0.5;
    const auto middle =
        stationNear(from.at + share * step, std::min(finalWidth / 4 / width, 1.0 / 400) * step);
    if (!middle) // the cut is in the blur that rounding leaves around a kink, or where V is undefined
        return width < 1e-6 ? confirm(segment, minJump) : void();
    search({from, *middle, edge}, minJump);
    search({*middle, to, edge}, minJump);
}

void SegmentSearch::confirm(const Segment& segment, double minJump) {
    const auto& [from, to, edge] = segment;
    const Theta step = to.at - from.at;
    const Theta change = to.sample.gradient - from.sample.gradient;
    const double jump = change.stableNorm();
    if (jump < minJump)
        return;
    const auto before = stationNear(from.at - 4 * step, -step / 2);
    const auto after = stationNear(to.at + 4 * step, step / 2);
    if (!before || !after)
        return;
    const Theta wider = after->sample.gradient - before->sample.gradient;
    // Even a slope that grows as a logarithm is this much less over the wider step.
    const bool isUnbounded = wider.stableNorm() < 0.92 * jump && (wider / jump).dot(change) > 0;
    const double top = std::max(from.sample.value, to.sample.value);
    if (isUnbounded && top > 1.01 * std::max(before->sample.value, after->sample.value)) // a pole is no bend
        return;
    if (isUnbounded || (wider - change).stableNorm() <= 0.1 * jump)
        found.push_back({{from.at + step / 2, change, isUnbounded ? infinity : jump},
                         change.dot(step) < 0 ? Kink::Kind::Ridge : Kink::Kind::Valley,
                         edge});
}

} // namespace wganscape
