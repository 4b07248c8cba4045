// Kinks of which the nodes show little: beside holes, inside one cell, and beside far steeper slopes.

#include "tests/core/landscape/marks.h"

#include <fmt/format.h>

namespace wganscape::fixtures {
namespace {

constexpr auto valley = Kink::Kind::Valley;
constexpr auto cone = Kink::Kind::Cone;

/// The farthest that any mark is from a zero of `level`.
double worstMiss(const Kinks& kinks, const std::function<double(const Theta&)>& level) {
    double worst = 0;
    for (const std::vector<Kink>* group : {&kinks.curves, &kinks.points})
        for (const Kink& kink : *group)
            for (const KinkVertex& vertex : kink.vertices)
                worst = std::max(worst, std::abs(level(vertex.at)));
    return worst;
}

KinkSearch eitherSearch() {
    return GENERATE(KinkSearch{}, KinkSearch{.minJump = 0.001});
}

TEST_CASE("A cone is found beside a hole, however lopsided") {
    const double height = GENERATE(-3.7, -6.0, -11.0);
    const int size = GENERATE(64, 65);
    CAPTURE(height, size);
    const Kinks kinks =
        kinksOf(problemOf(onPlane({{0.3, height}}), onLine({0}), {"a", "log(b)"}), eitherSearch(), size);
    REQUIRE(kinks.points.size() == 1);
    CHECK(distanceToMarks({0.3, std::exp(height)}, kinks.points, cone) < 1e-9);
    CHECK(kinks.curves.empty());
}

TEST_CASE("Cones of the generator and of laws are found beside a hole") {
    const Law bell = lawOf(normal(0, 1));
    const std::vector<SharedProblem> problems{
        problemOf(onLine({-1}), onLine({0}), {"sqrt((a - 0.3)^2 + (sqrt(b) - 0.12)^2)"}),
        problemOf(lawOf(normal(0.3, 0.12)), bell, {"a + sqrt(b)*z"})};
    for (const SharedProblem& problem : problems) {
        const Kinks kinks = kinksOf(problem, {}, 48);
        CHECK(kinks.points.size() == 1);
        CHECK(distanceToMarks({0.3, 0.0144}, kinks.points, cone) < 1e-6);
    }
}

TEST_CASE("Both cones of a fold are found") {
    const Kinks kinks = kinksOf(problemOf(onPlane({{1e-4, 0.5}}), onLine({0}), {"(a - 0.07)^2", "b"}));
    CHECK(kinks.points.size() == 2);
    for (const double a : {0.06, 0.08})
        CHECK(distanceToMarks({a, 0.5}, kinks.points, cone) < 1e-9);
}

TEST_CASE("A valley is traced along a hole, and the cells by the hole are counted") {
    const Measure target = GENERATE(Measure(onLine({-5})), Measure(lawOf(uniform(-6, -4))));
    const Measure latent =
        target.index() == Measure(Atoms()).index() ? Measure(onLine({0})) : Measure(lawOf(uniform(-1, 1)));
    const Kinks kinks = kinksOf(problemOf(target, latent, {"z + log(b) + a/4"}), {.minJump = 0.01}, 48);
    CHECK(worstMiss(kinks, [](const Theta& at) { return at[1] - std::exp(-5 - at[0] / 4); }) < 1e-7);
    for (const double a : {-1.9, 0.0, 1.9})
        CHECK(distanceToMarks({a, std::exp(-5 - a / 4)}, kinks.curves, valley) < 1e-5);
    CHECK(kinks.cells == 47 * 47);
    CHECK(kinks.skippedCells == 47 * 24);
    REQUIRE(kinks.caveats(0.01).size() == 1);
    CHECK_THAT(kinks.caveats(0.01)[0].text, Contains("1128 of 2209 cells"));
}

TEST_CASE("With one axis, kinks are found on both sides of a hole between two nodes") {
    const Kinks kinks = kinksOf(
        problemOf(onLine({0}), onLine({0}),
                  {"1 + abs(a - 0.012)*(9 + sqrt((a - 0.012)^2 - 1e-6)) - abs(a - 0.02) - abs(a - 0.005)"},
                  Metric::Euclidean, 1));
    for (const double a : {0.005, 0.02})
        CHECK(distanceToMarks({a, -2}, kinks.points, Kink::Kind::Ridge) < 1e-7);
    CHECK(kinks.skippedCells == 1);
}

TEST_CASE("A loop of any size is one closed curve") {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const Theta centre = trial < 4 ? Theta::Zero() : Theta(random.uniform(-1, 1), random.uniform(-1, 1));
        const double radius = std::pow(10.0, random.uniform(-3.5, -0.9));
        const double squash = trial < 4 ? 1 : random.uniform(1, 4);
        const Theta along = heading(random.uniform(0, pi));
        const auto coordinate = [&](const Theta& way) {
            return fmt::format("({}*(a - {}) + {}*(b - {}))", way[0] / radius, centre[0], way[1] / radius,
                               centre[1]);
        };
        const Theta across = squash * Theta(-along[1], along[0]);
        const std::string formula = fmt::format("{}^2 + {}^2", coordinate(along), coordinate(across));
        // The far atom tilts V, so that it has no dip there.
        const Kinks kinks =
            kinksOf(problemOf(onLine({-1e13, 1}), onLine({0, 1}),
                              {fmt::format("z*({}) + (1 - z)*(b/{} - 1e12)", formula, radius)}),
                    {.minJump = 0.01}, 64 + trial % 2);
        CAPTURE(trial, centre, radius, squash);
        REQUIRE(kinks.curves.size() == 1);
        CHECK(kinks.curves[0].vertices.front().at == kinks.curves[0].vertices.back().at);
        CHECK(kinks.points.empty());
        CHECK(worstMiss(kinks, [&](const Theta& at) {
                  return std::hypot(along.dot(at - centre), across.dot(at - centre)) - radius;
              }) < 1e-7);
    }
}

TEST_CASE("A loop inside one cell is found for laws, in the plane, and at a corner of the generator") {
    const std::string square = "((a - 0.01)^2 + b^2)";
    const Law box = lawOf(uniform(-1, 1));
    const std::vector<std::pair<SharedProblem, Kink::Kind>> scenes{
        {problemOf(box, box, {"z + " + square + " - 1e-4"}), valley},
        {problemOf(onPlane({{1e-4, 0}}), onLine({0}), {square, "z"}), valley},
        {problemOf(onPlane({{1e-4, 1}}), onLine({0}), {square, "a/3"}, Metric::Manhattan), valley},
        {problemOf(onLine({-9}), onLine({0}), {"a + relu(1e-4 - " + square + ")"}), valley},
        {problemOf(onLine({0.01}), onLine({0}), {"sqrt" + square}), valley},
        {problemOf(onPlane({{-1, 0}, {1, 0}}), onLine({-1, 1}), {"z*(" + square + " - 1e-4)", "z*(3 + a)"}),
         Kink::Kind::Ridge}};
    for (int k = 0; const auto& [problem, kind] : scenes) {
        CAPTURE(k++);
        const Kinks kinks = kinksOf(problem, {}, 48);
        CHECK(kinks.curves.size() == 1);
        for (const double angle : {0.0, 1.0, 2.5, 4.0, 5.5})
            CHECK(distanceToMarks(Theta(0.01, 0) + 0.01 * heading(angle), kinks.curves, kind) < 2e-4);
    }
}

TEST_CASE("A small loop of jumps is one closed curve") {
    const double centre = GENERATE(0.0, 0.03); // amid a cell, and across its corner
    Problem problem =
        *problemOf(onLine({1e-4}), onLine({0}), {fmt::format("(a - {0})^2 + (b - {0})^2", centre)});
    problem.loss.name = GENERATE("tv", "kl");
    const Kinks kinks = kinksOf(std::make_shared<const Problem>(problem));
    REQUIRE(kinks.jumps.size() == 1);
    CHECK(kinks.jumps[0].at.front() == kinks.jumps[0].at.back());
    for (const Theta& at : kinks.jumps[0].at)
        CHECK((at - Theta(centre, centre)).norm() == within(0.01));
}

TEST_CASE("A loop with corners is found side by side") {
    const Kinks kinks = kinksOf(problemOf(onLine({0.01}), onLine({0}), {"abs(a) + abs(b)"}));
    for (const Theta& side : {Theta(1, 1), Theta(1, -1), Theta(-1, 1), Theta(-1, -1)})
        CHECK(distanceToMarks(0.005 * side, kinks.curves, valley) < 1e-6);
    CHECK(distanceToMarks({0.005, 0}, kinks.curves, Kink::Kind::Ridge) < 1e-6);
}

TEST_CASE("Two kinks between like nodes are both found") {
    const int axes = GENERATE(1, 2);
    const Kinks kinks =
        kinksOf(problemOf(onLine({1e-4}), onLine({0}), {"a^2"}, Metric::Euclidean, axes), eitherSearch());
    const std::vector<Kink>& marks = axes == 1 ? kinks.points : kinks.curves;
    CHECK(marks.size() == 2);
    for (const double a : {-0.01, 0.01})
        CHECK(distanceToMarks({a, -2}, marks, valley) < 1e-7);
}

TEST_CASE("A smooth turn leaves no mark") {
    const std::string formula = GENERATE("a^2 + b^2", "sin(3*a)*cos(2*b) + 1", "(a^2 + b^2 - 1)^2",
                                         "exp(5*a*b)", "cos(a)^2 + sin(a)^2");
    CAPTURE(formula);
    const Kinks kinks =
        kinksOf(problemOf(onLine({GENERATE(0.0, -1.0)}), onLine({0}), {formula}), eitherSearch());
    CHECK(kinks.curves.empty());
    CHECK(kinks.points.empty());
}

TEST_CASE("The size asked for is reached however many magnitudes V spans") {
    const KinkSearch search = eitherSearch();
    const Kinks cross = kinksOf(problemOf(onLine({1}), onLine({0}), {"exp(7*a*b)"}), search);
    CHECK(cross.minJump <= 0.001);
    CHECK(worstMiss(cross, [](const Theta& at) { return at.cwiseAbs().minCoeff(); }) < 1e-7);
    for (const Theta& at : {Theta(0, 0.1), Theta(-0.1, 0), Theta(1.9, 0)})
        CHECK(distanceToMarks(at, cross.curves, valley) < 1e-7);

    const Kinks bowl = kinksOf(problemOf(onLine({2}), onLine({0}), {"exp(9*(a^2 + b^2))"}), search);
    CHECK(distanceToMarks(std::sqrt(std::log(2) / 9) * heading(1), bowl.curves, valley) < 0.005);

    const Kinks tip = kinksOf(problemOf(onPlane({{1e-3, 0.5}}), onLine({0}), {"exp(12*a)", "b"}), search);
    CHECK(distanceToMarks({std::log(1e-3) / 12, 0.5}, tip.points, cone) < 1e-9);
}

TEST_CASE("A kink on a steep slope is found, or said to be in doubt") {
    const auto kinksAt = [](const char* formula) {
        return kinksOf(problemOf(onLine({0}), onLine({0}), {formula}, Metric::Euclidean, 1));
    };
    const Kinks steep = kinksAt("exp(15*a) + abs(a - 1)"); // the slope there is 5e7
    REQUIRE(steep.points.size() == 1);
    CHECK(steep.points[0].vertices[0].jump == relatively(2, 0.02));
    CHECK(steep.caveats(0.01).empty());

    const Kinks steeper = kinksAt("exp(40*a) + abs(a - 1)");
    CHECK(steeper.points.empty());
    CHECK(steeper.untestedPlaces > 0);
    CHECK(steeper.caveats(0.01).size() == 1);
}

TEST_CASE("The search ends on slopes at either end of the range of numbers") {
    const std::string formula = GENERATE("1e-320*a", "1e308*a*b", "1e-320*abs(a - 0.5)");
    const SharedProblem problem = problemOf(onLine({0}), onLine({0}), {formula});
    const Kinks kinks = traceKinks(problem, sweep(problem, {{{{0.1, 1}, {0.1, 1}}}, {48, 48}}));
    CHECK(std::isfinite(kinks.minJump));
    CHECK(kinks.points.empty());
}

TEST_CASE("A search says when it stopped short, and only then", "[long]") {
    const SharedProblem pair = problemOf(onPlane({{-1, 0}, {1, 0}}), onLine({-1, 1}), {"a*z", "b*z"});
    CHECK(kinksOf(pair, {}).caveats().empty());
    CHECK(kinksOf(pair).caveats(0.01).empty());
    const auto tooFine = kinksOf(pair, {.minJump = 1e-30}).caveats(1e-30);
    REQUIRE_FALSE(tooFine.empty());
    CHECK_THAT(tooFine[0].text, Contains("short of 1e-30"));

    Random random(2);
    const Kinks many = kinksOf(
        problemOf(Atoms(random.normals(2, 100)), Atoms(random.normals(2, 100)), {"a + z1", "b*z2"}), {}, 24);
    REQUIRE_FALSE(many.caveats().empty());
    CHECK_THAT(many.caveats()[0].text, Contains(fmt::format("stopped at jumps of {:.3g}", many.minJump)));
}

TEST_CASE("Nodes whose slopes are unknown are skipped, not marked") {
    Problem problem = *problemOf(onLine({-1, 1}), onLine({-1, 1}), {"a + 0.5*z"}, Metric::Euclidean, 1);
    problem.loss = {"sinkhorn", {{"epsilon", 1e-30}}};
    const auto shared = std::make_shared<const Problem>(problem);
    const Landscape landscape = sweep(shared, gridOf(50, 1));
    REQUIRE(landscape.withoutSlopes.size() == 1);
    CHECK(landscape.withoutSlopes.begin()->second == 50);
    const Kinks kinks = traceKinks(shared, landscape);
    CHECK(kinks.points.empty());
    CHECK(kinks.skippedCells == 49);
}

} // namespace
} // namespace wganscape::fixtures
