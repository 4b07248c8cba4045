#include "core/loss/loss.h"

#include "core/generator/evaluator.h"
#include "core/loss/atom_energy.h"
#include "core/loss/atom_transport.h"
#include "core/loss/law_transport.h"
#include "core/loss/other_losses.h"
#include "core/loss/series_loss.h"

namespace wganscape {
namespace {

struct Registration {
    const char* name;
    std::unique_ptr<Loss> (*make)(const SharedProblem&);
    bool canJump = false;
};

constexpr std::array registry{
    Registration{"w1",
                 [](const SharedProblem& problem) {
                     return problem->isContinuous() ? makeLawTransport(problem)
                                                    : makeAtomTransport(problem, Cost::Shape::Distance);
                 }},
    Registration{"w2", makeW2},
    Registration{"dudley", makeDudley},
    Registration{"tv", makeTotalVariation, true},
    Registration{"kolmogorov", makeKolmogorov, true},
    Registration{"mmd", makeMmd},
    Registration{"energy",
                 [](const SharedProblem& problem) {
                     return problem->isContinuous() ? makeLawEnergy(problem) : makeAtomEnergy(problem);
                 }},
    Registration{"js", makeJensenShannon, true},
    Registration{"kl", makeKullbackLeibler, true},
    Registration{"sinkhorn", makeSinkhorn},
};

const Registration& registrationOf(const Problem& problem) {
    return registry[indexOfName(problem.loss.name, lossNames(), "loss")];
}

} // namespace

Sample Loss::sample(const Theta& theta, const std::stop_token& stop) {
    try {
        return at(theta, stop);
    } catch (const Undefined&) {
        return {};
    }
}

std::function<double(const Theta&)> frozenScore(const SharedProblem& problem,
                                                const std::shared_ptr<const Critic>& critic,
                                                const Atoms& target, const Atoms& latent,
                                                const std::stop_token& stop) {
    return [problem, critic, latent,
            onTarget = critic->stoppableAt(target.points(), stop).dot(target.masses())](const Theta& theta) {
        return onTarget -
               critic->at(generate(problem->generator, theta, latent.points())).dot(latent.masses());
    };
}

std::vector<std::string> lossNames() {
    std::vector<std::string> names;
    names.reserve(registry.size());
    for (const Registration& entry : registry)
        names.emplace_back(entry.name);
    return names;
}

std::unique_ptr<Loss> makeLoss(const SharedProblem& problem) {
    const Registration& entry = registrationOf(*problem);
    return problem->series ? makeSeriesLoss(problem) : entry.make(problem);
}

bool canJump(const Problem& problem) {
    return registrationOf(problem).canJump;
}

void requireFewAtoms(const Problem& problem) {
    if (problem.isContinuous())
        throw InputError(problem.loss.name + " needs atoms; give each law samples = 256, say");
    if (std::max(problem.latentAtoms().size(), problem.targetAtoms().size()) > 20'000)
        throw InputError(
            problem.loss.name +
            " visits every pair of atoms, so its limit is 20,000 a side; set samples to that or fewer");
}

double distanceBetween(Atoms generated, Atoms target, Metric metric, const LossChoice& loss) {
    Generator identity = Generator::identity(generated.dimension());
    Problem problem{.target = std::move(target),
                    .latent = std::move(generated),
                    .generator = std::move(identity),
                    .metric = metric,
                    .loss = loss,
                    .axes = 0}; // so that no slopes are taken
    return makeLoss(std::make_shared<const Problem>(std::move(problem)))->at(Theta::Zero()).value;
}

} // namespace wganscape
