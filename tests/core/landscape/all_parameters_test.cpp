#include "core/landscape/full/extreme_directions.h"
#include "core/landscape/full/full_probe.h"
#include "core/landscape/full/minimise.h"
#include "core/loss/catalogue.h"
#include "core/support/symmetric.h"
#include "core/training/run_spec.h"
#include "core/training/trainer.h"
#include "tests/core/networks.h"

namespace wganscape {
namespace {

using namespace fixtures;

/// The parameters are a to f, and the axes are the first two.
SharedProblem problemOfSix(Measure target, Measure latent, const std::vector<std::string>& formulas,
                           Metric metric = Metric::Euclidean, const std::string& loss = "w1") {
    Program program;
    for (const std::string& text : formulas)
        program.addOutput(Formula::parse(text), {{"a", "b", "c", "d", "e", "f"}, {}, dimensionOf(latent)});
    return std::make_shared<const Problem>(Problem{
        .target = std::move(target),
        .latent = std::move(latent),
        .generator = formulaOnPlane(std::move(program), Plane::ofAxes(ParameterVector::Zero(6), {0, 1})),
        .metric = metric,
        .loss = {loss},
        .span = {4, 4}});
}

const Freedom allSix{std::vector(6, 4.0)};
const std::vector<std::string> affineMap{"a + c*z1 + d*z2", "b + e*z1 + f*z2"};

/// By a loss made afresh on a plane through each place, so it shares nothing with FullLoss.
double valueOnOwnPlane(const Problem& problem, const ParameterVector& at) {
    return makeLoss(problemOn(problem, Plane::ofAxes(at, {}), 0, {1, 1}))->at({0, 0}).value;
}

ParameterVector gradientByValues(const Problem& problem, const ParameterVector& at) {
    ParameterVector gradient(at.size());
    for (int k = 0; k < at.size(); ++k) {
        const ParameterVector step = 1e-6 * ParameterVector::Unit(at.size(), k);
        gradient[k] = (valueOnOwnPlane(problem, at + step) - valueOnOwnPlane(problem, at - step)) / 2e-6;
    }
    return gradient;
}

TEST_CASE("The gradient over all parameters matches differences, under every loss and metric") {
    Random random(1);
    for (const char* loss : {"w1", "w2", "dudley", "mmd", "energy", "sinkhorn"})
        for (const Metric metric : {Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev, Metric::Circle})
            for (const int dimension : {1, 2}) {
                if ((loss == std::string("mmd") && metric != Metric::Euclidean) ||
                    (metric == Metric::Circle && dimension == 2))
                    continue;
                CAPTURE(loss, metric.kind, dimension);
                std::vector<std::string> formulas{"a + c*z1 + sin(d*z2) + 0.1*e*f*z1*z2 + 0.1*b",
                                                  "b + e*tanh(z1) + f*z2"};
                formulas.resize(dimension);
                const SharedProblem problem = problemOfSix(
                    Atoms(random.normals(dimension, 7)), Atoms(random.normals(2, 5)), formulas, metric, loss);
                const ParameterVector at = random.normals(6, 1);
                const ParameterVector expected = gradientByValues(*problem, at);
                CHECK((FullLoss(problem, allSix.spansAt(at)).at(at).gradient - expected).norm() < 1e-6);
                const FullProbe full = probeAll(problem, at, allSix);
                REQUIRE(full.gradient);
                CHECK((*full.gradient - expected).norm() < 1e-6);
            }
}

TEST_CASE("Over all of a network's weights, the plan and the critic give one gradient") {
    Random random(2);
    const int dimension = GENERATE(1, 2);
    const Checkpoint network = denseNetwork({2, 6, dimension}, {Activation::Kind::LeakyRelu, 0.25}, random);
    const SharedProblem problem =
        problemOfNetwork(network, Atoms(random.normals(dimension, 9)), Atoms(random.normals(2, 9)),
                         random.normals(network.weights.size(), 2));
    const FullProbe full = probeAll(problem, network.weights, {});
    REQUIRE((full.gradient && full.criticGradient));
    CHECK((*full.gradient - gradientByValues(*problem, network.weights)).norm() < 1e-6);
    CHECK(full.criticGradient->isApprox(*full.gradient));
    CHECK(full.differenceAlongGradient == relatively(full.gradient->norm(), 1e-6));
}

TEST_CASE("A kink is found whichever parameters it lies along") {
    const auto probeOf = [](const std::string& bend, const Freedom& freedom = allSix) {
        return probeAll(problemOfSix(onLine({-5}), onLine({1, 2}), {"a + " + bend}), ParameterVector::Zero(6),
                        freedom);
    };
    // The second is zero on the plane of each pair of neighbours, and the third has a cone across pairs.
    for (const char* bend : {"abs(f)*z", "min(abs(b), abs(c), abs(e))", "sqrt(b^2 + c^2 + f^2)"}) {
        CAPTURE(bend);
        const FullProbe full = probeOf(bend);
        CHECK(!full.gradient);
        REQUIRE(full.sideDirections.size() == 2);
        for (int side = 0; side < 2; ++side) {
            const double rise = valueOnOwnPlane(*full.problem, 1e-7 * full.sideDirections[side]) - 5;
            CHECK(full.probe.sides[side].slope == within(rise / 1e-7, 1e-6));
        }
        CHECK(full.probe.sides[0].slope + full.probe.sides[1].slope > 1e-3);
    }
    CHECK(probeOf("abs(f)*z", {{4, 4, 4, 4, 4, 0}}).gradient == ParameterVector::Unit(6, 0));
    CHECK(probeOf("relu(c) - relu(-c) + abs(d)*e").gradient->isApprox(vectorOf({1, 0, 1, 0, 0, 0})));
    CHECK_THROWS_WITH(probeOf("b", {std::vector(6, 0.0)}), Contains("held fixed"));
}

TEST_CASE("Where a network's corners cancel, the gradient is not taken from the chain rule") {
    // relu(b) − relu(−b) is b, but the chain rule gives it the slope 0 at 0.
    Graph graph(1);
    const int product = graph.addProduct(graph.addWeights("w", {1, 1}), false, 0);
    const int x = graph.addArithmetic(Graph::Kind::Add, product, graph.addWeights("b", {1}));
    const int opposite = graph.addArithmetic(Graph::Kind::Multiply, x, graph.addConstant({}, vectorOf({-1})));
    const int sum = graph.addArithmetic(Graph::Kind::Subtract, graph.addActivation({}, x),
                                        graph.addActivation({}, opposite));
    graph.setOutput(graph.addArithmetic(Graph::Kind::Add, sum, graph.addWeights("c", {1})));
    const Checkpoint network{graph, vectorOf({1, -2, 0.5})};
    const FullProbe full =
        probeAll(problemOfNetwork(network, onLine({-5}), onLine({2}), Eigen::MatrixX2d::Identity(3, 2)),
                 network.weights, {});
    REQUIRE(full.gradient);
    CHECK(full.gradient->isApprox(vectorOf({2, 1, 1})));
}

TEST_CASE("With a continuous law, the gradient and the bound over all parameters have their closed forms") {
    // Above the data V is the mean distance, a + c + 9, and K(z) is the length of (1, z, 3z²).
    const SharedProblem problem = problemOfSix(onLine({-9}), lawOf(uniform(-1, 1)), {"a + d*z + 3*c*z^2"});
    const ParameterVector at = vectorOf({1, 0, 0.5, 2, 0, 0});
    CHECK((*probeAll(problem, at, allSix).gradient - vectorOf({1, 0, 1, 0, 0, 0})).norm() < 1e-8);
    const Eigen::ArrayXd z = Eigen::ArrayXd::LinSpaced(20'000, 0.000025, 0.999975);
    CHECK(fullBallBounds(*problem, at, allSix, 0.5).lipschitz ==
          relatively((1 + z.square() + 9 * z.pow(4)).sqrt().mean(), 1e-7));
}

TEST_CASE("Bounds over all parameters hold, and are near what is attained") {
    Random random(3);
    const std::vector<std::vector<std::string>> generators{
        affineMap,
        {"a + c*(cos(d)*z1 - sin(d)*z2)", "b + c*(sin(d)*z1 + cos(d)*z2)"},
        {"a + c*tanh(d*z1)", "b + e*z2*exp(f)"},
        {"a + abs(c)*z1", "max(b, d) + e*f*z2"}};
    for (const std::vector<std::string>& formulas : generators)
        for (const Metric metric : planeMetrics) {
            CAPTURE(formulas[0], metric.kind);
            const Points z = random.normals(2, 1);
            const SharedProblem problem = problemOfSix(Atoms(z), Atoms(z), formulas, metric);
            const Generator& generator = *problem->generator.whole();
            const ParameterVector centre = 0.7 * random.normals(6, 1);
            const BallBounds bounds = fullBallBounds(*problem, centre, allSix, 0.25);
            double speed = 0;
            double reach = 0;
            for (int k = 0; k < 400; ++k) {
                const ParameterVector at = centre + 0.25 * random.normals(6, 1).normalized();
                // A length is its greatest product with a vector of the dual ball, whose extremes these are.
                Points dual = heading(k * twoPi / 40);
                if (metric != Metric::Euclidean)
                    dual = metric == Metric::Manhattan ? Theta(1, k % 2 == 0 ? 1 : -1) : Theta::Unit(k % 2);
                speed = std::max(speed, generator.pullBack(at, z, dual).norm());
                reach = std::max(reach, distance(metric, pointAt(generator.positions(at, z), 0),
                                                 pointAt(generator.positions(centre, z), 0)));
            }
            CHECK(bounds.lipschitz >= speed * (1 - 1e-12));
            CHECK(bounds.lipschitz <= speed * (formulas == affineMap ? 1.001 : 1.25));
            CHECK(bounds.continuity >= reach);
        }
}

TEST_CASE("The shortest mixture is no longer along any of its vectors") {
    Random random(4);
    for (int trial = 0; trial < 200; ++trial) {
        const Points vectors = (trial % 2 == 0 ? random.normals(1 + random.below(5), 1 + random.below(12))
                                               : latticePoints(random, 3, 9))
                                   .array() +
                               0.5;
        const Eigen::VectorXd weights = shortestMixture(vectors.transpose() * vectors);
        const Eigen::VectorXd mixture = vectors * weights;
        CHECK(weights.minCoeff() >= 0);
        CHECK(weights.sum() == within(1));
        CHECK((vectors.transpose() * mixture).minCoeff() >= mixture.squaredNorm() - 1e-9);
    }
}

Minimum minimumOf(const SharedProblem& problem, const ParameterVector& start, int mostEvaluations = 5000,
                  const Freedom& freedom = allSix) {
    FullLoss loss(problem, freedom.spansAt(start));
    return minimise(loss, start, mostEvaluations);
}

TEST_CASE("A fit recovers an affine map, and ends on the kink of a median regression") {
    Random random(5);
    for (int trial = 0; trial < 4; ++trial) {
        const Points z = random.normals(2, 15);
        const ParameterVector truth = vectorOf({0.3, -0.2, 1.2, 0.3, -0.4, 0.9}) + 0.2 * random.normals(6, 1);
        const Points data =
            problemOfSix(Atoms(z), Atoms(z), affineMap)->generator.whole()->positions(truth, z);
        const Minimum found =
            minimumOf(problemOfSix(Atoms(data), Atoms(z), affineMap), truth + 0.08 * random.normals(6, 1));
        CHECK(found.whyNotConverged.empty());
        CHECK((found.at - truth).norm() < 1e-8);

        // The best rising line through sorted pairs passes through two of them.
        std::vector<double> x(9);
        std::vector<double> y(9);
        for (std::vector<double>* values : {&x, &y}) {
            std::ranges::generate(*values, [&] { return random.normal(); });
            std::ranges::sort(*values);
        }
        double least = infinity;
        for (int i = 0; i < 9; ++i)
            for (int j = 0; j < i; ++j)
                least = std::min(least, (y[i] + (vectorOf(x).array() - x[i]) * (y[j] - y[i]) / (x[j] - x[i]) -
                                         vectorOf(y).array())
                                            .abs()
                                            .mean());
        const Minimum line =
            minimumOf(problemOfSix(onLine(y), onLine(x), {"a + exp(c)*z"}), ParameterVector::Zero(6));
        CHECK(line.whyNotConverged.empty());
        CHECK(line.value == within(least, 1e-8));
    }
}

TEST_CASE("A fit leaves a ridge and what is held fixed, and says when it has not converged") {
    const SharedProblem problem = problemOfSix(lawOf(normal(1, 2)), lawOf(normal(0, 1)), {"a + b*z + c"});
    const ParameterVector onRidge = vectorOf({0.5, 0, 0.5, 0, 0, 0});
    const Minimum found = minimumOf(problem, onRidge, 5000, {{4, 4, 0, 0, 0, 0}});
    CHECK(found.whyNotConverged.empty());
    CHECK((found.at.cwiseAbs() - vectorOf({0.5, 2, 0.5, 0, 0, 0})).norm() < 1e-6);
    CHECK_THAT(minimumOf(problem, onRidge.array() + 1, 10).whyNotConverged, Contains("10 evaluations"));
    CHECK_THAT(minimumOf(problemOfSix(onLine({0}), onLine({0}), {"1/log(3 + a^2)"}), onRidge).whyNotConverged,
               Contains("far out"));
}

TEST_CASE("A fit finds a minimum that is far outside the ranges") {
    const double scale = GENERATE(1e3, 1e7);
    const Minimum found =
        minimumOf(problemOfSix(lawOf(normal(4 * scale, scale)), lawOf(normal(0, 1)), {"a + b*z"}),
                  ParameterVector::Unit(6, 1));
    CHECK(found.whyNotConverged.empty());
    CHECK((found.at.head(2).cwiseAbs() / scale - Theta(4, 1)).norm() < 1e-6);
}

TEST_CASE("The steepest and flattest directions are those of a known valley") {
    const SharedProblem problem =
        problemOfSix(onLine({0}), onLine({0}), {"5*abs(a + b) + abs(c) + 0.01*abs(a - b)"});
    FullLoss loss(problem, vectorOf({4, 4, 4, 0, 0, 0}));
    const Eigen::MatrixX2d directions = steepestAndFlattest(loss, ParameterVector::Zero(6));
    CHECK(std::abs(directions.col(0).dot(vectorOf({1, 1, 0, 0, 0, 0}).normalized())) > 0.995);
    CHECK(std::abs(directions.col(1).dot(vectorOf({1, -1, 0, 0, 0, 0}).normalized())) > 0.995);
}

TEST_CASE("Training can move all parameters, and records the true V with its shadow") {
    Random random(6);
    const Points z = random.normals(2, 24);
    const SharedProblem problem =
        problemOfSix(Atoms((Eigen::Matrix2d{{1, 0.5}, {0, 0.7}} * z).array() + 0.5), Atoms(z),
                     {"a + (c + 0.3)*z1 + d*z2", "b + e*z1 + (f + 0.3)*z2"});
    const RunSpec run{.critic = GENERATE("ideal", "lp"), .numbers = {{"steps", 150}}, .movesAll = true};
    Trainer trainer(problem, {-1, 1}, run.forRace(*problem, 4, Freedom{{4, 4, 4, 4, 0, 4}}));
    while (trainer.step()) {
    }
    const TrainingStep& last = trainer.path().back();
    CHECK(last.value < 0.15);
    CHECK(last.parameters[4] == 0);
    CHECK(last.theta == Theta(last.parameters[0], last.parameters[1]));
    CHECK(last.value == within(valueOnOwnPlane(*problem, vectorOf(last.parameters))));
    CHECK(last.value == within(makeLoss(trainer.problemThere())->at(last.theta).value));
    CHECK(makeLoss(problem)->at(last.theta).value > 0.5);
}

} // namespace

} // namespace wganscape
