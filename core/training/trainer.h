#pragma once

#include "core/generator/evaluator.h"
#include "core/generator/freedom.h"
#include "core/loss/loss.h"
#include "core/training/learner.h"
#include "core/training/sampler.h"
#include "core/training/trainee.h"

namespace wganscape {

struct TrainingSettings {
    CriticSettings critic;
    OptimiserSettings optimiser; ///< of θ
    int steps = 400;
    bool anneals = true; ///< θ's rate falls in a straight line to zero over the steps
    std::uint64_t seed = 0;
    std::optional<Freedom> freedom; ///< if set, all these parameters move, and not only the axes

    [[nodiscard]] double shareOfRate(int stepsDone) const {
        return anneals ? 1 - static_cast<double>(stepsDone) / steps : 1;
    }
    bool operator==(const TrainingSettings&) const = default;
};

/// Settings that converge, with a rate at which the steps can cross the problem's ranges twice, or else a
/// range as wide as `span`.
[[nodiscard]] TrainingSettings usualTraining(const Problem& problem, const std::string& critic,
                                             int steps = 400, std::optional<double> span = {});

/// The optimisers, rates and penalties that the critics were published with, on the usual small network.
[[nodiscard]] TrainingSettings publishedTraining(const Problem& problem, const std::string& critic);

/// Throws InputError unless that network critic can be trained on the problem.
void requireLearnable(const Problem& problem, const CriticSettings& critic);

[[nodiscard]] std::string divergenceMessage(int step, const Undefined& cause);

/// One point of a run, with what the critic believes beside the truth.
struct TrainingStep {
    Theta theta = Theta::Zero();    ///< the shadow on the plane, if all parameters move
    double value = 0;               ///< the true V
    double estimate = 0;            ///< ∫f dμ − ∫f dPθ
    Theta gradient = Theta::Zero(); ///< −∫∇θ f(Gθ(z)) dρ, along the plane
    double cosine = notANumber;     ///< between the whole of that and ∇V; NaN where either is zero or missing
    /// The steepest slope found on and between the two laws: a lower bound. NaN for the ideal critic and gan.
    double lipschitz = notANumber;
    double gradientNorm = 0;
    std::vector<double> parameters; ///< if all of them move, and they are not a network's many weights
};

/// A GAN training run on a problem's axes or on all its parameters, a step at a time. The same settings give
/// the same run.
///
/// The ideal critic gives ∇V of any loss, and on a kink the steepest way down. A network critic estimates W1.
class Trainer {
public:
    /// Warms the critic up and records step 0. Throws InputError for settings that make no sense, or if V has
    /// no finite value at the start. This and step() throw Cancelled, after which the run can go on.
    Trainer(SharedProblem problem, const Theta& start, const TrainingSettings& settings,
            const std::stop_token& stop = {});

    /// Moves θ, trains the critic there and records the step. False if the run is over instead.
    bool step(const std::stop_token& stop = {});

    [[nodiscard]] bool isOver() const { return !failure_.empty() || std::ssize(path_) > settings_.steps; }
    /// Why the run stopped early; empty if it has not.
    [[nodiscard]] const std::string& failure() const { return failure_; }
    /// From step 0. Never empty.
    [[nodiscard]] const std::vector<TrainingStep>& path() const { return path_; }
    [[nodiscard]] const TrainingSettings& settings() const { return settings_; }

    /// The problem on the parallel plane that holds the last step, whose θ is then no shadow.
    [[nodiscard]] SharedProblem problemThere() const;

    /// The critic of the last step as `critic`, and its Φ as `lower`. A learned Φ may rise above V.
    [[nodiscard]] Frozen freeze(const std::stop_token& stop = {});

private:
    void arrive(const Eigen::VectorXd& coordinates, int criticSteps, const std::stop_token& stop);
    [[nodiscard]] double steepestSlopeOf(const NetworkCritic& critic);
    [[nodiscard]] Points generated(const Points& latent);

    SharedProblem problem_;
    TrainingSettings settings_;
    std::unique_ptr<Trainee> trainee_;
    Eigen::VectorXd start_;
    Eigen::VectorXd here_;
    Random random_;
    Optimiser optimiser_;
    Sampler target_;
    Sampler latent_;
    Atoms allTarget_;
    Atoms allLatent_;

    std::optional<Learner> learner_;
    std::shared_ptr<const NetworkCritic> critic_;
    Eigen::VectorXd nextGradient_;
    std::vector<TrainingStep> path_;
    std::string failure_;
};

} // namespace wganscape
