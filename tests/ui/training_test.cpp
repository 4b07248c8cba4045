#include "core/results/network_point.h"
#include "core/results/run_point.h"
#include "tests/ui/driver.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>

using namespace wganscape;

namespace {

template <class Widget = QPushButton>
Widget& in(const Driver& app, const QString& form, const QString& name) {
    return *app.find<QWidget>(form).findChild<Widget*>(name);
}

/// The same run, made in one go without the window.
std::vector<TrainingStep> alone(const Scene& scene, int run, int steps) {
    const SharedProblem problem = buildModel(scene).problem;
    Trainer trainer(problem, scene.theta(), scene.race.runs[run].forAxes(*problem));
    while (std::ssize(trainer.path()) <= steps && trainer.step()) {
    }
    return trainer.path();
}

} // namespace

TEST_CASE("a race plays, pauses, steps and rewinds, and always is the seeded run") {
    Driver app;
    const Scene start = app.scene();
    const auto checkRuns = [&] {
        app.settle();
        const Race& race = *app.result<RaceProducer>();
        for (int run = 0; run < 3; ++run) {
            REQUIRE(std::ssize(race.runs[run].path) == app.scene().race.step + 1);
            CHECK(race.runs[run].path.back().theta == alone(start, run, app.scene().race.step).back().theta);
        }
        // The learned Φ at the run's own θ is its estimate.
        const auto there = app.result<RunPointProducer>();
        CHECK(there->learned[there->originIndex()] == Approx(race.shown().path.back().estimate));
    };
    app.press(Qt::Key_3, Qt::AltModifier);
    app.press(Qt::Key_Space);
    Driver::waitUntil([&] { return app.scene().race.step >= 12; });
    QTest::mouseClick(&in(app, "race", "playTraining"), Qt::LeftButton);
    const int paused = app.scene().race.step;
    checkRuns();
    CHECK(app.scene().race.step == paused);

    app.press(Qt::Key_Period);
    CHECK(app.scene().race.step == paused + 1);
    for (int k = 0; k < 3; ++k)
        QTest::keyClick(&in<QSlider>(app, "race", "trainingStep"), Qt::Key_Left);
    CHECK(app.scene().race.step == paused - 2);
    checkRuns();

    SECTION("another run's critic is shown") {
        QTest::keyClick(&app.find<QListWidget>("runs"), Qt::Key_Down);
        CHECK(app.scene().race.shown == 1);
        checkRuns();
    }
    SECTION("moving θ0 and zooming leave it as it is") {
        app.press(Qt::Key_1, Qt::AltModifier);
        app.plot("map").setFocus();
        app.press(Qt::Key_Up);
        app.press(Qt::Key_Plus);
        REQUIRE(app.scene().grid() != start.grid());
        checkRuns();
    }
    SECTION("restarting follows θ0 again") {
        QTest::mouseClick(&in(app, "race", "restartTraining"), Qt::LeftButton);
        CHECK(app.scene() == start);
    }
}

TEST_CASE("runs are added, edited and given their published settings") {
    Driver app;
    app.press(Qt::Key_3, Qt::AltModifier);
    QTest::mouseClick(&app.find<QPushButton>("addRun"), Qt::LeftButton);
    app.choose("race.critic", "clip");
    app.choose("race.preset", "published");
    CHECK(app.find<QLineEdit>("race.rate").text() == "5e-05");
    CHECK(app.find<QLineEdit>("race.clip").text() == "0.01");
    CHECK_FALSE(app.find<QLineEdit>("race.penalty").isVisible());
    app.enter("race.seed", "7");
    CHECK(app.scene().race.runs.back() ==
          RunSpec{.critic = "clip", .isPublished = true, .numbers = {{"seed", 7}}});

    app.enter("race.width", "3");
    app.settle();
    CHECK_THAT(app.find<QLabel>("race.failures").text().toStdString(), Contains("must be even"));
    CHECK(app.result<RaceProducer>()->runs[0].path.size() == 1);
    QTest::mouseClick(&app.find<QPushButton>("removeRun"), Qt::LeftButton);
    CHECK(app.scene().race.runs == RaceSpec().runs);
}

TEST_CASE("a run that diverges stops with a message and keeps its path") {
    Scene scene = smallScene("swap");
    scene.generator = {"(a^3 + 1)*z1", "b"};
    scene.race.runs = {{"ideal"}};
    Driver app(scene);
    app.press(Qt::Key_3, Qt::AltModifier);
    app.choose("race.optimizer", "gd");
    app.enter("race.rate", "20");
    QTest::mouseClick(&in(app, "race", "playTraining"), Qt::LeftButton);
    Driver::waitUntil([&] { return !app.window->session.playback.playing(); });
    app.settle();
    CHECK(app.scene().race.step < 400);
    CHECK_THAT(app.find<QLabel>("race.failures").text().toStdString(), Contains("diverged at step"));
    CHECK(app.result<RaceProducer>()->runs[0].path.size() > 1);
}

TEST_CASE("a cancelled race says that it is out of date, and resumes to the same end") {
    Scene scene = smallScene("swap");
    scene.race.runs = {{.critic = "gp", .numbers = {{"steps", 1500}}}};
    Driver app(scene);
    app.press(Qt::Key_3, Qt::AltModifier);
    QTest::keyClick(&in<QSlider>(app, "race", "trainingStep"), Qt::Key_End);
    app.press(Qt::Key_Period, Qt::ControlModifier);
    CHECK(app.plot("training").badge() == "Out of date");
    CHECK(app.window->session.results.get<RaceProducer>(Freshness::Final) == nullptr);
    app.press(Qt::Key_Period, Qt::ControlModifier);
    app.settle();
    CHECK(app.result<RaceProducer>()->runs[0].path.back().theta == alone(scene, 0, 1500).back().theta);
}

TEST_CASE("a trained network gives a plane whose origin has its V, which stays editable and undoes") {
    Driver app;
    app.press(Qt::Key_4, Qt::AltModifier);
    app.choose("generator.data", "eight-gaussians");
    app.enter("generator.generatorWidth", "8");
    app.enter("generator.steps", "200");
    app.settle();
    const double untrained = app.result<NetworkPointProducer>()->point->probe.sample.value;
    CHECK_FALSE(app.find<QPushButton>("principalPlane").isEnabled());
    QTest::keyClick(&in<QSlider>(app, "generator", "trainingStep"), Qt::Key_End);
    app.settle();
    const double trained = app.result<NetworkPointProducer>()->point->probe.sample.value;
    CHECK(trained < untrained);

    const Scene before = app.scene();
    QTest::mouseClick(&app.find<QPushButton>(GENERATE("principalPlane", "randomPlane")), Qt::LeftButton);
    Driver::waitUntil(
        [&] { return app.window->session.results.get<PointProducer>(Freshness::Final) != nullptr; });
    CHECK(app.result<PointProducer>()->probe.sample.value == Approx(trained).epsilon(1e-6));
    CHECK(app.scene().checkpoints.size() == 26);

    const auto network = app.scene().generatorFile;
    Driver::retype(app.find<QLineEdit>("title"), "Mine");
    CHECK(app.scene().title == "Mine");
    CHECK(app.scene().generatorFile == network);
    app.window->session.undo.undo();
    app.window->session.undo.undo();
    CHECK(app.scene() == before);
}

TEST_CASE("beside the network there is a landscape only while it is that network's") {
    Driver app;
    app.press(Qt::Key_3, Qt::AltModifier);
    app.press(Qt::Key_Period);
    app.press(Qt::Key_4, Qt::AltModifier);
    app.enter("generator.generatorWidth", "4");
    const auto step = [&] {
        QTest::mouseClick(&in(app, "generator", "stepTraining"), Qt::LeftButton);
        app.settle();
    };
    const auto showsLandscape = [&] {
        QCoreApplication::processEvents();
        return app.plot("surface").isVisible() || app.plot("map").isVisible();
    };
    step();
    CHECK_FALSE(showsLandscape());
    QTest::mouseClick(&app.find<QPushButton>("randomPlane"), Qt::LeftButton);
    CHECK(showsLandscape());
    CHECK(app.scene().race.step == 0);
    app.window->session.undo.undo();
    CHECK_FALSE(showsLandscape());
    app.window->session.undo.redo();
    CHECK(showsLandscape());
    step();
    CHECK_FALSE(showsLandscape());
    CHECK(app.plot("network").isVisible());
}

TEST_CASE("a network trains again when its data file has changed") {
    Driver app;
    Scene scene = smallScene("two-atoms");
    scene.target = {.form = Source::Form::File, .file = app.write("d.csv", "x\n1\n2\n").toStdString()};
    scene.network.step = 2;
    const auto generated = [&] {
        app.window->session.open(scene);
        app.press(Qt::Key_4, Qt::AltModifier);
        app.settle();
        return app.result<NetworkPointProducer>()->point->probe.frozen.positions.mean();
    };
    CHECK(generated() < 10);
    static_cast<void>(app.write("d.csv", "x\n101\n102\n"));
    CHECK(generated() > 90);
}

TEST_CASE("the Dirac-GAN starts where it is clicked, and changes with its variant and order") {
    Driver app;
    app.press(Qt::Key_5, Qt::AltModifier);
    app.choose("game.variant", "wgan");
    app.settle();
    app.settle();
    const QImage simultaneous = app.plot("dirac").grab().toImage();
    app.choose("game.order", "alternating");
    CHECK(app.scene().dirac.games() ==
          std::vector{DiracGan{.variant = DiracGan::Variant::Wgan, .alternates = true}});
    app.settle();
    CHECK(app.plot("dirac").grab().toImage() != simultaneous);
    QTest::mouseClick(&app.plot("dirac"), Qt::LeftButton, {}, app.place("dirac", -2, 0.5));
    CHECK((Theta(app.scene().dirac.start.data()) - Theta(-2, 0.5)).norm() < 0.03);
    QTest::mouseClick(&in(app, "game", "restartTraining"), Qt::LeftButton);
    app.press(Qt::Key_Period);
    CHECK(app.scene().dirac.step == 1);
}
