#pragma once

#include "core/generator/network/network_generator.h"
#include "core/training/run_spec.h"
#include "core/training/trainer.h"

namespace wganscape {

/// Settings with which a network generator covers the toy sets.
[[nodiscard]] TrainingSettings usualNetworkTraining();

/// A network generator trained against a network critic, a step at a time. The same settings give the same
/// run.
///
/// Of the problem it uses the data and the latent law; its own generator is replaced.
class NetworkGan {
public:
    /// The generator has two hidden layers of `width` units. Throws InputError for settings that make no
    /// sense.
    NetworkGan(SharedProblem problem, const TrainingSettings& settings, int width = usualGeneratorWidth);

    /// Trains the critic and then moves the weights. False if the run is over instead. Throws Cancelled.
    bool step(const std::stop_token& stop = {});

    [[nodiscard]] int stepsDone() const { return stepsDone_; }
    /// Why the run stopped early; empty if it has not.
    [[nodiscard]] const std::string& failure() const { return failure_; }
    /// Where the generator now puts these latent points.
    [[nodiscard]] Points generate(const Points& latent) const {
        return generator_.positions(weights_, latent);
    }
    [[nodiscard]] std::shared_ptr<const NetworkCritic> critic() const { return learner_.critic(); }

    /// The generator at the start, at even stages of a whole run, and now. Each is named by its step.
    [[nodiscard]] std::vector<Checkpoint> checkpoints() const;

private:
    [[nodiscard]] Checkpoint checkpoint() const;

    SharedProblem problem_;
    TrainingSettings settings_;
    Random random_;
    Sampler target_;
    Sampler latent_;
    Frame frame_; ///< of the data
    NetworkGenerator generator_;
    ParameterVector weights_;
    Optimiser optimiser_;
    Learner learner_;
    std::vector<Checkpoint> stages_;
    int stepsDone_ = 0;
    std::string failure_;
};

} // namespace wganscape
