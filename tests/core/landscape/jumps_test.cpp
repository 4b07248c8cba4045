#include "core/landscape/jumps.h"
#include "core/landscape/kinks.h"
#include "tests/core/fixtures.h"
#include "tests/core/loss/loss_scenes.h"

namespace wganscape::testing {
namespace {

using fixtures::within;

Kinks kinksOf(const std::string& name, const std::string& loss) {
    const Scene scene = builtInWith(name, loss);
    const SharedProblem problem = buildModel(scene).problem;
    Grid grid = scene.grid();
    grid.size = {9, grid.axes() == 1 ? 1 : 9};
    return traceKinks(problem, sweep(problem, grid));
}

std::vector<LineJump> along(const SharedProblem& problem, const Theta& origin, const Theta& direction) {
    return jumpsAlong(*problem, *makeLoss(problem), origin, direction, {-1, -0.31, 0.13, 0.77, 1});
}

auto pointsIn(const Kinks& kinks) {
    return std::ranges::count_if(kinks.jumps, [](const Jump& jump) { return jump.at.size() == 1; });
}

TEST_CASE("The dips of parallel lines are found between the nodes") {
    const Kinks kinks = kinksOf("parallel-lines", GENERATE("js", "tv"));
    CHECK(kinks.jumps.size() == 63);
    CHECK(pointsIn(kinks) == 63);
    CHECK_FALSE(kinks.hasMoreJumps);
    for (const Jump& jump : kinks.jumps) {
        CHECK(jump.at[0][0] == 0);
        CHECK(std::remainder(jump.at[0][1], 1.0 / 32) == within(0, 1e-12));
    }
    CHECK(kinksOf("parallel-lines", "kl").jumps.size() == 1);
    CHECK(kinksOf("parallel-lines", "mmd").jumps.empty());
}

TEST_CASE("Atoms on the line meet along curves") {
    const Kinks kinks = kinksOf("two-atoms", "tv");
    CHECK(kinks.jumps.size() - pointsIn(kinks) == 4); // a = ±1 and b = ±1
    for (const Jump& jump : kinks.jumps) {
        const Theta extent = (jump.at.back() - jump.at.front()).cwiseAbs();
        CHECK(extent.minCoeff() == 0);
        CHECK(extent.maxCoeff() == within(jump.at.size() > 1 ? 4 : 0, 1e-4));
        for (const Theta& at : jump.at)
            CHECK((at.array().abs() == 1).any());
    }
    const Kinks finite = kinksOf("two-atoms", "kl"); // only where both targets are met
    REQUIRE(finite.jumps.size() == 2);
    CHECK(finite.jumps[0].at[0].prod() == -1);
}

TEST_CASE("Kolmogorov jumps only where a meeting changes the widest gap") {
    const auto problem = problemWith({"kolmogorov"}, "points = [0, 1]", "points = [0, 0.25]", "'a + z'");
    const std::vector<LineJump> jumps = along(problem, {0.4, 0}, {1, 0});
    REQUIRE(jumps.size() == 2); // nothing at a = 0 or 0.75
    CHECK(jumps[0].step == within(-0.65));
    CHECK(std::tuple(jumps[0].before, jumps[0].value, jumps[0].after) == std::tuple(1, 0.5, 0.5));
    CHECK(jumps[1].step == within(0.6));
}

TEST_CASE("A slice finds a dip between its steps") {
    const auto problem = buildModel(builtInWith("parallel-lines", "js")).problem;
    const std::vector<LineJump> jumps = along(problem, {0.37, 0}, {0.83, 0});
    REQUIRE(jumps.size() == 1);
    CHECK(jumps[0].step == within(-0.37 / 0.83));
    CHECK(jumps[0].before == std::numbers::ln2);
    CHECK(jumps[0].value == 0);
    CHECK(along(problem, {0.37, 0.01}, {0.83, 0}).empty());
    CHECK(along(buildModel(builtInWith("parallel-lines", "w1")).problem, {0.37, 0}, {1, 0}).empty());
}

TEST_CASE("An atom that turns round on a target, or comes to rest on it, makes a jump") {
    for (const char* formula :
         {"'sqrt(abs(a - 0.3))'", "'abs(a - 0.3)'", "'relu(a - 0.3)'", "'relu(0.3 - a)'"}) {
        CAPTURE(formula);
        const auto jumps =
            along(problemWith({"tv"}, "points = [0]", "points = [0]", formula), {0, 0}, {1, 0});
        REQUIRE(jumps.size() == 1);
        CHECK(jumps[0].step == within(0.3));
        CHECK(jumps[0].value == 0);
    }
    const auto circle = problemWith({"tv"}, "points = [0]", "points = [0]", "'a'", Metric::Circle);
    CHECK(along(circle, {6, 0}, {1, 0}).size() == 1);
}

TEST_CASE("KL jumps at the edge of the region where it is infinite, and a pole is no mark", "[long]") {
    const Kinks edges = kinksOf("uniform", "kl");
    CHECK(edges.jumps.size() == 2);
    for (const Jump& jump : edges.jumps)
        for (const Theta& at : jump.at)
            CHECK(std::abs(at[1]) - std::abs(at[0]) == within(1));
    const Kinks pole = kinksOf("location-scale", "kl");
    CHECK(pole.jumps.size() + pole.curves.size() + pole.points.size() == 0);
    CHECK(kinksOf("uniform", "tv").jumps.empty());
}

TEST_CASE("A continuous law jumps where it has an atom on a target") {
    const std::string uniform = "law = 'uniform'\nlow = -1\nhigh = 1";
    const auto collapsing = problemWith({"tv"}, "points = [-1, 0.5]", uniform, "'a + b*z'");
    CHECK(traceKinks(collapsing, sweep(collapsing, fixtures::gridOf(8, 8))).jumps.size() == 2);
    CHECK(along(collapsing, {0.5, 0.2}, {0, 1}).size() == 1);
    const auto jumps = along(problemWith({"tv"}, "points = [0.5]", uniform, "'a + relu(z)'"), {0, 0}, {1, 0});
    REQUIRE(jumps.size() == 1);
    CHECK(jumps[0].value == within(0.5));
}

} // namespace
} // namespace wganscape::testing
