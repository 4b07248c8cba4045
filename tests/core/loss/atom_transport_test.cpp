#include "core/support/job.h"
#include "tests/core/brute_force.h"

namespace wganscape::fixtures {
namespace {

/// Up to five atoms on a lattice, with whole weights that sum to five.
Atoms smallLattice(Random& random, int dimension, double unit) {
    Eigen::VectorXd weights = Eigen::VectorXd::Ones(2 + random.below(4));
    while (weights.sum() < 5)
        ++weights[random.below(weights.size())];
    return Atoms(unit * latticePoints(random, dimension, static_cast<int>(weights.size())), weights);
}

/// Compares the value, slopes and mark at `theta`, and returns the mark.
bool agreesAt(Loss& loss, const BruteForce& bruteForce, const Theta& theta, double unit) {
    const Sample sample = loss.at(theta);
    REQUIRE(sample.value == within(bruteForce.value(theta), 1e-12));
    const Theta gradient{bruteForce.slope(theta, {1, 0}), bruteForce.slope(theta, {0, 1})};
    double bend = 0;
    for (int k = 0; k < 72; ++k) {
        const Theta direction = heading(k * pi / 18).cwiseProduct(Theta(k < 36 ? 1 : unit, 1)).normalized();
        const double slope = bruteForce.slope(theta, direction);
        CAPTURE(direction);
        REQUIRE(loss.slope(direction) == within(slope, 1e-7));
        bend = std::max(bend, std::abs(slope - gradient.dot(direction)));
    }
    REQUIRE(sample.differentiable == (bend < 2e-7));
    if (sample.differentiable)
        REQUIRE((sample.gradient - gradient).norm() < 1e-7);
    return sample.differentiable;
}

TEST_CASE("Marks and slopes on lattices agree with brute force over all plans", "[long]") {
    using Formulas = std::vector<std::string>;
    const std::vector<Formulas> onLines{
        {"a + b*z1"}, {"a*z1 + b*z2"}, {"relu(a + z1) - b*z2"}, {"z1 + abs(a) - min(b, z2)"}};
    const std::vector<Formulas> onPlanes{
        {"z1 + a", "z2 + b"}, {"a*z1 - b*z2", "b*z1 + a*z2"}, {"a + b*z1", "0"}, {"max(a, z1)", "abs(b)*z2"}};
    const auto [metric, dimension, unit] =
        GENERATE(table<Metric, int, double>({{Metric::Euclidean, 1, 1},
                                             {Metric::Euclidean, 1, 0.1},
                                             {Metric::Euclidean, 2, 1},
                                             {Metric::Euclidean, 2, 0.1},
                                             {Metric::Manhattan, 2, 1},
                                             {Metric::Manhattan, 2, 0.1},
                                             {Metric::Chebyshev, 2, 1},
                                             {Metric::Chebyshev, 2, 0.1},
                                             {Metric::Circle, 1, 1},
                                             {Metric::Circle, 1, pi / 2}}));
    Random random(1);
    std::array<int, 2> seen{};
    for (int scene = 0; scene < 60; ++scene) {
        const Atoms target = smallLattice(random, dimension, unit);
        const Formulas& formulas = (dimension == 1 ? onLines : onPlanes)[scene % 4];
        const SharedProblem problem = problemOf(target, smallLattice(random, 2, unit), formulas, metric);
        const auto loss = makeLoss(problem);
        const BruteForce bruteForce(problem);
        for (int node = 0; node < 20; ++node) {
            Theta theta = latticePoints(random, 2, 1);
            for (double& entry : theta)
                entry *= random.below(2) == 0 ? unit : 1;
            CAPTURE(metric, unit, scene, formulas, theta, target.points(), problem->latentAtoms().points());
            ++seen[agreesAt(*loss, bruteForce, theta, unit) ? 1 : 0];
        }
    }
    CHECK(std::ranges::min(seen) > 50);
}

TEST_CASE("Events whose jumps cancel are no kink") {
    const auto isSmooth = [](const SharedProblem& problem, const Theta& theta) {
        return makeLoss(problem)->at(theta).differentiable;
    };
    // Mass passes through the atom that is on a target.
    CHECK(isSmooth(problemOf(onPlane({{1, 0}, {2, 0}}), onLine({0, 1}), {"z + a + b", "0"}), {0, 0}));
    // The atom on a target does not move.
    CHECK(isSmooth(problemOf(onPlane({{0, 0}, {3, 1}}), onLine({0, 1}), {"a*z", "b*z"}), {1, 1}));
    // One atom gains what the other loses.
    CHECK(isSmooth(problemOf(onLine({-5, 5}), onLine({-1, 1}), {"z + abs(a) + b"}), {0, 0}));
    CHECK_FALSE(isSmooth(problemOf(onLine({-5, 5}), onLine({-1, 1}), {"z*(1 + abs(a))"}), {0, 0}));
}

TEST_CASE("Marks do not depend on the scale or offset of the data") {
    const auto [scale, offset] = GENERATE(table<double, double>({{1e-150, 0}, {1e150, 0}, {1, 1e8}}));
    CAPTURE(scale, offset);
    const Atoms target(onPlane({{-scale, 0}, {scale, 0}}).points().array() + offset);
    const Atoms latent = onPlane({{-scale, offset}, {scale, offset}});
    const auto loss = makeLoss(problemOf(target, latent, {"z2 + a*z1", "z2 + b*z1"}));
    CHECK_FALSE(loss->at({0, 0.75}).differentiable);
    CHECK(loss->slope({1, 0}) == relatively(-0.8 * scale));
    CHECK_FALSE(loss->at({1, 0}).differentiable);
    CHECK(loss->at({0x1p-16, 0.75}).differentiable);
}

TEST_CASE("Where V is not Lipschitz the slope is infinite") {
    const auto loss = makeLoss(problemOf(onLine({0}), onLine({0}), {"sqrt(abs(a))"}, Metric::Euclidean, 1));
    CHECK_FALSE(loss->at({0, 0}).differentiable);
    CHECK(loss->slope({-1, 0}) == infinity);
    CHECK(loss->at({0.25, 0}).gradient[0] == within(1));
}

TEST_CASE("A loss is usable after it was cancelled or undefined") {
    Random random(2);
    const SharedProblem problem =
        problemOf(Atoms(random.normals(2, 80)), Atoms(random.normals(2, 80)), {"z1 + log(a)", "b*z2"});
    const auto loss = makeLoss(problem);
    std::stop_source source;
    source.request_stop();
    CHECK_THROWS_AS(loss->at({1, 1}, source.get_token()), Cancelled);
    CHECK_THROWS_AS(loss->at({-1, 1}), Undefined);
    CHECK(loss->at({2, -1}).value == within(makeLoss(problem)->at({2, -1}).value, 1e-12));
}

TEST_CASE("Slopes where many atoms collapse to a point agree with a small step") {
    const Metric metric = GENERATE(from_range(planeMetrics));
    const std::string fixed = GENERATE("0", "relu(z1)"); // all of the atoms collapse, or half
    const bool isOnTarget = GENERATE(false, true);
    CAPTURE(metric, fixed, isOnTarget);
    Random random(4);
    Points targets = random.normals(2, 170);
    targets.col(0) *= isOnTarget ? 0 : 1;
    const Atoms latent(random.normals(2, 200), random.normals(200, 1).cwiseAbs());
    const SharedProblem problem =
        problemOf(Atoms(targets), latent, {fixed + " + a*z1 - b*z2", fixed + "*z2 + a*z2 + b"}, metric);
    const auto loss = makeLoss(problem);
    const Sample sample = loss->at({0, 0});
    CHECK_FALSE(sample.differentiable);
    const auto stepped = makeLoss(problem);
    for (const double angle : {0.0, pi, 0.0, 1.0, 1 + pi, 2.5}) {
        const double quotient = (stepped->at(1e-7 * heading(angle)).value - sample.value) / 1e-7;
        CHECK(loss->slope(heading(angle)) == within(quotient, 1e-5));
    }
}

} // namespace
} // namespace wganscape::fixtures
