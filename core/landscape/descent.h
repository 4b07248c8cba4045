#pragma once

#include "core/landscape/probe.h"

namespace wganscape {

/// The rate of a gradient descent. It halves whenever V rises, so that the descent settles on a kink instead
/// of bouncing across it for ever.
class DescentRate {
public:
    /// What to multiply the way down by, or nothing once at rest. `pace` is that way's length in spans.
    [[nodiscard]] std::optional<double> next(double value, double pace);

private:
    double rate_ = 0;
    double lastValue_ = infinity;
    int steps_ = 0;
};

/// Gradient descent on the true V in a plane, a step at a time.
class Descent {
public:
    explicit Descent(const Theta& window) : window_(window) {}

    /// The next θ, or nothing once it has come to rest. On a kink it leaves by the steeper way down, if any.
    [[nodiscard]] std::optional<Theta> next(const Probe& here);

private:
    Theta window_;
    DescentRate rate_;
};

/// The whole of a descent, from `start` to where it comes to rest.
[[nodiscard]] std::vector<Theta> descend(const SharedProblem& problem, const Theta& start,
                                         const std::stop_token& stop = {});

} // namespace wganscape
