#pragma once

#include "ui/views/process.h"

#include <QElapsedTimer>
#include <QTimer>

namespace wganscape {

class Session;

/// Plays one kind of training by moving the scene's step on, as fast as the pictures can follow.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Session& session);

    /// From the start, if it is at its end.
    void play(Process process);
    void pause();

    /// Pauses at a step.
    void seek(Process process, int step);

    [[nodiscard]] std::optional<Process> playing() const { return playing_; }
    [[nodiscard]] int step(Process process) const;
    [[nodiscard]] int last(Process process) const;

Q_SIGNALS:
    void playingChanged();

private:
    void goTo(Process process, int step);
    void tick();
    [[nodiscard]] bool hasFailed(Process process) const;

    Session& session_;
    std::optional<Process> playing_;
    QTimer ticker_;
    QElapsedTimer sinceStep_;
};

} // namespace wganscape
