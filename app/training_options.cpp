#include "app/training_options.h"

#include "core/files/files.h"
#include "core/scene/setting_limits.h"
#include "core/scene/training_kind.h"
#include "core/training/regulariser.h"

namespace wganscape {
namespace {

std::string optionOf(const RunNumber& number) {
    std::string name = "--" + number.key;
    std::ranges::replace(name, '_', '-');
    return name;
}

} // namespace

TrainingOptions::TrainingOptions(Command& command, const std::string& criticHelp)
    : critic_(&command.text("--critic", "C", criticHelp)),
      optimiser_(&command.text("--optimizer", "O", "The generator's: gd, momentum, rmsprop or adam (usual)")),
      anneal_(
          &command.flag("--anneal", "Let a given --rate fall to zero over the steps, as the usual does")) {
    for (const RunNumber& number : runNumbers())
        numbers_.push_back(
            &command.number(optionOf(number), number.isWhole ? "N" : "X", number.purpose, number.limits()));
}

RunSpec TrainingOptions::run(const std::string& usualCritic) const {
    RunSpec run{critic_->empty() ? usualCritic : lowerCase(*critic_)};
    if (!optimiser_->empty())
        run.optimiser = lowerCase(*optimiser_);
    if (*anneal_)
        run.anneals = true;
    for (std::size_t k = 0; k < numbers_.size(); ++k)
        if (*numbers_[k])
            run.numbers[runNumbers()[k].key] = **numbers_[k];
    return run;
}

MinibatchOptions::MinibatchOptions(Command& command)
    : batch_(&command.integer("--batch", "M", "Points in a minibatch (8)", limits::batch)),
      draws_(&command.integer("--draws", "N", "Minibatches to average over (64)", limits::draws)),
      seed_(&command.integer("--seed", "S", "Of what is drawn at random (0)", limits::batchSeed)),
      dataOnly_(&command.flag("--data-only", "Compare each minibatch with the whole generated law")) {}

MinibatchSettings MinibatchOptions::over(MinibatchSettings settings) const {
    settings.batchesLatent &= !*dataOnly_;
    settings.batch = batch_->value_or(settings.batch);
    settings.draws = draws_->value_or(settings.draws);
    settings.seed = seed_->value_or(settings.seed);
    return settings;
}

DiracOptions::DiracOptions(Command& command)
    : variant_(&command.text("--variant", "V", "Of the Dirac-GAN: gan, wgan, wgan-gp or r1")),
      theta_(&command.number("--theta", "T", "Where the Dirac-GAN's generator starts (1)")),
      psi_(&command.number("--psi", "P", "The first slope of the Dirac-GAN's critic (1)")),
      alternating_(&command.flag("--alternating", "Step the Dirac-GAN's generator, and then its critic")) {}

DiracSpec DiracOptions::over(DiracSpec dirac) const {
    if (!variant_->empty()) {
        dirac.game.variant =
            static_cast<DiracGan::Variant>(indexOfName(lowerCase(*variant_), diracVariantNames(), "variant"));
        dirac.showsAll = false;
    }
    dirac.game.alternates |= *alternating_;
    dirac.start = {theta_->value_or(dirac.start[0]), psi_->value_or(dirac.start[1])};
    return dirac;
}

ExperimentOptions::ExperimentOptions(Command& command)
    : against_(&command.text("--against", "L", "The loss of the second landscape (js)")),
      runs_(&command.list("--runs", "C[,C…]", "Race these critics; the first is the one that is drawn")),
      movesAll_(&command.flag("--all", "The runs move all parameters, and not only the axes")),
      step_(&command.integer("--step", "N", "Show training after this many steps", limits::trainingStep)),
      minibatch_(command), dirac_(command) {}

void ExperimentOptions::apply(Scene& scene, const Problem& problem, std::set<TrainingKind> shown) const {
    if (!against_->empty() && minibatch_.areGiven())
        throw InputError("the second landscape is either --against another loss or of minibatches, not both");
    if (!against_->empty()) {
        scene.comparison.loss.name = lossNames()[indexOfName(lowerCase(*against_), lossNames(), "loss")];
        scene.comparison.batches.reset();
    }
    const MinibatchSettings batches = minibatch_.over(scene.comparison.batches.value_or(MinibatchSettings()));
    if (minibatch_.areGiven() || scene.comparison.batches)
        scene.comparison.batches = batches;
    scene.dirac = dirac_.over(scene.dirac);

    if (!runs_->empty()) {
        if (runs_->size() > RaceSpec::mostRuns)
            throw InputError("--runs: a race has at most " + std::to_string(RaceSpec::mostRuns) + " runs");
        scene.race = {.runs = {}, .start = scene.race.start, .span = scene.race.span};
        for (const std::string& name : *runs_)
            scene.race.runs.push_back({.critic = criticNames()[indexOfName(name, criticNames(), "critic")],
                                       .numbers = {{"seed", batches.seed}}});
    }
    for (RunSpec& run : scene.race.runs)
        run.movesAll |= *movesAll_;
    if (!runs_->empty() || *movesAll_ || (shown.empty() && *step_))
        shown.insert(TrainingKind::Race);
    for (const TrainingKind kind : shown) {
        int& step = stepOf(scene, kind);
        const int last = lastStep(scene, problem, kind);
        const Limits allowed = kind == TrainingKind::Dirac ? limits::diracStep : Limits::whole(0, last);
        if (*step_)
            step = static_cast<int>(under("--step", [&] { return allowed.check(**step_); }));
        else if (step == 0)
            step = last;
    }
}

} // namespace wganscape
