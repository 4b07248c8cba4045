#pragma once

#include "core/landscape/ball_bounds.h"
#include "core/landscape/probe.h"

namespace wganscape {

/// One assumption of the theorem, judged at θ0.
struct Hypothesis {
    std::string key; ///< a stable name for scripts
    std::string claim;
    bool holds = false;
    std::string reason;
    bool isKnown = true; ///< false if it could be neither shown nor refuted
};

/// The assumptions behind continuity, the Lipschitz bound and the gradient formula of W1, in that order.
[[nodiscard]] std::vector<Hypothesis> judgeHypotheses(const Problem& problem, const Probe& probe,
                                                      const BallBounds& bounds);

/// The radius used when none is chosen, for coordinates whose ranges have these widths. Zeros are passed
/// over.
[[nodiscard]] inline double defaultRadius(const Eigen::VectorXd& spans) {
    constexpr double radiiAcross = 16; // small enough to be local, and large enough to see
    return (spans.array() > 0).select(spans, infinity).minCoeff() / radiiAcross;
}

[[nodiscard]] inline double defaultRadius(const Problem& problem) {
    return defaultRadius(Eigen::VectorXd(problem.span.head(problem.axes)));
}

} // namespace wganscape
