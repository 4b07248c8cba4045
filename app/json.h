#pragma once

#include "core/scene/parameter_space.h"
#include <nlohmann/json.hpp>

namespace wganscape {

using Json = nlohmann::ordered_json;

/// A number for each free parameter. Each tensor of a network gets its norm and, if asked, its entries.
[[nodiscard]] Json byParameter(const std::optional<ParameterVector>& vector, const ProblemSpec& spec,
                               bool withEntries = false);

/// Lists stay on one line, so that a plan does not fill the screen.
[[nodiscard]] std::string formatJson(const Json& result);

} // namespace wganscape
