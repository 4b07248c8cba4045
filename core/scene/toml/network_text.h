#pragma once

#include "core/scene/problem_spec.h"

namespace wganscape {

// A network as a string in a scene file: its path, or else its bytes as a data URI.

/// Throws InputError. `document` is the path of the scene file.
[[nodiscard]] NetworkFile networkNamed(std::string text, const std::string& document);
[[nodiscard]] std::string textOfNetwork(const NetworkFile& file, const std::string& document);

/// The name by which the scene file calls another. Throws InputError if TOML cannot hold it.
[[nodiscard]] std::string textOfPath(const std::string& path, const std::string& document);

} // namespace wganscape
