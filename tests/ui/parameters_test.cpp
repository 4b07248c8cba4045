#include "core/results/full_point.h"
#include "core/results/pair_maps.h"
#include "core/results/traced_paths.h"
#include "core/scene/parameter_space.h"
#include "core/scene/scene_file.h"
#include "tests/scene/own_problems.h"
#include "tests/ui/driver.h"
#include "ui/views/landscape_inputs.h"
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTextBrowser>

using namespace wganscape;

namespace {

Scene sceneOfFive() {
    return parseScene(fiveParameters, "five.toml");
}

void clickOn(QAbstractButton& button) {
    QTest::mouseClick(&button, Qt::LeftButton, {}, {6, button.height() / 2});
}

bool isOnView(const QWidget& widget) {
    return !widget.visibleRegion().isEmpty();
}

} // namespace

TEST_CASE("the Theorem panel covers all parameters, and says what is held fixed") {
    Driver app(sceneOfFive());
    app.press(Qt::Key_0, Qt::ControlModifier);
    const auto& text = app.find<QTextBrowser>("theoremText");
    const auto awaitText = [&](const char* words) {
        Driver::waitUntil([&] { return text.isEnabled() && text.toPlainText().contains(words); });
    };
    awaitText("Over all 4 free parameters. Held fixed: k = 1.");
    CHECK(text.toPlainText().contains("∂/∂d"));

    clickOn(app.find<QCheckBox>("theoremTakesAll"));
    awaitText("Held fixed: c = 1.5, d = 0.5, k = 1.");
    CHECK_FALSE(text.toPlainText().contains("∂/∂d"));
}

TEST_CASE("Fit moves the free parameters as one edit") {
    Driver app(sceneOfFive());
    clickOn(app.find<QCheckBox>("free.a"));
    const Scene before = app.scene(); // NOLINT(performance-unnecessary-copy-initialization): it changes
    clickOn(app.find<QPushButton>("fitButton"));
    app.settle();
    CHECK(app.scene().parameter("a").value == 0.5);
    CHECK(app.result<PointProducer>()->probe.sample.value == Approx(0.25).margin(1e-6));
    CHECK(app.find<QLabel>("fitOutcome").text().contains("a local minimum"));
    app.plot("map").setFocus();
    app.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(app.scene() == before);
}

TEST_CASE("a named value can be typed, and its names get sliders") {
    Driver app(sceneOfFive());
    Driver::retype(app.find<QLineEdit>("where"), "h = d*g; g = z2 + lift");
    CHECK(app.scene().definitions.size() == 2);
    CHECK((app.scene().hasParameter("lift") && !app.scene().hasParameter("g") &&
           !app.scene().hasParameter("k")));
    app.settle();
    CHECK(app.result<PointProducer>()->probe.frozen.positions(1, 3) == Approx(0.5 + 0.5 * 2));
}

TEST_CASE("a click on a pair opens its plane, and a plane can be typed") {
    Driver app(sceneOfFive());
    app.find<QAction>("plane.pairs").trigger();
    app.settle();
    PlotWidget& pairs = app.plot("pairs");
    REQUIRE(isOnView(pairs));
    QTest::mouseClick(&pairs, Qt::LeftButton, {}, {pairs.width() / 2, pairs.height() * 3 / 4});
    CHECK(app.scene().axes == std::vector<std::string>{"b", "d"});
    app.settle();
    CHECK(isOnView(app.plot("surface")));

    app.onDialog([](QWidget& dialog) {
        Driver::retype(*dialog.findChild<QLineEdit*>("u.c"), "-1/2");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    app.find<QAction>("plane.listed").trigger();
    CHECK(app.scene().parameter(app.scene().axes[0]).direction->rates ==
          std::map<std::string, double>{{"b", 1}, {"c", -0.5}});
    CHECK(parametersOf(app.scene()) == parametersOf(sceneOfFive()));
}

TEST_CASE("a ball that moves all parameters leaves θ0, and brings the chart of its true V") {
    Driver app(sceneOfFive());
    app.find<QAction>("ballMovesAll").trigger();
    app.press(Qt::Key_Space);
    Driver::waitUntil([&] {
        return !app.scene().annotations.balls.empty() && app.scene().annotations.balls[0].steps > 20;
    });
    app.press(Qt::Key_Space);
    app.settle();
    CHECK_FALSE(app.window->session.isRolling());
    const TracedPath path = app.result<BallsProducer>()->front();
    CHECK(path.points.back().value < path.points.back().underShadow - 0.01);
    CHECK(app.scene().theta() == Theta(0.5, 0.5));
    CHECK(isOnView(app.plot("paths")));
    app.press(Qt::Key_Delete);
    CHECK(app.scene().annotations.balls.empty());
}

TEST_CASE(
    "dropped checkpoints become the generator with its principal plane, and a bad one changes nothing") {
    Driver app(sceneOfFive());
    QList<QUrl> urls;
    for (const std::string& path : writeCheckpoints(app.folder.path().toStdString(), 12))
        urls.prepend(QUrl::fromLocalFile(QString::fromStdString(path)));
    QMimeData dropped;
    dropped.setUrls(urls);
    Driver::drop(*app.window, dropped);
    Driver::waitUntil([&] { return app.scene().generatorFile.has_value(); });
    app.settle();
    CHECK(app.find<QLabel>("networkName").text() == "step-12.onnx: 2-4-2, 22 weights, 12 checkpoints");
    CHECK(app.result<CheckpointsProducer>()->front().points.back().value ==
          Approx(app.result<PointProducer>()->probe.sample.value));
    const LandscapeBase& base = *app.plot("map").plot()->landscape();
    CHECK(*base.varianceShares[0] > *base.varianceShares[1]);
    CHECK(base.pathKeys.at(0).isShadow);
    CHECK(isOnView(app.plot("paths")));

    const QString saved = app.folder.filePath("moved.onnx");
    QTest::keyClick(&app.find<QWidget>("slider.u"), Qt::Key_Home);
    app.onFileDialog(saved);
    app.find<QAction>("exportNetwork").trigger();
    CHECK(readOnnx(saved.toStdString()).weights == parametersOf(app.scene()));

    const Scene before = app.scene(); // NOLINT(performance-unnecessary-copy-initialization): it might change
    app.drop(app.write("cut.onnx", readBytes(saved.toStdString()).substr(0, 100)));
    Driver::waitUntil(
        [&] { return app.find<QLabel>("problem").text().contains("cut.onnx: it is cut short"); });
    CHECK(app.scene() == before);
}

TEST_CASE("the import dialog asks which columns are the axes, and names each run") {
    Driver app;
    const QString table =
        app.write("wandb.csv",
                  "Step,red-1 - mean,red-1 - sd,blue-2 - mean,blue-2 - sd\n0,1,2,-1,-2\n1,0.5,1,-0.5,-1\n");
    app.onDialog([](QWidget& dialog) {
        QTest::keyClick(dialog.findChild<QComboBox*>("role"), Qt::Key_End);
        CHECK(dialog.findChild<QLabel*>("importError")->text().contains("no column for the axis 'a'"));
        QTest::keyClick(dialog.findChild<QComboBox*>("column.a"), Qt::Key_M);
        QTest::keyClick(dialog.findChild<QComboBox*>("column.b"), Qt::Key_End);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    app.drop(table);
    Driver::waitUntil([&] { return app.scene().annotations.runs.size() == 2; });
    app.settle();
    const TracedPath second = app.result<ImportedRunsProducer>()->back();
    CHECK((second.name == "blue-2" && second.isOnPlane && second.points.back().shadow == Theta(-0.5, -1)));
    CHECK(second.points.back().value == Approx(std::hypot(0.5, 1)));
}
