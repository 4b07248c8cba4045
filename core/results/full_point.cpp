#include "core/results/full_point.h"
#include "core/loss/catalogue.h"
#include "core/scene/parameter_space.h"
#include "core/support/error.h"

namespace wganscape {

std::optional<FullPointProducer::Inputs> FullPointProducer::inputsFrom(Reader& reader) {
    const Scene& scene = reader.scene();
    return Inputs{reader.model().problem, scene.theta(), freedomOf(scene), scene.view.radius};
}

FullPoint FullPointProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    const Problem& problem = *inputs.problem;
    const ParameterVector at = problem.generator.plane().at(inputs.theta);
    FullPoint point;
    try {
        point.full = probeAll(inputs.problem, at, inputs.freedom, work.job.stop);
    } catch (const Undefined& reason) {
        return {.failure = reason.what()};
    }
    if (!descriptionOf(problem.loss).hasTheorem)
        return point;
    if (work.preview && !work.previous) // later, the rows that it lacks would flicker
        work.preview(point);
    const double radius = inputs.radius.value_or(defaultRadius(inputs.freedom.spansAt(at)));
    point.bounds = fullBallBounds(problem, at, inputs.freedom, radius, work.job.stop);
    point.hypotheses = judgeHypotheses(*point.full.problem, point.full.probe, *point.bounds);
    return point;
}

} // namespace wganscape
