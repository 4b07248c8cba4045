#include "core/scene/scene.h"

#include "core/support/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wganscape {

const std::vector<std::string>& layerNames() {
    static const std::vector<std::string> names{
        "contours", "arrows", "streamlines",  "kinks",      "density",   "slope_colours", "lower", "upper",
        "cone",     "plan",   "critic_field", "raw_critic", "remainder", "sandwich",      "cells"};
    return names;
}

const std::vector<std::string>& viewNames() {
    static const std::vector<std::string> names{
        "surface",       "map",       "field",   "critic",   "slice",   "envelope",      "flow",    "duel",
        "other_surface", "other_map", "compare", "training", "learned", "learned_slice", "network", "dirac"};
    return names;
}

const std::vector<std::string>& lawNames() {
    static const std::vector<std::string> names{
        "normal", "uniform", "mixture", "eight_gaussians", "twenty_five_gaussians", "swiss_roll"};
    return names;
}

void ViewSettings::requireDrawable() const {
    if (pins.size() > mostPins)
        throw InputError(fmt::format("{} pins are over the limit of {}; remove some from view.pins",
                                     pins.size(), mostPins));
    if (drawnPaths().size() < paths.size())
        throw InputError(fmt::format(
            "the paths are over the limit of {} paths or {} points in all; remove some, or keep fewer steps",
            mostPaths, mostPathPoints));
}

std::span<const std::array<double, 2>> ViewSettings::drawnPins() const {
    return std::span(pins).last(std::min(pins.size(), mostPins));
}

std::span<const std::vector<std::array<double, 2>>> ViewSettings::drawnPaths() const {
    std::size_t count = 0;
    for (std::size_t points = 0; count < std::min(paths.size(), mostPaths); ++count) {
        points += paths[paths.size() - 1 - count].size();
        if (points > mostPathPoints)
            break;
    }
    return std::span(paths).last(count);
}

const Parameter& Scene::parameter(std::string_view name) const {
    std::vector<std::string> names;
    std::ranges::transform(parameters, std::back_inserter(names), &Parameter::name);
    return parameters[indexOfName(name, names, "parameter")];
}

Parameter& Scene::parameter(std::string_view name) {
    return parameters[&std::as_const(*this).parameter(name) - parameters.data()];
}

void Scene::setPeriod(double period) {
    metric = withPeriod(metric, period);
    statesRadians = period == twoPi;
}

Theta Scene::theta() const {
    return {parameter(axes[0]).value, axes.size() > 1 ? parameter(axes[1]).value : 0};
}

void Scene::setTheta(const Theta& theta) {
    for (int axis = 0; axis < std::ssize(axes); ++axis)
        parameter(axes[axis]).value = theta[axis];
}

Grid Scene::grid() const {
    Grid grid;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        grid.range[axis] = parameter(axes[axis]).range;
        grid.size[axis] = size[axis];
    }
    return grid;
}

void Scene::forgetPlaces() {
    view.pins.clear();
    view.paths.clear();
    race = {race.runs, race.shown};
}

bool Scene::hasSameLandscape(const Scene& other) const {
    const auto constants = [](const Scene& scene) {
        std::map<std::string, double> values;
        for (const Parameter& each : scene.parameters)
            if (std::ranges::find(scene.axes, each.name) == scene.axes.end())
                values[each.name] = each.value;
        return values;
    };
    return std::tie(metric, loss, target, latent, generator, series, axes) ==
               std::tie(other.metric, other.loss, other.target, other.latent, other.generator, other.series,
                        other.axes) &&
           grid() == other.grid() && constants(*this) == constants(other);
}

Metric withPeriod(Metric metric, double period) {
    if (metric != Metric::Circle)
        throw InputError("a period needs the metric circle, not " + metricNames()[metric.kind]);
    if (!(period >= 1e-300 && period <= 1e300))
        throw InputError("the period must be above zero, from 1e-300 to 1e300");
    return {Metric::Circle, period};
}

double parseLength(std::string_view text) {
    for (const auto& [unit, millimetres] :
         {std::pair("mm", 1.0), {"cm", 10.0}, {"in", 25.4}, {"pt", 25.4 / 72}})
        if (text.ends_with(unit))
            if (const auto number = parseNumber(trimmed(text.substr(0, text.size() - 2)));
                number > 0 && number < infinity)
                return *number * millimetres;
    throw InputError(inQuotes(text) + " is not a length such as 85mm, 3.5in or 240pt");
}

} // namespace wganscape
