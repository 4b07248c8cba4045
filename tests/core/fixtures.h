#pragma once

// Short ways to state a problem, and the matchers that the tests of the mathematics share.

#include "core/generator/program/formula_generator.h"
#include "core/generator/program/program_evaluator.h"
#include "core/landscape/grid.h"
#include "core/loss/loss.h"
#include "core/support/random.h"
#include "tests/catch.h"
#include <algorithm>

namespace wganscape::fixtures {

inline constexpr double pi = std::numbers::pi;
inline constexpr std::array planeMetrics{Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev};

inline Approx within(double expected, double margin = 1e-9) {
    return Approx(expected).epsilon(0).margin(margin);
}

inline Approx relatively(double expected, double share = 1e-9) {
    return within(expected, share * std::abs(expected));
}

inline Eigen::VectorXd vectorOf(const std::vector<double>& values) {
    Eigen::VectorXd vector(std::ssize(values));
    std::ranges::copy(values, vector.data());
    return vector;
}

inline Atoms onLine(const std::vector<double>& points, const std::vector<double>& weights = {}) {
    return Atoms(vectorOf(points).transpose(), vectorOf(weights));
}

inline Atoms onPlane(const std::vector<Theta>& points, const std::vector<double>& weights = {}) {
    return Atoms(Eigen::Map<const Points>(points.front().data(), 2, std::ssize(points)), vectorOf(weights));
}

/// Whole coordinates from −reach to reach, which tie and coincide often.
inline Points latticePoints(Random& random, int dimension, int count, int reach = 2) {
    Points points(dimension, count);
    for (double& entry : points.reshaped())
        entry = random.below(2 * reach + 1) - reach;
    return points;
}

inline Component normal(double mean, double deviation, double weight = 1) {
    return {Component::Shape::Normal, vectorOf({mean}), vectorOf({deviation}), weight};
}

inline Component uniform(double low, double high, double weight = 1) {
    return {Component::Shape::Uniform, vectorOf({(low + high) / 2}), vectorOf({(high - low) / 2}), weight};
}

template <class... Parts>
Law lawOf(Parts... parts) {
    return Law({std::move(parts)...});
}

inline double normalCdf(double x) {
    return std::erfc(-x / std::numbers::sqrt2) / 2;
}

/// E|mean + deviation · z| for a standard normal z.
inline double foldedMean(double mean, double deviation) {
    if (deviation == 0)
        return std::abs(mean);
    const double ratio = mean / std::abs(deviation);
    return std::abs(deviation) * std::sqrt(2 / pi) * std::exp(-ratio * ratio / 2) +
           mean * (2 * normalCdf(ratio) - 1);
}

/// The axes are called a and b.
inline Program programOf(const std::vector<std::string>& formulas, int latentDimension = 1) {
    Program program;
    for (const std::string& text : formulas)
        program.addOutput(Formula::parse(text), {{"a", "b"}, {}, latentDimension});
    return program;
}

inline GeneratorOnPlane generatorOf(const std::vector<std::string>& formulas, int latentDimension = 1) {
    return formulaOnPlane(programOf(formulas, latentDimension), Plane::ofAxes(Theta::Zero(), {0, 1}));
}

inline SharedProblem problemOf(Measure target, Measure latent, const std::vector<std::string>& formulas,
                               Metric metric = Metric::Euclidean, int axes = 2) {
    const int dimension = dimensionOf(latent);
    return std::make_shared<const Problem>(Problem{.target = std::move(target),
                                                   .latent = std::move(latent),
                                                   .generator = generatorOf(formulas, dimension),
                                                   .metric = metric,
                                                   .axes = axes,
                                                   .span = {4, 4}});
}

/// The window from −2 to 2.
inline Grid gridOf(int columns, int rows) {
    return {{{{-2, 2}, {-2, 2}}}, {columns, rows}};
}

inline Theta heading(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

} // namespace wganscape::fixtures
