#pragma once

#include "core/loss/loss.h"

namespace wganscape {

/// Everything about V at one θ0.
struct Probe {
    Theta at = Theta::Zero();
    Sample sample;
    Frozen frozen;

    /// The plan's cost less the critic's score. That it is zero but for rounding proves both optimal.
    std::optional<double> gap;

    /// Central differences, for comparison only: on a kink they average the two sides.
    Theta finiteDifference = Theta::Zero();

    struct Side {
        Theta direction; ///< of unit length
        double slope = 0;
        Plan plan; ///< the optimal plan that stays optimal this way
    };
    /// At a kink, the two opposite directions between which V bends most. Empty elsewhere.
    std::vector<Side> sides;
};

/// `loss` was made for `problem`; reusing one keeps it warm. Throws Undefined or Cancelled.
[[nodiscard]] Probe probeAt(const Problem& problem, Loss& loss, const Theta& theta,
                            const std::stop_token& stop = {});

/// V, Φ and U along the line θ0 + t·direction. Each is NaN where it has no value.
struct Slice {
    Theta origin = Theta::Zero();
    Theta direction = Theta::UnitX();
    std::vector<double> steps; ///< t, rising
    std::vector<double> value;
    std::vector<double> lower;
    std::vector<double> upper;

    [[nodiscard]] Theta thetaAt(double step) const { return origin + step * direction; }

    /// Any function of θ at the steps.
    [[nodiscard]] std::vector<double> tabulate(const std::function<double(const Theta&)>& function) const;
};

[[nodiscard]] Slice sliceAlong(Loss& loss, const Probe& probe, const Theta& direction,
                               std::vector<double> steps, const std::stop_token& stop = {});

} // namespace wganscape
