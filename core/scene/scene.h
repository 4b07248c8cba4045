#pragma once

#include "core/landscape/grid.h"
#include "core/scene/annotations.h"
#include "core/scene/experiments.h"
#include "core/scene/problem_spec.h"

#include <optional>
#include <set>

namespace wganscape {

// GCC takes these scoped names to shadow the types Plan and Kinks.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif
enum class Layer {
    Contours,
    Arrows,
    Streamlines,
    Kinks,
    Density,
    SlopeColours,
    Lower,
    Upper,
    Cone,
    Plan,
    CriticField,
    RawCritic,
    Remainder,
    Sandwich,
    Cells
};
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/// In the order of the enumeration.
[[nodiscard]] const std::vector<std::string>& layerNames();

/// How the scene is looked at. None of it changes V.
struct ViewSettings {
    double azimuth = -55; ///< degrees
    double elevation = 40;
    double zoom = 1;
    std::set<Layer> layers{Layer::Contours, Layer::Arrows, Layer::Kinks,
                           Layer::Density,  Layer::Plan,   Layer::Sandwich};
    double sliceAngle = 0;        ///< degrees from the first axis, on the map
    std::optional<double> radius; ///< of the ball for K and S
    /// Kinks below it are shaded, not drawn. If unset, it is chosen to keep the map readable.
    std::optional<double> minJump;
    std::array<int, 2> projection{0, 1}; ///< the data coordinates shown above two dimensions
    /// The heights of the critic drawn by hand, at the atoms from left to right.
    std::vector<double> handCritic;

    bool ballMovesAll = false;   ///< the parameters, and not only the axes
    bool theoremTakesAll = true; ///< likewise

    [[nodiscard]] bool shows(Layer layer) const { return layers.contains(layer); }

    bool operator==(const ViewSettings&) const = default;
};

struct FigureSettings {
    std::vector<std::string> views{"surface"};
    double width = 85;            ///< millimetres
    std::optional<double> height; ///< chosen to suit the panels if unset
    double dpi = 600;
    double fontSize = 8; ///< points
    bool title = true;
    bool greyscale = false;
    bool transparent = false;
    bool vectorSurface = false;

    bool operator==(const FigureSettings&) const = default;
};

/// All that a scene file holds, as a plain value: a problem, the experiments on it, and how it is viewed.
/// Files, undo, the gallery and the command line share it.
struct Scene : ProblemSpec {
    static constexpr int format = 2;

    std::string title;
    std::string description;
    std::array<int, 2> size{128, 128};
    Comparison comparison;
    RaceSpec race;
    NetworkSpec network;
    DiracSpec dirac;
    Annotations annotations;

    ViewSettings view;
    FigureSettings figure;

    [[nodiscard]] Grid grid() const;

    /// The unit vector of the slice.
    [[nodiscard]] Theta sliceDirection() const;

    /// Drops all that was a place in the plane of θ, for when the axes change: pins, paths, balls and a begun
    /// race.
    void forgetPlaces();

    bool operator==(const Scene&) const = default;
};

/// A length such as "85mm", "3.5in", "8.5cm" or "240pt", in millimetres.
[[nodiscard]] double parseLength(std::string_view text);

} // namespace wganscape
