#include "core/scene/scene.h"

#include "core/support/error.h"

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

const Parameter& Scene::parameter(std::string_view name) const {
    std::vector<std::string> names;
    std::ranges::transform(parameters, std::back_inserter(names), &Parameter::name);
    return parameters[indexOfName(name, names, "parameter")];
}

Parameter& Scene::parameter(std::string_view name) {
    return parameters[&std::as_const(*this).parameter(name) - parameters.data()];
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
