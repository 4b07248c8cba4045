#pragma once

#include "ui/session/recovery.h"
#include "ui/widgets/dialogs/dialogs.h"

class QMainWindow;
class QMenu;
class QMimeData;

namespace wganscape {

class LessonPanel;
struct DataExport;

/// The File and Learn menus: everything that brings a file in or sends one out.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(QMainWindow& window, Session& session, LessonPanel& lessons);

    void fillFileMenu(QMenu& menu);
    void fillLearnMenu(QMenu& menu);

    /// Opens a scene or a lesson, or imports a table, by what the file holds.
    void openAnything(const std::string& path);
    /// Brings back the latest unsaved work of a window that crashed, if there is any.
    void recoverLatest();
    /// Asks what to do with any such work on the file that is open.
    void offerRecovery();
    /// A dropped or pasted file, or cells from a spreadsheet.
    void take(const QMimeData& data);
    void chooseTable(ImportAs role);
    /// Makes a network the generator. Several files are the checkpoints of one.
    void importNetwork(std::vector<std::string> paths);
    void chooseNetwork();

    /// Offers to save unsaved work. Returns false if the user backs out.
    [[nodiscard]] bool mayDiscard();
    void remember(const QString& path);

    /// Runs an action, and reports what it throws in place of a crash. Returns whether it went well.
    bool attempt(const std::function<void()>& action);

Q_SIGNALS:
    void failed(const QString& message);
    void succeeded(const QString& message);

private:
    void openScene(const std::string& path);
    bool restore(const Recovery::Copy& copy);
    bool save(bool askWhere);
    void finishTyping();
    void exportData(const DataExport& data);
    void fillExportMenu(QMenu& menu);

    QMainWindow& window_;
    Session& session_;
    LessonPanel& lessons_;
    Recovery recovery_;
};

} // namespace wganscape
