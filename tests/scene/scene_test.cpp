#include "core/loss/loss.h"
#include "core/scene/model.h"
#include "core/scene/scene_file.h"
#include "tests/catch.h"
#include "tests/scene/scratch.h"

#include <fmt/format.h>

#include <filesystem>

using namespace wganscape;

namespace {

const std::string releasedFiles = WGANSCAPE_TESTS_DIR "/scene/fixtures/";

const std::string smallScene = R"(format = 1
[target]
points = [0, 1]
[latent]
points = [2, 3]
[generator]
formula = ["a + b*z"]
[parameters]
a = { range = [-1, 1] }
b = { range = [0, 2] }
[grid]
axes = ["a", "b"]
size = [8, 8]
)";

std::string with(const std::string& old, const std::string& replacement, std::string text = smallScene) {
    return text.replace(text.find(old), old.size(), replacement);
}

std::string withTarget(const std::string& keys) {
    return with("points = [0, 1]", keys);
}

std::string inThePlane(const std::string& target) {
    return with("\"a + b*z\"", "\"a\", \"b*z\"", withTarget(target));
}

std::string nested(int depth) {
    return with("a + b*z", repeated("(", depth) + "a" + repeated(")", depth));
}

Model modelOf(const std::string& text, const std::string& path = "s.toml") {
    return buildModel(parseScene(text, path), path);
}

double valueOf(const Scene& scene) {
    return makeLoss(buildModel(scene).problem)->at(scene.theta()).value;
}

const Atoms& targetOf(const Model& model) {
    return std::get<Atoms>(model.problem->target);
}

} // namespace

TEST_CASE("A format 1 scene with every key opens as written") {
    const Scene scene = loadScene(releasedFiles + "format-1-file.toml");
    CHECK(scene.title == "Trees");
    CHECK(scene.metric == Metric::Manhattan);
    CHECK(scene.loss == LossChoice{"w1", {{"bandwidth", 0.5}, {"epsilon", 0.25}}});
    CHECK(scene.target.selection == Selection{{"girth", "height"}, "count", {{"kind", "ash"}}});
    CHECK(scene.latent.seed == -7);
    CHECK(scene.parameters ==
          std::vector<Parameter>{{"s", {0, 2}, 0.5}, {"mx", {-2, 4}, 1}, {"my", {-2, 2}, 1}});
    CHECK(scene.axes == std::vector<std::string>{"my", "mx"});
    CHECK(scene.size == std::array{16, 12});

    const ViewSettings& view = scene.view;
    CHECK(std::array{view.azimuth, view.elevation, view.zoom, view.sliceAngle} ==
          std::array{30.0, 45.0, 1.5, 90.0});
    CHECK(view.layers.size() == 12);
    CHECK(view.radius == 0.5);
    CHECK(view.minJump == 0);
    CHECK(view.projection == std::array{1, 0});
    CHECK(scene.annotations.pins.at(0) == std::array{0.0, 1.0});
    CHECK(scene.annotations.paths.at(0).at(1) == std::array{0.5, 1.0});

    const FigureSettings& figure = scene.figure;
    CHECK(figure.views.size() == 6);
    CHECK(std::array{figure.width, *figure.height, figure.dpi, figure.fontSize} ==
          std::array{170.0, 50.8, 300.0, 9.0});
    CHECK((!figure.title && figure.greyscale && figure.transparent && figure.vectorSurface));

    // Every generated atom lies above and right of the data, whose mean is the origin.
    CHECK(valueOf(scene) == Approx(0.75 * (1 + 1.5) + 0.25 * (2 + 2)));
}

TEST_CASE("A format 1 scene on the line keeps its law continuous") {
    const Scene scene = loadScene(releasedFiles + "format-1-listed.toml");
    CHECK(buildModel(scene).problem->kind() == ProblemKind::LawOnLine);
    CHECK(valueOf(scene) == Approx(0.75 * 1 + 0.25 * 4 - 0.5));
}

TEST_CASE("a plane through a network's weights that was saved as formulas opens") {
    const Scene scene = loadScene(releasedFiles + "format-1-weight-plane.toml");
    CHECK(makeLoss(buildModel(scene).problem)->at({0.1, 0.2}).value ==
          Approx(0.4461181183035432).epsilon(1e-12));
    CHECK(scene.annotations.paths.size() == 1);
}

TEST_CASE("Saving round-trips every field") {
    const Scratch folder;
    std::vector<std::string> names = builtInNames("scenes");
    names.insert(names.end(), {releasedFiles + "format-1-file.toml", releasedFiles + "format-1-listed.toml"});
    for (const std::string& name : names) {
        CAPTURE(name);
        const Scene scene = loadScene(name);
        CHECK(loadScene(folder.write("s.toml", formatScene(scene, folder.path("s.toml")))) == scene);
    }
}

TEST_CASE("A comparison and training open as written, and survive saving") {
    const Scene scene = loadScene(WGANSCAPE_TESTS_DIR "/scene/fixtures/format-1-experiments.toml");
    CHECK(scene.comparison ==
          Comparison{{"mmd", {{"bandwidth", 0.5}, {"epsilon", 0.25}}}, MinibatchSettings{3, false, 10, 4}});
    const RunSpec published{
        .critic = "clip", .isPublished = true, .numbers = {{"clip", 0.02}, {"steps", 1e6}}};
    const RunSpec edited{
        "gp", false, "gd", false, {{"rate", 5e-5}, {"seed", 2}, {"critic_rate", 0.01}, {"warm_up", 0}}};
    CHECK(scene.race == RaceSpec{{published, edited}, 1, 30, std::array{0.5, -1.0}, std::array{4.0, 2.0}});
    CHECK(scene.network == NetworkSpec{{.critic = "lp", .numbers = {{"penalty", 2}}}, 6, 12});
    CHECK(scene.dirac == DiracSpec{{DiracGan::Variant::R1, 0.1, true}, false, {2, -1}, 40});
    const std::string text = formatScene(scene, "s.toml");
    CHECK(parseScene(text, "s.toml") == scene);

    const auto [from, to, cause] = GENERATE(
        table<std::string, std::string, std::string>({{"shown = 2", "shown = 3", "training.shown: 3 is over"},
                                                      {"warm_up", "warmup", "did you mean 'warm_up'"},
                                                      {"seed = 2", "seed = 2.5", "whole number"},
                                                      {"batch = 3\n", "", "give batch too"},
                                                      {"span = [4, 2]", "span = [4, 0]", "above zero"}}));
    CHECK_THROWS_WITH(parseScene(std::string(text).replace(text.find(from), from.size(), to), "s.toml"),
                      Contains(cause));
}

TEST_CASE("A model that is rebuilt after an edit is the one built afresh") {
    const Scene before = loadScene("rotation");
    Scene scene = before;
    GENERATE(
        as<std::function<void(Scene&)>>(), [](Scene& next) { next.generator[0] += " + 0.5"; },
        [](Scene& next) { std::ranges::reverse(next.axes); },
        [](Scene& next) { next.metric = Metric::Manhattan; },
        [](Scene& next) { next.target = loadScene("swap").target; })(scene);
    const SharedProblem rebuilt = rebuildModel(scene, buildModel(before)).problem;
    const double value = makeLoss(rebuilt)->at({0.3, 0.7}).value;
    CHECK(value == makeLoss(buildModel(scene).problem)->at({0.3, 0.7}).value);
    CHECK(value != makeLoss(buildModel(before).problem)->at({0.3, 0.7}).value);
    scene.generator.pop_back();
    CHECK_THROWS_WITH(rebuildModel(scene, buildModel(before)), Contains("needs 2 formulas"));
}

TEST_CASE("An edit reads a data file again if it has changed") {
    const Scratch folder;
    Scene scene = loadScene("two-atoms");
    scene.target = {.form = Source::Form::File, .file = folder.write("d.csv", "x\n1\n2\n")};
    const Model model = buildModel(scene);
    CHECK(rebuildModel(scene, model).problem == model.problem);
    scene.generator[0] += " + 1";
    CHECK(rebuildModel(scene, model).firstProblem == model.problem);
    writeFile(scene.target.file, "x\n1\n2\n3\n");
    CHECK(rebuildModel(scene, model).problem->targetAtoms().size() == 3);
}

TEST_CASE("Saving round-trips awkward text and numbers") {
    Scene scene = loadScene(releasedFiles + "format-1-file.toml");
    scene.title = "θ \"quoted\" 'too' \\ \t\r\n\x01 # 🌄";
    scene.loss.name = lossNames().back();
    scene.target.selection.where = {{"a b.c", "x = 1"}, {"", ""}};
    scene.parameters.push_back({"σ", {-1e300, 5e-324}, 0.1 + 0.2});
    scene.latent.seed = std::numeric_limits<std::int64_t>::max();
    scene.latent.law.components.push_back(
        {.name = "mixture", .weight = 1e16, .components = {{"swiss_roll"}}});
    scene.view.azimuth = 1000;
    scene.view.layers.clear();
    scene.view.handCritic = {0.5, -1};
    scene.annotations.paths.emplace_back(100, std::array{1.0 / 3, -2e-9});
    CHECK(parseScene(formatScene(scene, "s.toml"), "s.toml") == scene);
}

TEST_CASE("Data stays findable when a folder moves") {
    const Scratch folder;
    folder.write("old é/data/t.csv", "x\n4\n");
    const Scene scene = parseScene(withTarget("file = 'data\\t.csv'"), folder.path("old é/s.toml"));
    for (const std::string name : {"old é/scenes/s.toml", "far/away/from/it/s.toml"})
        folder.write(name, formatScene(scene, folder.path(name)));
    const QDir top(QString::fromStdString(folder.path()));

    SECTION("without the data") {
        REQUIRE(QDir(top).rename("far/away/from/it", "here"));
        CHECK(valueOf(loadScene(folder.path("here/s.toml"))) == 1.5);
    }
    SECTION("with the data") {
        REQUIRE(QDir(top).rename("old é", "new"));
        CHECK(valueOf(loadScene(folder.path("new/scenes/s.toml"))) == 1.5);
    }
}

TEST_CASE("The format of a table stands beside its file, in either format of scene") {
    const Scratch folder;
    folder.write("t.csv", "7 readings\n2020;2021\n1,500;2\n");
    const std::string keys = "file = 't.csv'\ncolumns = 2020\nskip = 1\nseparator = 'semicolon'\ndecimal = "
                             "'comma'\nencoding = 'cp1252'\nheader = " +
                             GENERATE(as<std::string>(), "true", "'yes'");
    const std::string path = folder.path("s.toml");
    const Scene scene =
        parseScene(with("format = 1", GENERATE("format = 1", "format = 2"), withTarget(keys)), path);
    CHECK(targetOf(buildModel(scene)).points() == Points{{1.5}});
    CHECK_THAT(formatScene(scene, path), StartsWith("format = 2\n"));
    CHECK(parseScene(formatScene(scene, path), path) == scene);
}

TEST_CASE("Values beyond one turn are noted unless the scene gives a period") {
    const auto circle = [](const std::string& period, const std::string& points) {
        return parseScene(
            with("format = 1", "metric = 'circle'\n" + period, withTarget("points = " + points)), "s.toml");
    };
    CHECK_THAT(buildModel(circle("", "[1, 23]")).notes.at(0), Contains("from 1 to 23") && Contains("period"));
    CHECK(buildModel(circle("", "[0, 6.2832]")).notes.empty());
    for (const double period : {24.0, twoPi}) {
        const Scene scene = circle(fmt::format("period = {}", period), "[1, 23]");
        CHECK(buildModel(scene).problem->metric.period == period);
        CHECK(buildModel(scene).notes.empty());
        CHECK(parseScene(formatScene(scene, "s.toml"), "s.toml") == scene);
    }
}

TEST_CASE("Pins and paths beyond the limits open and save whole, and the newest are drawn") {
    const Scene scene = parseScene(smallScene + "[view]\npins = [" + repeated("[0, 0],\n", 10'000) +
                                       "[1, 2]]\npaths = [" + repeated("[[0, 0]],\n", 1000) + "[[1, 2]]]",
                                   "s.toml");
    Annotations placed = parseScene(formatScene(scene, "s.toml"), "s.toml").annotations;
    CHECK(placed.pins.size() == 10'001);
    CHECK(placed.drawnPins().size() == 1000);
    CHECK(placed.drawnPins().back() == std::array{1.0, 2.0});
    CHECK_THROWS_WITH(placed.requireDrawable(), Contains("10001 pins are over the limit of 1000"));
    placed.pins.resize(1000);
    CHECK(placed.drawnPaths().size() == 1000);
    CHECK_THROWS_WITH(placed.requireDrawable(), Contains("over the limit of 1000 paths"));
    placed.paths.resize(1000);
    CHECK_NOTHROW(placed.requireDrawable());
    placed.paths.back().resize(Annotations::mostPathPoints);
    CHECK(placed.drawnPaths().size() == 1);
}

TEST_CASE("A scene reached through a link finds the data that its author meant") {
    namespace fs = std::filesystem;
    const Scratch folder;
    folder.write("work/d.csv", "x\n4\n");
    const std::string real = folder.write("work/scenes/s.toml", withTarget("file = '../d.csv'"));
    const double value = valueOf(loadScene(real));
    fs::create_directory(folder.path("desk"));
    fs::create_directory_symlink(folder.path("work/scenes"), folder.path("shortcut"));
    fs::create_symlink(real, folder.path("desk/s.toml"));
    CHECK(valueOf(loadScene(folder.path("desk/s.toml"))) == value);

    folder.write("d.csv", "x\n400\n");
    const std::string linked = folder.path("shortcut/s.toml");
    CHECK(valueOf(loadScene(linked)) == value);
    CHECK_THAT(formatScene(loadScene(linked), linked), Contains("file = \"../d.csv\""));
    CHECK_THAT(refusalOf([&] { return loadScene(folder.path("desk/s.toml")); }), Contains("is a link"));

    fs::remove(folder.path("work/d.csv")); // as in a store of files, where only the links lie together
    CHECK(valueOf(loadScene(folder.path("desk/s.toml"))) == 397.5);
}

TEST_CASE("A suggestion mends a slip and never names another quantity") {
    const std::vector<std::string> known{"w1",  "w2",  "js",   "mmd",  "euclidean", "sin",
                                         "cos", "log", "relu", "adam", "normal"};
    for (const char* other : {"w3", "ks", "mmd2", "sqeuclidean", "seuclidean", "sinh", "asin", "cot", "log2",
                              "gelu", "adamw", "lognormal"})
        CHECK_THAT(suggestion(other, known), StartsWith("; the choices are"));
    for (const auto& [slip, meant] :
         {std::pair("W1", "w1"), {"euclidian", "euclidean"}, {"sni", "sin"}, {"norml", "normal"}})
        CHECK(suggestion(slip, known) == "; did you mean " + inQuotes(meant) + "?");
}

TEST_CASE("A data file whose name starts with a colon lies beside the scene") {
    const Scene scene = parseScene(withTarget("file = ':t.csv'"), "/scenes/s.toml");
    CHECK_THAT(scene.target.file, EndsWith("/scenes/:t.csv"));
    CHECK(parseScene(formatScene(scene, "/scenes/s.toml"), "/scenes/s.toml") == scene);
}

TEST_CASE("A scene saved by a Windows editor opens") {
    const Scratch folder;
    const std::string text =
        "\xEF\xBB\xBF" + QString::fromStdString(smallScene).replace("\n", "\r\n").toStdString();
    CHECK(loadScene(folder.write("s.TOML", text)) == parseScene(smallScene, "s.toml"));
}

TEST_CASE("Keys that are left out take their defaults") {
    const Scene scene = parseScene(smallScene.substr(0, smallScene.find("[grid]")), "s.toml");
    CHECK(scene.axes == std::vector<std::string>{"a", "b"});
    CHECK(scene.size == std::array{128, 128});
    CHECK(scene.theta() == Theta(0, 1));
    CHECK(targetOf(modelOf(inThePlane("law = 'normal'\nmean = [0, 0]"))).size() == 256);
}

TEST_CASE("A subsample depends on its seed alone") {
    const Scratch folder;
    std::string table = "x\n";
    for (int row = 0; row < 100; ++row)
        table += fmt::format("{}\n", row);
    folder.write("t.csv", table);
    const auto drawn = [&](int seed) -> Points {
        const std::string keys = fmt::format("file = 't.csv'\nsamples = 5\nseed = {}", seed);
        return targetOf(modelOf(withTarget(keys), folder.path("s.toml"))).points();
    };
    CHECK(drawn(1).size() == 5);
    CHECK(drawn(1) == drawn(1));
    CHECK(drawn(1) != drawn(2));
}

TEST_CASE("The latent file's columns follow the target's by name") {
    const Scratch folder;
    folder.write("a.csv", "x,y\n1,2\n");
    folder.write("b.csv", "y,x\n2,1\n");
    const std::string text = with("\"a + b*z\"", "'z1', 'z2'",
                                  with("points = [2, 3]", "file = 'b.csv'", withTarget("file = 'a.csv'")));
    CHECK(valueOf(parseScene(text, folder.path("s.toml"))) == 0);
}

TEST_CASE("A bad scene is refused with its file and key and cause") {
    const auto [text, message] = GENERATE(values<std::pair<std::string, std::string>>({
        {with("[latent]", "[latent"), "line 4: not valid TOML"},
        {with("format = 1", "format = 3\nnew_key = 1"), "line 1: format: format 3 is from a later version"},
        {with("[grid]", "[gird]"), "line 11: unknown key 'gird'; did you mean 'grid'?"},
        {with("format = 1", "metric = 'euclidian'"),
         "line 1: metric: unknown name 'euclidian'; did you mean 'euclidean'?"},
        {with("format = 1", "period = 24"), "line 1: period: a period needs the metric circle"},
        {with("format = 1", "metric = 'circle'\nperiod = 0"),
         "line 2: period: the period must be above zero"},
        {withTarget("file = 't.csv'\nskip = -1"), "line 4: target.skip: '-1' is not a number of lines"},
        {withTarget("file = 't.csv'\nseparator = ':'"),
         "line 4: target.separator: unknown value ':'; the choices are comma,"},
        {withTarget("points = [0]\nheader = 'no'"), "line 4: target: unknown key 'header'"},
        {"", "line 1: target: needs exactly one of points, file and law"},
        {withTarget("points = [0]\nlaw = 'normal'"), "line 2: target: needs exactly one of"},
        {withTarget("points = [0]\nwieghts = [1]"),
         "line 4: target: unknown key 'wieghts'; did you mean 'weights'?"},
        {withTarget("law = 'uniform'\nsd = 1"), "line 4: target: unknown key 'sd'"},
        {withTarget("points = [0, nan]"), "line 3: target.points: nan is not a finite number"},
        {withTarget("points = ['0']"), "line 3: target.points: expected a number"},
        {withTarget("points = []"), "target: there are no points"},
        {withTarget("points = [[0], [1, 2]]"), "target: point 2 has 2 coordinates but the first has 1"},
        {withTarget("points = [0, 1]\nweights = [1, -1]"),
         "line 4: target.weights: the weight -1 is below zero"},
        {withTarget("points = [0, 1]\nweights = [1]"), "target: there are 1 weights for 2 points"},
        {withTarget("points = [0, 1]\nweights = [0, 0]"), "target: every weight is zero"},
        {withTarget("file = 'absent.csv'"), "target: cannot read"},
        {withTarget("law = 'normal'\nsd = -1"), "target: sd is below zero"},
        {withTarget("law = 'uniform'\nlow = 2\nhigh = 1"), "target: high is below low"},
        {withTarget("law = 'normal'\nmean = [0, 0, 0]\nsd = [1, 1]"),
         "target: mean and sd differ in dimension"},
        {withTarget("law = 'mixture'\ncomponents = []"), "target: a mixture needs a component"},
        {withTarget("law = 'normal'\nsamples = 2.5"), "line 4: target.samples: expected a whole number"},
        {withTarget("points = [[0, 1]]"),
         "generator.formula: the data has dimension 2, so it needs 2 formulas"},
        {withTarget("points = [0]\nformula = 'a*z'"), "target.formula: in 'a*z': unknown name 'a'"},
        {with("format = 1", "metric = 'circle'", inThePlane("points = [[0, 1]]")),
         "target: the circle metric is for angles"},
        {with("a + b*z", "a + sigma*z"), "generator.formula: in 'a + sigma*z': unknown name 'sigma'"},
        {with("a + b*z", "a + (z"), "generator.formula: in 'a + (z': a closing ')' is missing"},
        {with("a + b*z", "z2"), "generator.formula: in 'z2': there is no z2"},
        {with("[-1, 1]", "[1, -1]"), "line 9: parameters.a.range: must rise"},
        {with("{ range = [-1, 1] }", "1.7e308"), "line 9: parameters.a: 1.7e+308 is over the limit"},
        {with("[grid]", "pi = 3\n[grid]"), "parameters: the name 'pi' is taken"},
        {with("\"b\"]", "\"c\"]"), "line 12: grid.axes: unknown parameter 'c'"},
        {with("\"b\"]", "\"a\"]"), "line 12: grid.axes: must name one parameter, or two different ones"},
        {with("[8, 8]", "[1, 8]"), "line 13: grid.size: 1 is below 2"},
        {smallScene + "[view]\nzoom = 0", "line 15: view.zoom: 0 is below"},
        {smallScene + "[figure]\nwidth = 85", "line 15: figure.width: '85' is not a length such as 85mm"},
    }));
    CAPTURE(text);
    CHECK_THAT(refusalOf([&scene = text] { return modelOf(scene); }), Contains("s.toml: " + message));
}

TEST_CASE("Each limit is allowed and one more is refused with the way out") {
    const auto refusal = [](const std::string& text) { return refusalOf([&] { return modelOf(text); }); };
    CHECK(targetOf(modelOf(inThePlane("law = 'swiss_roll'\nsamples = 20000"))).size() == 20'000);
    CHECK(refusal(inThePlane("law = 'swiss_roll'\nsamples = 20001")) ==
          "s.toml: target: 20001 atoms are over the limit of 20,000 a side above one dimension; set samples "
          "to that or fewer");
    CHECK_THAT(refusal(inThePlane("points = [" + repeated("[0,0],\n", 20'001) + "]")),
               Contains("put the points in a file and set samples"));

    CHECK_NOTHROW(requireSolvable(10'000'000, 1, Metric::Euclidean, ""));
    CHECK_THROWS_WITH(requireSolvable(10'000'001, 1, Metric::Euclidean, ""), Contains("10 million"));
    CHECK_THAT(refusal(withTarget("law = 'normal'\nsamples = 10_000_001")),
               Contains("target.samples: 10000001 is over the limit of 10000000"));
    CHECK_THAT(refusal(with("points = [2, 3]",
                            "law = 'normal'\nsamples = 10_000_000\nmean = [" + repeated("0,", 500) + "]")),
               Contains("latent: there would be over 100 million coordinates; set samples lower"));

    CHECK(parseScene(with("[8, 8]", "[4096, 4096]"), "s.toml").size == std::array{4096, 4096});
    CHECK_THAT(refusal(with("[8, 8]", "[8, 4097]")), Contains("grid.size: 4097 is over the limit of 4096"));

    CHECK_NOTHROW(modelOf(nested(200)));
    CHECK_THAT(refusal(nested(GENERATE(201, 100'000))), Contains("nested more than 200 deep; simplify it"));
}

TEST_CASE("An unknown built-in scene is refused with the likely one") {
    CHECK_THAT(refusalOf([] { return loadScene("swpa"); }), Contains("did you mean 'swap'?"));
}
