#pragma once

#include "core/scene/model.h"
#include "core/scene/scene_file.h"

namespace wganscape::testing {

/// The problem of a scene with the axes a and b, from the bodies of its three tables.
inline SharedProblem problemWith(const LossChoice& loss, const std::string& target, const std::string& latent,
                                 const std::string& formulas, Metric metric = Metric::Euclidean) {
    Scene scene =
        parseScene("[target]\n" + target + "\n[latent]\n" + latent + "\n[generator]\nformula = [" + formulas +
                       "]\n[parameters]\na = { range = [-2, 2] }\nb = { range = [-2, 2] }",
                   "scene.toml");
    scene.loss = loss;
    scene.metric = metric;
    return buildModel(scene).problem;
}

inline Scene builtInWith(const std::string& name, const std::string& loss) {
    Scene scene = loadScene(name);
    scene.loss.name = loss;
    return scene;
}

} // namespace wganscape::testing
