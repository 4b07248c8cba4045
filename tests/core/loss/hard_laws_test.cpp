#include "core/landscape/hypotheses.h"
#include "core/support/analysis.h"
#include "tests/core/loss/random_line_scenes.h"

#include <boost/math/quadrature/tanh_sinh.hpp>

namespace wganscape::fixtures {
using std::numbers::ln2;

namespace {

Law bell() {
    return lawOf(normal(0, 1));
}

Law unit() {
    return lawOf(uniform(0, 1));
}

std::unique_ptr<Loss> lossOf(const std::string& name, Measure target, Measure latent,
                             const std::string& formula, const std::string& targetFormula = "z") {
    return makeLoss(LineScene{std::move(target), targetFormula, std::move(latent), formula}.problem({name}));
}

double normalDensity(double x) {
    return std::exp(-x * x / 2) / std::sqrt(twoPi);
}

void checkGradientIs(const Sample& sample, const Theta& expected, double margin) {
    REQUIRE(sample.differentiable);
    CHECK(sample.gradient[0] == within(expected[0], margin));
    CHECK(sample.gradient[1] == within(expected[1], margin));
}

TEST_CASE("A long tail on either side has its lognormal moments") {
    const double b = GENERATE(1.0, 4.0, -4.0, 8.0);
    const auto [formula, side] =
        GENERATE(table<std::string, int>({{"a - exp(b*z)", -1}, {"a + exp(b*z)", 1}}));
    CAPTURE(formula, b);
    const double mean = std::exp(b * b / 2);
    const Sample sample = lossOf("w1", onLine({0}), bell(), formula)->at({0, b});
    CHECK(sample.value == relatively(mean));
    CHECK(sample.gradient[0] == within(side));
    CHECK(sample.gradient[1] == relatively(b * mean));
    CHECK(lossOf("w2", onLine({0}), bell(), formula)->at({0, b}).value == relatively(mean * mean));
    const std::string data = fmt::format("{}*exp({}*z)", side, b);
    CHECK(lossOf("w1", bell(), onLine({0}), "a", data)->at({0, 0}).value == relatively(mean));
}

TEST_CASE("A step that lands on the end of the bracket is not taken for the root") {
    const auto line = [](double x) { return std::pair(x - 0.25, 0.5); }; // with half its true slope
    CHECK(findRoot(line, 0, 1, 0.5) == 0.25);
}

TEST_CASE("A far outlier leaves the critic on the line its digits") {
    const auto loss = makeLoss(problemOf(onLine({-1e20, 1, 2}), onLine({-1e20, 0, 1}), {"z + a"}));
    loss->at({0, 0});
    const Eigen::VectorXd heights = loss->freeze().critic->at(Points{{0, 2}});
    CHECK(heights[1] - heights[0] == 2);
}

TEST_CASE("Divergences follow flat points, repeated folds and saturation") {
    // Each G is a + b·S(z). In s = S(z) its density is known, and is infinite only at the `breaks`.
    struct Family {
        std::string shape;
        std::function<double(double)> density;
        std::vector<double> breaks;
    };
    const auto folded = [](double s) {
        double sum = 0;
        for (int turn = -2; turn <= 2; ++turn)
            sum += 2 * normalDensity(std::acos(s) + turn * twoPi);
        return sum / std::sqrt((1 - s) * (1 + s));
    };
    const std::vector<Family> families{
        {"z^3",
         [](double s) { return normalDensity(std::cbrt(s)) / (3 * std::pow(std::cbrt(s), 2)); },
         {-14, 0, 14}},
        {"z*abs(z)",
         [](double s) { return normalDensity(std::sqrt(std::abs(s))) / (2 * std::sqrt(std::abs(s))); },
         {-14, 0, 14}},
        {"cos(z)", folded, {-1, 1}},
        {"tanh(3*z)",
         [](double s) { return normalDensity(std::atanh(s) / 3) / (3 * (1 - s) * (1 + s)); },
         {-1, 1}}};
    boost::math::quadrature::tanh_sinh<double> quadrature;
    for (const Family& family : families)
        for (const std::string name : {"js", "kl"}) {
            if (name == "kl" && family.breaks.size() == 2)
                continue;
            const auto exact = [&](const Theta& theta) {
                const auto term = [&](double s) {
                    const double p = theta[1] * normalDensity(theta[0] + theta[1] * s);
                    const double q = family.density(s);
                    return !std::isfinite(q) ? 0
                           : name == "kl"    ? p * std::log(p / q)
                                             : -(p * std::log1p(q / p) + q * std::log1p(p / q)) / 2;
                };
                double sum = name == "js" ? ln2 : 0;
                for (std::size_t k = 1; k < family.breaks.size(); ++k)
                    sum += quadrature.integrate(term, family.breaks[k - 1], family.breaks[k], 1e-13);
                return sum;
            };
            CAPTURE(family.shape, name);
            const Theta theta(0.7, 1.1);
            const auto slope = [&](const Theta& step) {
                return (exact(theta + step) - exact(theta - step)) / 2e-4;
            };
            const Sample sample = lossOf(name, bell(), bell(), "a + b*" + family.shape)->at(theta);
            CHECK(sample.value == within(exact(theta)));
            checkGradientIs(sample, {slope({1e-4, 0}), slope({0, 1e-4})}, 1e-7);
        }
}

TEST_CASE("Mass piled up within rounding keeps its gradient") {
    // E|z⁴ − z′⁴| = 4/15 for uniform z.
    checkGradientIs(lossOf("energy", onLine({0}), unit(), "a + b*z^4")->at({1, 1}), {2, 2.0 / 15}, 1e-9);
    // The CDFs cross inside the pile at the top. Mass above the target's share there moves towards it.
    const Theta theta(0.5, 0.8);
    const auto loss = lossOf("w1", lawOf(uniform(0, 1.32)), bell(), "a + b*tanh(12*z)");
    const auto slope = [&](const Theta& step) {
        return (loss->at(theta + step).value - loss->at(theta - step).value) / 2e-5;
    };
    const Theta expected(slope({1e-5, 0}), slope({0, 1e-5}));
    checkGradientIs(loss->at(theta), expected, 1e-7);
}

TEST_CASE("A formula that saturates makes no atom, but a clamp does") {
    CHECK(lossOf("tv", onLine({1}), bell(), "a + tanh(10*z)")->at({0, 0}).value == 1);
    CHECK(lossOf("tv", onLine({1}), bell(), "a + min(z, 1)")->at({0, 0}).value == within(normalCdf(1)));

    const Sample clamped = lossOf("kolmogorov", bell(), bell(), "relu(a + b*z)")->at({-1, 1});
    CHECK(clamped.value == within(0.5));
    checkGradientIs(clamped, {0, 0}, 1e-12);
}

TEST_CASE("The tip of a root is no fold, and carries its mass with it") {
    // G is below the atom, so V = 3 − E G.
    boost::math::quadrature::tanh_sinh<double> quadrature;
    const auto meanRoot = [&](double a) {
        const auto term = [&](double u) {
            return std::sqrt(u) * (normalDensity(a + u) + normalDensity(a - u));
        };
        return quadrature.integrate(term, 0.0, 14.0);
    };
    const Sample sample =
        lossOf("w1", onLine({3}), lawOf(normal(1, 0.4)), "b*exp(-z^2) - sqrt(abs(z - a)/0.4)")
            ->at({0.5, -0.8});
    const double meanBump = std::exp(-1 / 1.32) / std::sqrt(1.32);
    CHECK(sample.value == within(3 + 0.8 * meanBump + meanRoot(-1.25)));
    checkGradientIs(sample, {(meanRoot(-1.2499) - meanRoot(-1.2501)) / 0.8e-4, -meanBump}, 1e-7);
}

TEST_CASE("A flat point carries its mass past an atom") {
    const Sample sample = lossOf("kolmogorov", onLine({0}), bell(), "b*(z - a)^3")->at({0.4, 1});
    CHECK(sample.value == within(normalCdf(0.4)));
    checkGradientIs(sample, {normalDensity(0.4), 0}, 1e-7);
}

TEST_CASE("A clamp's edge meets the data's wherever rounding leaves it") {
    const std::string name = GENERATE("tv", "kolmogorov", "js", "kl");
    const auto loss = lossOf(name, bell(), bell(), "relu(a + b*z)", "relu(z)");
    Random random(3);
    for (int trial = 0; trial < 50; ++trial) {
        const Theta theta(random.uniform(-1, 1), random.uniform(0.4, 0.7));
        CAPTURE(name, theta);
        const auto slope = [&](const Theta& step) {
            return (loss->at(theta + step).value - loss->at(theta - step).value) / 2e-6;
        };
        checkGradientIs(loss->at(theta), {slope({1e-6, 0}), slope({0, 1e-6})}, 1e-6);
    }
}

TEST_CASE("A fold or a corner on the edge of the data makes a kink, wherever it lies in z") {
    const std::string shape =
        GENERATE("z^4", "z^6", "(z - 0.1)^2", "(z - 0.3)^2", "(z - 0.9)^4", "abs(z - 0.3)");
    CAPTURE(shape);
    const auto on = [&](const char* name) {
        return lossOf(name, lawOf(uniform(0, 0.5)), lawOf(uniform(-2, 2)), "a + b*" + shape);
    };
    CHECK(on("tv")->at({0, 0.2}).isKnownKink());
    const Sample sample = on("kl")->at({0, 1});
    CHECK(std::isfinite(sample.value));
    CHECK(sample.isKnownKink());
}

TEST_CASE("Branches that touch on an atom make a kink") {
    CHECK(lossOf("kolmogorov", onLine({0}), lawOf(uniform(-2, 1)), "min(a + z, b*tanh(z))")
              ->at({0, 1})
              .isKnownKink());
}

TEST_CASE("An atom that is about to open makes a kink") {
    const auto loss = lossOf("js", unit(), unit(), "relu(a + b*z)");
    CHECK(loss->at({0, -1}).isKnownKink());
    CHECK(loss->slope({1, 0}) == within(-ln2, 1e-6));
    CHECK(loss->slope({-1, 0}) == within(0, 1e-6));
}

TEST_CASE("A law that collapses onto the edge of the data leaves W1 smooth") {
    checkGradientIs(lossOf("w1", lawOf(uniform(-1, 1)), bell(), "a + b*z^2")->at({1, 0}), {1, 1}, 1e-6);
}

TEST_CASE("Branches that touch, or are the same, are cut without trouble") {
    // For z > 0 the gap is z − tanh z, and below there is none.
    const double expected = boost::math::quadrature::tanh_sinh<double>().integrate(
        [](double z) { return (z - std::tanh(z)) * normalDensity(z); }, 0.0, 12.0);
    CHECK(lossOf("w1", bell(), bell(), "a + b*min(z, tanh(z))")->at({0, 1}).value == within(expected));
    CHECK(lossOf("w1", bell(), bell(), "min(z - a, tanh(z - a)) + a")->at({1e-9, 0}).value ==
          within(expected, 1e-8));
    CHECK(lossOf("w1", bell(), bell(), "max(a*sin(z), b*sin(z))", "sin(z)")->at({1, 1}).value == within(0));
    CHECK(lossOf("tv", onLine({1}), bell(), "a*sin(z)^2 + b*cos(z)^2")->at({1, 1}).value == within(0));
}

TEST_CASE("A bounded loss takes a law without a mean") {
    const std::string cauchy = "a + b*tan(pi*(z - 0.5))";
    const std::string standard = "tan(pi*(z - 0.5))";
    const double gap = 2 * std::atan(0.25) / pi; // between Cauchy laws half a unit apart
    for (const char* name : {"kolmogorov", "tv"}) {
        const Sample sample = lossOf(name, unit(), unit(), cauchy, standard)->at({0.5, 1});
        CHECK(sample.value == within(gap));
        CHECK(sample.gradient[0] == within(1 / (pi * (1 + 0.25 * 0.25)), 1e-7));
    }
    CHECK(lossOf("kl", unit(), unit(), cauchy, standard)->at({0.5, 2}).value ==
          within(std::log(9.25 / 8), 1e-8));
    // The mean kernel between 0 and a Cauchy law of scale s is exp(s²/2)·erfc(s/√2).
    const auto meanKernel = [](double s) { return std::exp(s * s / 2) * std::erfc(s / std::numbers::sqrt2); };
    CHECK(lossOf("mmd", onLine({0}), unit(), cauchy)->at({0, 1}).value ==
          within(std::sqrt(1 - 2 * meanKernel(1) + meanKernel(2)), 1e-8));
    CHECK_THROWS_WITH(lossOf("w1", bell(), unit(), cauchy)->at({0, 1}), Contains("too heavy"));
    CHECK(lossOf("w2", onLine({0}), unit(), "a + z^-0.25")->at({0, 1}).value == within(std::sqrt(2)));
    CHECK_THROWS_WITH(lossOf("w2", bell(), unit(), "a + z^-0.5")->at({0, 1}), Contains("too heavy"));
}

TEST_CASE("KL sees the ends of both supports") {
    CHECK(lossOf("kl", lawOf(normal(0, 0.01)), lawOf(uniform(-1, 1)), "a + z")->at({0, 0}).value == infinity);
    CHECK(lossOf("kl", unit(), unit(), "a - b*log(z)", "-log(z)")->at({0, 0.5}).value == within(1 - ln2));
    CHECK(lossOf("kl", bell(), bell(), "a*z^2 + b*z")->at({0, 1}).isKnownKink()); // infinite at any other a
    CHECK(lossOf("kl", lawOf(uniform(-1, 1)), unit(), "a + b*z", "1 + z^2")->at({0.5, 2}).value ==
          within(1, 1e-8));
    CHECK(lossOf("kl", unit(), bell(), "a + b*exp(z)")->at({0, 1}).isKnownKink()); // infinite for a above 0
    CHECK(lossOf("kl", unit(), unit(), "a + sqrt(z)")->at({0, 0}).value == within(1 - ln2, 1e-8));
}

TEST_CASE("Losses between laws hold at the ends of a double's range") {
    const double scale = GENERATE(1e-170, 1e170);
    const auto at = [&](const char* name) {
        Problem problem = *problemOf(lawOf(normal(0, scale)), bell(), {"a + b*z"});
        problem.loss.name = name;
        problem.span *= scale;
        return makeLoss(std::make_shared<const Problem>(problem))->at({3 * scale, 5 * scale});
    };
    CHECK(at("w2").value == relatively(5 * scale));
    checkGradientIs(at("w2"), {0.6, 0.8}, 1e-9);
    CHECK(at("kl").value == within(std::log(5) + 0.2 - 0.5));
    CHECK(at("kl").gradient[0] == relatively(0.12 / scale, 1e-7));
}

TEST_CASE("Slopes that cannot be computed are unknown, and no kink") {
    const double a = GENERATE(0.0, 0.3, 0.75, 1.0, -2.0);
    const Sample sample = lossOf("w1", onLine({3}), bell(), "b*(z - a)/abs(z - a)")->at({a, 1});
    CHECK(sample.value == within(2 + 2 * normalCdf(a)));
    CHECK_FALSE(sample.differentiable);
    CHECK_FALSE(sample.isKnownKink());
    REQUIRE(sample.whyNoSlopes != nullptr);
    CHECK_THAT(sample.whyNoSlopes, Contains("jump that moves"));
    checkGradientIs(lossOf("w1", onLine({3}), bell(), "a + b*z/abs(z)")->at({0.3, 1}), {-1, 0}, 1e-9);
}

TEST_CASE("A hypothesis holds only if it does on all of the ball and in the tails") {
    struct Case {
        LineScene scene;
        double radius;
        std::string key;
        bool holds;
    };
    const Atoms origin = onLine({0});
    const Case one = GENERATE_COPY(values<Case>({
        {{bell(), "z", bell(), "a + exp(b*z^2)", {0, 0.3}}, 0.25, "envelope", false},
        {{bell(), "z", bell(), "a + exp(b*z^2)", {0, 0.3}}, 0.25, "continuous", false},
        {{bell(), "z", bell(), "a + exp(b*z^2)", {0, 0.3}}, 0.1, "envelope", true},
        {{bell(), "z", bell(), "z + b*exp(z^2/2)", {0, 0}}, 0.1, "envelope", false},
        {{bell(), "z", unit(), "z + b*tan(pi*(z - 0.5))", {0, 0}}, 0.1, "envelope", false},
        {{bell(), "z", unit(), "a + z^b", {0, 0.05}}, 1.2, "envelope", false},
        {{bell(), "z", unit(), "a - exp(b)*log(z)", {0, 0}}, 0.1, "envelope", true},
        {{origin, "z", origin, "relu(log(a)) + b", {0.05, 1}}, 0.1, "continuous", false},
        {{origin, "z", origin, "relu(log(a)) + b", {0.05, 1}}, 0.1, "envelope", false},
        {{origin, "z", origin, "relu(log(a)) + b", {0.05, 1}}, 0.04, "continuous", true},
        {{origin, "z", origin, "tanh(1/a) + b", {0.05, 1}}, 0.1, "continuous", false},
        {{origin, "z", origin, "sin(sqrt(a)) + z/b", {1, 0.05}}, 0.1, "continuous", false},
        {{unit(), "-log(z)", unit(), "a + b*z", {0, 1}}, 0.1, "compact", false},
        {{unit(), "z", unit(), "a + b*log(1 - z)", {0, 1}}, 0.1, "compact", false},
        {{unit(), "z", bell(), "a + b*log(1 + z^2)", {0, 1}}, 0.1, "compact", false},
        {{bell(), "log(1 + log(1 + z^2))", unit(), "a + z", {0, 1}}, 0.1, "compact", false},
        {{unit(), "log(1 - log(z))", unit(), "a + z", {0, 1}}, 0.1, "compact", false},
        {{unit(), "z^0.01", unit(), "a + z", {0, 1}}, 0.1, "compact", true},
        {{bell(), "sqrt(log(1 + z^2))", unit(), "a + z", {0, 1}}, 0.1, "compact", false},
        {{unit(), "sqrt(z)", unit(), "a + b*z", {0, 1}}, 0.1, "compact", true},
        {{bell(), "tanh(z)", bell(), "a + b*sin(z)", {0, 1}}, 0.1, "compact", true},
        {{bell(), "z/(1 + abs(z))", bell(), "a + b/(1 + exp(-z))", {0, 1}}, 0.1, "compact", true},
    }));
    CAPTURE(one.scene.describe(), one.radius, one.key);
    const SharedProblem problem = one.scene.problem({});
    const Probe probe = probeAt(*problem, *makeLoss(problem), one.scene.theta);
    const std::vector<Hypothesis> all =
        judgeHypotheses(*problem, probe, ballBounds(*problem, probe.at, one.radius));
    CHECK(std::ranges::find(all, one.key, &Hypothesis::key)->holds == one.holds);
}

TEST_CASE("A slope that is very steep but finite is not taken for infinite") {
    // V = 5 + √(|a| + c), whose slope on either side of 0 is 1/(2√c).
    const auto slopeWith = [](const std::string& c) {
        const auto loss = lossOf("w1", lawOf(uniform(-6, -5)), unit(), "z - 1 + sqrt(abs(a) + " + c + ")");
        CHECK(loss->at({0, 0}).isKnownKink());
        return loss->slope({1, 0});
    };
    CHECK(slopeWith("1e-8") == relatively(5e3, 1e-6));
    CHECK(slopeWith("1e-12") == relatively(5e5, 1e-6));
    CHECK(slopeWith("0") == infinity);
}

} // namespace
} // namespace wganscape::fixtures
