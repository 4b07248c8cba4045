#include "app/training_options.h"

#include "core/scene/files.h"
#include "core/training/trainer.h"

namespace wganscape {

TrainingOptions::TrainingOptions(Command& command, const std::string& criticHelp)
    : critic_(&command.option("--critic", "C", criticHelp)),
      optimiser_(
          &command.option("--optimizer", "O", "The generator's: gd, momentum, rmsprop or adam (usual)")),
      rate_(&command.option("--rate", "R", "The generator's rate, held constant (one that falls to zero)")),
      steps_(&command.option("--steps", "N", "Generator steps")),
      seed_(&command.option("--seed", "S", "Of the weights and the batches (0)")),
      criticRate_(&command.option("--critic-rate", "R", "The critic's rate")),
      criticSteps_(&command.option("--critic-steps", "N", "Critic steps per generator step")),
      warmUp_(&command.option("--warm-up", "N", "Critic steps before the generator's first")),
      batch_(&command.option("--batch", "N", "Points a side in each step")),
      width_(&command.option("--width", "N", "Units in each hidden layer of the critic")),
      depth_(&command.option("--depth", "N", "Hidden layers of the critic")),
      penalty_(&command.option("--penalty", "L", "The weight of the penalty of gp and lp")),
      clip_(&command.option("--clip", "C", "The bound on each weight of clip")),
      anneal_(&command.flag("--anneal", "Let --rate fall to zero over the steps")) {}

std::string TrainingOptions::critic(const std::string& usual) const {
    return critic_->empty() ? usual : lowerCase(*critic_);
}

int TrainingOptions::steps(int usual) const {
    return integerOption(*steps_, "--steps", usual, 0, 10'000'000);
}

TrainingSettings TrainingOptions::over(TrainingSettings settings) const {
    CriticSettings& network = settings.critic;
    network.name = critic(network.name);
    network.optimiser.rate = numberOption(*criticRate_, "--critic-rate", network.optimiser.rate, 1e-300);
    network.steps = integerOption(*criticSteps_, "--critic-steps", network.steps, 1, 1'000'000);
    network.warmUp = integerOption(*warmUp_, "--warm-up", network.warmUp, 0, 10'000'000);
    network.batch = integerOption(*batch_, "--batch", network.batch, 1, 16'384);
    network.width = integerOption(*width_, "--width", network.width, 2, 1024);
    network.depth = integerOption(*depth_, "--depth", network.depth, 1, 8);
    network.penalty = numberOption(*penalty_, "--penalty", network.penalty, 0);
    network.clip = numberOption(*clip_, "--clip", network.clip, 1e-300);
    if (!optimiser_->empty())
        settings.optimiser = {lowerCase(*optimiser_), settings.optimiser.rate};
    settings.optimiser.rate = numberOption(*rate_, "--rate", settings.optimiser.rate, 1e-300);
    settings.anneals = *anneal_ || (settings.anneals && rate_->empty());
    settings.steps = steps(settings.steps);
    settings.seed = integerOption(*seed_, "--seed", 0, 0, std::numeric_limits<int>::max());
    return settings;
}

} // namespace wganscape
