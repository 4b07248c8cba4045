#include "app/commands/commands.h"
#include "core/files/files.h"
#include "core/scene/lesson.h"
#include "core/scene/scene_file.h"
#include "ui/widgets/panels/lesson_panel.h"
#include "ui/widgets/shell/application.h"
#include "ui/widgets/shell/main_window.h"

namespace wganscape {

std::unique_ptr<QCoreApplication> startQt(bool needsDisplay) {
    static int count = 1;
    static std::array<char, 10> name{"wganscape"};
    static std::array<char*, 2> arguments{name.data(), nullptr};
    if (!needsDisplay) { // and no desktop, whose theme Qt would otherwise look for and warn about
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QApplication::setDesktopSettingsAware(false);
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
            if (type != QtWarningMsg || !message.startsWith("QStandardPaths"))
                note(message.toStdString());
        });
    }
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        throw InputError("there is no display to open the window on; the commands in --help need none");
#endif
    QApplication::setOrganizationName("wganscape");
    QApplication::setApplicationVersion(WGANSCAPE_VERSION);
    QApplication::setDesktopFileName("wganscape");
    return std::make_unique<Application>(count, arguments.data());
}

int runWindow(const std::string& name, const Assignments& at, const std::string& lessonName) {
    const std::string given =
        name.empty() ? ":/scenes/" + builtInNames("scenes").front() + ".toml" : locate(name, "scenes");
    const FileKind kind = kindOfFile(given);
    if (kind != FileKind::Scene && !(at.empty() && lessonName.empty()))
        throw InputError("--at and --lesson go with a scene, and " + given + " is not one");
    const bool isImport = kind == FileKind::Table || kind == FileKind::Network;
    if (isImport) // how to read it is settled in the window, but it must be there
        static_cast<void>(readBytes(given));
    const std::string path = kind == FileKind::Scene ? given : ":/scenes/new.toml";
    Origin origin = Origin::read(path);
    Scene scene = parseScene(origin.text, path, viewNames());
    assignParameters(at, scene);
    Model model = buildModel(scene, path);
    const std::string lessonPath = kind == FileKind::Lesson ? given : lessonName;
    const std::optional<Lesson> lesson =
        lessonPath.empty() ? std::nullopt : std::optional(loadLesson(lessonPath, viewNames()));

    const auto application = startQt(true);
    MainWindow window(std::move(scene), std::move(model), std::move(origin));
    window.show();
    QTimer::singleShot(0, &window, [&] { // these may ask, which needs the window on screen
        if (isImport)
            window.files.openAnything(given);
        else if (!name.empty())
            window.files.offerRecovery();
        else if (at.empty())
            window.files.recoverLatest();
        if (lesson)
            window.workspace.lessons().start(*lesson);
    });
    return QApplication::exec();
}

} // namespace wganscape
