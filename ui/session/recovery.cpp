#include "ui/session/recovery.h"

#include "core/scene/files.h"
#include "core/scene/scene_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>

namespace wganscape {
namespace {

QDir recoveryFolder() {
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
    folder.mkpath(".");
    return folder;
}

} // namespace

Recovery::Recovery(Session& session)
    : session_(session),
      file_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".toml")),
      lock_(file_ + ".lock") {
    lock_.tryLock();
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keep);
    connect(&session, &Session::edited, this, [this] {
        if (!delay_.isActive())
            delay_.start(300);
    });
}

Recovery::~Recovery() {
    QFile::remove(file_);
}

void Recovery::keep() {
    if (!session_.hasUnsavedWork()) {
        QFile::remove(file_);
        return;
    }
    try { // the first line, a comment, says which file the work belongs to
        writeFile(file_.toStdString(), "#" + QUrl::toPercentEncoding(session_.path()).toStdString() + "\n" +
                                           formatScene(session_.ownScene(), file_.toStdString()));
    } catch (const InputError& error) {
        Q_EMIT session_.results.failed(QString("Unsaved work is not protected from a crash: ") +
                                       error.what());
    }
}

bool Recovery::restore() {
    for (const QFileInfo& left : recoveryFolder().entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        QLockFile owner(left.filePath() + ".lock");
        owner.setStaleLockTime(0); // stale only when its process is gone
        if (!owner.tryLock())
            continue;
        try {
            const std::string text = readBytes(left.filePath().toStdString());
            const QString path =
                QUrl::fromPercentEncoding(QByteArray::fromStdString(text.substr(0, text.find('\n'))).mid(1));
            session_.open(parseScene(text, left.filePath().toStdString()), path, true);
        } catch (const InputError& error) {
            Q_EMIT session_.results.failed("Unsaved work is kept in " + left.filePath() +
                                           " but cannot be opened: " + error.what());
            continue;
        }
        keep();
        QFile::remove(left.filePath());
        return true;
    }
    return false;
}

} // namespace wganscape
