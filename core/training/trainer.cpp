#include "core/training/trainer.h"

#include "core/loss/catalogue.h"
#include "core/support/job.h"
#include "core/support/unreachable.h"

#include <fmt/format.h>

namespace wganscape {
namespace {

/// λ in Gulrajani et al. (2017).
constexpr double publishedPenalty = 10;

constexpr double farthest = 1e3; ///< from the start, in widths of the ranges, before a run counts as lost

/// The most atoms a side in a step's estimate.
int measuredAtoms(ProblemKind kind) {
    switch (kind) {
    case ProblemKind::Atoms:
    case ProblemKind::Series: return 2048;
    case ProblemKind::LawOnLine:
        return 512; // even quantiles stand for a law better than a random subset does
    }
    unreachable();
}

/// −∫∇θ f(Gθ(z)) dρ over atoms of these masses, by the chain rule.
Eigen::VectorXd pull(const NetworkCritic& critic, const Linearisation& generator,
                     const Eigen::VectorXd& masses) {
    return -generator.pullBack(critic.gradientAt(generator.positions) * masses.asDiagonal());
}

} // namespace

void requireLearnable(const Problem& problem, const CriticSettings& critic) {
    if (!canBeSampled(problem))
        throw InputError("a network critic cannot sample all the classes of a series; use the ideal critic");
    if (const auto regulariser = makeRegulariser(critic); regulariser && regulariser->isDiscriminator())
        return; // it stands for a loss of its own
    if (!descriptionOf(problem.loss).isLearnable)
        throw InputError("a network critic estimates w1; train on " + problem.loss.name +
                         " with the ideal critic");
    if (!problem.isEuclidean())
        throw InputError("a network critic needs the euclidean metric; use the ideal critic");
}

std::string divergenceMessage(int step, const Undefined& cause) {
    return fmt::format("the run diverged at step {}: {}; try a lower rate", step, cause.what());
}

TrainingSettings usualTraining(const Problem& problem, const std::string& critic, int steps,
                               std::optional<double> span) {
    const double width = span.value_or(problem.span.head(problem.axes).maxCoeff());
    // A two-sided penalty resists reversing the critic, most of all on a line, where the slope must pass
    // zero. So it is far below the published one.
    constexpr double twoSidedOnLine = 0.03;
    constexpr double twoSidedInSpace = 0.3;
    const double penalty = critic != "gp"             ? publishedPenalty
                           : problem.dimension() == 1 ? twoSidedOnLine
                                                      : twoSidedInSpace;
    constexpr double widthsTravelled = 4; // at the first rate; annealing halves that
    constexpr Range rates{1e-3, 0.05};    // in widths: a long run still moves, and a short one does not leap
    return {{.name = critic, .penalty = penalty},
            {.rate = width * std::clamp(widthsTravelled / std::max(steps, 1), rates.low, rates.high)},
            steps};
}

TrainingSettings publishedTraining(const Problem& problem, const std::string& critic) {
    TrainingSettings settings = usualTraining(problem, critic);
    if (critic == "ideal")
        return settings;
    // Clipping as in Arjovsky, Chintala and Bottou (2017); the others as in Gulrajani et al. (2017).
    settings.optimiser = critic == "clip" ? OptimiserSettings{"rmsprop", 5e-5, 0, 0.99}
                                          : OptimiserSettings{"adam", 1e-4, 0, 0.9};

    settings.critic.optimiser = settings.optimiser;
    settings.critic.penalty = publishedPenalty;
    settings.critic.clip = 0.01;
    settings.critic.warmUp = settings.critic.steps;
    settings.steps = 10'000;
    settings.anneals = false;
    return settings;
}

Trainer::Trainer(SharedProblem problem, const Theta& start, const TrainingSettings& settings,
                 const std::stop_token& stop)
    : problem_(std::move(problem)), settings_(settings), trainee_(makeTrainee(problem_, settings.freedom)),
      start_(trainee_->coordinatesAt(start)), random_(settings.seed),
      optimiser_(settings.optimiser, start_.size()), target_(Sampler::ofTarget(*problem_)),
      latent_(Sampler::ofLatent(*problem_)) {
    if (makeRegulariser(settings.critic)) {
        requireLearnable(*problem_, settings.critic);
        const int most = measuredAtoms(problem_->kind());
        allTarget_ = target_.summary(most);
        allLatent_ = latent_.summary(most);
        trainee_->moveTo(start_);
        const Atoms first(generated(allLatent_.points()), allLatent_.weights());
        learner_.emplace(settings.critic, Frame::around(allTarget_, first), random_);
    } else {
        problem_->generator.requireCorners("the ideal critic");
    }
    arrive(start_, settings.critic.warmUp, stop);
}

bool Trainer::step(const std::stop_token& stop) {
    if (isOver())
        return false;
    const int done = static_cast<int>(path_.size()) - 1;
    const Eigen::VectorXd next = here_ + settings_.shareOfRate(done) * optimiser_.step(nextGradient_);
    try {
        if (!(trainee_->spansIn(next - start_) < farthest))
            throw Undefined("the parameters ran far out of their ranges");
        arrive(next, settings_.critic.steps, stop);
    } catch (const Undefined& error) {
        failure_ = divergenceMessage(done + 1, error);
    }
    return failure_.empty();
}

Points Trainer::generated(const Points& latent) {
    return trainee_->linearise(latent).positions;
}

/// Between the two laws, and on them.
double Trainer::steepestSlopeOf(const NetworkCritic& critic) {
    Random same(0);                 // the same probes at every step, and no effect on the run
    constexpr int probesASide = 64; // as many as a usual batch, so that measuring costs less than learning
    const Points real = target_.drawEvenly(probesASide, same);
    const Points fake = generated(latent_.drawEvenly(probesASide, same));
    Points probes(real.rows(), 3 * real.cols());
    probes << real, fake, interpolate(real, fake, same);
    return critic.gradientAt(probes).colwise().norm().maxCoeff();
}

void Trainer::arrive(const Eigen::VectorXd& coordinates, int criticSteps, const std::stop_token& stop) {
    const Trainee::Truth truth = trainee_->truthAt(coordinates, stop);
    if (!std::isfinite(truth.value))
        throw Undefined("the loss is infinite");
    TrainingStep step{trainee_->shadowOf(coordinates), truth.value, truth.value};
    Eigen::VectorXd gradient = truth.gradient;
    if (learner_) {
        const int batch = settings_.critic.batch;
        trainee_->moveTo(coordinates);
        for (int k = 0; k < criticSteps; ++k) {
            throwIfStopped(stop);
            const Points real = target_.drawEvenly(batch, random_);
            const Points fake = generated(latent_.drawEvenly(batch, random_));
            learner_->learn(real, fake, random_);
        }
        std::shared_ptr<const NetworkCritic> critic = learner_->critic();
        const Linearisation onAll = trainee_->linearise(allLatent_.points());
        gradient = pull(*critic, onAll, allLatent_.masses());
        step.estimate =
            critic->onData(allTarget_) - critic->onGenerated(onAll.positions, allLatent_.masses());
        if (!critic->isDiscriminator())
            step.lipschitz = steepestSlopeOf(*critic);
        if (!std::isfinite(step.estimate))
            throw Undefined("the critic's estimate overflows");
        const Atoms drawn(latent_.drawEvenly(batch, random_));
        nextGradient_ = pull(*critic, trainee_->linearise(drawn.points()), drawn.masses());
        critic_ = std::move(critic);
    } else {
        nextGradient_ = gradient;
    }
    if (!truth.isOnKink && !truth.gradient.isZero(0) && !gradient.isZero(0))
        step.cosine =
            std::clamp(truth.gradient.stableNormalized().dot(gradient.stableNormalized()), -1.0, 1.0);
    step.gradientNorm = gradient.stableNorm();
    step.gradient = settings_.freedom ? Theta(problem_->generator.plane().directions.transpose() * gradient)
                                      : Theta(gradient);
    if (settings_.freedom && !settings_.freedom->spans.empty())
        step.parameters.assign(coordinates.begin(), coordinates.end());
    here_ = coordinates;
    path_.push_back(std::move(step));
}

SharedProblem Trainer::problemThere() const {
    return settings_.freedom ? problemThrough(*problem_, here_) : problem_;
}

Frozen Trainer::freeze(const std::stop_token& stop) {
    const TrainingStep& last = path_.back();
    const SharedProblem problem = problemThere();
    if (!critic_) {
        const std::unique_ptr<Loss> loss = makeLoss(problem);
        loss->at(last.theta, stop);
        return loss->freeze(stop);
    }
    Frozen frozen{.critic = critic_, .criticGradient = last.gradient};
    if (const Atoms* atoms = atomsIn(problem->latent))
        frozen.positions = generate(problem->generator, last.theta, atoms->points());
    frozen.lower = [problem, critic = critic_, latent = allLatent_,
                    onData = critic_->onData(allTarget_)](const Theta& theta) {
        return onData -
               critic->onGenerated(generate(problem->generator, theta, latent.points()), latent.masses());
    };
    return frozen;
}

} // namespace wganscape
