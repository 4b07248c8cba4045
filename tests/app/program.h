#pragma once

#include "tests/scene/scratch.h"

#include <QProcess>

namespace wganscape {

struct Outcome {
    int status = -1; ///< −1 if the program crashed or never ended
    std::string out;
    std::string err;
};

inline Outcome runWithoutDisplay(const Scratch& folder, const QString& program,
                                 const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    process.start(program, arguments);
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

/// Runs the real program in `folder`, without a display.
inline Outcome runProgram(const Scratch& folder, const std::string& arguments) {
    return runWithoutDisplay(folder, WGANSCAPE_PROGRAM,
                             QProcess::splitCommand(QString::fromStdString(arguments)));
}

/// Likewise a shell script, in which the program is `wganscape`.
inline Outcome runInShell(const Scratch& folder, const std::string& script) {
    return runWithoutDisplay(
        folder, "sh",
        {"-c", QString::fromStdString("wganscape() { \"$0\" \"$@\"; }\n" + script), WGANSCAPE_PROGRAM});
}

} // namespace wganscape
