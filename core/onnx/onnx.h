#pragma once

#include "core/generator/network/graph.h"
#include <string_view>

namespace wganscape {

// Networks as ONNX files.

inline constexpr Eigen::Index mostWeights = 5'000'000;

/// The weights are the graph's floating-point initializers of one or more dimensions, but for a batch norm's
/// running statistics. Throws InputError, naming the file and the cause.
[[nodiscard]] Checkpoint readOnnx(const std::string& path);

/// The same from the bytes of a file. It may name other files only if its own `path` is given.
[[nodiscard]] Checkpoint parseOnnx(std::string_view bytes, const std::string& path = "");

/// The bytes of one file, for any number of latent points. The weights keep their names and shapes.
[[nodiscard]] std::string formatOnnx(const Checkpoint& checkpoint);

} // namespace wganscape
