#pragma once

#include "core/generator/freedom.h"
#include "core/scene/problem_spec.h"

namespace wganscape {

// How a scene's named parameters relate to the vector that its generator takes. For formulas that vector
// holds the parameters in their order, and for a network its weights.

/// That vector at θ0.
[[nodiscard]] ParameterVector parametersOf(const ProblemSpec& spec);

/// How it changes with one named parameter or coordinate. Throws InputError if that moves nothing.
[[nodiscard]] ParameterVector directionOf(const ProblemSpec& spec, const Parameter& parameter);

/// The plane of the axes. It does not depend on θ0. Throws InputError if they span none.
[[nodiscard]] Plane planeOf(const ProblemSpec& spec);

/// Whether "all parameters" includes it. One that the data's formula names is a constant, as a fixed one is.
[[nodiscard]] bool isFree(const ProblemSpec& spec, const Parameter& parameter);
[[nodiscard]] bool movesData(const ProblemSpec& spec, const Parameter& parameter);

[[nodiscard]] Freedom freedomOf(const ProblemSpec& spec);

/// Whether the axes are the free parameters, so that nothing lies off the plane.
[[nodiscard]] bool planeHoldsAll(const ProblemSpec& spec);

/// A free parameter, or one tensor of a network's weights.
struct ParameterGroup {
    std::string name;
    Eigen::Index offset = 0;
    Eigen::Index size = 1;
};
[[nodiscard]] std::vector<ParameterGroup> freeGroupsOf(const ProblemSpec& spec);

} // namespace wganscape
