#include "ui/widgets/dialogs/file_dialogs.h"

#include <QAbstractButton>
#include <QFileDialog>

namespace wganscape {
namespace {

QString suffixOf(const QString& filter) {
    return filter.section('*', 1).chopped(1);
}

/// The scene's file without its extension. A lesson's scene is not the user's own, so it has another name.
QString stemOf(const Session& session) {
    const QFileInfo file(session.path());
    return session.path().isEmpty()
               ? "landscape"
               : file.dir().filePath(session.isVisiting() ? "lesson" : file.completeBaseName());
}

std::vector<std::string> dataFilesOf(const Session& session) {
    std::vector<std::string> files = session.scene().files();
    std::ranges::copy(session.ownScene().files(), std::back_inserter(files));
    return files;
}

/// The extension is added, and the question of replacing asked, here and not by the dialog: Qt takes the 5 of
/// "eps0.5" for an extension, and GTK asks about the name before it has one.
QString askSavePath(QWidget* parent, const QString& title, QString path, const QStringList& filters,
                    const std::vector<std::string>& inputs) {
    QString filter = filters.front();
    if (filters.size() == 1 || QFileInfo(path).fileName().contains('.')) // else the chosen filter decides
        path += suffixOf(filter);
    while (true) {
        path = QFileDialog::getSaveFileName(parent, title, path, filters.join(";;"), &filter,
                                            QFileDialog::DontConfirmOverwrite);
        if (path.isEmpty())
            return {};
        filter = filters.contains(filter) ? filter : filters.front();
        if (std::ranges::none_of(filters, [&](const QString& offered) {
                return path.endsWith(suffixOf(offered), Qt::CaseInsensitive);
            }))
            path += suffixOf(filter);
        if (std::ranges::any_of(
                inputs, [&](const std::string& input) { return isOneFile(input, path.toStdString()); }))
            static_cast<void>(ask(parent, title,
                                  QObject::tr("The scene is read from %1. Choose another name.")
                                      .arg(QFileInfo(path).fileName()),
                                  {{QMessageBox::Ok}}));
        else if (mayReplace(parent, path))
            return path;
    }
}

} // namespace

QString askOpenPath(QWidget* parent, const Session& session, const QString& title, const QString& filter) {
    return QFileDialog::getOpenFileName(parent, title, QFileInfo(session.path()).path(),
                                        filter + QObject::tr(";;All files (*)"));
}

QStringList askOpenPaths(QWidget* parent, const Session& session, const QString& title,
                         const QString& filter) {
    return QFileDialog::getOpenFileNames(parent, title, QFileInfo(stemOf(session)).path(), filter);
}

QString askScenePath(QWidget* parent, const Session& session) {
    return askSavePath(parent, QObject::tr("Save Scene"), stemOf(session), {QObject::tr("Scenes (*.toml)")},
                       dataFilesOf(session));
}

QString askExportPath(QWidget* parent, const Session& session, const QString& title,
                      const QStringList& filters, const QString& tail) {
    std::vector<std::string> inputs = dataFilesOf(session);
    inputs.push_back(session.origin().path);
    return askSavePath(parent, title, stemOf(session) + tail, filters, inputs);
}

bool mayReplace(QWidget* parent, const QString& path) {
    return !QFileInfo::exists(path) ||
           ask(parent, QObject::tr("Replace File"),
               QObject::tr("%1 exists already. Replace it?").arg(QFileInfo(path).fileName()),
               {{QMessageBox::Cancel}, {QMessageBox::Yes, QObject::tr("&Replace")}}) == QMessageBox::Yes;
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& title, const QString& question,
                                const std::vector<Answer>& answers) {
    QMessageBox box(QMessageBox::Warning, title, question, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [button, text] : answers) {
        box.addButton(button);
        if (!text.isEmpty())
            box.button(button)->setText(text);
    }
    box.setDefaultButton(answers.front().button);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace wganscape
