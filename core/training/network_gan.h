#pragma once

#include "core/training/run_spec.h"
#include "core/training/trainer.h"

namespace wganscape {

/// G(z) = centre + size · network(z), with the centre and size of the data, and z in units of its own law.
struct NetworkGenerator {
    Network network;
    Frame frame;
    Frame latentFrame{Eigen::VectorXd::Zero(network.weights(0).cols())};

    [[nodiscard]] Points operator()(const Points& latent) const {
        return frame.fromLocal(network.forward(latentFrame.toLocal(latent)).output);
    }
};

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
    [[nodiscard]] const NetworkGenerator& generator() const { return generator_; }
    [[nodiscard]] NetworkCritic critic() const { return learner_.critic(); }

    /// The weights at the start, at about a hundred even stages of a whole run, and now. One column each.
    [[nodiscard]] Eigen::MatrixXd path() const;

private:
    SharedProblem problem_;
    TrainingSettings settings_;
    Random random_;
    Sampler target_;
    Sampler latent_;
    NetworkGenerator generator_;
    Optimiser optimiser_;
    Learner learner_;
    std::vector<Eigen::VectorXd> stages_;
    int stepsDone_ = 0;
    std::string failure_;
};

/// The gradient of −mean f(G(z)) / size by the generator's weights.
[[nodiscard]] Eigen::VectorXd generatorGradient(const NetworkGenerator& generator,
                                                const NetworkCritic& critic, const Points& latent);

} // namespace wganscape
