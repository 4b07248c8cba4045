#include "core/results/run_point.h"

namespace wganscape {

std::optional<RunPointProducer::Inputs> RunPointProducer::inputsFrom(Reader& reader) {
    const Shared<Race> race = reader.get<RaceProducer>();
    if (!race)
        return std::nullopt;
    return Inputs{race, SliceCourse(reader.scene()), reader.scene().view.projection};
}

RunPoint RunPointProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    const Race& race = *inputs.race;
    if (race.shown().path.empty())
        throw InputError(race.shown().failure);
    const SharedProblem& problem = race.there;
    Loss& loss = loss_.of(problem);
    const bool holdsStill = work.previous && race.inputs.step > 0 && race.inputs.step < race.lastStep;
    auto point = std::make_shared<ProbedPoint>(
        probePoint(problem, loss, race.shown().path.back().theta, {inputs.projection},
                   holdsStill ? work.previous->point.get() : nullptr, work.job.stop));
    point->addLearnedCritic(race.learned.critic);
    RunPoint there{sliceThrough(point, inputs.course, loss, work.job.stop), inputs.race};
    if (race.learned.lower)
        there.learned = there.slice.tabulate(race.learned.lower);
    return there;
}

} // namespace wganscape
