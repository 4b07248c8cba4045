#pragma once

#include "core/results/producer.h"
#include "core/training/trainer.h"

namespace wganscape {

/// How long training goes on between two previews, in seconds. Much less, and describing would take over.
inline constexpr double trainingBetweenPreviews = 0.15;

struct RaceInputs {
    SharedProblem problem;
    std::vector<RunSpec> runs;
    int shown = 0;
    int step = 0;
    Theta start;
    Theta span; ///< the race's own, so that zooming in does not make runs seem lost

    std::optional<Freedom> freedom;

    [[nodiscard]] bool follows(const RaceInputs& earlier) const {
        return problem == earlier.problem && runs == earlier.runs && step >= earlier.step;
    }
    bool operator==(const RaceInputs&) const = default;
};

/// The scene's runs at its step.
struct Race {
    struct Run {
        std::string title;
        std::vector<TrainingStep> path; ///< empty if the run was refused
        std::string failure;
        bool isLearned = false; ///< its critic is a network
        bool isDiscriminator = false;
        bool leavesPlane = false; ///< so the θ of its steps are shadows
    };

    RaceInputs inputs;
    std::vector<Run> runs;
    int lastStep = 0;
    SharedProblem there; ///< the problem on the parallel plane that holds the shown run's last step
    Frozen learned;      ///< the critic of the run that is shown, if it is a network

    [[nodiscard]] const Run& shown() const { return runs[inputs.shown]; }
};

/// Training is seeded, so a race is a function of its inputs. The trainers are kept only to save time.
class RaceProducer {
public:
    using Result = Race;
    using Inputs = RaceInputs;

    static std::optional<Inputs> inputsFrom(Reader& reader);
    Result produce(const Inputs& inputs, const Work<Result>& work);

private:
    /// One run, kept from step to step.
    struct Runner {
        TrainingSettings settings;
        std::unique_ptr<Trainer> trainer;
        std::string refusal;

        [[nodiscard]] int stepsDone() const;
        [[nodiscard]] bool hasReached(int step) const;
        /// Trains towards `step` for a moment.
        void advance(const SharedProblem& problem, const Theta& start, int step, const std::stop_token& stop);
    };

    /// Keeps the runners that can go on to the step that is asked for.
    void lineUp(const Inputs& inputs);
    Race describe(const Inputs& inputs, const std::stop_token& stop);

    SharedProblem problem_;
    SharedProblem course_; ///< the same with the race's span
    Theta start_ = Theta::Zero();
    std::vector<Runner> runners_;
};

} // namespace wganscape
