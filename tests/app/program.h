#pragma once

#include "tests/scene/scratch.h"

#include <QProcess>

namespace wganscape {

struct Outcome {
    int status = -1; ///< −1 if the program crashed or never ended
    std::string out;
    std::string err;
};

/// Runs the real program in `folder`, without a display.
inline Outcome runProgram(const Scratch& folder, const std::string& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    process.start(WGANSCAPE_PROGRAM, QProcess::splitCommand(QString::fromStdString(arguments)));
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace wganscape
