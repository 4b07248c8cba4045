#pragma once

#include <string_view>

namespace wganscape {

/// The character between the cells of a table, for splitCells. For one column it is one that text never has.
[[nodiscard]] char separatorOf(std::string_view text);

} // namespace wganscape
