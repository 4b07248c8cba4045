#pragma once

#include "core/generator/freedom.h"
#include "core/landscape/hypotheses.h"

namespace wganscape {

/// Everything about V at one point, over all the free parameters.
///
/// V is differentiable there exactly when its one-sided slope is linear in the direction. That is tested on
/// planes through the point: those of the parameters two at a time, if they are few, and some drawn at
/// random, which meet every kink that is not confined to a narrow cone of directions.
struct FullProbe {
    ParameterVector at;

    /// The plane that tells most: one on which V has a kink, if there is any. Its sample says whether V is
    /// differentiable, its sides have their slopes per unit of length, and its corners are those on any
    /// plane.
    SharedProblem problem;
    Probe probe;

    // These are zero for a parameter that is held fixed.
    std::optional<ParameterVector> gradient;
    std::optional<ParameterVector> criticGradient;
    std::vector<ParameterVector> sideDirections; ///< of unit length, one for each of the probe's sides

    /// Central differences, for comparison only: by each parameter if they are few, and else along the
    /// gradient.
    ParameterVector finiteDifference;
    double differenceAlongGradient = notANumber;
};

/// Throws Undefined or Cancelled, and InputError if no parameter is free.
[[nodiscard]] FullProbe probeAll(const SharedProblem& problem, const ParameterVector& at,
                                 const Freedom& freedom, const std::stop_token& stop = {});

/// The one-sided derivative along any direction, which is not normalised.
[[nodiscard]] double slopeAlong(const Problem& problem, const ParameterVector& at,
                                const ParameterVector& direction, const Freedom& freedom);

/// The spans of `freedom` there. Throws InputError if no parameter is free.
[[nodiscard]] ParameterVector freeSpans(const Freedom& freedom, const ParameterVector& at);

} // namespace wganscape
