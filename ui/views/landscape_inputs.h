// All that a picture of a landscape is drawn from.
#pragma once

#include "core/results/height_map.h"
#include "core/results/neighbourhood.h"
#include "core/results/race.h"
#include "core/results/traced_kinks.h"
#include "core/results/traced_paths.h"

namespace wganscape {

/// What a legend says of a traced path.
struct PathKey {
    TracedPath::Kind kind = TracedPath::Kind::Imported;
    std::string name;
    std::string colour;
    int number = 0; ///< among the runs, for its usual colour
    bool isShadow = false;
    bool hasValues = false;

    bool operator==(const PathKey&) const = default;
};

/// The part of a landscape's picture that does not depend on θ0.
struct LandscapeBase {
    Shared<HeightMap> map;
    Shared<HeightMap> trueMap; ///< V, where `map` is the mean over minibatches
    Shared<TracedKinks> kinks; ///< of `map`, if a layer draws them
    bool awaitsKinks = false;

    std::vector<std::string> axes;
    std::array<std::optional<double>, 2> varianceShares; ///< of the checkpoints, along each axis
    std::array<Range, 2> window;                         ///< the scene's, which a stale map may not fill
    std::set<Layer> layers;
    std::optional<double> minJump;
    std::vector<std::string> runTitles; ///< for the legend
    std::size_t pathStride = 1;         ///< likewise
    std::vector<PathKey> pathKeys;      ///< likewise
    bool raceHasShadows = false;
    double azimuth = 0; ///< these three only for a surface
    double elevation = 0;
    double zoom = 1;

    [[nodiscard]] bool shows(Layer layer) const { return layers.contains(layer); }
    bool operator==(const LandscapeBase&) const = default;
};

/// What is laid over it.
struct LandscapeOverlay {
    Theta theta = Theta::Zero();
    Theta sliceDirection = Theta::UnitX();
    Shared<ProbedPoint> point;           ///< where the map cannot tell the height of θ0
    Shared<Neighbourhood> neighbourhood; ///< if a layer draws it
    Shared<Race> race;
    std::vector<Shared<TracedPaths>> traced;
    std::vector<PathKey> pathKeys; ///< one for each of those
    std::vector<Theta> pins;
    std::vector<std::vector<Theta>> paths; ///< thinned, if they have more steps than can be seen

    bool operator==(const LandscapeOverlay&) const = default;
};

} // namespace wganscape
