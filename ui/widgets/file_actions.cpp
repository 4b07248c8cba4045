#include "ui/widgets/file_actions.h"

#include "core/scene/files.h"
#include "core/scene/scene_file.h"
#include "ui/views/data_export.h"
#include "ui/views/lesson_text.h"
#include "ui/widgets/lesson_panel.h"
#include "ui/widgets/plot_widget.h"
#include "ui/widgets/waiting.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QRegularExpression>
#include <QSettings>

namespace wganscape {

namespace {

/// The views on screen, if they show more than the scene's own landscape and probe.
std::vector<View> experimentViews(const QWidget& window) {
    std::vector<View> views;
    for (const PlotWidget* plot : window.findChildren<PlotWidget*>())
        if (!plot->visibleRegion().isEmpty())
            views.push_back(plot->view());
    std::ranges::sort(views);
    return !views.empty() && partOf(views.back()) > Part::Study ? views : std::vector<View>();
}

} // namespace

FileActions::FileActions(QMainWindow& window, Session& session, LessonPanel& lessons)
    : window_(window), session_(session), lessons_(lessons) {}

bool FileActions::attempt(const std::function<void()>& action) {
    try {
        Q_EMIT failed({});
        action();
        return true;
    } catch (const Cancelled&) {
        Q_EMIT succeeded(tr("Cancelled. Nothing was written."));
    } catch (const std::exception& error) {
        Q_EMIT failed(error.what());
    }
    return false;
}

void FileActions::fillFileMenu(QMenu& menu) {
    menu.addAction(tr("&New"), QKeySequence::New, this, [this] { openScene(":/scenes/new.toml", {}); });
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
        openAnything(QFileDialog::getOpenFileName(
            &window_, tr("Open"), QFileInfo(session_.path()).path(),
            tr("Scenes, lessons and tables (*.toml *.csv *.tsv *.txt *.dat *.npy);;All files (*)")));
    });
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : QSettings().value("recent").toStringList())
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { openAnything(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addAction(tr("&Gallery…"), QKeySequence("Ctrl+G"), this,
                   [this] {
                       if (const QString name = runGalleryDialog(&window_); !name.isEmpty())
                           openScene(":/scenes/" + name.toStdString() + ".toml", {});
                   })
        ->setObjectName("gallery");
    menu.addSeparator();
    menu.addAction(tr("&Save"), QKeySequence::Save, this,
                   [this] { save(session_.path().isEmpty() || session_.isVisiting()); });
    menu.addAction(tr("Save &As…"), QKeySequence("Ctrl+Shift+S"), this, [this] { save(true); });
    menu.addSeparator();
    menu.addAction(tr("&Import Table…"), QKeySequence("Ctrl+I"), this,
                   [this] { chooseTable(ImportAs::Target); });
    menu.addAction(tr("Import Training &Path…"), this, [this] { chooseTable(ImportAs::Trajectory); });
    fillExportMenu(menu);
    menu.addSeparator();
    menu.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), &window_, &QWidget::close);
}

void FileActions::fillExportMenu(QMenu& menu) {
    menu.addAction(tr("&Export Figure…"), QKeySequence("Ctrl+E"), this,
                   [this] { runFigureDialog(&window_, session_, experimentViews(window_)); })
        ->setObjectName("exportFigure");
    menu.addAction(tr("Export Ani&mation…"), this,
                   [this] { attempt([&] { Q_EMIT succeeded(runAnimationDialog(&window_, session_)); }); })
        ->setObjectName("exportAnimation");
    QMenu* data = menu.addMenu(tr("Export &Data"));
    for (int kind = 0; kind < std::ssize(dataNames()); ++kind) {
        const QString name = QString::fromStdString(dataNames()[kind]);
        data->addAction(
                name[0].toUpper() + name.mid(1) + "…", this,
                [this, kind, name] {
                    const QStringList filters =
                        kind == 0 ? QStringList{"CSV (*.csv)", "NumPy (*.npy)"} : QStringList{"CSV (*.csv)"};
                    const QString path =
                        askSavePath(&window_, tr("Export Data"), exportStem(session_) + "-" + name, filters);
                    const Snapshot snapshot = session_.results.current();
                    const auto work = [&](const Job& job) {
                        writeFile(path.toStdString(),
                                  exportData(snapshot, DataKind(kind),
                                             extensionOf(path.toStdString()) == "npy", job));
                    };
                    if (!path.isEmpty() && attempt([&] { Waiting(&window_, tr("Computing")).run(work); }))
                        Q_EMIT succeeded(tr("Wrote %1").arg(path));
                })
            ->setObjectName("export." + name);
    }
}

void FileActions::fillLearnMenu(QMenu& menu) {
    // The titles are read when the menu first opens, which keeps them out of the time to start.
    QAction* end = menu.addSeparator();
    connect(
        &menu, &QMenu::aboutToShow, this,
        [this, &menu, end] {
            for (int number = 0; const std::string& name : builtInNames("lessons")) {
                const std::string path = ":/lessons/" + name + ".toml";
                auto* action = new QAction(
                    QString("&%1  %2").arg(++number).arg(QString::fromStdString(loadLesson(path).title)),
                    &menu);
                connect(action, &QAction::triggered, this,
                        [this, path] { attempt([&] { lessons_.start(loadLesson(path)); }); });
                menu.insertAction(end, action);
            }
        },
        Qt::SingleShotConnection);
    const std::array during{
        menu.addAction(tr("&Next Step"), QKeySequence(Qt::Key_PageDown), this,
                       [this] { lessons_.goTo(lessons_.step() + 1); }),
        menu.addAction(tr("&Previous Step"), QKeySequence(Qt::Key_PageUp), this,
                       [this] { lessons_.goTo(lessons_.step() - 1); }),
        menu.addAction(tr("Export &Handout…"), this,
                       [this] {
                           const QString path =
                               askSavePath(&window_, tr("Export Handout"), "handout", {"PDF (*.pdf)"});
                           Waiting waiting(&window_, tr("Drawing the figures"));
                           if (!path.isEmpty())
                               attempt([&] {
                                   writeFile(path.toStdString(),
                                             renderHandout(*lessons_.lesson(),
                                                           [&](const auto& work) { waiting.run(work); }));
                               });
                       }),
        menu.addAction(tr("&Leave Lesson"), &lessons_, &LessonPanel::stop)};
    connect(&session_, &Session::edited, this, [this, during] {
        for (QAction* action : during)
            action->setEnabled(session_.isVisiting());
    });
}

void FileActions::openScene(const std::string& pathOrName, const QString& path) {
    attempt([&] {
        Scene scene = loadScene(pathOrName);
        Model model; // built before the question, so that a bad file costs nothing
        Waiting(&window_, tr("Opening the scene")).run([&](const Job&) {
            model = buildModel(scene, pathOrName);
        });
        if (!mayDiscard())
            return;
        lessons_.stop();
        session_.open(std::move(scene), std::move(model), path);
        remember(path);
    });
}

void FileActions::openAnything(const QString& path) {
    if (path.isEmpty())
        return;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const std::string file = absolute.toStdString();
    static const QRegularExpression stepHeader(R"(^\s*\[\[\s*step\s*\]\])",
                                               QRegularExpression::MultilineOption);
    attempt([&] {
        std::shared_ptr<const Table> table;
        if (extensionOf(file) != "toml")
            Waiting(&window_, tr("Reading the table")).run([&](const Job&) { table = loadTable(file); });
        if (table)
            runImportDialog(&window_, session_, table, absolute, ImportAs::Target);
        else if (QString::fromStdString(decodeText(readBytes(file))).contains(stepHeader))
            lessons_.start(loadLesson(file));
        else
            openScene(file, absolute);
    });
}

void FileActions::take(const QMimeData& data) {
    if (data.hasUrls() && data.urls().front().isLocalFile())
        return openAnything(data.urls().front().toLocalFile());
    attempt([&] {
        runImportDialog(&window_, session_,
                        std::make_shared<const Table>(data.text().toStdString(), "pasted cells"), {},
                        ImportAs::Target);
    });
}

void FileActions::chooseTable(ImportAs role) {
    const QString path =
        QFileDialog::getOpenFileName(&window_, tr("Import"), QFileInfo(session_.path()).path(),
                                     tr("Tables (*.csv *.tsv *.txt *.dat *.npy);;All files (*)"));
    if (!path.isEmpty())
        attempt([&] { runImportDialog(&window_, session_, loadTable(path.toStdString()), path, role); });
}

bool FileActions::save(bool askWhere) {
    const QString path =
        askWhere ? askSavePath(&window_, tr("Save Scene"), exportStem(session_), {tr("Scenes (*.toml)")})
                 : session_.path();
    return !path.isEmpty() && attempt([&] {
        session_.save(path);
        remember(path);
        Q_EMIT succeeded(tr("Saved %1").arg(path));
    });
}

bool FileActions::mayDiscard() {
    if (!session_.hasUnsavedWork())
        return true;
    lessons_.stop(); // so that what is on view is what the question is about
    const auto answer = QMessageBox::warning(
        &window_, tr("Unsaved Changes"), tr("Save the changes to this scene?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(session_.path().isEmpty()));
}

void FileActions::remember(const QString& path) {
    if (path.isEmpty())
        return;
    QStringList recent = QSettings().value("recent").toStringList();
    recent.removeAll(path);
    QSettings().setValue("recent", (QStringList{path} + recent).mid(0, 8));
}

} // namespace wganscape
