#pragma once

#include "core/landscape/grid.h"
#include "core/loss/problem.h"
#include "core/scene/dataset.h"
#include "core/scene/experiments.h"

#include <optional>
#include <set>

namespace wganscape {

/// A law as a scene file states it.
struct LawSpec {
    std::string name = "normal";
    std::vector<double> first{0};  ///< `mean` or `low`; one number stands for every coordinate
    std::vector<double> second{1}; ///< `sd` or `high`
    double weight = 1;
    std::vector<LawSpec> components; ///< of a mixture

    bool operator==(const LawSpec&) const = default;
};

/// Where the points of μ or ρ come from.
struct Source {
    enum class Form { Listed, File, Law };
    Form form = Form::Law;

    std::vector<std::vector<double>> points;
    std::vector<double> weights;

    std::string file; ///< an absolute path
    TableFormat format;
    Selection selection;
    bool standardize = false;

    LawSpec law;
    std::optional<int> samples;
    std::int64_t seed = 0;

    std::vector<std::string> formula; ///< in z; the target's points pass through it

    bool operator==(const Source&) const = default;
};

struct Parameter {
    std::string name;
    Range range{-2, 2};
    double value = 0;

    bool operator==(const Parameter&) const = default;
};

// GCC takes these scoped names to shadow the types Plan, Kinks, Critic and Slice.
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
enum class View {
    Surface,
    Map,
    Field,
    Critic,
    Slice,
    Envelope,
    Flow,
    Duel,
    OtherSurface,
    OtherMap,
    Compare,
    Training,
    Learned,
    LearnedSlice,
    Network,
    Dirac
};
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/// In the order of the enumerations.
[[nodiscard]] const std::vector<std::string>& layerNames();
[[nodiscard]] const std::vector<std::string>& viewNames();
[[nodiscard]] const std::vector<std::string>& lawNames();

/// How the scene is looked at. None of it changes V.
struct ViewSettings {
    /// The most that are drawn. A scene may hold more, and keeps them.
    static constexpr std::size_t mostPins = 1000;
    static constexpr std::size_t mostPaths = 1000;
    static constexpr std::size_t mostPathPoints = 1'000'000; ///< in all

    double azimuth = -55; ///< degrees
    double elevation = 40;
    double zoom = 1;
    std::set<Layer> layers{Layer::Contours, Layer::Arrows, Layer::Kinks,
                           Layer::Density,  Layer::Plan,   Layer::Sandwich};
    double sliceAngle = 0;        ///< degrees from the first axis, on the map
    std::optional<double> radius; ///< of the ball for K and S
    std::optional<double>
        minJump; ///< kinks below it are shaded, not drawn; chosen to keep the map readable if unset
    std::array<int, 2> projection{0, 1};     ///< the data coordinates shown above two dimensions
    std::vector<std::array<double, 2>> pins; ///< where critics were frozen
    std::vector<std::vector<std::array<double, 2>>> paths; ///< descents and training runs

    std::vector<double>
        handCritic; ///< the heights of the critic drawn by hand, at the atoms from left to right

    [[nodiscard]] bool shows(Layer layer) const { return layers.contains(layer); }

    /// Throws InputError if there are more pins or paths than are drawn.
    void requireDrawable() const;
    /// The newest of them, as many as are drawn.
    [[nodiscard]] std::span<const std::array<double, 2>> drawnPins() const;
    [[nodiscard]] std::span<const std::vector<std::array<double, 2>>> drawnPaths() const;

    bool operator==(const ViewSettings&) const = default;
};

struct FigureSettings {
    std::vector<View> views{View::Surface};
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

/// All that a scene file holds, as a plain value. Files, undo, the gallery and the command line share it.
struct Scene {
    static constexpr int format = 2;

    std::string title;
    std::string description;
    Metric metric = Metric::Euclidean;
    bool statesRadians = false; ///< the period was given as 2π, so values beyond one turn are meant
    LossChoice loss;
    Source target;
    Source latent;
    std::vector<std::string> generator;
    std::optional<Series> series; ///< see seriesOf()
    std::vector<Parameter> parameters;
    std::vector<std::string> axes;
    std::array<int, 2> size{128, 128};
    Comparison comparison;
    RaceSpec race;
    NetworkSpec network;
    DiracSpec dirac;

    ViewSettings view;
    FigureSettings figure;

    /// Throws InputError if there is none of that name.
    [[nodiscard]] Parameter& parameter(std::string_view name);
    [[nodiscard]] const Parameter& parameter(std::string_view name) const;

    /// Throws as withPeriod does.
    void setPeriod(double period);

    /// θ0: the values of the parameters that are axes.
    [[nodiscard]] Theta theta() const;
    void setTheta(const Theta& theta);
    [[nodiscard]] Grid grid() const;

    /// Drops all that was a place in the plane of θ, for when the axes change: pins, paths and a begun race.
    void forgetPlaces();

    /// Whether the two have the same V on the same grid.
    [[nodiscard]] bool hasSameLandscape(const Scene& other) const;

    bool operator==(const Scene&) const = default;
};

/// Throws InputError unless the metric is the circle and the period is one that it can have.
[[nodiscard]] Metric withPeriod(Metric metric, double period);

/// A length such as "85mm", "3.5in", "8.5cm" or "240pt", in millimetres.
[[nodiscard]] double parseLength(std::string_view text);

} // namespace wganscape
