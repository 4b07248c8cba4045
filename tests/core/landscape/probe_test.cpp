#include "core/landscape/hypotheses.h"
#include "tests/core/fixtures.h"

#include <algorithm>

namespace wganscape::fixtures {
namespace {

Probe probeOf(const SharedProblem& problem, const Theta& theta) {
    return probeAt(*problem, *makeLoss(problem), theta);
}

std::vector<std::string> failingHypotheses(const SharedProblem& problem, const Theta& theta) {
    std::vector<std::string> keys;
    for (const Hypothesis& hypothesis :
         judgeHypotheses(*problem, probeOf(problem, theta), ballBounds(*problem, theta, 0.25)))
        if (!hypothesis.holds)
            keys.push_back(hypothesis.key);
    return keys;
}

/// The most that one latent point's image moves, per unit step anywhere in the ball and from its centre.
std::pair<double, double> sampledBounds(const Problem& problem, const Theta& centre, double radius) {
    const auto between = [&](const Theta& from, const Theta& to) {
        const Points& latent = problem.latentAtoms().points();
        return distance(problem.metric, pointAt(generate(problem.generator, from, latent), 0),
                        pointAt(generate(problem.generator, to, latent), 0));
    };
    double speed = 0;
    double reach = 0;
    for (int ring = 0; ring <= 6; ++ring)
        for (int k = 0; k < 40; ++k) {
            const Theta theta = centre + (radius - 1e-6) * ring / 6 * heading(k * pi / 20);
            reach = std::max(reach, between(centre, theta));
            for (int way = 0; way < 16; ++way)
                speed = std::max(speed, between(theta, theta + 1e-6 * heading(way * pi / 16)) / 1e-6);
        }
    return {speed, reach};
}

TEST_CASE("The frozen critic and plan enclose V and touch it at the probe") {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const Metric metric = static_cast<Metric::Kind>(trial % 4);
        std::vector<std::string> formulas{"a + sin(b)*z1", "b*z2 - a*z1"};
        formulas.resize(metric == Metric::Circle || trial % 5 == 0 ? 1 : 2);
        const Atoms target(random.normals(std::ssize(formulas), trial < 20 ? 15 : 11));
        const SharedProblem problem = problemOf(target, Atoms(random.normals(2, 15)), formulas, metric);
        const auto loss = makeLoss(problem);
        const Probe probe = probeAt(*problem, *loss, Theta(random.normals(2, 1)));
        CAPTURE(trial);
        CHECK(probe.gap.value() == within(0, 1e-12));
        CHECK((probe.finiteDifference - probe.sample.gradient).norm() < 1e-6);
        if (trial < 20)
            CHECK((probe.frozen.criticGradient.value() - probe.sample.gradient).norm() < 1e-12);
        const Slice slice = sliceAlong(*loss, probe, heading(trial), {-2, -0.1, 0, 1e-3, 0.5});
        CHECK(slice.upper[2] == within(probe.sample.value, 1e-12));
        for (std::size_t k = 0; k < slice.steps.size(); ++k) {
            CHECK(slice.lower[k] <= slice.value[k] + 1e-12);
            CHECK(slice.value[k] <= slice.upper[k] + 1e-12);
        }
    }
}

TEST_CASE("On a ridge the probe gives the competing plans") {
    const Probe probe =
        probeOf(problemOf(onPlane({{-1, 0}, {1, 0}}), onLine({-1, 1}), {"a*z", "b*z"}), {0, 0.75});
    REQUIRE(probe.sides.size() == 2);
    for (const Probe::Side& side : probe.sides) {
        CHECK(side.slope == within(-0.8));
        REQUIRE(side.plan.size() == 2);
        CHECK((side.plan[0].source == side.plan[0].target) == (side.direction[0] > 0));
    }
}

TEST_CASE("Each hypothesis fails on the scene that breaks it") {
    using Keys = std::vector<std::string>;
    const Atoms pair = onPlane({{-1, 0}, {1, 0}});
    const Atoms origin = onLine({0});
    CHECK(failingHypotheses(problemOf(pair, onLine({-1, 1}), {"a*z", "b*z"}), {0.5, 1}).empty());
    CHECK(failingHypotheses(problemOf(origin, lawOf(normal(0, 1)), {"a + b*z"}), {0.5, 1}) ==
          Keys{"compact"});
    CHECK(failingHypotheses(problemOf(pair, origin, {"a", "b"}), {0, 1}) == Keys{"critic_differentiable"});
    CHECK(failingHypotheses(problemOf(origin, origin, {"sqrt(abs(a))"}), {0.1, 0}) == Keys{"envelope"});
    CHECK(failingHypotheses(problemOf(origin, origin, {"1/a"}), {0.1, 0}) == Keys{"continuous", "envelope"});
    CHECK(failingHypotheses(problemOf(origin, origin, {"sqrt(a)"}), {0.1, 0}) ==
          Keys{"continuous", "envelope"});
    CHECK(failingHypotheses(problemOf(origin, origin, {"a"}), {0, 0}) ==
          Keys{"critic_differentiable", "differentiable"});
}

TEST_CASE("The bounds are exact for a generator that is affine in the parameters") {
    const auto boundOf = [](const SharedProblem& problem) { return ballBounds(*problem, {0.3, -1}, 0.5); };
    const BallBounds atoms = boundOf(problemOf(onLine({0}), onLine({0, 0.75}, {1, 3}), {"a + b*z"}));
    CHECK(atoms.lipschitz == within(0.25 + 0.75 * 1.25));
    CHECK(atoms.continuity == within(atoms.lipschitz / 2));
    const Law box = lawOf(uniform(-1, 1));
    CHECK(boundOf(problemOf(box, box, {"a + b*z"})).lipschitz == within((std::sqrt(2) + std::asinh(1)) / 2));
    CHECK(boundOf(problemOf(box, lawOf(normal(0.3, 2)), {"b*z"})).lipschitz == within(foldedMean(0.3, 2)));
    for (const auto& [metric, norm] : {std::pair(Metric::Euclidean, std::sqrt(2)),
                                       {Metric::Manhattan, 2},
                                       {Metric::Chebyshev, std::sqrt(2)}})
        CHECK(boundOf(problemOf(onPlane({{0, 0}}), onLine({1}), {"a + b*z", "a - b"}, metric)).lipschitz ==
              within(norm));
}

TEST_CASE("Other bounds hold, and are within a quarter of what is attained") {
    using Formulas = std::vector<std::string>;
    const Formulas formulas = GENERATE(values<Formulas>({{"b*cos(a + z)", "b*sin(a + z)"},
                                                         {"exp(a*z) - b^3", "a*b"},
                                                         {"tanh(3*a - b)", "sigmoid(a*b) + z"},
                                                         {"relu(a - z) + abs(b)", "min(a, 2*b)"},
                                                         {"a/(1 + a^2 + b^2)", "log(3 + a*z)"},
                                                         {"sqrt(a^2 + b^2)", "0"},
                                                         {"sqrt(3*b*b)", "a*sqrt(abs(a))"},
                                                         {"sqrt(2*a*z*a + b*b/2)", "0"},
                                                         {"abs(b)^0.25*z*b", "abs(a)*sqrt(abs(a))"},
                                                         {"(4*a^2 + z*(b - a)^2)^0.5", "b"},
                                                         {"z*sqrt(a^2 + b^2 + 1e-12)", "a"}}));
    const Theta centre = GENERATE(Theta(0, 0), Theta(0.2, -0.1), Theta(-1, 1.2));
    const Metric metric = GENERATE(from_range(planeMetrics));
    CAPTURE(formulas, centre, metric);
    const SharedProblem problem = problemOf(onPlane({{0, 0}}), onLine({0.4}), formulas, metric);
    const BallBounds bounds = ballBounds(*problem, centre, 0.5);
    const auto [speed, reach] = sampledBounds(*problem, centre, 0.5);
    CHECK(bounds.lipschitz >= speed * (1 - 1e-6));
    CHECK(bounds.lipschitz <= speed * 1.25);
    CHECK(bounds.continuity >= reach * (1 - 1e-6));
    CHECK(bounds.continuity <= reach * 1.25);
}

TEST_CASE("The bound for a continuous law holds, and is within a quarter") {
    const Law bell = lawOf(normal(0, 1));
    const double bound =
        ballBounds(*problemOf(bell, bell, {"exp(a)*z"}, Metric::Euclidean, 1), {0.2, 0}, 0.5).lipschitz;
    CHECK(bound >= std::exp(0.7) * foldedMean(0, 1));
    CHECK(bound <= 1.25 * std::exp(0.7) * foldedMean(0, 1));
}

} // namespace
} // namespace wganscape::fixtures
