#pragma once

#include "core/loss/full_loss.h"
#include "core/support/job.h"

namespace wganscape {

/// Where a search for a local minimum ended.
struct Minimum {
    ParameterVector at;
    double value = 0;
    int evaluations = 0;
    std::string whyNotConverged; ///< empty if it has converged
};

/// Descends from `start` to a local minimum of V, which is usually on a kink.
///
/// It takes quasi-Newton steps (BFGS, with a line search that asks only the weak Wolfe conditions), which
/// learn a kink as a sharp bend and follow it. Where they stall, the gradients around the point decide: if
/// some mixture of them is zero and no place nearby is lower, it has converged; else the shortest mixture is
/// a way down. Throws Undefined if V has no finite value at the start, and Cancelled.
[[nodiscard]] Minimum minimise(FullLoss& loss, const ParameterVector& start, int mostEvaluations,
                               const Job& job = {});

} // namespace wganscape
