#pragma once

// Changes to a scene that keep it whole: what an editor does beyond setting one field.

#include "core/scene/scene.h"

namespace wganscape {

/// Gives each name in the formulas a parameter, drops the parameters that no formula uses, and mends the
/// axes. `retired` remembers dropped ones, so that retyping a name brings back its range. Throws
/// FormulaError.
void matchParametersToFormulas(Scene& scene, std::map<std::string, Parameter>& retired);

/// Adds or removes generator formulas to suit the target's dimension, if that can be told.
void matchFormulasToTarget(Scene& scene);

/// Replaces the generator by a Gaussian whose mean ranges over the data.
void fitGaussian(Scene& scene, const Atoms& data);

/// Of its points, or 0 if that cannot be told without reading a file.
[[nodiscard]] std::size_t statedDimension(const Source& source);

[[nodiscard]] Source listedSource(const Atoms& atoms);

} // namespace wganscape
