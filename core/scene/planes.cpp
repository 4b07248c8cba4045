#include "core/scene/planes.h"
#include "core/landscape/full/extreme_directions.h"
#include "core/landscape/full/full_probe.h"
#include "core/scene/editing.h"
#include "core/scene/loaded_network.h"
#include "core/scene/parameter_space.h"
#include "core/support/ranges.h"
#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

namespace wganscape {
namespace {

void dropCoordinates(Scene& scene) {
    std::erase_if(scene.parameters,
                  [](const Parameter& parameter) { return parameter.direction.has_value(); });
    scene.forgetPlaces();
}

/// So that a new plane goes through θ0.
void moveOriginToTheta(Scene& scene) {
    if (std::ranges::any_of(scene.parameters,
                            [](const Parameter& each) { return each.direction && each.value != 0; }))
        setParameters(scene, parametersOf(scene));
}

/// Round numbers just outside the range.
Range roundedOutwards(const Range& range) {
    const double scale = std::pow(10.0, 1 - std::floor(std::log10(range.width())));
    return {std::floor(range.low * scale) / scale, std::ceil(range.high * scale) / scale};
}

/// How far along a direction the first parameter has gone through half of its range.
double halfRangeAlong(const Scene& scene, const Parameter& coordinate) {
    const ParameterVector direction = directionOf(scene, coordinate);
    double least = infinity;
    for (int k = 0; k < direction.size(); ++k)
        least = std::min(least, scene.parameters[k].range.width() / 2 / std::abs(direction[k]));
    return least;
}

/// The checkpoints with room around them. A random direction is as long as the weights, and so reaches to 1.
void suitRangesToNetwork(Scene& scene) {
    constexpr double marginShare = 0.2;     // of the longer extent of the checkpoints
    constexpr double shareOfWeights = 0.25; // for a direction that has nothing else to go by
    const std::shared_ptr<const LoadedNetwork> network = loadNetwork(scene);
    double longest = 0;
    for (const auto& [name, axis] : network->axes)
        longest = std::max(longest, axis.reach.width());
    for (const auto& [name, axis] : network->axes) {
        Parameter& coordinate = scene.parameter(name);
        const Direction::Kind kind = coordinate.direction->kind;
        const double margin =
            kind == Direction::Kind::Random ? 1
            : kind == Direction::Kind::Principal && longest > 0
                ? marginShare * longest
                : shareOfWeights * std::max(network->weights.norm(), 1.0) / axis.direction.norm();
        if (kind == Direction::Kind::Principal)
            coordinate.range = roundedOutwards(
                {std::min(axis.reach.low, 0.0) - margin, std::max(axis.reach.high, 0.0) + margin});
        else
            coordinate.range = roundedOutwards({-margin, margin});
    }
}

} // namespace

std::vector<std::string> usualAxes(const ProblemSpec& spec) {
    std::vector<Parameter> ranked = spec.parameters;
    const auto rankOf = [](const Parameter& parameter) {
        return parameter.direction ? 0 : parameter.isFixed ? 2 : 1;
    };
    std::ranges::stable_sort(ranked, {}, rankOf);
    std::vector<std::string> axes{ranked.front().name};
    if (ranked.size() > 1 && rankOf(ranked[1]) == rankOf(ranked[0]))
        axes.push_back(ranked[1].name);
    return axes;
}

void addCoordinates(ProblemSpec& spec, const std::array<Direction, 2>& directions, const Range& range) {
    for (int axis = 0; axis < 2; ++axis) {
        const std::string letter = axis == 0 ? "u" : "v";
        std::string name = letter;
        for (int number = 1; spec.hasParameter(name); ++number)
            name = letter + std::to_string(number);
        spec.parameters.push_back({.name = name, .range = range, .direction = directions[axis]});
    }
}

void setParameters(Scene& scene, const ParameterVector& parameters) {
    if (const auto network = loadNetwork(scene))
        scene.generatorFile = network->with(parameters);
    for (int k = 0; k < std::ssize(scene.parameters); ++k) {
        Parameter& parameter = scene.parameters[k];
        if (scene.generatorFile && !parameter.direction)
            continue;
        parameter.value = parameter.direction ? 0 : parameters[k];
        Range& range = parameter.range;
        if (const double margin = range.width() / 4;
            parameter.value < range.low || parameter.value > range.high)
            range = roundedOutwards({std::min(range.low, parameter.value - margin),
                                     std::max(range.high, parameter.value + margin)});
    }
}

std::string networkAtTheta(const ProblemSpec& spec) {
    if (!spec.generatorFile)
        throw InputError("the generator is a formula, and only a network can be saved as ONNX");
    return *loadNetwork(spec)->with(parametersOf(spec)).bytes;
}

void suitSizeToSurface(Scene& scene) {
    constexpr int mostNodes = 129; // about those of a usual surface
    scene.size.fill(std::min(scene.size[0], mostNodes));
}

void setAxes(Scene& scene, std::vector<std::string> axes) {
    if (axes.empty() || axes.size() > 2 || (axes.size() == 2 && axes[0] == axes[1]))
        throw InputError("must name one parameter, or two different ones");
    for (const std::string& axis : axes)
        static_cast<void>(scene.parameter(axis));
    if (scene.axes.size() == 1 && axes.size() == 2)
        suitSizeToSurface(scene);
    if (axes != scene.axes)
        scene.forgetPlaces();
    scene.axes = std::move(axes);
}

void takeAxes(Scene& scene, std::vector<std::string> axes) {
    moveOriginToTheta(scene);
    if (axes != scene.axes)
        dropCoordinates(scene);
    setAxes(scene, std::move(axes));
}

void takePlane(Scene& scene, const std::array<Direction, 2>& directions) {
    moveOriginToTheta(scene);
    dropCoordinates(scene);
    addCoordinates(scene, directions, {-1, 1});
    setAxes(scene, usualAxes(scene));
    if (scene.generatorFile)
        return suitRangesToNetwork(scene);
    // Both get one range, so that their slopes can be compared by eye.
    const double half = std::min(halfRangeAlong(scene, scene.parameter(scene.axes[0])),
                                 halfRangeAlong(scene, scene.parameter(scene.axes[1])));
    for (const std::string& axis : scene.axes)
        scene.parameter(axis).range = roundedOutwards({-half, half});
}

void takeSteepestPlane(Scene& scene, const SharedProblem& problem, const Job& job) {
    const ParameterVector at = parametersOf(scene);
    FullLoss loss(problem, freeSpans(freedomOf(scene), at));
    const Eigen::MatrixX2d vectors = steepestAndFlattest(loss, at, job);
    std::array<Direction, 2> directions;
    for (int axis = 0; axis < 2; ++axis) {
        constexpr double kept =
            1e6; // digits of a rate, which is far more than the sample of gradients bears out
        if (const auto network = loadNetwork(scene))
            directions[axis] = {.kind = Direction::Kind::Weights, .file = network->with(vectors.col(axis))};
        else
            for (const ParameterGroup& group : freeGroupsOf(scene))
                if (const double rate = std::round(vectors(group.offset, axis) * kept) / kept; rate != 0)
                    directions[axis].rates[group.name] = rate;
    }
    takePlane(scene, directions);
}

std::vector<std::string> takeNetwork(Scene& scene, std::vector<NetworkFile> files,
                                     std::optional<int> randomSeed) {
    const Graph graph = loadCheckpoint(files.back()).graph;
    std::vector<std::string> notes;
    if (scene.latent.form == Source::Form::Law &&
        std::cmp_not_equal(statedDimension(scene.latent), graph.latentWidth())) {
        scene.latent.law = {.first = std::vector(graph.latentWidth(), 0.0)};
        notes.push_back(fmt::format("the latent law is now a standard normal one of {} coordinates",
                                    graph.latentWidth()));
    }
    scene.generator.clear();
    scene.definitions.clear();
    scene.series.reset();
    std::erase_if(scene.parameters, [&](const Parameter& parameter) { return !movesData(scene, parameter); });
    scene.annotations.runs.clear();
    std::erase_if(scene.fixedTensors, [&](const std::string& name) {
        return std::ranges::count(graph.nodes(), name, &Graph::Node::name) == 0;
    });
    scene.generatorFile = files.back();
    scene.checkpoints = files.size() > 1 ? std::move(files) : std::vector<NetworkFile>();

    const bool isRandom = randomSeed || scene.checkpoints.empty();
    const Direction direction{.kind = isRandom ? Direction::Kind::Random : Direction::Kind::Principal,
                              .seed = randomSeed.value_or(0)};
    takePlane(scene, {direction, direction});
    // Coarser than usual, so that the first landscape comes in seconds.
    constexpr Eigen::Index large = 100'000;
    scene.size.fill(graph.weightCount() > large ? 25 : 49);
    return notes;
}

void sortAsCheckpoints(std::vector<std::string>& paths) {
    const auto keyOf = [](const std::string& path) {
        constexpr std::size_t digits = 20;
        const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
        std::string padded;
        for (auto next = path.begin(); next != path.end();) {
            const auto end = isDigit(*next) ? std::find_if_not(next, path.end(), isDigit) : next + 1;
            padded.append(isDigit(*next) ? digits - std::min<std::size_t>(digits, end - next) : 0, '0')
                .append(next, end);
            next = end;
        }
        return std::pair(std::ranges::none_of(std::filesystem::path(path).stem().string(), isDigit), padded);
    };
    std::ranges::stable_sort(paths, {}, keyOf);
}

} // namespace wganscape
