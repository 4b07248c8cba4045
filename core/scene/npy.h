#pragma once

#include "core/scene/cells.h"

namespace wganscape {

[[nodiscard]] bool isNpy(std::string_view bytes);

/// The cells of a NumPy .npy array of one or two dimensions. There is at least one row.
[[nodiscard]] Cells cellsOfNpy(std::string_view bytes);

} // namespace wganscape
