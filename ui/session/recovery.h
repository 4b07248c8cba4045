#pragma once

#include "ui/session/session.h"

#include <QDateTime>
#include <QLockFile>

namespace wganscape {

/// Keeps a copy of unsaved work on disk, which outlives a crash and is removed on a clean exit.
class Recovery : public QObject {
public:
    /// The unsaved work of a window that crashed. No other window can take it while this exists.
    struct Copy {
        QString file;
        QDateTime written;
        Origin origin;
        std::unique_ptr<QLockFile> lock;
    };

    explicit Recovery(Session& session);
    ~Recovery() override;

    /// The newest first.
    [[nodiscard]] static std::vector<Copy> copies();

    /// Opens a copy as unsaved work. If that fails, it says so, leaves the copy and returns false.
    bool restore(const Copy& copy);

private:
    void keep();

    Session& session_;
    QString file_;
    QLockFile lock_; ///< tells other windows that this copy's owner is alive
    QTimer delay_;
};

} // namespace wganscape
