#include "core/results/traced_paths.h"
#include "core/landscape/full/full_probe.h"
#include "core/landscape/search/budget.h"
#include "core/scene/loaded_network.h"
#include "core/scene/parameter_space.h"
#include "core/support/error.h"
#include <algorithm>

namespace wganscape {
namespace {

/// Gives the generator's parameters at each step of an imported run.
class RunCourse {
public:
    RunCourse(const Annotations::Run& run, const ProblemSpec& spec, const Plane& plane)
        : values_(*run.values), spec_(spec), plane_(plane),
          givesAxes_(std::ranges::all_of(spec.axes,
                                         [&](const std::string& axis) { return values_.contains(axis); })) {
        for (int index = 0; index < std::ssize(spec.parameters); ++index)
            if (const Parameter& parameter = spec.parameters[index];
                !spec.generatorFile && !parameter.direction && values_.contains(parameter.name) &&
                !movesData(spec, parameter))
                given_.emplace_back(index, &values_.at(parameter.name));
    }

    /// Without the axes, a shadow needs a plane that is not made of them.
    [[nodiscard]] bool hasShadow() const {
        return givesAxes_ ||
               (!given_.empty() && std::ranges::all_of(spec_.axes, [&](const std::string& axis) {
                   return spec_.parameter(axis).direction.has_value();
               }));
    }

    [[nodiscard]] bool givesAll(const Freedom& freedom) const {
        for (int index = 0; index < std::ssize(freedom.spans); ++index)
            if (freedom.spans[index] > 0 && std::ranges::count(given_, index, &Column::first) == 0)
                return false;
        return !freedom.spans.empty();
    }

    [[nodiscard]] Theta shadowAt(std::size_t step) const {
        return givesAxes_ ? statedTheta(step) : plane_.shadowOf(parametersAt(step));
    }

    [[nodiscard]] ParameterVector parametersAt(std::size_t step) const {
        ParameterVector parameters = plane_.at(givesAxes_ ? statedTheta(step) : Theta::Zero());
        for (const auto& [index, column] : given_)
            parameters[index] = (*column)[step];
        return parameters;
    }

private:
    using Column = std::pair<int, const std::vector<double>*>;

    [[nodiscard]] Theta statedTheta(std::size_t step) const {
        return {values_.at(spec_.axes[0])[step], spec_.axes.size() > 1 ? values_.at(spec_.axes[1])[step] : 0};
    }

    const Annotations::Run::Columns& values_;
    const ProblemSpec& spec_;
    const Plane& plane_;
    bool givesAxes_;
    std::vector<Column> given_;
};

/// At most about `most` indices below `count`, evenly spread, with the first and the last.
std::vector<std::size_t> evenIndices(std::size_t count, double most) {
    std::vector<std::size_t> indices;
    const auto stride = static_cast<std::size_t>(std::ceil(static_cast<double>(count) / most));
    for (std::size_t k = 0; k + 1 < count; k += std::max<std::size_t>(stride, 1))
        indices.push_back(k);
    if (count > 0)
        indices.push_back(count - 1);
    return indices;
}

} // namespace

bool TracedPath::hasValues() const {
    return std::ranges::any_of(points, [](const Point& point) { return !std::isnan(point.value); });
}

std::optional<CheckpointsProducer::Inputs> CheckpointsProducer::inputsFrom(Reader& reader) {
    return Inputs{reader.model().problem, reader.model().spec};
}

TracedPaths CheckpointsProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    if (inputs.spec->checkpoints.empty())
        throw InputError(
            "the scene has no checkpoints; give them to the command plane, or drop them on the window");
    const Problem& problem = *inputs.problem;
    const Plane& plane = problem.generator.plane();
    const Graph& graph = dynamic_cast<const NetworkGenerator&>(*problem.generator.whole()).graph();
    FullLoss truth(inputs.problem, {});
    const std::unique_ptr<Loss> onPlane = makeLoss(inputs.problem);

    TracedPath path{TracedPath::Kind::Checkpoints, "checkpoints"};
    for (const NetworkFile& file : inputs.spec->checkpoints) {
        work.job.report(static_cast<double>(path.points.size()) /
                        static_cast<double>(inputs.spec->checkpoints.size()));
        Checkpoint checkpoint = loadCheckpoint(file);
        TracedPath::Point point{static_cast<double>(path.points.size()),
                                plane.shadowOf(checkpoint.weightsFor(graph))};
        Points positions = NetworkGenerator(std::move(checkpoint.graph))
                               .positions(checkpoint.weights, problem.latentAtoms().points());
        if (positions.allFinite())
            point.value = truth.valueOf(std::move(positions), work.job.stop);
        point.underShadow = onPlane->sample(point.shadow, work.job.stop).value;
        path.points.push_back(point);
    }
    return {std::move(path)};
}

std::optional<ImportedRunsProducer::Inputs> ImportedRunsProducer::inputsFrom(Reader& reader) {
    return Inputs{reader.model().problem, reader.model().spec, freedomOf(reader.scene()),
                  reader.scene().annotations.runs};
}

TracedPaths ImportedRunsProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    const Plane& plane = inputs.problem->generator.plane();
    const auto runs = static_cast<double>(inputs.runs.size());
    // Of each run. More points would not be seen, and fewer values would not make a curve.
    const double mostPoints = inputs.isThinned ? std::clamp(10'000 / runs, 50.0, 2000.0) : infinity;
    const double mostValues =
        inputs.isThinned ? std::max(affordableEvaluations(*inputs.problem) / runs, 20.0) : infinity;
    FullLoss truth(inputs.problem, {});
    const std::unique_ptr<Loss> onPlane = makeLoss(inputs.problem);

    TracedPaths paths;
    for (const Annotations::Run& run : inputs.runs) {
        work.job.report(static_cast<double>(paths.size()) / runs);
        const RunCourse course(run, *inputs.spec, plane);
        if (!course.hasShadow())
            continue;
        const bool isKnown = course.givesAll(inputs.freedom);
        TracedPath& path =
            paths.emplace_back(TracedPath{TracedPath::Kind::Imported, run.name, run.colour, isKnown});
        const std::vector<std::size_t> steps = evenIndices(run.steps->size(), mostPoints);
        for (const std::size_t step : steps) {
            constexpr double withinRounding = 1e-12;
            path.points.push_back({(*run.steps)[step], course.shadowAt(step)});
            path.isOnPlane = path.isOnPlane && course.parametersAt(step).isApprox(
                                                   plane.at(path.points.back().shadow), withinRounding);
        }
        for (const std::size_t k : evenIndices(steps.size(), mostValues)) {
            TracedPath::Point& point = path.points[k];
            point.underShadow = onPlane->sample(point.shadow, work.job.stop).value;
            if (isKnown)
                point.value = path.isOnPlane ? point.underShadow
                                             : truth.sample(course.parametersAt(steps[k]), work.job.stop);
        }
    }
    return paths;
}

std::optional<BallsProducer::Inputs> BallsProducer::inputsFrom(Reader& reader) {
    return Inputs{reader.model().problem, freedomOf(reader.scene()), reader.scene().annotations.balls};
}

void BallsProducer::roll(Roller& roller, const std::stop_token& stop) {
    TracedPath& path = roller.path;
    try {
        const auto [value, gradient] = loss_->at(roller.next, stop);
        const Theta shadow = last_.problem->generator.plane().shadowOf(roller.next);
        path.points.push_back(
            {static_cast<double>(path.points.size()), shadow, value, onPlane_->sample(shadow, stop).value});
        const ParameterVector& spans = loss_->spans();
        const std::optional<double> rate =
            roller.rate.next(value, (spans.array() > 0).select(gradient.cwiseQuotient(spans), 0).norm());
        roller.next -= rate.value_or(0) * gradient;
        path.isAtRest = !rate;
    } catch (const Undefined&) {
        path.isAtRest = true;
    }
}

TracedPaths BallsProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    const Plane& plane = inputs.problem->generator.plane();
    if (!inputs.follows(last_)) {
        loss_ = std::make_unique<FullLoss>(inputs.problem, freeSpans(inputs.freedom, plane.origin));
        onPlane_ = makeLoss(inputs.problem);
        rollers_.clear();
    }
    last_ = inputs;
    std::erase_if(rollers_, [&](const auto& entry) {
        return std::ranges::count(inputs.balls, entry.first, &Annotations::Ball::start) == 0;
    });

    TracedPaths paths;
    for (const Annotations::Ball& ball : inputs.balls) {
        if (!rollers_.contains(ball.start))
            rollers_[ball.start].next = plane.at(Theta(ball.start.data()));
        Roller& roller = rollers_[ball.start];
        while (std::ssize(roller.path.points) <= ball.steps && !roller.path.isAtRest)
            roll(roller, work.job.stop);
        TracedPath& path = paths.emplace_back(roller.path);
        if (std::ssize(path.points) > ball.steps + 1) {
            path.points.resize(ball.steps + 1);
            path.isAtRest = false;
        }
    }
    return paths;
}

std::vector<Shared<TracedPaths>> tracedPathsOf(Reader& reader) {
    const Scene& scene = reader.scene();
    std::vector<Shared<TracedPaths>> all{
        scene.checkpoints.empty() ? nullptr : reader.get<CheckpointsProducer>(),
        scene.annotations.runs.empty() ? nullptr : reader.get<ImportedRunsProducer>(),
        scene.annotations.balls.empty() ? nullptr : reader.get<BallsProducer>()};
    std::erase(all, nullptr);
    return all;
}

} // namespace wganscape
