#pragma once

#include "core/generator/network/network_generator.h"
#include "core/scene/problem_spec.h"

namespace wganscape {

/// A scene's network, with the directions of its plane worked out.
struct LoadedNetwork {
    std::shared_ptr<const NetworkGenerator> generator;
    ParameterVector weights;
    bool isSingle = false;

    struct Axis {
        ParameterVector direction;
        double varianceShare = notANumber; ///< of the checkpoints, along it
        Range reach;                       ///< of their coordinates on it
    };
    std::map<std::string, Axis> axes; ///< by the name of the coordinate

    /// The same network with other weights, for a scene to hold.
    [[nodiscard]] NetworkFile with(ParameterVector others) const;
};

/// Null if the generator is no network. The last is kept, so that editing a scene does not read its files
/// again unless they changed. Throws InputError.
[[nodiscard]] std::shared_ptr<const LoadedNetwork> loadNetwork(const ProblemSpec& spec);

[[nodiscard]] Checkpoint loadCheckpoint(const NetworkFile& file);
[[nodiscard]] NetworkFile embedded(const Checkpoint& checkpoint);

} // namespace wganscape
