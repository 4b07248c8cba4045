#pragma once

#include "ui/figure/axes.h"
#include "ui/views/landscape_inputs.h"

namespace wganscape {

/// Runs differ in colour and in their marker, and without colour also in their dashes.
[[nodiscard]] Stroke runStroke(const Style& style, int run);

/// A line over the landscape: a descent, an imported path or a run of the race.
struct Trail {
    std::vector<Theta> points; ///< thinned, if there are more than can be seen
    Stroke stroke;             ///< its marker goes on the last point

    bool isShadow = false;       ///< of a path that leaves the plane, so the surface is not its loss
    std::vector<double> heights; ///< of a shadow: the true V at each point, or NaN
    bool marksEach = false;      ///< of its points
    bool showsWay = false;       ///< by a mark at its start, and arrowheads

    [[nodiscard]] bool hasHeights() const;
};

[[nodiscard]] std::vector<Trail> trailsOf(const LandscapeOverlay& overlay, const Style& style);

/// Draws the marks of a trail whose points are at these places. One that is not finite is passed over.
void paintTrailMarks(const Canvas& canvas, const Trail& trail, const Polyline& places);

/// One for each of the paths. The usual colours are taken from `firstNumber` on.
[[nodiscard]] std::vector<PathKey> keysOf(const std::vector<Shared<TracedPaths>>& traced, int firstNumber);
[[nodiscard]] Stroke pathStroke(const PathKey& key, const Style& style);
[[nodiscard]] std::vector<LegendEntry> pathLegend(const std::vector<PathKey>& keys, const Style& style);

/// The runs that are on the landscape.
[[nodiscard]] std::vector<LegendEntry> raceLegend(const std::vector<std::string>& titles, const Style& style);

/// Up to a few thousand indices below `count`, evenly spread, with the first and the last.
[[nodiscard]] std::vector<std::size_t> visibleSteps(std::size_t count,
                                                    std::optional<std::size_t> stride = {});

/// Of the scene's paths, one step in this many is drawn.
[[nodiscard]] std::size_t pathStride(const Annotations& annotations);

} // namespace wganscape
