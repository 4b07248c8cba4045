#include "core/scene/parameter_space.h"
#include "core/generator/formula.h"
#include "core/scene/loaded_network.h"
#include "core/support/error.h"
#include <algorithm>
#include <fmt/format.h>

namespace wganscape {
namespace {

/// The vector before any coordinate is added.
ParameterVector ownValuesOf(const ProblemSpec& spec) {
    if (const auto network = loadNetwork(spec))
        return network->weights;
    ParameterVector values(
        std::ranges::count_if(spec.parameters, [](const Parameter& each) { return !each.direction; }));
    for (int k = 0; k < values.size(); ++k)
        values[k] = spec.parameters[k].value;
    return values;
}

ParameterVector listedDirection(const ProblemSpec& spec, const std::map<std::string, double>& rates) {
    ParameterVector direction = ParameterVector::Zero(ownValuesOf(spec).size());
    for (const auto& [name, rate] : rates) {
        const Parameter& moved = spec.parameter(name);
        if (moved.direction)
            throw InputError(inQuotes(name) + " is a coordinate of the plane, not a parameter");
        direction[&moved - spec.parameters.data()] = rate;
    }
    return direction;
}

ParameterVector coordinateDirection(const ProblemSpec& spec, const Parameter& coordinate) {
    if (const auto network = loadNetwork(spec))
        return network->axes.at(coordinate.name).direction;
    if (coordinate.direction->kind != Direction::Kind::Listed)
        throw InputError(
            "that direction is for a network; give a rate for each parameter, as in { a = 1, b = -1 }");
    for (const auto& [name, rate] : coordinate.direction->rates)
        if (movesData(spec, spec.parameter(name)))
            throw InputError(inQuotes(name) + " is in the data's formula, so it cannot move");
    return listedDirection(spec, coordinate.direction->rates);
}

} // namespace

ParameterVector directionOf(const ProblemSpec& spec, const Parameter& parameter) {
    if (!parameter.direction && spec.generatorFile)
        throw InputError(inQuotes(parameter.name) +
                         " is no parameter of the network; its axes are those of [plane]");
    if (!parameter.direction)
        return listedDirection(spec, {{parameter.name, 1}});
    return under("plane." + parameter.name, [&] {
        ParameterVector direction = coordinateDirection(spec, parameter);
        if (direction.isZero(0))
            throw InputError("the direction is zero");
        return direction;
    });
}

ParameterVector parametersOf(const ProblemSpec& spec) {
    ParameterVector values = ownValuesOf(spec);
    for (const Parameter& parameter : spec.parameters)
        if (parameter.direction)
            values += parameter.value * directionOf(spec, parameter);
    return values;
}

Plane planeOf(const ProblemSpec& spec) {
    Plane plane{parametersOf(spec.canonical())};
    plane.directions.setZero(plane.origin.size(), 2);
    for (int axis = 0; axis < std::ssize(spec.axes); ++axis)
        plane.directions.col(axis) = directionOf(spec, spec.parameter(spec.axes[axis]));
    constexpr double parallelWithin = 1e-12; // of a cosine of 1
    if (std::abs(plane.directions.col(0).normalized().dot(plane.directions.col(1).normalized())) >
        1 - parallelWithin)
        throw InputError(fmt::format("the axes {} and {} run the same way, so they span no plane",
                                     spec.axes[0], spec.axes[1]));
    return plane;
}

bool movesData(const ProblemSpec& spec, const Parameter& parameter) {
    return std::ranges::any_of(spec.target.formula, [&](const std::string& text) {
        return std::ranges::count(Formula::parse(text).parameters(), parameter.name) > 0;
    });
}

bool isFree(const ProblemSpec& spec, const Parameter& parameter) {
    return !parameter.isFixed && !parameter.direction && !spec.generatorFile && !movesData(spec, parameter) &&
           (!spec.series || spec.axes.size() != 1 || spec.isAxis(parameter));
}

Freedom freedomOf(const ProblemSpec& spec) {
    Freedom freedom;
    for (const Parameter& parameter : spec.parameters)
        if (!parameter.direction && !spec.generatorFile)
            freedom.spans.push_back(isFree(spec, parameter) ? parameter.range.width() : 0);
    return freedom;
}

bool planeHoldsAll(const ProblemSpec& spec) {
    return !spec.generatorFile && std::ranges::all_of(spec.parameters, [&](const Parameter& parameter) {
        return isFree(spec, parameter) == spec.isAxis(parameter);
    });
}

std::vector<ParameterGroup> freeGroupsOf(const ProblemSpec& spec) {
    std::vector<ParameterGroup> groups;
    if (const auto network = loadNetwork(spec))
        for (const Graph::Node& node : network->generator->graph().nodes())
            if (node.kind == Graph::Kind::Weights)
                groups.push_back({node.name, node.offset, node.size()});
    for (const Parameter& parameter : spec.parameters)
        if (isFree(spec, parameter))
            groups.push_back({parameter.name, &parameter - spec.parameters.data()});
    return groups;
}

} // namespace wganscape
