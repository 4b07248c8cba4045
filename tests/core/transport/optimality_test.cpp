#include "tests/core/fixtures.h"

#include <lemon/list_graph.h>
#include <lemon/network_simplex.h>

namespace wganscape::fixtures {
namespace {

/// W1 by LEMON's network simplex, for whole-number weights. Costs are rounded to 2⁻⁴⁰.
double lemonDistance(const Atoms& source, const Atoms& target, Metric metric) {
    using Graph = lemon::ListDigraph;
    Graph graph;
    Graph::NodeMap<long long> supply(graph);
    Graph::ArcMap<long long> cost(graph);
    for (const double weight : source.weights())
        supply[graph.addNode()] = std::llround(weight * target.weights().sum());
    for (int j = 0; j < target.size(); ++j) {
        const Graph::Node node = graph.addNode();
        supply[node] = -std::llround(target.weights()[j] * source.weights().sum());
        for (int i = 0; i < source.size(); ++i)
            cost[graph.addArc(Graph::nodeFromId(i), node)] = std::llround(
                0x1p40 * distance(metric, pointAt(source.points(), i), pointAt(target.points(), j)));
    }
    lemon::NetworkSimplex<Graph, long long> simplex(graph);
    REQUIRE(simplex.supplyMap(supply).costMap(cost).run() == simplex.OPTIMAL);
    return simplex.totalCost<double>() * 0x1p-40 / source.weights().sum() / target.weights().sum();
}

/// On a lattice or not, with equal weights or whole ones that include zeros.
Atoms randomAtoms(Random& random, int dimension, int count, bool onLattice, bool weighted) {
    Eigen::VectorXd weights = Eigen::VectorXd::Ones(count);
    for (int i = 1; weighted && i < count; ++i)
        weights[i] = random.below(5);
    return Atoms(onLattice ? latticePoints(random, dimension, count) : 2 * random.normals(dimension, count),
                 weights);
}

Atoms moved(const Atoms& atoms, double scale, double offset) {
    return Atoms((atoms.points() * scale).array() + offset, atoms.weights());
}

Atoms joined(const Atoms& first, const Atoms& second) {
    Points points(first.dimension(), first.size() + second.size());
    Eigen::VectorXd weights(points.cols());
    points << first.points(), second.points();
    weights << first.weights(), second.weights();
    return Atoms(points, weights);
}

TEST_CASE("W1 from a cold start agrees with LEMON") {
    Random random(1);
    for (int trial = 0; trial < 320; ++trial) {
        const Metric metric = static_cast<Metric::Kind>(trial % 4);
        const int dimension = metric == Metric::Circle ? 1 : 1 + random.below(5);
        const int n = 1 + random.below(trial < 300 ? 30 : 200);
        const int m = trial % 3 == 0 ? n : 1 + random.below(trial < 300 ? 30 : 200);
        const Atoms source = randomAtoms(random, dimension, n, trial % 8 < 4, trial % 16 < 8);
        const Atoms target = randomAtoms(random, dimension, m, trial % 8 < 4, trial % 16 < 8);
        CAPTURE(trial);
        REQUIRE(distanceBetween(source, target, metric) ==
                within(lemonDistance(source, target, metric), 1e-10));
    }
}

TEST_CASE("W1 from a coarse start agrees with LEMON, at any scale") {
    const auto [n, m] = GENERATE(table<int, int>({{1700, 1}, {1700, 13}, {9, 1700}, {410, 400}}));
    const bool onLattice = GENERATE(false, true);
    const bool weighted = GENERATE(false, true);
    CAPTURE(n, m, onLattice, weighted);
    Random random(n);
    const Metric metric = planeMetrics[m % 3];
    const Atoms source = randomAtoms(random, 2 + m % 2, n, onLattice, weighted);
    const Atoms target = randomAtoms(random, 2 + m % 2, m, onLattice, weighted);
    const double plain = lemonDistance(source, target, metric);
    for (const double scale : {1.0, 0x1p-900, 0x1p1019})
        CHECK(distanceBetween(moved(source, scale, 0), moved(target, scale, 0), metric) ==
              relatively(scale * plain));
}

TEST_CASE("W1 on the line agrees with LEMON as a fold reorders the atoms") {
    const int count = GENERATE(50, 260);
    const bool weighted = GENERATE(false, true);
    Random random(count);
    const Atoms latent = randomAtoms(random, 1, count, false, weighted);
    const Atoms target = randomAtoms(random, 1, 37, false, true);
    // A tenth of each weight is no longer a short fraction.
    const SharedProblem problem =
        problemOf(Atoms(target.points(), target.weights() / 10),
                  Atoms(latent.points(), latent.weights() / 10), {"abs(z - a) - b*z"});
    const auto loss = makeLoss(problem);
    const auto valueAt = [&](const Theta& theta) {
        const Atoms generated(generate(problem->generator, theta, latent.points()), latent.weights());
        return lemonDistance(generated, target, Metric::Euclidean);
    };
    for (const Theta& theta : {Theta(0.1, 0.2), Theta(0.13, 0.2), Theta(-1, 3)}) {
        const Sample sample = loss->at(theta);
        CHECK(sample.value == within(valueAt(theta), 1e-10));
        const Theta step = 1e-6 * heading(1);
        CHECK(sample.gradient.dot(step) == within(valueAt(theta + step) - sample.value, 1e-11));
    }
}

TEST_CASE("W1 from a kept basis agrees with LEMON, and its plan has the right margins") {
    Random random(2);
    for (int trial = 0; trial < 24; ++trial) {
        const Metric metric = static_cast<Metric::Kind>(trial % 4);
        const bool isPlane = metric != Metric::Circle;
        const Atoms latent = randomAtoms(random, 2, 40, trial % 8 < 4, trial >= 16);
        const Atoms target =
            randomAtoms(random, isPlane ? 2 : 1, trial < 8 ? 40 : 33, trial % 8 < 4, trial >= 16);
        std::vector<std::string> formulas{"a + b*z1", "b*z2"};
        formulas.resize(isPlane ? 2 : 1);
        const SharedProblem problem = problemOf(target, latent, formulas, metric);
        const auto loss = makeLoss(problem);
        for (int step = 0; step < 24; ++step) {
            const Theta theta =
                step % 6 == 5 ? Theta(latticePoints(random, 2, 1)) : Theta(step, step - 12) / 12;
            const Atoms generated(generate(problem->generator, theta, latent.points()), latent.weights());
            CAPTURE(trial, step);
            REQUIRE(loss->at(theta).value == within(lemonDistance(generated, target, metric), 1e-10));
        }
        Eigen::MatrixXd plan = Eigen::MatrixXd::Zero(latent.size(), target.size());
        for (const Move& move : loss->freeze().plan)
            plan(move.source, move.target) += move.mass;
        CHECK(plan.rowwise().sum().isApprox(latent.masses()));
        CHECK(plan.colwise().sum().transpose().isApprox(target.masses()));
    }
}

TEST_CASE("W1 keeps nine digits on badly scaled data") {
    const int dimension = GENERATE(1, 2, 3);
    const Metric metric = GENERATE(from_range(planeMetrics));
    CAPTURE(dimension, metric);
    Random random(dimension);
    // Multiples of 2⁻¹⁰ stay exact at the offsets below.
    const Atoms source(latticePoints(random, dimension, 30, 1000) / 1024);
    const Atoms target(latticePoints(random, dimension, 30, 1000) / 1024);
    const double plain = lemonDistance(source, target, metric);
    const auto between = [&](const Atoms& a, const Atoms& b) { return distanceBetween(a, b, metric); };
    const auto lone = [&](double place, double weight) {
        return Atoms(Points(place * Eigen::VectorXd::Unit(dimension, 0)), vectorOf({weight}));
    };

    CHECK(between(source, source) == 0);
    CHECK(between(moved(source, 1, 1e8), moved(target, 1, 1e8)) == relatively(plain));
    for (const double scale : {1e-200, 1e-15, 1e15, 1e200})
        CHECK(between(moved(source, scale, 0), moved(target, scale, 0)) == relatively(scale * plain));
    for (const double far : {1e6, 1e15, 1e100})
        CHECK(between(joined(source, lone(far, 1)), joined(lone(far, 1), target)) ==
              relatively(plain * 30 / 31));
    CHECK(between(joined(source, moved(target, 1, 1e12)), joined(moved(source, 1, 1e12), target)) ==
          relatively(plain));
    CHECK(between(joined(source, lone(1e30, 30e-30)), source) == relatively(1));
    CHECK(between(joined(source, lone(1e20, 1e-18)), joined(target, lone(1e20, 1e-18))) == relatively(plain));
    CHECK(between(Atoms(source.points(), 1e308 * source.weights()),
                  Atoms(target.points(), 1e-320 * target.weights())) == relatively(plain));
}

TEST_CASE("W1 to a shifted copy is the length of the shift") {
    Random random(3);
    const Atoms cloud(latticePoints(random, 2, 300, 1000), random.normals(300, 1).cwiseAbs());
    const auto loss = makeLoss(problemOf(cloud, cloud, {"z1 + a", "z2 + b"}));
    for (const double size : {0x1p-30, 1.0, 0x1p20})
        CHECK(loss->at(size * Theta(3, -4)).value == relatively(5 * size));
}

} // namespace
} // namespace wganscape::fixtures
