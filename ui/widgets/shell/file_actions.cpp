#include "ui/widgets/shell/file_actions.h"
#include "core/scene/planes.h"

#include "core/files/files.h"
#include "core/report/data_export.h"
#include "core/scene/scene_file.h"
#include "ui/views/export/handout.h"
#include "ui/widgets/dialogs/file_dialogs.h"
#include "ui/widgets/dialogs/import_dialog.h"
#include "ui/widgets/forms/fields.h"
#include "ui/widgets/panels/lesson_panel.h"
#include "ui/widgets/plots/plot_widget.h"
#include "ui/widgets/shell/application.h"
#include "ui/widgets/shell/waiting.h"

#include <QFileInfo>
#include <QLocale>
#include <QMainWindow>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QUrl>

#include <filesystem>

namespace wganscape {

namespace {

const char* const tablePatterns = "*.csv *.tsv *.txt *.dat *.npy";

/// The views on screen, if they show more than the scene's own landscape and probe.
std::vector<std::string> experimentViews(const QWidget& window) {
    std::vector<std::string> names;
    bool hasExperiment = false;
    for (const View& view : allViews())
        if (!window.findChild<PlotWidget*>(QString::fromStdString(view.name))->visibleRegion().isEmpty()) {
            names.push_back(view.name);
            hasExperiment |= view.subject != View::Subject::Problem;
        }
    return hasExperiment ? names : std::vector<std::string>();
}

} // namespace

FileActions::FileActions(QMainWindow& window, Session& session, LessonPanel& lessons)
    : window_(window), session_(session), lessons_(lessons), recovery_(session) {}

bool FileActions::attempt(const std::function<void()>& action) {
    try {
        Q_EMIT failed({});
        action();
        return true;
    } catch (const Cancelled&) {
        Q_EMIT succeeded(tr("Cancelled. Nothing was written."));
    } catch (const InputError& error) {
        Q_EMIT failed(error.what());
    } catch (const std::exception& failure) {
        makeFailureBox(&window_, failure)->exec();
    }
    return false;
}

void FileActions::fillFileMenu(QMenu& menu) {
    menu.addAction(tr("&New"), QKeySequence::New, this, [this] { openScene(":/scenes/new.toml"); });
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
        openAnything(
            askOpenPath(&window_, session_, tr("Open"),
                        tr("Scenes, lessons, networks and tables (*.toml *.onnx %1)").arg(tablePatterns))
                .toStdString());
    });
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : QSettings().value("recent").toStringList())
            recent->addAction(QString(path).replace('&', "&&"), this,
                              [this, path] { openAnything(path.toStdString()); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addAction(tr("&Gallery…"), QKeySequence("Ctrl+G"), this,
                   [this] {
                       if (const QString name = runGalleryDialog(&window_); !name.isEmpty())
                           openScene(":/scenes/" + name.toStdString() + ".toml");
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
    menu.addAction(tr("Import Net&work…"), this, &FileActions::chooseNetwork)->setObjectName("importNetwork");
    fillExportMenu(menu);
    menu.addSeparator();
    menu.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), &window_, &QWidget::close);
}

void FileActions::fillExportMenu(QMenu& menu) {
    menu.addAction(
            tr("&Export Figure…"), QKeySequence("Ctrl+E"), this,
            [this] { Q_EMIT succeeded(runFigureDialog(&window_, session_, experimentViews(window_))); })
        ->setObjectName("exportFigure");
    menu.addAction(tr("Export Ani&mation…"), this,
                   [this] { attempt([&] { Q_EMIT succeeded(runAnimationDialog(&window_, session_)); }); })
        ->setObjectName("exportAnimation");
    QAction* network = menu.addAction(tr("Export Networ&k…"), this, [this] {
        const QString path = askExportPath(&window_, session_, tr("Export Network"), {"ONNX (*.onnx)"});
        if (!path.isEmpty() &&
            attempt([&] { writeFile(path.toStdString(), networkAtTheta(session_.scene())); }))
            Q_EMIT succeeded(tr("Wrote %1").arg(path));
    });
    network->setObjectName("exportNetwork");
    connect(&session_, &Session::edited, network,
            [this, network] { network->setEnabled(session_.scene().generatorFile.has_value()); });
    QMenu* dataMenu = menu.addMenu(tr("Export &Data"));
    for (const DataExport& data : dataExports()) {
        const QString name = QString::fromStdString(data.name);
        dataMenu->addAction(name[0].toUpper() + name.mid(1) + "…", this, [this, &data] { exportData(data); })
            ->setObjectName("export." + name);
    }
}

void FileActions::exportData(const DataExport& data) {
    const QStringList filters =
        data.npy != nullptr ? QStringList{"CSV (*.csv)", "NumPy (*.npy)"} : QStringList{"CSV (*.csv)"};
    const QString path = askExportPath(&window_, session_, tr("Export Data"), filters,
                                       QString::fromStdString("-" + data.name));
    Results results(session_.results.snapshot());
    Report report;
    const auto work = [&](const Job& job) {
        results.job = job;
        report = data.reportFor(path.toStdString(), results);
        writeFile(path.toStdString(), report.bytes);
    };
    if (path.isEmpty() || !attempt([&] { Waiting(&window_, tr("Computing")).run(work); }))
        return;
    Q_EMIT succeeded(tr("Wrote %1").arg(path));
    if (const QStringList notes = toQt(report.notes); !notes.isEmpty())
        Q_EMIT failed(tr("In %1: %2.").arg(QFileInfo(path).fileName(), notes.join("; ")));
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
                        [this, path] { attempt([&] { lessons_.start(loadLesson(path, viewNames())); }); });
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
                           const QString path = askExportPath(&window_, session_, tr("Export Handout"),
                                                              {"PDF (*.pdf)"}, "-handout");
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

void FileActions::openScene(const std::string& path) {
    attempt([&] {
        Origin origin;
        Scene scene;
        Model model;
        const auto read = [&] {
            origin = Origin::read(path);
            scene = parseScene(origin.text, path, viewNames());
            Waiting(&window_, tr("Opening the scene")).run([&](const Job&) {
                model = buildModel(scene, path);
            });
        };
        read(); // before the question, so that a bad file costs nothing
        if (!mayDiscard())
            return;
        if (origin.hasChanged()) // the answer was to save to this very file
            read();
        lessons_.stop();
        session_.open(std::move(scene), std::move(model), std::move(origin));
        remember(session_.path());
        offerRecovery();
    });
}

void FileActions::openAnything(const std::string& path) {
    if (path.empty())
        return;
    attempt([&] {
        const std::string absolute = std::filesystem::absolute(path).string();
        switch (kindOfFile(absolute)) {
        case FileKind::Scene: return openScene(absolute);
        case FileKind::Lesson: return lessons_.start(loadLesson(absolute, viewNames()));
        case FileKind::Network: return importNetwork({absolute});
        case FileKind::Table: return importFile(&window_, session_, absolute, ImportAs::Target);
        }
    });
}

void FileActions::importNetwork(std::vector<std::string> paths) {
    sortAsCheckpoints(paths);
    std::vector<NetworkFile> files;
    std::ranges::transform(paths, std::back_inserter(files),
                           [](const std::string& path) { return NetworkFile{path}; });
    attempt([&] {
        Scene scene = session_.scene();
        std::vector<std::string> notes;
        Waiting(&window_, tr("Reading the network")).run([&](const Job&) {
            notes = takeNetwork(scene, std::move(files));
            static_cast<void>(buildModel(scene));
        });
        const QString last = QFileInfo(QString::fromStdString(paths.back())).fileName();
        scene.description.clear(); // it was of another generator
        session_.edit(tr("Import network"), std::move(scene));
        Q_EMIT succeeded(
            paths.size() == 1
                ? tr("A random plane through %1").arg(last)
                : tr("The principal plane of %1 checkpoints, through %2").arg(paths.size()).arg(last));
        if (!notes.empty())
            Q_EMIT failed(tr("To suit %1, %2.").arg(last, toQt(notes).join("; ")));
    });
}

void FileActions::chooseNetwork() {
    std::vector<std::string> paths;
    for (const QString& path :
         askOpenPaths(&window_, session_, tr("Import a Network or its Checkpoints"), tr("Networks (*.onnx)")))
        paths.push_back(path.toStdString());
    if (!paths.empty())
        importNetwork(std::move(paths));
}

void FileActions::take(const QMimeData& data) {
    std::vector<std::string> networks; // any files of weights that come with them are found from there
    for (const QUrl& url : data.urls())
        if (url.isLocalFile() && extensionOf(url.toLocalFile().toStdString()) == "onnx")
            networks.push_back(url.toLocalFile().toStdString());
    if (!networks.empty())
        return importNetwork(std::move(networks));
    if (const QUrl first = data.urls().value(0); first.isLocalFile())
        return openAnything(first.toLocalFile().toStdString());
    attempt([&] { importCells(&window_, session_, data.text()); });
}

void FileActions::chooseTable(ImportAs role) {
    const QString path = askOpenPath(&window_, session_, tr("Import"), tr("Tables (%1)").arg(tablePatterns));
    if (!path.isEmpty())
        attempt([&] { importFile(&window_, session_, path.toStdString(), role); });
}

void FileActions::recoverLatest() {
    for (const Recovery::Copy& copy : Recovery::copies())
        if (restore(copy))
            return;
}

void FileActions::offerRecovery() {
    std::vector<Recovery::Copy> copies = Recovery::copies();
    std::erase_if(copies,
                  [&](const Recovery::Copy& copy) { return !session_.origin().isAt(copy.origin.path); });
    for (const Recovery::Copy& copy : copies) {
        const QString question =
            tr("A window that did not close properly left unsaved changes to %1, from %2.")
                .arg(QFileInfo(session_.path()).fileName(),
                     QLocale().toString(copy.written, QLocale::ShortFormat)) +
            (copy.origin.hasChanged() ? tr(" The file has changed since that window read it.") : QString());
        const auto answer = ask(&window_, tr("Recover Changes"), question,
                                {{QMessageBox::Open, tr("&Recover")},
                                 {QMessageBox::Discard, tr("&Delete Them")},
                                 {QMessageBox::Cancel, tr("&Not Now")}});
        if (answer == QMessageBox::Discard)
            QFile::remove(copy.file);
        else if (answer != QMessageBox::Open || restore(copy))
            return;
    }
}

bool FileActions::restore(const Recovery::Copy& copy) {
    if (!recovery_.restore(copy))
        return false;
    Q_EMIT failed(tr("This is unsaved work from a window that did not close properly. Save it to keep it."));
    return true;
}

bool FileActions::save(bool askWhere) {
    finishTyping();
    const QString path = askWhere ? askScenePath(&window_, session_) : session_.path();
    if (path.isEmpty())
        return false;
    auto answer = QMessageBox::Yes;
    const bool wentWell = attempt([&] {
        if ((!askWhere || session_.origin().isAt(path.toStdString())) && session_.origin().hasChanged())
            answer =
                ask(&window_, tr("File Changed"),
                    tr("%1 has changed since this scene was read from it. Replacing it loses those changes.")
                        .arg(QFileInfo(path).fileName()),
                    {{QMessageBox::Save, tr("Save &As…")},
                     {QMessageBox::Yes, tr("&Replace")},
                     {QMessageBox::Cancel}});
        if (answer != QMessageBox::Yes)
            return;
        askWhere ? session_.save(path) : session_.save();
        remember(path);
        Q_EMIT succeeded(tr("Saved %1").arg(path));
    });
    return answer == QMessageBox::Save ? save(true) : wentWell && answer == QMessageBox::Yes;
}

/// A number is taken from its field only once the field is left.
void FileActions::finishTyping() {
    if (QWidget* field = window_.focusWidget()) {
        field->clearFocus();
        field->setFocus();
    }
}

bool FileActions::mayDiscard() {
    finishTyping();
    if (!session_.hasUnsavedWork())
        return true;
    lessons_.stop(); // so that what is on view is what the question is about
    const auto answer = ask(&window_, tr("Unsaved Changes"), tr("Save the changes to this scene?"),
                            {{QMessageBox::Save}, {QMessageBox::Discard}, {QMessageBox::Cancel}});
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
