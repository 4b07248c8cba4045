#include "core/results/pair_maps.h"
#include "core/results/results.h"
#include "core/results/traced_paths.h"
#include "core/scene/editing.h"
#include "core/scene/fitting.h"
#include "core/scene/imported_runs.h"
#include "core/scene/loaded_network.h"
#include "core/scene/parameter_space.h"
#include "core/scene/planes.h"
#include "core/scene/scene_file.h"
#include "tests/scene/own_problems.h"
#include "tests/scene/scratch.h"

namespace wganscape {
namespace {

using namespace fixtures;

Scene fiveWith(const std::string& more = "") {
    return parseScene(fiveParameters + more, "scene.toml");
}

double valueOfScene(const Scene& scene) {
    return makeLoss(buildModel(scene).problem)->at(scene.theta()).value;
}

double valueOfFive(const std::map<std::string, double>& values) {
    Scene scene = fiveWith();
    for (const auto& [name, value] : values)
        scene.parameter(name).value = value;
    return valueOfScene(scene);
}

std::vector<NetworkFile> filesAt(const std::vector<std::string>& paths) {
    std::vector<NetworkFile> files;
    std::ranges::transform(paths, std::back_inserter(files),
                           [](const std::string& path) { return NetworkFile{path}; });
    return files;
}

TEST_CASE("Named values may come in any order, and only those that are used are computed") {
    const auto sceneWith = [](const std::string& values) {
        return parseScene("target.points = [0]\nlatent.points = [3]\nparameters.a = 2\n[generator]\nformula "
                          "= 'p + q'\n[generator.let]\n" +
                              values,
                          "scene.toml");
    };
    CHECK(valueOfScene(sceneWith("p = 'q*q'\nq = 'a + z'\nunused = 'log(-a)'")) == 30);
    CHECK_THROWS_WITH(buildModel(sceneWith("p = 'q'\nq = '1 + p'")), Contains("in terms of itself"));
    CHECK_THROWS_WITH(buildModel(sceneWith("p = 1\nq = 1\na = 1")), Contains("'a' is taken"));
    CHECK_THROWS_WITH(buildModel(sceneWith("p = 1\nq = 1\nr = 'qq'")), Contains("unknown name 'qq'"));
}

TEST_CASE("A plane's coordinates add their directions to the parameters") {
    Scene scene = fiveWith("plane.u = { direction = { a = 1, c = -2 }, value = 0.25 }\nplane.v = { direction "
                           "= { d = 1 }, range = [0, 2], value = 1 }");
    CHECK(scene.axes == std::vector<std::string>{"u", "v"});
    const double expected = valueOfFive({{"a", 0.75}, {"c", 1}, {"d", 1.5}});
    CHECK(valueOfScene(scene) == within(expected));
    CHECK(parseScene(formatScene(scene, "scene.toml"), "scene.toml") == scene);
    setAxes(scene, {"b", "u"});
    CHECK(valueOfScene(scene) == within(expected));
    takeAxes(scene, {"c", "d"});
    CHECK(valueOfScene(scene) == within(expected));
    CHECK(scene.parameters.size() == 5);

    CHECK_THROWS_WITH(buildModel(fiveWith("plane.u.direction = { a = 1 }\nplane.v.direction = { a = -2 }")),
                      Contains("same way"));
    CHECK_THROWS_WITH(buildModel(fiveWith("plane.u.direction = { x = 1 }")),
                      Contains("plane.u") && Contains("'x'"));
    CHECK_THROWS_WITH(buildModel(fiveWith("plane.u.direction = 'random'")), Contains("for a network"));
}

TEST_CASE("Editing the formulas keeps the plane, and what it moves") {
    Scene scene = fiveWith("plane.u.direction = { a = 1, c = -2 }\nplane.v.direction = { c = 1 }");
    std::map<std::string, Parameter> retired;
    scene.generator[0] = "a + e*z1";
    matchParametersToFormulas(scene, retired);
    CHECK((scene.axes == std::vector<std::string>{"u", "v"} && scene.parameters.back().name == "v"));
    CHECK((scene.hasParameter("c") && scene.hasParameter("e")));
    CHECK_NOTHROW(buildModel(scene));
}

TEST_CASE("Fitting a scene moves what is free") {
    const Scene scene = fiveWith();
    const Fit fit = fitScene(scene, buildModel(scene).problem);
    CHECK(fit.whyNotConverged.empty());
    CHECK(parametersOf(fit.scene) == vectorOf({0, 0, 2, 1, 1}));
    CHECK(fit.value == within(valueOfScene(fit.scene), 1e-14));
    CHECK(fit.firstValue == valueOfScene(scene));
}

TEST_CASE("The maps of all pairs go through θ0") {
    const auto pairs = Results(fiveWith()).get<PairsProducer>();
    REQUIRE(pairs->maps.size() == 6);
    for (const auto& [across, up, heights] : pairs->maps)
        CHECK(heights.values[3] == within(valueOfFive({{pairs->parameters[across].name, heights.xs[3]},
                                                       {pairs->parameters[up].name, heights.ys[0]}})));
}

TEST_CASE("Checkpoints have their own V, which is the plane's only where they are on it") {
    const Scratch folder;
    const int count = GENERATE(3, 6);
    const std::vector<std::string> paths = writeCheckpoints(folder.path(), count);
    Scene scene = fiveWith();
    takeNetwork(scene, filesAt(paths));
    const std::string saved = folder.path("plane.toml");
    CHECK(parseScene(formatScene(scene, saved), saved) == scene);

    const TracedPath path = Results(scene).get<CheckpointsProducer>()->front();
    const Problem problem = *buildModel(scene).problem;
    for (int k = 0; k < count; ++k) {
        const Checkpoint own = readOnnx(paths[k]);
        const TracedPath::Point& point = path.points[k];
        CHECK(point.value == within(distanceBetween(Atoms(NetworkGenerator(own.graph).positions(
                                                        own.weights, problem.latentAtoms().points())),
                                                    problem.targetAtoms())));
        CHECK((std::abs(point.value - point.underShadow) < 1e-9) == (count == 3 || k + 1 == count));
        CHECK(((point.shadow - scene.grid().low()).minCoeff() > 0 &&
               (scene.grid().high() - point.shadow).minCoeff() > 0));
    }
    const double shares =
        loadNetwork(scene)->axes.at("u").varianceShare + loadNetwork(scene)->axes.at("v").varianceShare;
    CHECK((shares == within(1)) == (count == 3));
}

TEST_CASE("A scene holds a fitted network and its own directions itself") {
    const Scratch folder;
    Scene scene = fiveWith();
    takeNetwork(scene, filesAt(writeCheckpoints(folder.path(), 1)));
    const Fit fit = fitScene(scene, buildModel(scene).problem, {.mostEvaluations = 200});
    CHECK(fit.value < fit.firstValue / 10);
    scene = fit.scene;
    scene.setTheta({0.1, 0.2});
    const double value = valueOfScene(scene);
    takeSteepestPlane(scene, buildModel(scene).problem);
    CHECK(scene.files().empty());
    CHECK(valueOfScene(parseScene(formatScene(scene, "s.toml"), "s.toml")) == within(value));
}

TEST_CASE("Checkpoints are put in the order of their numbers") {
    std::vector<std::string> paths{"r1/final.onnx", "r1/step-10.onnx", "r1/step-2.onnx", "r1/step-003.onnx"};
    sortAsCheckpoints(paths);
    CHECK(paths ==
          std::vector<std::string>{"r1/step-2.onnx", "r1/step-003.onnx", "r1/step-10.onnx", "r1/final.onnx"});
}

TEST_CASE("Imported runs are told apart, and are on the plane only if that is known") {
    const auto traced = [](const std::string& text, const RunLayout& layout = {}) {
        Scene scene = fiveWith();
        importRuns(scene, Table(text, "runs.csv"), layout);
        CHECK(parseScene(formatScene(scene, "scene.toml"), "scene.toml") == scene);
        return *Results(scene).get<ImportedRunsProducer>();
    };
    const TracedPaths wide =
        traced(R"("Step","calm-1 - m/x","calm-1 - m/x__MIN","calm-1 - m/y","bold - 2 - m/x","bold - 2 - m/y"
"5","1","1","2","",""
"0","3","3","4","5","6"
)",
               {{{"a", "m/x"}, {"b", "m/y"}}});
    REQUIRE(wide.size() == 2);
    CHECK((wide[0].name == "calm-1" && wide[1].name == "bold - 2"));
    CHECK((wide[0].points[1].step == 5 && wide[0].points[1].shadow == Theta(1, 2) &&
           wide[1].points.size() == 1));
    CHECK((!wide[0].isOnPlane && !wide[0].hasValues()));

    const TracedPaths tall = traced("run,a,b,c,d\nflat,1,2,1.5,0.5\nfree,1,2,1.5,0.5\nfree,0,1,2,3\n");
    REQUIRE(tall.size() == 2);
    CHECK((tall[0].isOnPlane && !tall[1].isOnPlane));
    CHECK(tall[1].points[1].value == within(valueOfFive({{"a", 0}, {"b", 1}, {"c", 2}, {"d", 3}})));
    CHECK(tall[1].points[1].underShadow == within(valueOfFive({{"a", 0}, {"b", 1}})));
    CHECK_THROWS_WITH(traced("x,y\n1,2\n"), Contains("no column for the axis 'a'") && Contains("x, y"));
}

TEST_CASE("A ball over all parameters gets below the plane's least V") {
    Scene scene = fiveWith("view.balls = [{ start = [1, 1], steps = 3000 }]");
    const TracedPath path = Results(scene).get<BallsProducer>()->front();
    CHECK(path.isAtRest);
    CHECK(path.points.front().value == within(valueOfFive({{"a", 1}, {"b", 1}})));
    CHECK(path.points.back().value < 0.01);
    CHECK(path.points.back().underShadow > 0.3);
}

} // namespace

} // namespace wganscape
