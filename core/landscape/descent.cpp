#include "core/landscape/descent.h"

namespace wganscape {

std::optional<double> DescentRate::next(double value, double pace) {
    // Lengths of a step, as shares of the window, chosen so that the eye can follow the ball.
    constexpr double firstStep = 0.008;
    constexpr double longestStep = 0.025;
    constexpr double atRestBelow = 2e-5; // far under a pixel
    constexpr int mostSteps = 2000;
    rate_ = rate_ == 0 ? firstStep / pace : value > lastValue_ ? rate_ / 2 : rate_;
    lastValue_ = value;
    if (!(rate_ * pace > atRestBelow) || ++steps_ > mostSteps)
        return std::nullopt;
    return std::min(rate_, longestStep / pace);
}

std::optional<Theta> Descent::next(const Probe& here) {
    constexpr double steepest = 1e6; // stands for an infinite slope

    Theta down = here.sample.differentiable ? Theta(-here.sample.gradient) : Theta::Zero();
    for (const Probe::Side& side : here.sides)
        if (-side.slope > down.norm())
            down = side.direction * std::min(-side.slope, steepest);
    const std::optional<double> rate = rate_.next(here.sample.value, down.cwiseQuotient(window_).norm());
    return rate ? std::optional<Theta>(here.at + down * *rate) : std::nullopt;
}

std::vector<Theta> descend(const SharedProblem& problem, const Theta& start, const std::stop_token& stop) {
    const std::unique_ptr<Loss> loss = makeLoss(problem);
    Descent descent(problem->span);
    std::vector<Theta> path;
    for (std::optional<Theta> at = start; at; at = descent.next(probeAt(*problem, *loss, *at, stop)))
        path.push_back(*at);
    return path;
}

} // namespace wganscape
