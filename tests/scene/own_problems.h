// Scenes with more parameters than axes, and the files of a network's training.
#pragma once

#include "core/files/files.h"
#include "core/onnx/onnx.h"
#include "tests/core/networks.h"

namespace wganscape {

/// V is 0 at a = b = 0, c = 2, d = 1.
inline const std::string fiveParameters = R"toml(
    target.points = [[0, 0], [2, 0], [0, 1], [2, 2]]
    latent.points = [[0, 0], [1, 0], [0, 1], [1, 1]]
    generator.formula = ["a + c*z1", "b + h"]
    generator.let.h = "d*z2 + k*z1*z2"
    parameters = { a = 0.5, b = 0.5, c = 1.5, d = 0.5, k = { value = 1, fixed = true } }
    grid.size = [9, 9]
)toml";

/// Writes step-1.onnx, step-2.onnx and so on, from 2 to 2 coordinates, and returns their paths.
inline std::vector<std::string> writeCheckpoints(const std::string& folder, int count) {
    Random random(1);
    Checkpoint network = fixtures::denseNetwork({2, 4, 2}, {}, random);
    std::vector<std::string> paths;
    for (int step = 1; step <= count; ++step) {
        network.weights += 0.1 * random.normals(network.weights.size(), 1);
        writeFile(paths.emplace_back(fmt::format("{}/step-{}.onnx", folder, step)), formatOnnx(network));
    }
    return paths;
}

} // namespace wganscape
