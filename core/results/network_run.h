#pragma once

#include "core/results/producer.h"
#include "core/training/network_gan.h"

namespace wganscape {

struct NetworkInputs {
    /// The network replaces the generator, so it trains the same on a plane through its own weights.
    SharedProblem measures;
    NetworkSpec spec;

    /// The same run, at this step or a later one.
    [[nodiscard]] bool follows(const NetworkInputs& earlier) const {
        return measures == earlier.measures && spec.run == earlier.spec.run &&
               spec.width == earlier.spec.width && spec.step >= earlier.spec.step;
    }
    bool operator==(const NetworkInputs&) const = default;
};

/// The scene's network generator at its step.
struct NetworkRun {
    NetworkInputs inputs;
    int step = 0; ///< that it has reached
    std::string failure;

    std::shared_ptr<const Critic> critic;
    std::vector<Checkpoint> checkpoints; ///< the last is the generator as it now is

    /// `scene` on a plane through the weights: a random one, or else the path's principal one.
    [[nodiscard]] Scene onPlane(Scene scene, bool isRandom) const;
};

class NetworkProducer {
public:
    using Result = NetworkRun;
    using Inputs = NetworkInputs;

    static std::optional<Inputs> inputsFrom(Reader& reader);
    Result produce(const Inputs& inputs, const Work<Result>& work);

private:
    std::unique_ptr<NetworkGan> gan_;
    Inputs trainedTo_;
};

} // namespace wganscape
