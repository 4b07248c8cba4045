#pragma once

#include "core/scene/scene.h"
#include "core/support/job.h"
#include "core/support/limits.h"

namespace wganscape {

struct FitSettings {
    static constexpr Limits evaluationLimits = Limits::whole(10, 1e9);
    static constexpr Limits startLimits = Limits::whole(1, 10'000);

    int mostEvaluations = 5000; ///< of V with its gradient, from each start
    int starts = 1;             ///< θ0, and then seeded points within the ranges
};

struct Fit {
    Scene scene; ///< with θ0 at the least V that was found
    double value = 0;
    double firstValue = 0; ///< at the old θ0
    int evaluations = 0;
    std::string whyNotConverged; ///< empty if it is a local minimum
};

/// Minimises V over all the free parameters. `problem` is the scene's. Throws InputError or Cancelled.
[[nodiscard]] Fit fitScene(Scene scene, const SharedProblem& problem, const FitSettings& settings = {},
                           const Job& job = {});

} // namespace wganscape
