// The problem as a scene file states it: the two measures, the generator and its parameters.
#pragma once

#include "core/loss/problem.h"
#include "core/scene/dataset.h"
#include "core/support/immutable.h"

#include <optional>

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

/// An ONNX file, or else its bytes, which the scene then holds itself.
struct NetworkFile {
    std::string path; ///< absolute
    Immutable<std::string> bytes;

    bool operator==(const NetworkFile&) const = default;
};

/// A direction among a generator's parameters. The first kind is for formulas, and the others for networks.
struct Direction {
    enum class Kind {
        Listed,
        Weights,   ///< those of `file`
        Principal, ///< of the checkpoints; the first or the second, in the order of the coordinates
        Random     ///< filter-normalised
    };
    Kind kind = Kind::Listed;
    std::map<std::string, double> rates; ///< by parameter
    NetworkFile file;
    int seed = 0;

    bool operator==(const Direction&) const = default;
};

/// A named intermediate value of the generator's formulas.
struct Definition {
    std::string name;
    std::string formula;

    bool operator==(const Definition&) const = default;
};

/// A number with a slider, which can be an axis.
struct Parameter {
    std::string name;
    Range range{-2, 2};
    double value = 0;
    bool isFixed = false; ///< it is left out of "all parameters"
    /// If set, it is no parameter of the generator but a *coordinate* of a plane: it adds its value times
    /// this to them. Coordinates come after the others.
    std::optional<Direction> direction;

    bool operator==(const Parameter&) const = default;
};

[[nodiscard]] const std::vector<std::string>& lawNames();

/// All that decides V(θ), and θ0. buildModel() makes it ready to compute.
struct ProblemSpec {
    Metric metric = Metric::Euclidean;
    bool statesRadians = false; ///< the period was given as 2π, so values beyond one turn are meant
    LossChoice loss;
    Source target;
    Source latent;
    std::vector<std::string> generator;
    std::vector<Definition> definitions;
    std::optional<NetworkFile> generatorFile; ///< in place of those two
    std::vector<NetworkFile> checkpoints;     ///< of its training, in order
    std::vector<std::string> fixedTensors;    ///< of it, which are no parameters
    std::optional<Series> series;             ///< see seriesOf()
    std::vector<Parameter> parameters;
    std::vector<std::string> axes;

    /// Throws InputError if there is none of that name.
    [[nodiscard]] Parameter& parameter(std::string_view name);
    [[nodiscard]] const Parameter& parameter(std::string_view name) const;
    [[nodiscard]] bool hasParameter(std::string_view name) const;
    [[nodiscard]] bool isAxis(const Parameter& parameter) const;

    /// The files that it reads.
    [[nodiscard]] std::vector<std::string> files() const;

    /// Throws as withPeriod does.
    void setPeriod(double period);

    /// θ0: the values of the parameters that are axes.
    [[nodiscard]] Theta theta() const;
    void setTheta(const Theta& theta);

    /// The widths of the axes' ranges.
    [[nodiscard]] Theta span() const;

    /// Without what V ignores: θ0, the ranges of the other sliders, and which are fixed. Where these are
    /// equal, so is V.
    [[nodiscard]] ProblemSpec canonical() const;

    bool operator==(const ProblemSpec&) const = default;
};

/// Throws InputError unless the metric is the circle and the period is one that it can have.
[[nodiscard]] Metric withPeriod(Metric metric, double period);

} // namespace wganscape
