#include "core/results/network_point.h"

#include "core/scene/setting_limits.h"

namespace wganscape {

std::optional<NetworkPointProducer::Inputs> NetworkPointProducer::inputsFrom(Reader& reader) {
    const Shared<NetworkRun> run = reader.get<NetworkProducer>();
    return run ? std::optional(Inputs{run, reader.scene().view.projection}) : std::nullopt;
}

NetworkPoint NetworkPointProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    constexpr int quantiles = 1024; // of a continuous law
    const NetworkRun& run = *inputs.run;
    const Problem& problem = *run.inputs.measures;
    const auto* all = atomsIn(problem.latent);
    const Atoms latent =
        Sampler::ofLatent(problem).summary(all != nullptr ? limits::mostAtomsInSpace : quantiles);
    auto generated = std::make_shared<Problem>(problem);
    const Checkpoint& now = run.checkpoints.back();
    generated->latent =
        Atoms(NetworkGenerator(now.graph).positions(now.weights, latent.points()), latent.weights());
    generated->generator = GeneratorOnPlane::identity(problem.dimension());

    const bool holdsStill = work.previous && run.inputs.follows(work.previous->run->inputs) &&
                            run.step < run.inputs.spec.run.forNetwork().steps;
    auto point = std::make_shared<ProbedPoint>(
        probePoint(generated, *makeLoss(generated), Theta::Zero(), {inputs.projection},
                   holdsStill ? work.previous->point.get() : nullptr, work.job.stop));
    point->addLearnedCritic(run.critic);
    return {inputs.run, point, all != nullptr && all->size() == latent.size()};
}

} // namespace wganscape
