#include "core/results/network_run.h"
#include "core/training/dirac_gan.h"
#include "core/training/minibatch.h"
#include "core/training/network_gan.h"
#include "tests/catch.h"
#include "tests/core/loss/loss_scenes.h"

namespace wganscape::testing {
namespace {

SharedProblem shiftedCloud(const std::string& loss = "w1", Metric metric = Metric::Euclidean) {
    const std::string cloud = "law = 'normal'\nmean = [0, 0]\nsd = 0.5\nsamples = 64";
    return problemWith({loss}, cloud, cloud, "'a + z1', 'b + z2'", metric);
}

Trainer finished(const SharedProblem& problem, const Theta& start, const TrainingSettings& settings) {
    Trainer trainer(problem, start, settings);
    while (!trainer.isOver())
        trainer.step();
    return trainer;
}

TEST_CASE("The usual settings bring a shifted cloud home", "[long]") {
    const std::string critic = GENERATE("ideal", "gp", "lp", "groupsort");
    CAPTURE(critic);
    const SharedProblem problem = shiftedCloud();
    Trainer trainer = finished(problem, {1.5, -1}, usualTraining(*problem, critic));
    const std::vector<TrainingStep>& path = trainer.path();
    REQUIRE(std::ssize(path) == trainer.settings().steps + 1);
    CHECK(path.front().value == Approx(std::hypot(1.5, 1)));
    CHECK(path.front().cosine > 0.9);
    CHECK(path.back().value < path.front().value / 10);
    CHECK(trainer.freeze().lower(path.back().theta) == Approx(path.back().estimate).margin(1e-12));
    if (critic == "groupsort")
        for (const TrainingStep& step : path) {
            REQUIRE(step.lipschitz <= 1 + 1e-6);
            REQUIRE(step.estimate <= step.value + 1e-6);
        }
}

TEST_CASE("Even batches hold each atom in proportion, and follow a law") {
    const SharedProblem problem =
        problemWith({}, "points = [0, 1]\nweights = [1, 3]", "law = 'normal'\nmean = 2\nsd = 3", "'a + z'");
    Random random(1);
    CHECK(Sampler::ofTarget(*problem).drawEvenly(8, random).sum() == 6);
    const Points latent = Sampler::ofLatent(*problem).drawEvenly(2000, random);
    CHECK(latent.mean() == Approx(2).margin(0.01));
    CHECK((latent.array() - 2).square().mean() == Approx(9).margin(0.1));
}

TEST_CASE("A run depends only on its settings") {
    const SharedProblem problem = buildModel(loadScene("location-scale")).problem;
    TrainingSettings settings = publishedTraining(*problem, GENERATE("clip", "spectral"));
    settings.steps = 3;
    const auto estimate = [&] { return finished(problem, {1, 1.5}, settings).path().back().estimate; };
    const double first = estimate();
    CHECK(estimate() == first);
    settings.seed = 1;
    CHECK(estimate() != first);
}

TEST_CASE("The ideal critic leaves a ridge and stays in a cone") {
    const SharedProblem problem = buildModel(loadScene("swap")).problem;
    const TrainingSettings settings{.optimiser = {"gd", 0.1}, .steps = 1, .anneals = false};
    CHECK(std::abs(finished(problem, {0, 0.7}, settings).path().back().theta[0]) > 0.05);
    CHECK(finished(problem, {1, 0}, settings).path().back().theta == Theta(1, 0));
}

TEST_CASE("A run that diverges stops with a message and keeps its path") {
    const TrainingSettings settings{.optimiser = {"gd", 0.3}, .steps = 50, .anneals = false};
    const Trainer undefined =
        finished(problemWith({}, "points = [-1]", "points = [0]", "'sqrt(a)'"), {1, 0}, settings);
    CHECK_THAT(undefined.failure(), Contains("diverged") && Contains("square root"));
    CHECK(undefined.path().size() > 2);
    const Trainer runaway =
        finished(problemWith({}, "points = [0]", "points = [0]", "'a^4'"), {2, 0}, settings);
    CHECK_THAT(runaway.failure(), Contains("out of their ranges"));
    CHECK(std::isfinite(runaway.path().back().value));
}

TEST_CASE("A network critic is refused where it cannot estimate the loss") {
    const TrainingSettings settings{{.name = "gp"}};
    CHECK_THROWS_WITH(Trainer(shiftedCloud("mmd"), {1, 1}, settings), Contains("ideal"));
    CHECK_THROWS_WITH(Trainer(shiftedCloud("w1", Metric::Manhattan), {1, 1}, settings),
                      Contains("euclidean"));
    CHECK_THROWS_WITH(Trainer(shiftedCloud(), {1, 1}, {{.name = "gp", .width = 7}}), Contains("even"));
}

TEST_CASE("A network generator learns its data, and its plane is a scene") {
    const Scene scene = loadScene("eight-gaussians");
    const SharedProblem problem = buildModel(scene).problem;
    TrainingSettings settings = usualNetworkTraining();
    settings.steps = 400;
    NetworkGan gan(problem, settings, 12);
    const auto distance = [&] {
        return distanceBetween(Atoms(gan.generate(problem->latentAtoms().points())), problem->targetAtoms());
    };
    const double first = distance();
    while (gan.stepsDone() < settings.steps)
        REQUIRE(gan.step());
    CHECK(distance() < first / 2);

    const Scene plane = NetworkRun{.checkpoints = gan.checkpoints()}.onPlane(scene, false);
    CHECK(plane.checkpoints.size() == 26);
    const Scene saved = parseScene(formatScene(plane, "plane.toml"), "plane.toml");
    CHECK(makeLoss(buildModel(saved).problem)->at({0, 0}).value == Approx(distance()).epsilon(1e-12));
}

TEST_CASE("A network generator does not depend on the units of its latent law") {
    const auto trained = [](double shift, double scale) {
        const Points latent = (scale * Eigen::RowVectorXd::LinSpaced(16, 0, 1)).array() + shift;
        Random random(1);
        Problem problem{.target = Atoms(random.normals(1, 16)),
                        .latent = Atoms(latent),
                        .generator = GeneratorOnPlane::identity(1)};
        NetworkGan gan(std::make_shared<const Problem>(std::move(problem)),
                       RunSpec{.critic = "gp", .numbers = {{"steps", 5}}}.forNetwork(), 4);
        while (gan.step()) {
        }
        return gan.generate(latent);
    };
    CHECK(trained(0, 1).isApprox(trained(500, 40), 1e-5));
}

TEST_CASE("Far from the data a discriminator's gradient vanishes, and a critic's does not") {
    Scene scene = loadScene("parallel-lines");
    scene.target.samples = scene.latent.samples = 64;
    const SharedProblem problem = buildModel(scene).problem;
    const auto firstStep = [&](const char* critic) {
        const RunSpec run{.critic = critic, .numbers = {{"warm_up", 600}}};
        return Trainer(problem, {1, 0}, run.forAxes(*problem)).path().front();
    };
    CHECK(firstStep("gan").estimate == Approx(std::numbers::ln2).margin(1e-3));
    CHECK(firstStep("gan").gradientNorm < 1e-3);
    CHECK(firstStep("lp").gradientNorm > 0.8);
}

TEST_CASE("The Dirac-GAN ends at the known points") {
    using enum DiracGan::Variant;
    for (const auto& [variant, end, margin] : {std::tuple(Gan, Theta(-2.16161, -2.21778), 1e-5),
                                               {Wgan, Theta(-0.06564, 1), 1e-5},
                                               {WganGp, Theta(-0.18085, -1.79269), 1e-5},
                                               {R1, Theta(1.11e-6, -2.40e-6), 1e-8}})
        CHECK((DiracGan{variant}.path({1, 1}, 500).back() - end).norm() < margin);

    // Alternating steps on the bilinear game keep θ² + ψ² − hθψ.
    const Theta last = DiracGan{Wgan, 0.2, true}.path({0.5, 0}, 500).back();
    CHECK(last.squaredNorm() - 0.2 * last.prod() == Approx(0.25));
}

TEST_CASE("Minibatches of a coin are least at the binomial median") {
    const auto [batch, chance, median] =
        GENERATE(std::tuple(1, 0.6, 1.0), std::tuple(6, 0.6, 2.0 / 3), std::tuple(5, 0.9, 1.0));
    Scene scene = loadScene("bernoulli");
    scene.target.weights = {1 - chance, chance};
    const SharedProblem problem = buildModel(scene).problem;
    const auto least = [](const Landscape& landscape) {
        return landscape.coordinates[0][std::ranges::min_element(landscape.nodes, {}, &Sample::value) -
                                        landscape.nodes.begin()];
    };
    const MinibatchLandscape expected = sweepMinibatches(*problem, scene.grid(), {batch, false});
    CHECK(expected.isExact);
    CHECK(expected.mean.nodes.front().value == Approx(chance));
    CHECK(least(expected.mean) == Approx(median));
    CHECK(least(sweep(problem, scene.grid())) == Approx(chance));
}

TEST_CASE("Random minibatches agree with the exact mean within their error") {
    const SharedProblem problem = problemWith({}, "points = [0, 1, 3, 4, 7]\nweights = [1, 2, 3, 1, 2]",
                                              "points = [-1, 0, 2, 5]", "'a + z'");
    const Grid grid{{{{-2, 2}, {0, 1}}}, {5, 1}};
    const MinibatchLandscape exact = sweepMinibatches(*problem, grid, {.batch = 3, .draws = 700});
    const MinibatchLandscape drawn = sweepMinibatches(*problem, grid, {.batch = 3, .draws = 400});
    REQUIRE(exact.isExact);
    REQUIRE_FALSE(drawn.isExact);
    for (std::size_t k = 0; k < exact.error.size(); ++k) {
        CHECK(exact.error[k] == 0);
        CHECK(drawn.error[k] < 0.1);
        CHECK(std::abs(drawn.mean.nodes[k].value - exact.mean.nodes[k].value) < 3 * drawn.error[k]);
    }
}

} // namespace
} // namespace wganscape::testing
