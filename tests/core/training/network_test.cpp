#include "core/training/learner.h"
#include "tests/catch.h"

namespace wganscape {
namespace {

/// The largest gap between `gradient` and central differences of `objective` about `at`.
template <class Objective>
double gapToDifferences(const Eigen::VectorXd& gradient, const Eigen::VectorXd& at,
                        const Objective& objective) {
    double gap = 0;
    for (int k = 0; k < at.size(); ++k) {
        const Eigen::VectorXd step = 1e-6 * Eigen::VectorXd::Unit(at.size(), k);
        gap = std::max(gap, std::abs((objective(at + step) - objective(at - step)) / 2e-6 - gradient[k]));
    }
    return gap;
}

TEST_CASE("Each critic's gradient, with its penalty, matches differences") {
    const std::string name = GENERATE("clip", "gp", "lp", "spectral", "groupsort", "gan");
    CAPTURE(name);
    Random random(3);
    const auto regulariser = makeRegulariser({.name = name, .penalty = 2.5, .clip = 1});
    Network network({2, 6, 6, 1}, regulariser->activation(), random);
    network.parameters *= 3; // steep enough for the one-sided penalty to act
    regulariser->settle(network);
    const Points real = random.normals(2, 9);
    const Points generated = random.normals(2, 9).array() + 1;
    const Points between = interpolate(real, generated, random);

    const auto valueAt = [&](const Eigen::VectorXd& parameters) {
        Network moved = network;
        moved.parameters = parameters;
        if (name == "groupsort")
            regulariser->settle(moved);
        return criticObjective(*regulariser, moved, real, generated, between).value;
    };
    const Eigen::VectorXd gradient =
        criticObjective(*regulariser, network, real, generated, between).gradient;
    CHECK(gradient.norm() > 0.01);
    CHECK(gapToDifferences(gradient, network.parameters, valueAt) < 1e-7);
    Eigen::VectorXd unused = gradient;
    CHECK((regulariser->penalise(network, between, unused) > 0) == (name == "gp" || name == "lp"));
}

TEST_CASE("Gradients by a critic's input match differences") {
    Random random(5);
    const Frame frame{Eigen::Vector2d(3, -1), 2.5};
    const NetworkCritic critic(
        Network({2, 8, 8, 1}, GENERATE(Network::Activation::Relu, Network::Activation::MaxMin), random),
        frame);
    const Eigen::VectorXd point = random.normals(2, 1);
    CHECK(gapToDifferences(critic.gradientAt(point), point,
                           [&](const Points& x) { return critic.at(x)[0]; }) < 1e-8);

    const Discriminator discriminator(Network({2, 8, 8, 1}, Network::Activation::Relu, random), frame);
    CHECK(gapToDifferences(discriminator.gradientAt(point), point, [&](const Points& x) {
              return -std::log(1 - discriminator.at(x)[0]) / 2;
          }) < 1e-8);
}

TEST_CASE("Each optimiser takes its textbook steps") {
    const auto secondStep = [](const char* name) {
        Optimiser optimiser({name, 0.1, 0.5, 0.75}, 1);
        CHECK(optimiser.step(Eigen::VectorXd::Constant(1, 2))[0] < 0);
        return optimiser.step(Eigen::VectorXd::Constant(1, -4))[0];
    };
    const double square = 0.75 * 0.25 * 4 + 0.25 * 16;
    CHECK(secondStep("gd") == Approx(0.4));
    CHECK(secondStep("momentum") == Approx(0.3));
    CHECK(secondStep("rmsprop") == Approx(0.4 / std::sqrt(square)));
    CHECK(secondStep("adam") == Approx(0.1 * (1.5 / 0.75) / std::sqrt(square / (1 - 0.75 * 0.75))));
    CHECK_THROWS_WITH(Optimiser({"adma"}, 1), Contains("adam"));
}

} // namespace
} // namespace wganscape
