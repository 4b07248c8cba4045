#include "core/landscape/kinks.h"
#include "core/support/job.h"
#include "tests/core/brute_force.h"
#include "tests/core/landscape/marks.h"

#include <tbb/task_arena.h>

namespace wganscape::fixtures {
namespace {

/// Where the best matching changes along a line, with a jump of at least `minJump`.
std::vector<Theta> ridgesAlong(const BruteForce& bruteForce, const Theta& from, const Theta& to,
                               double minJump) {
    constexpr int steps = 100;
    std::vector<Theta> ridges;
    const std::function<void(Theta, Theta)> search = [&](const Theta& low, const Theta& high) {
        const BruteForce::Matching first = bruteForce.best(low);
        const BruteForce::Matching last = bruteForce.best(high);
        if (first.targets == last.targets)
            return;
        if ((high - low).norm() > 1e-7) {
            search(low, (low + high) / 2);
            search((low + high) / 2, high);
        } else if ((bruteForce.gradient(low, first) - bruteForce.gradient(low, last)).norm() >= minJump) {
            ridges.push_back(low);
        }
    };
    for (int k = 0; k < steps; ++k)
        search(from + (to - from) * k / steps, from + (to - from) * (k + 1) / steps);
    return ridges;
}

/// The θ in the window at which an atom lands on a target, for a generator that is affine in θ.
std::vector<Theta> landings(const Problem& problem) {
    const auto at = [&](const Theta& theta) {
        return generate(problem.generator, theta, problem.latentAtoms().points());
    };
    const Points origin = at({0, 0});
    const Points first = at({1, 0}) - origin;
    const Points second = at({0, 1}) - origin;
    const auto cross = [](const Theta& a, const Theta& b) { return a[0] * b[1] - a[1] * b[0]; };
    std::vector<Theta> places;
    for (int i = 0; i < origin.cols(); ++i)
        for (const auto& target : problem.targetAtoms().points().colwise()) {
            const Theta gap = target - origin.col(i);
            const Theta place = Theta(cross(gap, second.col(i)), cross(first.col(i), gap)) /
                                cross(first.col(i), second.col(i));
            if (place.lpNorm<Eigen::Infinity>() < 2)
                places.push_back(place);
        }
    return places;
}

TEST_CASE("A pole is not a kink") {
    const Atoms origin(Points::Zero(1, 1));
    CHECK(kinksOf(problemOf(origin, origin, {"1/(a - 0.3) + 0*b"})).curves.empty());
}

TEST_CASE("A lopsided cone has a finite jump, and a cusp an infinite one") {
    const Atoms origin(Points::Zero(2, 1));
    const Kinks tip = kinksOf(problemOf(origin, origin, {"a + 0.9*b", "0.05*b"}));
    REQUIRE(tip.points.size() == 1);
    CHECK(tip.points[0].vertices[0].jump == Approx(2 * std::hypot(1, 0.9)).epsilon(0.01));
    const Kinks cusp = kinksOf(problemOf(origin, origin, {"(a^2 + b^2)^0.25", "0"}));
    REQUIRE(cusp.points.size() == 1);
    CHECK(cusp.points[0].vertices[0].jump == infinity);
}

TEST_CASE("On random scenes of five atoms no mark is false and under 2% of kinks are missed", "[long]") {
    const std::vector<std::vector<std::string>> generators{
        {"z1 + a", "z2 + b"}, {"a*z1 - b*z2", "b*z1 + a*z2"}, {"a + b*z1", "b*z2"}, {"a*z1", "b*z2"}};
    constexpr double minJump = 0.01;
    Random random(1);
    struct Tally {
        int all = 0;
        int missed = 0;
    } ridges, cones;
    int marks = 0;
    for (int scene = 0; scene < 40; ++scene) {
        CAPTURE(scene);
        const Atoms target(random.normals(2, 5));
        const SharedProblem problem = problemOf(target, Atoms(random.normals(2, 5)), generators[scene % 4]);
        const BruteForce bruteForce(problem);
        const Kinks kinks = kinksOf(problem, {.minJump = minJump});

        for (const Kink& curve : kinks.curves)
            for (const KinkVertex& vertex : curve.vertices) {
                const Theta across = 1e-6 * vertex.change.normalized();
                CAPTURE(vertex.at);
                REQUIRE(curve.kind == Kink::Kind::Ridge);
                REQUIRE(bruteForce.best(vertex.at - across).targets !=
                        bruteForce.best(vertex.at + across).targets);
                ++marks;
            }
        const std::vector<Theta> tips = landings(*problem);
        for (const Kink& point : kinks.points) {
            const Theta& at = point.vertices[0].at;
            const bool collapses = scene % 2 == 1 && at.norm() < 1e-6; // all atoms meet, and every plan ties
            CAPTURE(at);
            REQUIRE((collapses ||
                     std::ranges::any_of(tips, [&](const Theta& tip) { return (tip - at).norm() < 1e-6; })));
        }

        for (const Theta& tip : tips) {
            ++cones.all;
            cones.missed += static_cast<int>(distanceToMarks(tip, kinks.points, Kink::Kind::Cone) > 1e-6);
        }
        for (int line = 0; line < 8; ++line) {
            const Theta from{random.uniform(-2, 2), -2};
            const Theta to{random.uniform(-2, 2), 2};
            for (const Theta& ridge : line % 2 == 0
                                          ? ridgesAlong(bruteForce, from, to, minJump)
                                          : ridgesAlong(bruteForce, from.reverse(), to.reverse(), minJump)) {
                ++ridges.all;
                ridges.missed +=
                    static_cast<int>(distanceToMarks(ridge, kinks.curves, Kink::Kind::Ridge) > 0.01);
            }
        }
    }
    CAPTURE(marks, ridges.missed, ridges.all, cones.missed, cones.all);
    CHECK(ridges.missed < 0.02 * ridges.all);
    CHECK(cones.missed < 0.02 * cones.all);
}

TEST_CASE("Under metrics with corners, marks are where the brute-force slope jumps", "[long]") {
    const auto [metric, dimension] = GENERATE(table<Metric, int>(
        {{Metric::Euclidean, 1}, {Metric::Circle, 1}, {Metric::Manhattan, 2}, {Metric::Chebyshev, 2}}));
    const std::vector<std::vector<std::string>> generators{
        {"a + b*z1", "b*z2"}, {"a*z1 - b*z2", "b*z1 + a*z2"}, {"relu(a + z1) - z2", "z2 + sin(b)"}};
    Random random(4);
    int bends = 0;
    int missed = 0;
    for (int scene = 0; scene < 6; ++scene) {
        CAPTURE(metric.kind, scene);
        const auto draw = [&](int rows) {
            return Atoms(scene < 3 ? random.normals(rows, 4) : latticePoints(random, rows, 4));
        };
        const Atoms target = draw(dimension);
        const auto formulas = generators[scene % 3].begin();
        const SharedProblem problem = problemOf(target, draw(2), {formulas, formulas + dimension}, metric);
        const BruteForce bruteForce(problem);
        const Kinks kinks = kinksOf(problem, {.minJump = 0.01}, 64 + scene % 2);
        for (const Kink& curve : kinks.curves)
            for (const KinkVertex& vertex : curve.vertices) {
                CAPTURE(vertex.at, vertex.jump);
                constexpr double step = 2e-8; // a ridge and a valley that cancel may be very near
                const auto value = [&](int steps) {
                    return bruteForce.value(vertex.at + steps * step * vertex.change.normalized());
                };
                REQUIRE(std::abs(value(2) - value(1) - value(-1) + value(-2)) / step > 0.005);
            }
        for (int line = 0; line < 8; ++line) {
            const Theta way = heading(random.uniform(0, pi));
            const Theta middle{random.uniform(-0.9, 0.9), random.uniform(-0.9, 0.9)};
            for (int step = -250; step < 250; ++step) {
                const Theta at = middle + 0.004 * step * way;
                const double bend = bruteForce.slope(at + 0.004 * way, way) - bruteForce.slope(at, way);
                if (std::abs(bend) < 0.03)
                    continue;
                ++bends;
                missed += static_cast<int>(
                    distanceToMarks(at, kinks.curves, bend < 0 ? Kink::Kind::Ridge : Kink::Kind::Valley) >
                    0.01);
            }
        }
    }
    CAPTURE(metric, missed, bends);
    CHECK(missed < 0.02 * bends);
}

TEST_CASE("A ridge is one curve with the right jump, and a cone one point") {
    const int size = GENERATE(64, 65, 5); // between nodes, on them, and on a grid too coarse to join on
    const Kinks kinks = kinksOf(problemOf(onPlane({{-1, 0}, {1, 0}}), onLine({-1, 1}), {"a*z", "b*z"}),
                                {.minJump = 0.01}, size);
    REQUIRE(kinks.curves.size() == 1);
    for (const KinkVertex& vertex : kinks.curves[0].vertices) {
        CHECK(vertex.at[0] == within(0, 1e-6));
        CHECK(vertex.jump == within(2 / std::hypot(1, vertex.at[1]), 1e-5));
    }
    REQUIRE(kinks.points.size() == 2);
    for (const Kink& point : kinks.points) {
        CHECK((point.vertices[0].at.cwiseAbs() - Theta(1, 0)).norm() < 1e-6);
        CHECK(point.vertices[0].jump == within(2, 1e-3));
    }
    CHECK(kinks.density.size() == 0);
}

TEST_CASE("A sharp but smooth bend, and corners that cancel, are not marked") {
    const std::string formula =
        GENERATE("z*(2 + sqrt(a^2 + 1e-10))", "z*(2 + softplus(1e5*a)/1e5)", "z + abs(a)");
    CAPTURE(formula);
    const Kinks kinks = kinksOf(problemOf(onLine({-9, 9}), onLine({-1, 1}), {formula}));
    CHECK(kinks.curves.empty());
    CHECK(kinks.points.empty());
}

TEST_CASE("A corner of the generator makes a closed curve, or a cone") {
    const Kinks ring = kinksOf(problemOf(onLine({-1}), onLine({0}), {"abs(a^2 + b^2 - 1)"}));
    REQUIRE(ring.curves.size() == 1);
    CHECK(ring.curves[0].kind == Kink::Kind::Valley);
    CHECK(ring.curves[0].vertices.front().at == ring.curves[0].vertices.back().at);
    for (const KinkVertex& vertex : ring.curves[0].vertices)
        CHECK(vertex.at.norm() == within(1, 1e-6));

    const Kinks tip = kinksOf(problemOf(onLine({-1}), onLine({0}), {"sqrt((a - 0.3)^2 + b^2)"}));
    CHECK(tip.curves.empty());
    CHECK(distanceToMarks({0.3, 0}, tip.points, Kink::Kind::Cone) < 1e-6);
}

TEST_CASE("With one parameter the kinks are points") {
    const Measure target = GENERATE(Measure(onLine({-1, 1})), Measure(onPlane({{-1, 0}, {1, 0}})));
    std::vector<std::string> formulas{"a*z", "0"};
    formulas.resize(std::get<Atoms>(target).dimension());
    const Kinks kinks = kinksOf(problemOf(target, onLine({-1, 1}), formulas, Metric::Euclidean, 1));
    REQUIRE(kinks.points.size() == 3);
    for (int k = 0; k < 3; ++k) {
        CHECK(kinks.points[k].kind == (k == 1 ? Kink::Kind::Ridge : Kink::Kind::Valley));
        CHECK(kinks.points[k].vertices[0].at[0] == within(k - 1, 1e-6));
        CHECK(kinks.points[k].vertices[0].jump == within(2));
    }
}

TEST_CASE("Where V is not Lipschitz the jump is infinite") {
    const Kinks kinks =
        kinksOf(problemOf(onLine({0}), onLine({0}), {"sqrt(abs(a - 0.3))"}, Metric::Euclidean, 1));
    REQUIRE(kinks.points.size() == 1);
    CHECK(kinks.points[0].vertices[0].at[0] == within(0.3, 1e-6));
    CHECK(kinks.points[0].vertices[0].jump == infinity);
}

TEST_CASE("A law that collapses to a point makes one ridge, whatever its shape") {
    const auto [formula, jumpInMiddle] = GENERATE(table<std::string, double>(
        {{"a + b*z", 1}, {"a + b*z^2", 0.5}, {"a + b*abs(z)", 0.5}, {"a + b*relu(z)", 0.5}}));
    CAPTURE(formula);
    const Kinks kinks =
        kinksOf(problemOf(lawOf(uniform(0, 1)), lawOf(uniform(-1, 1)), {formula}), {.minJump = 0.01}, 48);
    REQUIRE(kinks.curves.size() == 1);
    CHECK(kinks.curves[0].strongest().jump == within(jumpInMiddle, 0.02));
    for (const KinkVertex& vertex : kinks.curves[0].vertices)
        CHECK(vertex.at[1] == within(0, 1e-6));
    for (const double a : {0.1, 0.5, 0.9})
        CHECK(distanceToMarks({a, 0}, kinks.curves, Kink::Kind::Ridge) < 1e-6);
}

TEST_CASE("Laws that share only part of their mass make a valley") {
    // Where a = 0 the distribution functions agree on [0.26, 0.28] alone.
    const Law target = lawOf(uniform(0.1, 0.26, 26), uniform(0.26, 0.28, 2), uniform(0.28, 0.8, 72));
    const Kinks kinks = kinksOf(problemOf(target, lawOf(uniform(0, 1)), {"z + a"}, Metric::Euclidean, 1));
    REQUIRE(kinks.points.size() == 1);
    CHECK(kinks.points[0].kind == Kink::Kind::Valley);
    CHECK(kinks.points[0].vertices[0].at[0] == within(0, 1e-6));
    CHECK(kinks.points[0].vertices[0].jump == within(0.04, 1e-4));
}

TEST_CASE("Cones between laws are found even when flat but for a wedge", "[long]") {
    const Law bell = lawOf(normal(0, 1));
    const Law box = lawOf(uniform(-1, 1));
    const std::vector<std::pair<SharedProblem, std::vector<Theta>>> scenes{
        {problemOf(bell, bell, {"relu(a + b*z)"}), {{0, 1}, {0, -1}}},
        {problemOf(lawOf(uniform(-1.5, -0.5), uniform(0.5, 1.5)), box, {"a + b*z"}),
         {{0.5, 1}, {0.5, -1}, {-0.5, 1}, {-0.5, -1}}},
        {problemOf(box, box, {"2*a + 2*b*z"}, Metric::Circle), {{0, 0.5}, {0, -0.5}}}};
    for (const auto& [problem, tips] : scenes) {
        const Kinks kinks = kinksOf(problem);
        for (const Theta& tip : tips) {
            CAPTURE(tip);
            CHECK(distanceToMarks(tip, kinks.points, Kink::Kind::Cone) < 1e-6);
        }
    }
}

TEST_CASE("Kinks are traced where V is defined, and its edge is not one") {
    const SharedProblem problem = problemOf(onLine({0}), onLine({0}), {"log(a) - b"});
    const Landscape landscape = sweep(problem, gridOf(65, 65));
    CHECK(landscape.undefined ==
          std::map<std::string, int>{{"the formula takes the log of a negative number", 32 * 65},
                                     {"the formula takes the log of zero", 65}});
    CHECK(std::isnan(landscape.node(0, 0).value));
    const Kinks kinks = traceKinks(problem, landscape, {.minJump = 0.01});
    REQUIRE(kinks.curves.size() == 1);
    CHECK(kinks.points.empty());
    for (const KinkVertex& vertex : kinks.curves[0].vertices)
        CHECK(vertex.at[1] == within(std::log(vertex.at[0]), 1e-6));
}

TEST_CASE("A kink of the laws is told from those that sampling makes") {
    const auto sampled = [](int count) {
        const Law bell({{Component::Shape::Normal, Theta(0, 0), Theta(1, 1)}});
        return problemOf(bell.sample(count, 1), bell.sample(count, 2), {"a + b*z1", "b*z2"});
    };
    const Kinks kinks = kinksOf(sampled(12), {.minJump = 0.05, .finer = sampled(48)}, 48);
    std::array<int, 2> seen{};
    for (const Kink& curve : kinks.curves) {
        const bool isCollapse = std::abs(curve.vertices[curve.vertices.size() / 2].at[1]) < 1e-6;
        CHECK(curve.origin == (isCollapse ? Kink::Origin::Law : Kink::Origin::Sampling));
        ++seen[isCollapse ? 1 : 0];
    }
    CHECK(std::ranges::min(seen) > 0);
    CHECK(kinks.density.maxCoeff() > 0);
}

TEST_CASE("The landscape and its kinks do not depend on the number of threads", "[long]") {
    Random random(3);
    const Atoms target(latticePoints(random, 2, 9));
    const SharedProblem problem = problemOf(target, Atoms(latticePoints(random, 2, 7)), {"a + b*z1", "b*z2"});
    const auto withThreads = [&](int threads) {
        return tbb::task_arena(threads).execute([&] {
            const Landscape landscape = sweep(problem, gridOf(49, 49));
            return std::pair(landscape, traceKinks(problem, landscape, {.minJump = 0.05}));
        });
    };
    const auto [alone, aloneKinks] = withThreads(1);
    const auto [shared, sharedKinks] = withThreads(tbb::task_arena::automatic);
    for (std::size_t k = 0; k < alone.nodes.size(); ++k) {
        REQUIRE(shared.nodes[k].value == within(alone.nodes[k].value, 1e-13));
        REQUIRE(shared.nodes[k].differentiable == alone.nodes[k].differentiable);
        REQUIRE((!alone.nodes[k].differentiable ||
                 (shared.nodes[k].gradient - alone.nodes[k].gradient).norm() < 1e-9));
    }
    CHECK(sharedKinks.points.size() == aloneKinks.points.size());
    REQUIRE(sharedKinks.curves.size() == aloneKinks.curves.size());
    for (const Kink& curve : sharedKinks.curves)
        CHECK(distanceToMarks(curve.strongest().at, aloneKinks.curves, curve.kind) < 1e-6);
}

TEST_CASE("Nodes fall exactly on round numbers") {
    const Grid grid{{{{-0.7, 1.1}, {-1.3, 2.9}}}, {19, 43}};
    for (int index = 0; index < 19; ++index) {
        CHECK(grid.coordinate(0, index) == (index - 7) / 10.0);
        CHECK(grid.coordinate(1, index) == (index - 13) / 10.0);
    }
}

TEST_CASE("The sweep and the kink search stop when asked") {
    const SharedProblem problem = problemOf(onLine({-1, 1}), onLine({-1, 1}), {"a + b*z"});
    const Landscape landscape = sweep(problem, gridOf(64, 64));
    std::stop_source source;
    const Job job{source.get_token(), [&](double) { source.request_stop(); }};
    CHECK_THROWS_AS(traceKinks(problem, landscape, {}, job), Cancelled);
    CHECK_THROWS_AS(sweep(problem, gridOf(64, 64), job), Cancelled);
}

} // namespace
} // namespace wganscape::fixtures
