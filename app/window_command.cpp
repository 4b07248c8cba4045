#include "app/commands.h"
#include "core/scene/lesson.h"
#include "core/scene/scene_file.h"
#include "ui/widgets/lesson_panel.h"
#include "ui/widgets/main_window.h"

#include <QApplication>
#include <QFileInfo>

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
    return std::make_unique<QApplication>(count, arguments.data());
}

int runWindow(const std::string& sceneName, const std::string& at, const std::string& lessonName) {
    const std::string path = sceneName.empty() ? ":/scenes/" + builtInNames("scenes").front() + ".toml"
                                               : locate(sceneName, "scenes");
    Scene scene = loadScene(path);
    assignParameters(at, scene);
    Model model = buildModel(scene, path);
    const std::optional<Lesson> lesson =
        lessonName.empty() ? std::nullopt : std::optional(loadLesson(lessonName));

    const auto application = startQt(true);
    MainWindow window(std::move(scene), std::move(model),
                      path.starts_with(":/") ? QString()
                                             : QFileInfo(QString::fromStdString(path)).absoluteFilePath());
    if (sceneName.empty())
        window.recover();
    window.show();
    if (lesson)
        window.workspace.lessons().start(*lesson);
    return QApplication::exec();
}

} // namespace wganscape
