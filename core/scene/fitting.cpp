#include "core/scene/fitting.h"
#include "core/landscape/full/full_probe.h"
#include "core/landscape/full/minimise.h"
#include "core/loss/catalogue.h"
#include "core/scene/parameter_space.h"
#include "core/scene/planes.h"
#include "core/support/error.h"
#include "core/support/random.h"

namespace wganscape {
namespace {

/// The search ends a rounding away from the minimum. If that is at round numbers, this puts it there.
void roundOff(Minimum& minimum, FullLoss& loss, const std::stop_token& stop) {
    constexpr int digitsOfSpan = 8;
    ParameterVector rounded = minimum.at;
    for (const int index : freeIn(loss.spans())) {
        const double scale = std::pow(10.0, digitsOfSpan - std::ceil(std::log10(loss.spans()[index])));
        rounded[index] = std::round(rounded[index] * scale) / scale + 0.0;
    }
    if (const double value = rounded.allFinite() ? loss.sample(rounded, stop) : notANumber;
        value <= minimum.value) {
        minimum.at = std::move(rounded);
        minimum.value = value;
    }
}

} // namespace

Fit fitScene(Scene scene, const SharedProblem& problem, const FitSettings& settings, const Job& job) {
    if (descriptionOf(problem->loss).canJump && problem->holdsAtoms())
        throw InputError("between atoms " + problem->loss.name +
                         " is flat wherever it does not jump, so it has no slope to follow; fit w1");
    if (settings.starts > 1 && scene.generatorFile)
        throw InputError("a network's weights have no ranges to start from again; fit it from one start");
    ParameterVector start = parametersOf(scene);
    FullLoss loss(problem, freeSpans(freedomOf(scene), start));
    const auto descend = [&](int number) {
        const auto report = [&](double done) { job.report((number + done) / settings.starts); };
        return minimise(loss, start, settings.mostEvaluations, {job.stop, report});
    };

    Fit fit{.firstValue = loss.valueAt(start, job.stop)};
    Minimum best = descend(0);
    fit.evaluations = best.evaluations;
    Random random(0);
    for (int number = 1; number < settings.starts; ++number) {
        for (const int index : freeIn(loss.spans()))
            start[index] =
                random.uniform(scene.parameters[index].range.low, scene.parameters[index].range.high);
        if (!std::isfinite(loss.sample(start, job.stop)))
            continue;
        Minimum next = descend(number);
        fit.evaluations += next.evaluations;
        if (next.value < best.value)
            best = std::move(next);
    }

    if (!scene.generatorFile)
        roundOff(best, loss, job.stop);
    setParameters(scene, best.at);
    if (!planeHoldsAll(scene)) // the plane has moved from under them
        scene.forgetPlaces();
    fit.value =
        scene.generatorFile ? loss.valueAt(parametersOf(scene), job.stop) : best.value; // saving may round
    fit.whyNotConverged = std::move(best.whyNotConverged);
    fit.scene = std::move(scene);
    return fit;
}

} // namespace wganscape
