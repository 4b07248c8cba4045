#pragma once

#include "core/measure/law.h"

#include <variant>

namespace wganscape {

/// Weighted points, or a continuous law on the line.
using Measure = std::variant<Atoms, Law>;

} // namespace wganscape
