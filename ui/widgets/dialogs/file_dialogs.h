// The dialogs that ask for a file, or about one.
#pragma once

#include "ui/session/session.h"

#include <QMessageBox>

namespace wganscape {

/// Asks for a file to read, starting in the scene's folder. Empty if the user backs out.
[[nodiscard]] QString askOpenPath(QWidget* parent, const Session& session, const QString& title,
                                  const QString& filter);

/// The same for one or more.
[[nodiscard]] QStringList askOpenPaths(QWidget* parent, const Session& session, const QString& title,
                                       const QString& filter);

/// Asks where to save the scene. A name that does not end in .toml gets that ending. Empty if the user backs
/// out.
[[nodiscard]] QString askScenePath(QWidget* parent, const Session& session);

/// Asks where to export, suggesting the scene's name followed by `tail`. Each filter is like "PDF (*.pdf)",
/// and a name that has none of their extensions gets the chosen one's. It is never the scene's file or its
/// data.
[[nodiscard]] QString askExportPath(QWidget* parent, const Session& session, const QString& title,
                                    const QStringList& filters, const QString& tail = {});

/// True if there is no such file, or the user agrees to lose it.
[[nodiscard]] bool mayReplace(QWidget* parent, const QString& path);

struct Answer {
    QMessageBox::StandardButton button;
    QString text; ///< if it is not the button's usual one
};

/// Asks a question in plain text. The first answer is the default, and Cancel is that of Escape.
[[nodiscard]] QMessageBox::StandardButton ask(QWidget* parent, const QString& title, const QString& question,
                                              const std::vector<Answer>& answers);

} // namespace wganscape
