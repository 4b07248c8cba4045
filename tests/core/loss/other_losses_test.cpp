#include "core/landscape/kinks.h"
#include "tests/catch.h"
#include "tests/core/loss/loss_scenes.h"

namespace wganscape::testing {
using std::numbers::ln2;

namespace {

const std::string standardNormal = "law = 'normal'\nmean = 0\nsd = 1";
const std::string uniform = "law = 'uniform'\nlow = -1\nhigh = 1";

Approx within(double value, double margin) {
    return Approx(value).epsilon(0).margin(margin);
}

double normalCdf(double x) {
    return std::erfc(-x / std::numbers::sqrt2) / 2;
}

SharedProblem clouds(const std::string& loss, Metric metric = Metric::Euclidean) {
    return problemWith({loss, {{"bandwidth", 0.8}, {"epsilon", 0.3}}}, "law = 'swiss_roll'\nsamples = 13",
                       "points = [[0.1, 0.9], [-1.2, 0.33], [0.75, -0.61], [1.9, 1.4], [-0.4, -1.7]]\n"
                       "weights = [1, 2, 3, 1, 4]",
                       "'a + b*z1', 'sin(a*z1) + b*z2'", metric);
}

SharedProblem normals(const std::string& loss) {
    return problemWith({loss, {{"bandwidth", 0.7}}}, "law = 'normal'\nmean = 0.3\nsd = 0.8", standardNormal,
                       "'a + b*z'");
}

void checkGradient(const SharedProblem& problem, const Theta& theta) {
    const auto loss = makeLoss(problem);
    const Sample sample = loss->at(theta);
    REQUIRE(sample.differentiable);
    const Theta direction(0.6, -1.1);
    CHECK(loss->slope(direction) == within(sample.gradient.dot(direction), 1e-6));
    for (const int axis : {0, 1}) {
        const Theta step = 2e-5 * Theta::Unit(axis);
        const double difference = (loss->at(theta + step).value - loss->at(theta - step).value) / 4e-5;
        CHECK(sample.gradient[axis] == within(difference, 1e-6));
    }
}

TEST_CASE("Each loss between two single atoms has its closed form") {
    const double t = GENERATE(0.4, 3.0);
    const std::map<std::string, double> expected{
        {"w1", t},         {"w2", t},         {"dudley", std::min(t, 2.0)},
        {"tv", 1},         {"kolmogorov", 1}, {"mmd", std::sqrt(2 - 2 * std::exp(-t * t / 2))},
        {"energy", 2 * t}, {"js", ln2},       {"kl", infinity},
        {"sinkhorn", t}};
    for (const std::string& name : lossNames()) {
        CAPTURE(name);
        const auto loss = makeLoss(problemWith({name}, "points = [0]", "points = [0]", "'a'"));
        CHECK(loss->at({t, 0}).value == Approx(expected.at(name)).epsilon(1e-12));
        const Sample onTarget = loss->at({0, 0});
        CHECK(onTarget.value == 0);
        CHECK_FALSE(onTarget.differentiable);
        const bool jumps = name == "tv" || name == "kolmogorov" || name == "js" || name == "kl";
        CHECK(loss->slope({-1, 0}) == Approx(jumps ? infinity : name == "energy" ? 2 : 1));
        CHECK(loss->slope({0, 1}) == 0);
    }
}

TEST_CASE("Parallel lines leave TV and JS flat, and KL infinite") {
    const auto on = [](const char* name) {
        return makeLoss(buildModel(builtInWith("parallel-lines", name)).problem);
    };
    for (const auto& [name, value] : {std::pair("tv", 1.0), {"js", ln2}}) {
        const Sample sample = on(name)->at({0.7, 0});
        CHECK(sample.value == value);
        CHECK(sample.differentiable);
        CHECK(sample.gradient.isZero(0));
        CHECK(on(name)->at({0, 0}).value == 0);
    }
    CHECK(on("kl")->at({0.7, 0}).value == infinity);
}

TEST_CASE("Atoms that meet but for rounding share their mass") {
    const auto at = [](const char* name, const char* target = "points = [0.3, 1.3]\nweights = [1, 3]") {
        return makeLoss(problemWith({name}, target, "points = [0.1, 1.1, 1.1, 5]", "'z + a'"))
            ->at({0.2, 0})
            .value;
    };
    CHECK(at("tv") == Approx(0.25));
    CHECK(at("kolmogorov") == Approx(0.25));
    CHECK(at("kl") == Approx(0.75 * std::log(1.5)));
    CHECK(at("js") == Approx((0.75 * std::log(1.2) + 0.5 * std::log(0.8) + 0.25 * ln2) / 2));
    const auto circle = problemWith({"tv"}, "points = [0]", "points = [0]", "'a'", Metric::Circle);
    CHECK(makeLoss(circle)->at({twoPi, 0}).value == 0);
}

TEST_CASE("Losses between normal laws have their closed forms") {
    const Theta theta = GENERATE(Theta(1.1, 0.5), Theta(-1.7, -1.9), Theta(0.4, 0.03));
    const double shift = theta[0] - 0.3;
    const double b = std::abs(theta[1]);
    const double s = 0.8;
    const auto value = [&](const char* name) { return makeLoss(normals(name))->at(theta).value; };
    const auto meanDistance = [](double mean, double sd) {
        return sd * std::sqrt(4 / twoPi) * std::exp(-mean * mean / (2 * sd * sd)) +
               mean * (2 * normalCdf(mean / sd) - 1);
    };
    const auto meanKernel = [](double mean, double sd) {
        const double variance = 0.49 + sd * sd;
        return 0.7 / std::sqrt(variance) * std::exp(-mean * mean / (2 * variance));
    };
    const auto across = [&](const auto& mean) {
        return 2 * mean(shift, std::hypot(b, s)) - mean(0, std::hypot(b, b)) - mean(0, std::hypot(s, s));
    };
    CHECK(value("w2") == within(std::hypot(shift, b - s), 1e-9));
    CHECK(value("energy") == within(across(meanDistance), 1e-9));
    CHECK(value("mmd") == within(std::sqrt(-across(meanKernel)), 1e-9));
    CHECK(value("kl") == Approx(std::log(b / s) + (s * s + shift * shift) / (2 * b * b) - 0.5).epsilon(1e-9));

    const double root = b * s * std::sqrt(shift * shift + 2 * (s * s - b * b) * std::log(s / b));
    const auto gapAtCrossing = [&](double sign) {
        const double x = (shift * s * s + sign * root) / (s * s - b * b);
        return std::abs(normalCdf(x / s) - normalCdf((x - shift) / b));
    };
    CHECK(value("tv") == within(gapAtCrossing(1) + gapAtCrossing(-1), 1e-9));
    CHECK(value("kolmogorov") == within(std::max(gapAtCrossing(1), gapAtCrossing(-1)), 1e-9));

    double js = 0;
    const auto density = [](double x, double sd) {
        return std::exp(-x * x / (2 * sd * sd)) / (sd * std::sqrt(twoPi));
    };
    for (int k = -20'000; k <= 20'000; ++k) {
        const double p = density(k * 1e-3, s) + 1e-300;
        const double q = density(k * 1e-3 - shift, b) + 1e-300;
        js += 0.5e-3 * (p * std::log(2 * p / (p + q)) + q * std::log(2 * q / (p + q)));
    }
    CHECK(value("js") == within(js, 1e-9));
}

TEST_CASE("Uniform laws give mass losses their edges") {
    const auto on = [](const char* name) {
        return makeLoss(problemWith({name}, uniform, uniform, "'a + b*z'"));
    };
    CHECK(on("tv")->at({0.5, 1}).value == Approx(0.25));
    CHECK(on("js")->at({0.5, 1}).value == Approx(0.25 * ln2));
    CHECK(on("kolmogorov")->at({0, 2}).value == Approx(0.25));
    CHECK(on("kl")->at({0.2, 1.5}).value == Approx(std::log(1.5)));
    CHECK(on("kl")->at({0.6, 1.5}).value == infinity);
    CHECK(on("kl")->at({0, 1}).value == 0);

    const auto tv = on("tv"); // at a = 0.5, b = 1.5 the left edges meet
    CHECK_FALSE(tv->at({0.5, 1.5}).differentiable);
    CHECK(tv->slope({1, 0}) == within(1.0 / 3, 1e-7));
    CHECK(tv->slope({-1, 0}) == within(0, 1e-7));
    CHECK(tv->at({0.3, 0}).value == 1);
}

TEST_CASE("A folded law is integrated through its infinite density") {
    // a + b·z² has density 1/(2√x) on [0, 1] at a = 0, b = 1.
    const auto at = [](const char* name) {
        return makeLoss(problemWith({name}, "law = 'uniform'\nlow = 0\nhigh = 1", uniform, "'a + b*z^2'"))
            ->at({0, 1})
            .value;
    };
    CHECK(at("tv") == within(0.25, 1e-9));
    CHECK(at("kolmogorov") == within(0.25, 1e-9));
    CHECK(at("kl") == within(ln2 - 0.5, 1e-8));
    CHECK(at("w2") == within(std::sqrt(1.0 / 30), 1e-9));
    CHECK(at("energy") == within(1.0 / 15, 1e-9));
}

TEST_CASE("Gradients hold where a law is nearly an atom, or an overlap nearly gone") {
    const auto folded =
        makeLoss(problemWith({"energy"}, "law = 'uniform'\nlow = 0\nhigh = 1", uniform, "'a + b*z^2'"));
    for (const double b : {3e-9, -3e-9}) // E|z² − z′²| = 1/3
        CHECK((folded->at({-0.93, b}).gradient - Theta(-2, -2.0 / 3 - signOf(b) / 3.0)).norm() < 1e-5);
    const auto apart = makeLoss(problemWith({"kolmogorov"}, uniform, uniform, "'a + b*z'"));
    CHECK((apart->at({-1.9, -0.9 - 2e-9}).gradient - Theta(-0.5, 0.5)).norm() < 1e-9);
}

TEST_CASE("Gradients of the other losses match differences") {
    for (const char* name : {"w2", "dudley", "mmd", "energy", "sinkhorn"}) {
        CAPTURE(name);
        checkGradient(clouds(name), {0.37, 0.81});
        if (name != std::string("mmd"))
            for (const Metric metric : {Metric::Manhattan, Metric::Chebyshev})
                checkGradient(clouds(name, metric), {0.37, 0.81});
    }
    checkGradient(
        problemWith({"energy"}, "points = [0, 3]", "points = [-2, 1, 5]", "'a + b*z'", Metric::Circle),
        {0.37, 0.81});
    for (const char* name : {"w2", "mmd", "energy", "tv", "kolmogorov", "js", "kl"}) {
        CAPTURE(name);
        checkGradient(normals(name), {0.9, -1.3});
        checkGradient(problemWith({name}, uniform, standardNormal, "'a + b*z + z^3/5'"), {0.4, 0.7});
    }
    for (const char* name : {"w2", "mmd", "energy", "kolmogorov"}) {
        CAPTURE(name);
        checkGradient(problemWith({name}, standardNormal, "points = [-1, 0.2, 0.5]", "'a + b*z'"),
                      {0.4, 0.7});
        checkGradient(problemWith({name}, "points = [-1, 0.2, 0.5]", standardNormal, "'a + b*z'"),
                      {0.4, 0.7});
    }
}

TEST_CASE("Gradients with a continuous law follow folds, corners and atoms that move", "[long]") {
    const std::string name = GENERATE("tv", "kolmogorov", "js", "kl", "w2", "energy", "mmd");
    const std::string formula = GENERATE("'a + b*z'", "'a + b*z^2'", "'b*(z - a)^2 - 1'",
                                         "'b*abs(z - a) - 1'", "'b*relu(z - a) - 0.5'", "'max(b*z, z/4 + a)'",
                                         "'b*sin(2*z + a) + z/3'", "'a + b*tanh(z) + exp(z/4)/(2 + z*z)'",
                                         "'z*softplus(b + z/9) + a*sqrt(200 + z)*sigmoid(z)/9'");
    const std::string target =
        GENERATE(as<std::string>(), "law = 'uniform'\nlow = -0.4\nhigh = 0.7", standardNormal,
                 "points = [-0.5, 0.3]", uniform + "\nformula = ['relu(z)^2 - 0.5']");
    const std::string latent = GENERATE(uniform, standardNormal);
    CAPTURE(name, formula, target, latent);
    const auto loss = makeLoss(problemWith({name}, target, latent, formula));
    const Theta theta(0.23, 1.37);
    const Sample sample = loss->at(theta);
    if (std::isinf(sample.value))
        return;
    REQUIRE(sample.differentiable);
    const double margin = name == "kl" ? 1e-6 : 1e-7; // it weighs a fold of the target heavily
    for (const int axis : {0, 1}) {
        const auto rise = [&](double step) {
            return loss->at(theta + step * Theta::Unit(axis)).value -
                   loss->at(theta - step * Theta::Unit(axis)).value;
        };
        CHECK(sample.gradient[axis] == within((8 * rise(1e-3) - rise(2e-3)) / 12e-3, margin));
    }
}

TEST_CASE("The energy distance on the line is that of the same atoms in the plane") {
    const std::string line = "points = [0, 1, 1, 2.5]\nweights = [1, 2, 3, 4]";
    const std::string plane = "points = [[0, 0], [1, 0], [1, 0], [2.5, 0]]\nweights = [1, 2, 3, 4]";
    const auto sorted = makeLoss(problemWith({"energy"}, line, "points = [-1, 0, 0.5]", "'a + b*z'"));
    const auto paired = makeLoss(problemWith({"energy"}, plane, "points = [-1, 0, 0.5]", "'a + b*z', '0'"));
    for (const Theta& theta : {Theta(0.3, -1.9), Theta(1, 1), Theta(0.2, 0)}) {
        const Sample sample = sorted->at(theta);
        CHECK(sample.value == within(paired->at(theta).value, 1e-14));
        CHECK(sample.differentiable == paired->at(theta).differentiable);
        for (const Theta& direction : {Theta(1, 0.3), Theta(-0.4, -1)})
            CHECK(sorted->slope(direction) == within(paired->slope(direction), 1e-14));
    }
}

TEST_CASE("MMD keeps its digits as it nears zero") {
    const double shift = GENERATE(1e-5, 1e-8, 1e-11);
    const std::string pair = "points = [[0, 0], [1, 0]]"; // k′′(0) = −1 and k′′(1) = 0
    const auto atoms = makeLoss(problemWith({"mmd"}, pair, pair, "'a + z1', 'z2'"));
    CHECK(atoms->at({shift, 0}).value == Approx(shift * std::sqrt(0.5)).epsilon(1e-4));
    const auto laws = makeLoss(problemWith({"mmd"}, standardNormal, standardNormal, "'a + z'"));
    CHECK(laws->at({shift, 0}).value == Approx(shift * std::pow(3, -0.75)).epsilon(1e-4));
}

TEST_CASE("The cones where a loss reaches zero are found") {
    const auto [name, loss, count] = GENERATE(table<std::string, std::string, int>(
        {{"location-scale", "mmd", 2}, {"location-scale", "kolmogorov", 2}, {"triangle", "mmd", 3}}));
    CAPTURE(name, loss);
    const Scene scene = builtInWith(name, loss);
    const SharedProblem problem = buildModel(scene).problem;
    const auto isZero = [&](const Kink& tip) {
        return makeLoss(problem)->at(tip.vertices[0].at).value < 1e-7;
    };
    CHECK(std::ranges::count_if(traceKinks(problem, sweep(problem, {scene.grid().range, {9, 9}})).points,
                                isZero) == count);
}

TEST_CASE("Uniform laws of equal width make a valley of TV and Kolmogorov") {
    const auto problem = problemWith({GENERATE("tv", "kolmogorov")}, uniform, uniform, "'a + b*z'");
    const Kinks kinks = traceKinks(problem, sweep(problem, {{{{0.5, 0.9}, {0.8, 1.3}}}, {9, 9}}));
    REQUIRE(kinks.curves.size() == 1);
    for (const KinkVertex& vertex : kinks.curves[0].vertices)
        CHECK(vertex.at[1] == within(1, 1e-8));
}

TEST_CASE("One-sided slopes at a kink match one-sided differences") {
    const auto check = [](const SharedProblem& problem, const Theta& theta) {
        CAPTURE(problem->loss.name, theta[0], theta[1]);
        const auto loss = makeLoss(problem);
        for (const Theta& direction : {Theta(1, 0.3), Theta(-0.4, -1)}) {
            const double there = loss->at(theta + 1e-4 * direction).value;
            const Sample sample = loss->at(theta);
            CHECK_FALSE(sample.differentiable);
            CHECK(loss->slope(direction) == within((there - sample.value) / 1e-4, 2e-3));
        }
    };
    for (const char* name : {"w2", "mmd", "energy", "sinkhorn", "dudley"})
        check(problemWith({name}, "points = [[0, 1], [1, 0], [-1, 0.5]]",
                          "points = [[0, 1], [1, 0], [-1, 0.5]]", "'a + b*z1', 'b*z2'"),
              {0, 1});
    for (const char* name : {"energy", "sinkhorn"})
        check(clouds(name), {0, 0}); // the cloud collapses
    for (const char* name : {"w2", "mmd", "tv", "kolmogorov"})
        check(normals(name), {0.3, 0.8});
    check(normals("kolmogorov"), {0.3, 1.4}); // two peaks tie
    for (const char* name : {"energy", "js", "kl"})
        CHECK(makeLoss(normals(name))->at({0.3, 0.8}).differentiable);
}

TEST_CASE("The frozen critic of an integral probability metric touches it from below") {
    const auto check = [](const SharedProblem& problem, const Theta& theta) {
        CAPTURE(problem->loss.name);
        const auto loss = makeLoss(problem);
        const double value = loss->at(theta).value;
        const Frozen frozen = loss->freeze();
        REQUIRE(frozen.critic);
        CHECK(frozen.lower(theta) == within(value, 1e-9));
        for (const Theta& other : {Theta(0.3, 0.8), Theta(0, 1), Theta(-1, 0.2), Theta(1, 1)})
            CHECK(frozen.lower(other) <= loss->at(other).value + 1e-9);
    };
    for (const char* name : {"dudley", "mmd", "tv"})
        check(clouds(name), {0.37, 0.81});
    for (const char* name : {"mmd", "tv", "kolmogorov"}) {
        check(normals(name), {0.9, -1.3});
        check(problemWith({name}, "points = [0, 1, 2]", "points = [0, 1, 3, 4]", "'a + b*z'"), {1, 1});
        check(problemWith({name}, "points = [0, 1, 2]", standardNormal, "'a + b*z'"), {-0.5, 1});
        check(problemWith({name}, standardNormal, "points = [0, 1, 2]", "'a + b*z'"), {-0.5, 1});
    }
}

TEST_CASE("The Sinkhorn divergence runs from W1 to half the energy distance") {
    const auto at = [](const char* name, double epsilon) {
        Problem problem = *clouds(name);
        problem.loss.settings["epsilon"] = epsilon;
        return makeLoss(std::make_shared<const Problem>(problem))->at({0.37, 0.81}).value;
    };
    CHECK(at("sinkhorn", 1e-4) == within(at("w1", 1), 1e-3));
    CHECK(at("sinkhorn", 1e4) == within(at("energy", 1) / 2, 1e-4));

    // Between ±1 and ±t the plan keeps a share p on each side, with p/(1 − p) = exp((far − near)/ε).
    const auto transport = [](double near, double far) {
        return -0.5 * std::log((std::exp(-near / 0.5) + std::exp(-far / 0.5)) / 2);
    };
    const auto pair =
        problemWith({"sinkhorn", {{"epsilon", 0.5}}}, "points = [-1, 1]", "points = [-1, 1]", "'a*z'");
    CHECK(makeLoss(pair)->at({0.4, 0}).value ==
          within(transport(0.6, 1.4) - transport(0, 0.8) / 2 - transport(0, 2) / 2, 1e-10));
}

TEST_CASE("Kinks are traced under the other losses") {
    const auto kinksOf = [](const SharedProblem& problem) {
        const Grid grid{{{{-1, 1.1}, {-1, 1.2}}}, {9, 9}};
        return traceKinks(problem, sweep(problem, grid), {0.05});
    };
    const Kinks energy = kinksOf(problemWith({"energy"}, "points = [0.5]", "points = [0]", "'a + b'"));
    REQUIRE(energy.curves.size() == 1);
    for (const KinkVertex& vertex : energy.curves[0].vertices)
        CHECK(vertex.at.sum() == within(0.5, 1e-6));
    CHECK(makeLoss(clouds("mmd"))->at({0.1, 0.2}).piece == makeLoss(clouds("mmd"))->at({-1, -1.2}).piece);
    CHECK(kinksOf(clouds("tv")).curves.empty());
    CHECK(kinksOf(clouds("kl")).curves.empty());
}

TEST_CASE("A loss that makes no sense is refused with the reason") {
    CHECK_THROWS_WITH(clouds("kolmogorov"), Contains("one dimension"));
    CHECK_THROWS_WITH(clouds("mmd", Metric::Manhattan), Contains("positive definite"));
    CHECK_THROWS_WITH(normals("sinkhorn"), Contains("samples"));
    CHECK_THROWS_WITH(normals("dudley"), Contains("samples"));
    CHECK_THROWS_WITH(problemWith({"mmd"}, standardNormal + "\nsamples = 20001", "points = [0]", "'a'"),
                      Contains("20,000"));
}

} // namespace
} // namespace wganscape::testing
