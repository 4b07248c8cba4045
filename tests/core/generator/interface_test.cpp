// Generators that are not formulas, and planes that are not a pair of parameters.

#include "core/generator/encloser.h"
#include "core/generator/smooth_evaluator.h"
#include "core/landscape/hypotheses.h"
#include "core/landscape/kinks.h"
#include "core/scene/model.h"
#include "core/scene/scene_file.h"
#include "core/training/trainer.h"
#include "tests/core/fixtures.h"

#include <fmt/format.h>

namespace wganscape::fixtures {
namespace {

const std::vector<std::string> sixNames{"p", "q", "r", "s", "t", "u"};

Program inSixParameters(const std::vector<std::string>& formulas) {
    Program program;
    for (const std::string& text : formulas)
        program.addOutput(Formula::parse(text), {sixNames, {}, 2});
    return program;
}

Plane obliquePlane(std::uint64_t seed) {
    Random random(seed);
    return {0.5 * random.normals(6, 1), 0.5 * random.normals(6, 2)};
}

/// One layer of a network, x + sin(x)/2 for x = Wz + c, by matrix products. The parameters are W and then c,
/// of which it uses as many rows as it has outputs.
class SineLayer : public Generator {
public:
    explicit SineLayer(int dimension, bool saysSmooth = true)
        : dimension_(dimension), saysSmooth_(saysSmooth) {}

    [[nodiscard]] Program asFormula() const {
        std::vector<std::string> formulas{"p*z1 + r*z2 + t + sin(p*z1 + r*z2 + t)/2",
                                          "q*z1 + s*z2 + u + sin(q*z1 + s*z2 + u)/2"};
        formulas.resize(dimension_);
        return inSixParameters(formulas);
    }

    [[nodiscard]] int parameterCount() const override { return 6; }
    [[nodiscard]] int dimension() const override { return dimension_; }
    [[nodiscard]] bool isSmooth() const override { return saysSmooth_; }

    [[nodiscard]] Points positions(const ParameterVector& parameters, const Points& latent) const override {
        const Eigen::ArrayXXd x = inputs(parameters, latent);
        return x + x.sin() / 2;
    }
    [[nodiscard]] Points velocities(const ParameterVector& parameters, const Points& latent,
                                    const ParameterVector& direction) const override {
        return gains(parameters, latent).cwiseProduct(inputs(direction, latent));
    }
    [[nodiscard]] ParameterVector pullBack(const ParameterVector& parameters, const Points& latent,
                                           const Points& cotangents) const override {
        const Points byInputs = gains(parameters, latent).cwiseProduct(cotangents);
        Points gradient = Points::Zero(2, 3);
        gradient.topRows(dimension_) << byInputs * latent.transpose(), byInputs.rowwise().sum();
        return gradient.reshaped();
    }

private:
    [[nodiscard]] Points inputs(const ParameterVector& parameters, const Points& latent) const {
        const Points layer = Eigen::Map<const Points>(parameters.data(), 2, 3).topRows(dimension_);
        return (layer.leftCols(2) * latent).colwise() + layer.col(2);
    }
    [[nodiscard]] Points gains(const ParameterVector& parameters, const Points& latent) const {
        return 1 + inputs(parameters, latent).array().cos() / 2;
    }

    int dimension_;
    bool saysSmooth_;
};

SharedProblem problemAround(const GeneratorOnPlane& generator, const std::string& loss = "w1") {
    Random random(3);
    return std::make_shared<const Problem>(Problem{.target = Atoms(random.normals(generator.dimension(), 4)),
                                                   .latent = Atoms(random.normals(2, 4)),
                                                   .generator = generator,
                                                   .loss = {loss},
                                                   .span = {4, 4}});
}

/// The same problem twice: with the layer's own code, and with its formula.
std::array<SharedProblem, 2> layerAndFormula(int dimension, const std::string& loss) {
    const auto layer = std::make_shared<const SineLayer>(dimension);
    return {problemAround({layer, obliquePlane(1)}, loss),
            problemAround(formulaOnPlane(layer->asFormula(), obliquePlane(1)), loss)};
}

void checkSameSample(const Sample& own, const Sample& expected) {
    CHECK(own.value == within(expected.value));
    CHECK(own.differentiable == expected.differentiable);
    CHECK((own.gradient - expected.gradient).norm() < 1e-7);
}

TEST_CASE("A generator in C++ has the landscape and the probe of its formula, on an oblique plane") {
    const int dimension = GENERATE(1, 2);
    const std::string loss = GENERATE("w1", "w2", "dudley", "energy", "mmd", "sinkhorn", "js");
    CAPTURE(dimension, loss);
    const auto [layer, formula] = layerAndFormula(dimension, loss);
    REQUIRE_FALSE(layer->generator.program());
    const Landscape own = sweep(layer, gridOf(5, 5));
    const Landscape expected = sweep(formula, gridOf(5, 5));
    for (std::size_t k = 0; k < expected.nodes.size(); ++k)
        checkSameSample(own.nodes[k], expected.nodes[k]);

    const Probe probe = probeAt(*layer, *makeLoss(layer), {0.3, -0.4});
    const Probe known = probeAt(*formula, *makeLoss(formula), probe.at);
    checkSameSample(probe.sample, known.sample);
    CHECK((probe.finiteDifference - probe.sample.gradient).norm() < 1e-4);
    REQUIRE(probe.frozen.criticGradient.has_value() == known.frozen.criticGradient.has_value());
    if (known.frozen.criticGradient)
        CHECK((*probe.frozen.criticGradient - *known.frozen.criticGradient).norm() < 1e-9);
    for (const auto bound : {&Frozen::lower, &Frozen::upper})
        if (known.frozen.*bound)
            CHECK((probe.frozen.*bound)({1, 0.5}) == within((known.frozen.*bound)({1, 0.5})));
}

TEST_CASE("A generator in C++ has the kinks of its formula") {
    const auto [dimension, loss] = GENERATE(table<int, std::string>({{2, "w1"}, {1, "w1"}, {2, "w2"}}));
    CAPTURE(dimension, loss);
    const auto [layer, formula] = layerAndFormula(dimension, loss);
    const Kinks own = traceKinks(layer, sweep(layer, gridOf(48, 48)), {.minJump = 0.02});
    const Kinks expected = traceKinks(formula, sweep(formula, gridOf(48, 48)), {.minJump = 0.02});
    REQUIRE(std::ranges::count(expected.curves, Kink::Kind::Ridge, &Kink::kind) > 0);
    CHECK(own.curves.size() == expected.curves.size());
    CHECK(own.points.size() == expected.points.size());
    const auto verticesMissing = [](const Kinks& from, const Kinks& in) {
        int missing = 0;
        for (const Kink& curve : from.curves)
            for (const KinkVertex& vertex : curve.vertices) {
                const auto isSame = [&](const KinkVertex& other) {
                    return (other.at - vertex.at).norm() < 1e-6 && std::abs(other.jump - vertex.jump) < 1e-5;
                };
                missing += static_cast<int>(std::ranges::none_of(in.curves, [&](const Kink& other) {
                    return other.kind == curve.kind && std::ranges::any_of(other.vertices, isSame);
                }));
            }
        return missing;
    };
    CHECK(verticesMissing(expected, own) == 0);
    CHECK(verticesMissing(own, expected) == 0);
}

TEST_CASE("A generator in C++ has the jumps of its formula") {
    const auto jumpsOf = [](const SharedProblem& problem) {
        Problem two = *problem; // two atoms a side, so that V falls to zero where both pairs meet
        two.latent = Atoms(problem->latentAtoms().points().leftCols(2));
        two.target = Atoms(generate(two.generator, {0.31, -0.47}, two.latentAtoms().points()));
        const auto shared = std::make_shared<const Problem>(two);
        return traceKinks(shared, sweep(shared, gridOf(4, 4))).jumps;
    };
    const auto [layer, formula] = layerAndFormula(1, "tv");
    const std::vector<Jump> own = jumpsOf(layer);
    CHECK(own.size() == jumpsOf(formula).size());
    CHECK(std::ranges::any_of(own, [](const Jump& jump) {
        return jump.value == 0 && (jump.at.front() - Theta(0.31, -0.47)).norm() < 1e-9;
    }));
}

/// A formula in the six parameters that has a value everywhere.
std::string randomSixFormula(Random& random, int depth) {
    if (depth == 0)
        return random.below(4) == 0 ? fmt::format("z{}", 1 + random.below(2)) : sixNames[random.below(6)];
    const std::array forms{"({0} + {1})",
                           "({0} - {1})",
                           "({0} * {1})",
                           "({0} / (2 + cos({1})))",
                           "max({0}, {1})",
                           "(abs({0}) * sin({1}))",
                           "((1 + {0}^2)^tanh({1}))",
                           "(log(1 + softplus({0})) - relu({1}))",
                           "(sqrt(1 + {0}*{0}) * sigmoid({1}))",
                           "(exp(-{0}^2) + tan(sin({1})))"};
    const char* form = forms[random.below(static_cast<int>(forms.size()))];
    const std::string left = randomSixFormula(random, depth - 1);
    return fmt::format(fmt::runtime(form), left, randomSixFormula(random, depth - 1));
}

TEST_CASE("A pull-back agrees with derivatives along each parameter, and those with differences") {
    Random random(4);
    for (int trial = 0; trial < 60; ++trial) {
        const std::vector formulas{randomSixFormula(random, 3), randomSixFormula(random, 2)};
        CAPTURE(formulas);
        const FormulaGenerator generator(inSixParameters(formulas), 6);
        const ParameterVector parameters = random.normals(6, 1);
        const Points latent = random.normals(2, trial % 2 == 0 ? 3 : 40);
        const Points cotangents = random.normals(2, static_cast<int>(latent.cols()));
        const ParameterVector gradient = generator.pullBack(parameters, latent, cotangents);
        for (int k = 0; k < 6; ++k) {
            const Points velocities = generator.velocities(parameters, latent, ParameterVector::Unit(6, k));
            CHECK(gradient[k] == within(velocities.cwiseProduct(cotangents).sum(), 1e-10));
        }
        const ParameterVector step = 1e-7 * random.normals(6, 1);
        const Points rise =
            generator.positions(parameters + step, latent) - generator.positions(parameters - step, latent);
        CHECK(rise.cwiseProduct(cotangents).sum() / 2 == within(gradient.dot(step), 1e-11));
    }
    const SineLayer layer(2);
    const ParameterVector parameters = random.normals(6, 1);
    const Points latent = random.normals(2, 5);
    CHECK(FormulaGenerator(layer.asFormula(), 6)
              .pullBack(parameters, latent, latent)
              .isApprox(layer.pullBack(parameters, latent, latent)));
    CHECK_THROWS_WITH(
        FormulaGenerator(inSixParameters({"log(-p^2)"}), 6).pullBack(parameters, latent, latent.topRows(1)),
        Contains("log of a negative"));
}

TEST_CASE("A formula on an oblique plane is the formula with the plane put in") {
    const Plane plane{vectorOf({0.5, 0, -1, 2, 0, 0}),
                      Points{{1, 2}, {0, -0.5}, {0, 0}, {1, 0}, {0, 1}, {0, 0}}};
    Problem oblique = *problemOf(onLine({-1, 0.5, 2}), lawOf(normal(0, 1)),
                                 {"(0.5 + a + 2*b)*z + abs(-0.5*b - z) - sin((2 + a)*b)"});
    if (GENERATE(false, true))
        oblique.latent = onLine({-0.5, 0, 1.5});
    const auto substituted = std::make_shared<const Problem>(oblique);
    oblique.generator = formulaOnPlane(inSixParameters({"p*z + abs(q - z) + r*sin(s*t) + u"}), plane);
    const auto own = makeLoss(std::make_shared<const Problem>(oblique));
    const auto expected = makeLoss(substituted);
    for (const Theta& theta :
         {Theta(0.3, 0.7), Theta(-1.2, 0.4), Theta(0.4, 1)}) { // the last puts an atom on a corner
        checkSameSample(own->at(theta), expected->at(theta));
        CHECK(own->slope({-1, 2}) == within(expected->slope({-1, 2})));
    }
    CHECK(ballBounds(oblique, {0.3, 0.7}, 0.1).lipschitz ==
          relatively(ballBounds(*substituted, {0.3, 0.7}, 0.1).lipschitz));
}

TEST_CASE("A scene's generator has all its parameters, and its plane does not depend on θ0") {
    const Scene scene = parseScene(R"(
        target.points = [1]
        latent.points = [2]
        generator.formula = ["a + c*z + b^2"]
        parameters.c = { range = [0, 9], value = 5 }
        parameters.b = { range = [0, 9], value = 3 }
        parameters.a = { range = [0, 9], value = 4 }
        grid.axes = ["a", "b"]
    )",
                                   "s.toml");
    const GeneratorOnPlane generator = buildModel(scene).problem->generator;
    CHECK(generator.plane().origin == vectorOf({5, 0, 0}));
    const ParameterVector parameters = generator.plane().at(scene.theta());
    CHECK(parameters == vectorOf({5, 3, 4}));
    CHECK(generator.whole()->pullBack(parameters, Points{{2}}, Points{{1}}) == vectorOf({2, 6, 1}));
    CHECK(generator.operationsPerPoint() == std::ssize(programOf({"a + 5*z + b^2"}).steps()));
}

TEST_CASE("A feature that needs an ability which the generator lacks says so") {
    const SharedProblem smooth = layerAndFormula(1, "w1")[0];
    CHECK_THROWS_WITH(ballBounds(*smooth, {0, 0}, 0.1), Contains("interval bounds"));
    Problem continuous = *smooth;
    continuous.target = lawOf(normal(0, 1));
    CHECK_THROWS_WITH(makeLoss(std::make_shared<const Problem>(continuous)),
                      Contains("formula") && Contains("samples"));

    const SharedProblem silent =
        problemAround({std::make_shared<const SineLayer>(1, false), obliquePlane(1)});
    const auto loss = makeLoss(silent);
    const Probe probe = probeAt(*silent, *loss, {0.3, -0.4});
    CHECK(probe.sample.value == makeLoss(smooth)->at(probe.at).value);
    CHECK(*probe.gap == within(0));
    REQUIRE(probe.sample.whyNoSlopes != nullptr);
    CHECK_THAT(probe.sample.whyNoSlopes, Contains("corners"));
    CHECK_FALSE((probe.sample.differentiable || probe.sample.isKnownKink() || probe.frozen.criticGradient));
    CHECK(std::isnan(loss->slope({1, 0})));
    const Landscape landscape = sweep(silent, gridOf(3, 3));
    CHECK(landscape.withoutSlopes.at(probe.sample.whyNoSlopes) == 9);
    CHECK_THROWS_WITH(traceKinks(silent, landscape), Contains("corners"));
    CHECK_THROWS_WITH(Trainer(silent, {0, 0}, usualTraining(*silent, "ideal")), Contains("corners"));
}

TEST_CASE("A generator's mistakes are refused, and a value that is not finite is undefined") {
    struct Faulty : SineLayer {
        using SineLayer::SineLayer;
        [[nodiscard]] Points positions(const ParameterVector& parameters,
                                       const Points& latent) const override {
            return Points::Constant(parameters[0] < 0 ? 3 : 2, latent.cols(), notANumber);
        }
    };
    const auto faulty = std::make_shared<const Faulty>(2);
    const auto loss = makeLoss(problemAround({faulty, Plane::ofAxes(ParameterVector::Zero(6), {0, 1})}));
    CHECK_THROWS_AS(loss->at({1, 0}), Undefined);
    CHECK_THROWS_WITH(loss->sample({-1, 0}), Contains("dimension 3"));
    CHECK_THROWS_WITH(GeneratorOnPlane(faulty, Plane::ofAxes(Theta::Zero(), {0, 1})),
                      Contains("6 parameters"));
}

/// G = |p| + z, with corners and bounds of its own.
class FoldedShift : public Generator {
public:
    [[nodiscard]] int parameterCount() const override { return 1; }
    [[nodiscard]] int dimension() const override { return 1; }
    [[nodiscard]] Points positions(const ParameterVector& p, const Points& latent) const override {
        return latent.array() + std::abs(p[0]);
    }
    [[nodiscard]] Points velocities(const ParameterVector& p, const Points& latent,
                                    const ParameterVector& direction) const override {
        return Points::Constant(1, latent.cols(), p[0] < 0 ? -direction[0] : direction[0]);
    }
    [[nodiscard]] ParameterVector pullBack(const ParameterVector& p, const Points& /*latent*/,
                                           const Points& cotangents) const override {
        return vectorOf({p[0] < 0 ? -cotangents.sum() : cotangents.sum()});
    }
    [[nodiscard]] std::unique_ptr<Evaluator> evaluatorOn(const Plane& plane) const override {
        return std::make_unique<WithCorner>(*this, plane);
    }
    [[nodiscard]] std::unique_ptr<Encloser> encloserOn(const Plane& /*plane*/) const override {
        return std::make_unique<Bounds>();
    }

private:
    // Both take θ₁ to be p.
    struct WithCorner : SmoothEvaluator {
        using SmoothEvaluator::SmoothEvaluator;
        void moveTo(const Theta& theta) override {
            SmoothEvaluator::moveTo(theta);
            side = signOf(theta[0]);
        }
        void map(const Points& latent, Placement& placed) override {
            SmoothEvaluator::map(latent, placed);
            placed.hasCorner = side == 0;
            placed.branches = side + 1;
        }
        Departure depart(const Points& latent, const Theta& direction) override {
            return SmoothEvaluator::depart(latent, side == 0 ? Theta(direction.cwiseAbs()) : direction);
        }
        int side = 0;
    };
    struct Bounds : Encloser {
        const std::vector<Enclosure>& over(const std::array<Range, 2>& theta, std::span<const Range> latent,
                                           int /*sides*/) override {
            const auto [low, high] = theta[0];
            const Range value{std::max({low, -high, 0.0}) + latent[0].low,
                              theta[0].magnitude() + latent[0].high};
            const Range slope{low > 0 ? 1.0 : -1.0, high < 0 ? -1.0 : 1.0};
            return outputs = {{value, {slope, Range{}}, {1, 1}}};
        }
        std::vector<Enclosure> outputs;
    };
};

TEST_CASE("A generator's own corners and bounds are used") {
    // V = |p| + 1.
    const auto problem = std::make_shared<const Problem>(
        Problem{.target = onLine({0, 1}),
                .latent = onLine({1, 2}),
                .generator = {std::make_shared<const FoldedShift>(), Plane::ofAxes(vectorOf({0}), {0})},
                .axes = 1});
    const auto loss = makeLoss(problem);
    CHECK(loss->at({0, 0}).isKnownKink());
    CHECK(loss->slope({-2, 0}) == 2);
    const Kinks kinks = traceKinks(problem, sweep(problem, {{{{-1, 1.3}, {0, 1}}}, {50, 1}}));
    REQUIRE(kinks.points.size() == 1);
    CHECK(kinks.points[0].strongest().at[0] == within(0, 1e-8));
    CHECK(kinks.points[0].strongest().jump == within(2));
    CHECK(kinks.untestedPlaces > 0); // what its corners compare cannot be watched between nodes
    const BallBounds bounds = ballBounds(*problem, {0, 0}, 0.25);
    CHECK(bounds.lipschitz == within(1));
    CHECK(bounds.continuity == within(0.25));
}

} // namespace
} // namespace wganscape::fixtures
