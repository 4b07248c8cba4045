#include "core/support/random.h"
#include "tests/ui/driver.h"
#include "ui/views/extras.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSlider>
#include <tbb/global_control.h>

using namespace wganscape;

TEST_CASE("a new name in a formula gets a slider, and the edit undoes as one") {
    Driver app;
    const Scene before = app.scene();
    app.find<QLineEdit>("formula2").setFocus();
    app.press(Qt::Key_End);
    QTest::keyClicks(&app.find<QLineEdit>("formula2"), " + lift");
    REQUIRE(app.scene().parameters.size() == 3);
    QTest::keyClick(&app.find<QSlider>("slider.lift"), Qt::Key_End);
    app.settle();
    CHECK(app.snapshot().spot->probe.frozen.positions(1, 1) == Approx(0.9 + 2));
    CHECK(app.window->isWindowModified());

    app.plot(View::Map).setFocus();
    app.press(Qt::Key_Z, Qt::ControlModifier);
    app.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(app.scene() == before);
    CHECK(app.find<QLineEdit>("formula2").text() == "b*z");
    CHECK_FALSE(app.window->isWindowModified());
    app.press(Qt::Key_Y, Qt::ControlModifier);
    CHECK(app.scene().generator[1] == "b*z + lift");
}

TEST_CASE("a wrong edit keeps the last good picture and says what is wrong") {
    Driver app;
    const auto terrain = app.snapshot().terrain;
    const auto [field, typed, label, cause] =
        GENERATE(table<const char*, const char*, const char*, const char*>(
            {{"formula1", "*(", "formulaError", "missing"},
             {"target.weights", "-1", "targetError", "weight"},
             {"latent.weights", "x", "latentError", "unknown name"}}));
    app.find<QLineEdit>(field).setFocus();
    app.press(Qt::Key_End);
    QTest::keyClicks(&app.find<QLineEdit>(field), typed);
    CHECK(app.find<QLabel>(label).isVisible());
    CHECK_THAT(app.find<QLabel>(label).text().toStdString(), Catch::Contains(cause));
    CHECK(app.snapshot().terrain == terrain);
    CHECK(app.plot(View::Map).badge().isEmpty());
    app.press(Qt::Key_Backspace);
    app.press(Qt::Key_Backspace);
    CHECK_FALSE(app.find<QLabel>(label).isVisible());
}

TEST_CASE("laws, samples, metric and axes are chosen in the form") {
    Driver app(smallScene("location-scale", 17));
    Driver::retype(app.find<QLineEdit>("target.first"), "pi/2");
    CHECK(app.scene().target.law.first[0] == Approx(std::numbers::pi / 2));
    Driver::retype(app.find<QLineEdit>("latent.samples"), "12");
    CHECK(app.snapshot().model.problem->latentAtoms().size() == 12);
    app.find<QComboBox>("target.kind").setFocus();
    app.press(Qt::Key_M);
    Driver::retype(app.find<QPlainTextEdit>("target.list"), "2 * uniform(0; 1)");
    CHECK(app.scene().target.law.components == std::vector<LawSpec>{{"uniform", {0}, {1}, 2}});
    QTest::keyClick(&app.find<QComboBox>("metric"), Qt::Key_Down);
    CHECK(app.scene().metric == Metric::Manhattan);
    QTest::keyClick(&app.find<QComboBox>("axis1"), Qt::Key_Down);
    CHECK(app.scene().axes == std::vector<std::string>{"b", "a"});
    QTest::keyClick(&app.find<QComboBox>("axis2"), Qt::Key_End);
    app.settle();
    CHECK(app.snapshot().terrain->landscape.rows() == 1);
    QTest::keyClick(&app.find<QComboBox>("target.kind"), Qt::Key_End);
    app.settle();
    CHECK(app.snapshot().spot->problem->dimension() == 2);
    CHECK(app.find<QLineEdit>("formula2").isVisible());
}

TEST_CASE("a range is typed beside its slider") {
    Driver app;
    Driver::retype(app.find<QLineEdit>("high.a"), "-5");
    app.press(Qt::Key_Return);
    CHECK(app.find<QLabel>("parameterError").isVisible());
    Driver::retype(app.find<QLineEdit>("high.a"), "3");
    app.press(Qt::Key_Return);
    app.settle();
    CHECK(app.snapshot().terrain->landscape.coordinates[0].back() == 3);
}

TEST_CASE("target points are dragged, added, deleted and painted") {
    Driver app;
    PlotWidget& data = app.plot(View::Critic);
    Driver::drag(data, app.place(View::Critic, 1, 0), app.place(View::Critic, 0.9, -0.5));
    CHECK(app.scene().target.points[1][1] == Approx(-0.5).margin(0.02));
    app.settle();
    app.press(Qt::Key_A);
    QTest::mouseClick(&data, Qt::LeftButton, {}, app.place(View::Critic, -0.5, 0.5));
    REQUIRE(app.scene().target.points.size() == 3);
    app.settle();
    QTest::mouseClick(&data, Qt::RightButton, {}, app.place(View::Critic, -1, 0));
    REQUIRE(app.scene().target.points.size() == 2);
    CHECK(app.scene().target.points[1][0] == Approx(-0.5).margin(0.02));
    app.settle();
    app.press(Qt::Key_P);
    Driver::drag(data, app.place(View::Critic, -0.5, 0), app.place(View::Critic, 0.5, 0));
    CHECK(app.scene().target.points.size() > 8);
    app.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(app.scene().target.points.size() == 2);
}

TEST_CASE("random edits, undos and cancels end on the right picture", "[random]") {
    // The thread sanitizer cannot see oneTBB's own synchronisation, so under it each lane does its own work.
#ifdef __SANITIZE_THREAD__
    const tbb::global_control serial(tbb::global_control::max_allowed_parallelism, 1);
#endif
    Driver app(smallScene("swap", 9));
    Session& session = app.window->session;
    Random random(7);
    const QStringList formulas{"a*z",     "a + z",   "log(a)*z", "abs(a - b)", "a*(",
                               "c*z + a", "sqrt(b)", "1/a",      "2"};
    const std::array<std::function<void()>, 16> moves{
        [&] { app.window->workspace.switchTo(Activity(std::max(0, random.below(8) - 3))); },
        [&] { session.playback.seek(Process(random.below(3)), random.below(8)); },
        [&] {
            QTest::keyClick(&app.find<QComboBox>(std::array{"comparison.kind", "comparison.other",
                                                            "race.critic"}[random.below(3)]),
                            random.below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        },
        [&] {
            if (auto& button = app.find<QAbstractButton>(std::array{"addRun", "removeRun"}[random.below(2)]);
                button.isVisible())
                button.click();
        },
        [&] { Driver::retype(app.find<QLineEdit>("formula1"), formulas[random.below(formulas.size())]); },
        [&] { session.undo.undo(); },
        [&] { session.undo.redo(); },
        [&] { session.results.cancel(); },
        [&] { session.results.resume(); },
        [&] {
            QTest::keyClick(&app.find<QComboBox>("metric"), random.below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        },
        [&] {
            QTest::keyClick(&app.find<QComboBox>("axis2"), random.below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        },
        [&] {
            Driver::retype(app.find<QPlainTextEdit>("target.list"),
                           std::array{"1, 2", "3", "0, 1, 2"}[random.below(3)]);
        },
        [&] {
            QTest::mouseClick(&app.plot(View(random.below(5))), Qt::LeftButton, {},
                              {random.below(300) + 1, random.below(150) + 1});
        },
        [&] {
            QTest::keyClick(&app.plot(View::Map), std::array{Qt::Key_Plus, Qt::Key_Minus, Qt::Key_K,
                                                             Qt::Key_Left}[random.below(4)]);
        },
        [&] {
            app.find<QAction>(std::array{"pin", "play", "clear", "layer.lower", "layer.cone", "points",
                                         "move"}[random.below(7)])
                .trigger();
        },
        [&] { QTest::qWait(random.below(3)); }};
    for (int move = 0; move < 3000; ++move)
        moves[random.below(moves.size())]();

    app.window->workspace.switchTo(Activity::Train);
    session.setRolling(false);
    session.playback.seek(Process::Race, 3);
    session.results.cancel();
    session.results.resume();
    app.settle();
    const Landscape& shown = app.snapshot().terrain->landscape;
    const Landscape fresh = sweep(buildModel(app.scene()).problem, app.scene().grid());
    REQUIRE(shown.nodes.size() == fresh.nodes.size());
    for (std::size_t k = 0; k < fresh.nodes.size(); ++k)
        CHECK((std::isnan(fresh.nodes[k].value) ? std::isnan(shown.nodes[k].value)
                                                : shown.nodes[k].value == Approx(fresh.nodes[k].value)));
    CHECK(app.snapshot().spot->probe.at == app.scene().theta());

    Snapshot afresh{app.scene(), buildModel(app.scene())};
    complete(afresh, {View::Training});
    for (std::size_t k = 0; k < app.scene().race.runs.size(); ++k) {
        const auto& path = app.snapshot().extra<Race>()->runs.at(k).path;
        const auto& expected = afresh.extra<Race>()->runs[k].path;
        CHECK(std::ranges::equal(path, expected, {}, &TrainingStep::theta, &TrainingStep::theta));
    }
}
