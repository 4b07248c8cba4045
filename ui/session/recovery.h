#pragma once

#include "ui/session/session.h"

#include <QLockFile>

namespace wganscape {

/// Keeps a copy of unsaved work on disk, which outlives a crash and is removed on a clean exit.
class Recovery : public QObject {
public:
    explicit Recovery(Session& session);
    ~Recovery() override;

    /// Opens, as unsaved, the work of a window that crashed. Returns whether there was any.
    bool restore();

private:
    void keep();

    Session& session_;
    QString file_;
    QLockFile lock_; ///< tells other windows that this copy's owner is alive
    QTimer delay_;
};

} // namespace wganscape
