#pragma once

#include "core/generator/generator.h"
#include "core/generator/series.h"
#include "core/measure/measure.h"
#include "core/measure/metric.h"

#include <memory>
#include <optional>

namespace wganscape {

/// Which loss to compute, with the settings that some of them have.
struct LossChoice {
    std::string name = "w1";
    double bandwidth = 1; ///< σ of the MMD kernel
    double epsilon = 0.1; ///< ε of the Sinkhorn divergence

    bool operator==(const LossChoice&) const = default;
};

/// All that defines V(θ). It never changes once built, so threads share it.
struct Problem {
    Measure target;
    Generator targetMap = Generator::identity(1); ///< what a continuous target passes through
    Measure latent;
    Generator generator;
    Metric metric = Metric::Euclidean;
    LossChoice loss;
    int axes = 2;
    Theta span = Theta::Ones();   ///< a typical change in each axis, such as the width of its range
    std::optional<Series> series; ///< if set, `latent` holds only the first of infinitely many classes

    [[nodiscard]] int dimension() const { return generator.dimension(); }
    /// On the line, every metric but the circle's is.
    [[nodiscard]] bool isEuclidean() const {
        return metric == Metric::Euclidean || (metric != Metric::Circle && dimension() == 1);
    }
    [[nodiscard]] bool isContinuous() const {
        return std::holds_alternative<Law>(target) || std::holds_alternative<Law>(latent);
    }
    /// Only for a problem that is not continuous.
    [[nodiscard]] const Atoms& targetAtoms() const { return std::get<Atoms>(target); }
    [[nodiscard]] const Atoms& latentAtoms() const { return std::get<Atoms>(latent); }
};

using SharedProblem = std::shared_ptr<const Problem>;

} // namespace wganscape
