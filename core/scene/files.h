#pragma once

// Paths are UTF-8. Those that start with ":/" name built-in resources.

#include <string>
#include <string_view>

namespace wganscape {

/// Throws InputError, naming the file, if it cannot be read.
[[nodiscard]] std::string readBytes(const std::string& path);

/// The bytes as UTF-8 text with "\n" line ends. A byte-order mark selects UTF-16.
[[nodiscard]] std::string decodeText(std::string bytes);

/// Replaces the file in one step. On failure it throws InputError and leaves an existing file as it was.
void writeFile(const std::string& path, std::string_view bytes);

/// Throws the InputError that writeFile would, before a long computation is spent on it.
void requireWritable(const std::string& path);

/// Also composes accents, so that names which look the same compare equal.
[[nodiscard]] std::string lowerCase(std::string_view text);

/// The part after the last dot, in lower case.
[[nodiscard]] std::string extensionOf(const std::string& path);

} // namespace wganscape
