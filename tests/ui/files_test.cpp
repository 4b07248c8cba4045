#include "core/files/files.h"
#include "tests/ui/driver.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>

using namespace wganscape;

TEST_CASE("a saved scene opens with its view, and is listed as recent") {
    Driver app;
    Driver::drag(app.plot("surface"), {20, 60}, {70, 80});
    Driver::retype(app.find<QLineEdit>("title"), "Mine");
    const Scene saved = app.scene();
    app.onFileDialog(app.folder.filePath("mine"));
    app.press(Qt::Key_S, Qt::ControlModifier);
    CHECK_FALSE(app.window->isWindowModified());
    app.press(Qt::Key_N, Qt::ControlModifier);
    REQUIRE(app.scene() != saved);
    app.onFileDialog(app.folder.filePath("mine.toml"));
    app.press(Qt::Key_O, Qt::ControlModifier);
    CHECK(app.scene() == saved);
    app.press(Qt::Key_F, Qt::AltModifier);
    const QList<QAction*> recent = app.find<QMenu>("recent").actions();
    REQUIRE(recent.size() == 1);
    CHECK(recent.front()->text().endsWith("mine.toml"));
}

TEST_CASE("a bad file leaves the open scene as it was") {
    Driver app;
    const Scene before = smallScene("swap");
    std::string text = formatScene(smallScene("uniform"), "scene.toml");
    const auto [from, to, cause] =
        GENERATE(table<std::string, std::string, std::string>({{"[grid]", "[grid", "not valid TOML"},
                                                               {"metric", "metirc", "metirc"},
                                                               {"b*z", "sigma*z", "sigma"}}));
    app.drop(app.write("bad.toml", text.replace(text.find(from), from.size(), to)));
    CHECK(app.scene() == before);
    CHECK(app.find<QLabel>("problem").isVisible());
    CHECK_THAT(app.find<QLabel>("problem").text().toStdString(), Contains("bad.toml") && Contains(cause));
}

TEST_CASE("unsaved changes are not lost without a question") {
    Driver app;
    Driver::retype(app.find<QLineEdit>("title"), "Mine");
    app.reply({QMessageBox::Cancel});
    CHECK_FALSE(app.window->close());
    app.reply({QMessageBox::Cancel});
    app.press(Qt::Key_N, Qt::ControlModifier);
    CHECK(app.scene().title == "Mine");
    app.reply({QMessageBox::Discard});
    CHECK(app.window->close());
    CHECK(app.dialogsSeen == 3);
}

TEST_CASE("dropped text is imported or typed, and stays in the editor that it came from") {
    Driver app;
    QMimeData data;
    data.setText("3\t4\n5\t7\n");
    CHECK(Driver::drop(*app.window, data, Qt::MoveAction) == Qt::IgnoreAction);
    app.onDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
    CHECK(Driver::drop(*app.window, data) == Qt::CopyAction);
    Driver::waitUntil([&] { return app.dialogsSeen == 1; });
    CHECK(app.scene().target.points == std::vector<std::vector<double>>{{3, 4}, {5, 7}});

    data.setText("Dropped");
    CHECK(Driver::drop(app.find<QLineEdit>("title"), data) == Qt::CopyAction);
    CHECK_THAT(app.scene().title, Contains("Dropped"));
}

TEST_CASE("a scene is told from a table whatever its name") {
    const Driver app;
    const std::string scene = formatScene(app.scene(), "scene.toml");
    CHECK(kindOfFile(app.write("eps0.5", scene).toStdString()) == FileKind::Scene);
    CHECK(kindOfFile(app.write("dotted.txt", "generator.formula = ['a']").toStdString()) == FileKind::Scene);
    CHECK(kindOfFile(app.write("empty.toml", "").toStdString()) == FileKind::Scene);
    CHECK(kindOfFile(app.write("mine.toml", "[[step]]\n").toStdString()) == FileKind::Lesson);
    CHECK(kindOfFile(app.write("loss.data", "generator critic\n1 2\n").toStdString()) == FileKind::Table);
}

TEST_CASE("a dropped table is imported with its filter, weights and a count of missing rows") {
    Driver app;
    const QString path = app.write("birds.csv", "kind;x;y;w\nA;1,5;2;1\nB;9;9;1\nA;2,5;4;3\nA;NA;1;1\n");
    app.onDialog([](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QComboBox*>("weights"), "w");
        QTest::keyClicks(dialog.findChild<QComboBox*>("group"), "k");
        CHECK_THAT(dialog.findChild<QLabel*>("summary")->text().toStdString(),
                   Contains("2 points in 2 dimensions") && Contains("1 of 3 rows"));
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    app.drop(path);
    const Atoms& target = app.snapshot().model.problem->targetAtoms();
    CHECK(target.points() * target.masses() == Theta(2.25, 3.5));
    CHECK(app.scene().target.file == path.toStdString());
    CHECK(app.find<QLabel>("notes").isVisible());
}

TEST_CASE("pasted cells become points, or a training path") {
    Driver app;
    QApplication::clipboard()->setText("step\tb\ta\n1\t0.5\t1\n0\t1.5\t-1\n");
    app.onDialog([](QWidget& dialog) {
        QTest::keyClick(dialog.findChild<QComboBox*>("role"), Qt::Key_End);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    app.press(Qt::Key_V, Qt::ControlModifier);
    REQUIRE(app.scene().annotations.runs.size() == 1);
    CHECK(*app.scene().annotations.runs[0].values ==
          Annotations::Run::Columns{{"a", {-1, 1}}, {"b", {1.5, 0.5}}});

    QApplication::clipboard()->setText("3\t4\n5\t7\n");
    app.onDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
    app.press(Qt::Key_V, Qt::ControlModifier);
    CHECK(app.scene().target.points == std::vector<std::vector<double>>{{3, 4}, {5, 7}});
}

TEST_CASE("the gallery opens a scene") {
    Driver app;
    app.onDialog([](QWidget& dialog) {
        auto* list = dialog.findChild<QListWidget*>("scenes");
        CHECK(list->count() >= 16);
        QTest::keyClicks(list, "Para");
        QTest::keyClick(list, Qt::Key_Return);
    });
    app.press(Qt::Key_G, Qt::ControlModifier);
    CHECK(app.scene() == loadScene("parallel-lines"));
}

TEST_CASE("the export dialog previews, refuses an absurd size and saves") {
    Driver app;
    const QString path = app.folder.filePath("figure.png");
    app.onDialog([&](QWidget& dialog) {
        const auto* preview = dialog.findChild<QLabel*>("preview");
        Driver::retype(*dialog.findChild<QLineEdit*>("width"), "9000in");
        Driver::waitUntil([&] { return dialog.findChild<QLabel*>("figureError")->text().contains("limit"); });
        CHECK_FALSE(dialog.findChild<QPushButton*>("save")->isEnabled());
        Driver::retype(*dialog.findChild<QLineEdit*>("dpi"), "100");
        Driver::retype(*dialog.findChild<QLineEdit*>("width"), "6in");
        QTest::keyClick(dialog.findChild<QCheckBox*>("map"), Qt::Key_Space);
        Driver::waitUntil([&] {
            return preview->isEnabled() && preview->pixmap().width() > 2 * preview->pixmap().height();
        });
        app.onFileDialog(path);
        QTest::mouseClick(dialog.findChild<QPushButton*>("save"), Qt::LeftButton);
    });
    app.press(Qt::Key_E, Qt::ControlModifier);
    CHECK(QImage(path).width() == 600);
    CHECK(app.scene().figure.views == std::vector<std::string>{"surface", "map"});
}

TEST_CASE("a view is copied, and its numbers are exported") {
    Driver app;
    app.press(Qt::Key_C, Qt::ControlModifier);
    CHECK(QApplication::clipboard()->image().width() == 2008);
    app.onFileDialog(app.folder.filePath("plan.csv"));
    app.find<QAction>("export.plan").trigger();
    CHECK_THAT(readBytes(app.folder.filePath("plan.csv").toStdString()),
               StartsWith("source,target,mass,x1,x2,y1,y2\n") && Contains("2,2,0.5,0.6,0.9,1,0\n"));
}
