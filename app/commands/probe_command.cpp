#include "app/commands/commands.h"
#include "app/json.h"
#include "core/landscape/full/full_probe.h"
#include "core/landscape/hypotheses.h"
#include "core/loss/catalogue.h"

namespace wganscape {
namespace {

Json byAxis(const std::optional<Theta>& theta, const Scene& scene) {
    Json result;
    for (int axis = 0; theta && axis < std::ssize(scene.axes); ++axis)
        result[scene.axes[axis]] = (*theta)[axis] + 0.0;
    return result;
}

Json describe(const Probe& probe, const Scene& scene) {
    const Sample& sample = probe.sample;
    Json result{
        {"at", byAxis(probe.at, scene)},
        {"value", sample.value},
        {"gap", probe.gap.value_or(notANumber)},
        {"differentiable", sample.whyNoSlopes == nullptr ? Json(sample.differentiable) : Json()},
        {"gradient", byAxis(sample.differentiable ? std::optional(sample.gradient) : std::nullopt, scene)},
        {"critic_gradient", byAxis(probe.frozen.criticGradient, scene)}};
    for (const int atom : probe.frozen.cornerAtoms)
        result["corner_atoms"].push_back(atom + 1);
    for (const Probe::Side& side : probe.sides) {
        Json plan = Json::array();
        for (const Move& move : side.plan)
            plan.push_back({move.source + 1, move.target + 1, move.mass});
        result["sides"].push_back(
            {{"direction", byAxis(side.direction, scene)}, {"slope", side.slope}, {"plan", plan}});
    }
    return result;
}

/// The same keys, over all parameters.
Json describeAll(const FullProbe& full, const Scene& scene, bool withEntries) {
    Json result = describe(full.probe, scene);
    result["at"] = scene.generatorFile ? byAxis(scene.theta(), scene) : byParameter(full.at, scene);
    result["gradient"] = byParameter(full.gradient, scene, withEntries);
    result["critic_gradient"] = byParameter(full.criticGradient, scene, withEntries);
    result["gradient_norm"] = full.gradient ? full.gradient->stableNorm() : notANumber;
    for (std::size_t k = 0; k < full.sideDirections.size(); ++k)
        result["sides"][k]["direction"] = byParameter(full.sideDirections[k], scene, withEntries);
    for (const Parameter& parameter : scene.parameters)
        if (!parameter.direction && !isFree(scene, parameter))
            result["fixed"][parameter.name] =
                scene.generatorFile ? parameter.value : full.at[&parameter - scene.parameters.data()];
    return result;
}

double slopeOption(const Assignments& items, const Snapshot& snapshot, Loss& loss) {
    const Scene& scene = snapshot.scene;
    ParameterVector direction =
        ParameterVector::Zero(snapshot.model.problem->generator.whole()->parameterCount());
    bool isInPlane = true;
    under("--direction", [&, rates = assignments(items, "--direction")] {
        for (const auto& [name, rate] : rates) {
            const Parameter& parameter = scene.parameter(name);
            if (movesData(scene, parameter))
                throw InputError(inQuotes(name) + " is in the data's formula, so it cannot move");
            direction += rate * directionOf(scene, parameter);
            isInPlane &= scene.isAxis(parameter);
        }
    });
    if (!isInPlane && !snapshot.model.problem->series)
        return slopeAlong(*snapshot.model.problem, parametersOf(scene), direction, freedomOf(scene));
    loss.at(scene.theta());
    return loss.slope(thetaOption(items, "--direction", scene, Theta::Zero()));
}

void addTheorem(Json& result, const Problem& problem, const Probe& probe, const BallBounds& bounds,
                bool withBounds) {
    for (const Hypothesis& hypothesis : judgeHypotheses(problem, probe, bounds))
        result["hypotheses"][hypothesis.key] = {
            {"holds", hypothesis.isKnown ? Json(hypothesis.holds) : Json()}, {"reason", hypothesis.reason}};
    if (!withBounds)
        return;
    result["lipschitz_bound"] = bounds.lipschitz; // JSON writes infinity as null
    result["continuity_bound"] = bounds.continuity;
    result["bounds_are_tight"] = bounds.isTight;
    for (const BallBounds::Entry& entry : bounds.entries)
        if (atomsIn(problem.latent) != nullptr)
            result["envelope"].push_back(entry.envelope);
}

} // namespace

void addProbeCommand(CLI::App& program) {
    Command command(program, "probe", "Everything about V at one point, as JSON",
                    "swap --at a=0,b=0.7 --direction a=1");
    const SceneOptions options(command);
    const std::vector<std::string>& direction =
        command.list("--direction", "a=1,b=0", "Add the one-sided slope along this vector of any parameters");
    const std::optional<double>& radius =
        command.number("--radius", "R", "Add the Lipschitz and continuity bounds on this ball", {0});
    const std::vector<std::string>& towards =
        command.list("--towards", "a=1,b=2", "Add V there, and the frozen critic's and plan's values");
    const bool& sampling = command.flag("--sampling-error", "Add how far sampling the laws has moved V");
    const bool& all =
        command.flag("--all", "Take every derivative, bound and hypothesis over all parameters");
    const bool& entries =
        command.flag("--entries", "With --all, list a network's gradient in full, and not only its norms");
    command.run([options, &all, &entries, &direction, &radius, &towards, &sampling] {
        const Snapshot snapshot = options.load();
        const Scene& scene = snapshot.scene;
        const Model& model = snapshot.model;
        const Problem& problem = *model.problem;
        const std::unique_ptr<Loss> loss = makeLoss(model.problem);
        if (entries && !all)
            throw InputError("--entries goes with --all");
        const Freedom freedom = freedomOf(scene);
        const auto full =
            all ? std::optional(probeAll(model.problem, parametersOf(scene), freedom)) : std::nullopt;
        const Probe probe = full ? full->probe : probeAt(problem, *loss, scene.theta());
        Json result = full ? describeAll(*full, scene, entries) : describe(probe, scene);
        if (!direction.empty())
            result["slope"] = slopeOption(direction, snapshot, *loss);
        if (!towards.empty()) {
            const Theta there = thetaOption(towards, "--towards", scene, scene.theta());
            loss->at(scene.theta());
            const Frozen frozen = full ? loss->freeze() : probe.frozen;
            result["towards"] = {{"value", loss->at(there).value},
                                 {"frozen_critic", frozen.lower ? frozen.lower(there) : notANumber},
                                 {"frozen_plan", frozen.upper ? frozen.upper(there) : notANumber}};
        }
        if (sampling) {
            const auto error = samplingError(scene, problem, probe.sample.value);
            result["sampling_error"] =
                error ? Json{{"difference", error->difference}, {"exact", error->isExact}} : Json();
        }
        if (descriptionOf(scene.loss).hasTheorem) {
            const BallBounds bounds =
                full ? fullBallBounds(problem, full->at, freedom,
                                      radius.value_or(defaultRadius(freedom.spansAt(full->at))))
                     : ballBounds(problem, probe.at, radius.value_or(defaultRadius(problem)));
            addTheorem(result, full ? *full->problem : problem, probe, bounds, radius.has_value());
        } else if (radius) {
            throw InputError("--radius: the bounds are those of W1, so they need --loss w1");
        }
        if (probe.sample.whyNoSlopes != nullptr)
            note(probe.sample.whyNoSlopes);
        if (std::isinf(probe.sample.value))
            note("the value is infinite, which JSON writes as null");
        options.write(formatJson(result));
    });
}

} // namespace wganscape
