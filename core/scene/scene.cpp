#include "core/scene/scene.h"

#include "core/support/error.h"
#include "core/table/cell_text.h"

namespace wganscape {

const std::vector<std::string>& layerNames() {
    static const std::vector<std::string> names{
        "contours", "arrows", "streamlines",  "kinks",      "density",   "slope_colours", "lower", "upper",
        "cone",     "plan",   "critic_field", "raw_critic", "remainder", "sandwich",      "cells"};
    return names;
}

Grid Scene::grid() const {
    Grid grid;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        grid.range[axis] = parameter(axes[axis]).range;
        grid.size[axis] = size[axis];
    }
    return grid;
}

Theta Scene::sliceDirection() const {
    const double angle = axes.size() == 1 ? 0 : view.sliceAngle * (std::numbers::pi / 180);
    const Theta onMap = Theta(std::cos(angle), std::sin(angle)).unaryExpr([](double x) {
        return std::abs(x) < 1e-12 ? 0 : x; // so that a right angle runs exactly along an axis
    });
    return onMap.cwiseProduct(span()).stableNormalized();
}

void Scene::forgetPlaces() {
    annotations = {.runs = annotations.runs};
    race = {race.runs, race.shown};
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
