#pragma once

#include "core/results/full_point.h"
#include "core/results/neighbourhood.h"
#include <QString>

namespace wganscape {

// What the Theorem panel says, as HTML.

[[nodiscard]] QString theoremInPlane(const Neighbourhood& around, const Scene& scene,
                                     const std::optional<SamplingError>& error);
[[nodiscard]] QString theoremOverAll(const FullPoint& point, const Scene& scene,
                                     const std::optional<SamplingError>& error);

} // namespace wganscape
