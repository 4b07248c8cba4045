#include "core/scene/annotations.h"

#include "core/support/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace wganscape {

void Annotations::requireDrawable() const {
    if (pins.size() > mostPins)
        throw InputError(fmt::format("{} pins are over the limit of {}; remove some from view.pins",
                                     pins.size(), mostPins));
    std::size_t runPoints = 0;
    for (const Run& run : runs)
        runPoints += run.steps->size();
    if (drawnPaths().size() < paths.size() || runs.size() > mostPaths || runPoints > mostPathPoints)
        throw InputError(fmt::format(
            "the paths are over the limit of {} paths or {} points in all; remove some, or keep fewer steps",
            mostPaths, mostPathPoints));
}

std::span<const Annotations::Place> Annotations::drawnPins() const {
    return std::span(pins).last(std::min(pins.size(), mostPins));
}

std::span<const Annotations::Path> Annotations::drawnPaths() const {
    std::size_t count = 0;
    for (std::size_t points = 0; count < std::min(paths.size(), mostPaths); ++count) {
        points += paths[paths.size() - 1 - count].size();
        if (points > mostPathPoints)
            break;
    }
    return std::span(paths).last(count);
}

} // namespace wganscape
