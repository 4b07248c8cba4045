#pragma once

#include "core/generator/generator_on_plane.h"
#include "core/generator/series.h"
#include "core/measure/measure.h"
#include "core/measure/metric.h"

#include <map>
#include <memory>
#include <optional>

namespace wganscape {

/// Which loss to compute, with the settings that some of them have.
struct LossChoice {
    std::string name = "w1";
    /// By key, such as "bandwidth". Those of other losses are kept, but have no effect.
    std::map<std::string, double> settings;

    /// The value in `settings`, or else the usual one. Throws InputError if no loss has such a setting.
    [[nodiscard]] double setting(const std::string& key) const;

    /// A setting that is left out equals one that is given its usual value.
    bool operator==(const LossChoice& other) const;
};

/// What the two measures are, which decides how a loss is computed and searched.
///
/// Switch on it without a `default`: the compiler then lists every place that a new kind must decide.
enum class ProblemKind {
    Atoms,     ///< both are finite sets of points, in any dimension
    LawOnLine, ///< one or both are continuous, on the line or the circle
    Series     ///< infinitely many latent classes against one point; see series.h
};

/// All that defines V(θ). It never changes once built, so threads share it.
struct Problem {
    Measure target;
    GeneratorOnPlane targetMap; ///< what a continuous target passes through; it ignores θ
    Measure latent;
    GeneratorOnPlane generator;
    Metric metric = Metric::Euclidean;
    LossChoice loss;
    int axes = 2;                 ///< how many of the plane's directions are in use; 0 asks for values alone
    Theta span = Theta::Ones();   ///< a typical change in each axis, such as the width of its range
    std::optional<Series> series; ///< if set, `latent` holds only the first of infinitely many classes

    [[nodiscard]] int dimension() const { return generator.dimension(); }
    /// On the line, every metric but the circle's is.
    [[nodiscard]] bool isEuclidean() const {
        return metric == Metric::Euclidean || (metric != Metric::Circle && dimension() == 1);
    }
    [[nodiscard]] ProblemKind kind() const;

    /// Whether `target` and `latent` both hold atoms, as the next two functions need. Where the other case
    /// takes a method of its own, switch on kind() instead.
    [[nodiscard]] bool holdsAtoms() const { return atomsIn(target) != nullptr && atomsIn(latent) != nullptr; }
    [[nodiscard]] const Atoms& targetAtoms() const { return std::get<Atoms>(target); }
    [[nodiscard]] const Atoms& latentAtoms() const { return std::get<Atoms>(latent); }
};

using SharedProblem = std::shared_ptr<const Problem>;

/// The same problem on another plane through the generator's parameters.
[[nodiscard]] SharedProblem problemOn(Problem problem, Plane plane, int axes, const Theta& span);

/// The same on the plane of one or two of the parameters, the others being as in `parameters`.
[[nodiscard]] SharedProblem problemOnAxes(const Problem& problem, const ParameterVector& parameters,
                                          const std::vector<int>& axes, const ParameterVector& spans);

/// The same on the parallel plane that holds `parameters`. Their θ there is their shadow on its own plane.
[[nodiscard]] SharedProblem problemThrough(const Problem& problem, const ParameterVector& parameters);

/// The entries of a vector at one or two indices.
[[nodiscard]] Theta thetaOfAxes(const ParameterVector& vector, const std::vector<int>& axes,
                                double otherwise = 0);

} // namespace wganscape
