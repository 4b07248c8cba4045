#pragma once

#include "ui/session/session.h"

class QWidget;

namespace wganscape {

/// Asks where to save. Each filter is like "PDF (*.pdf)", and a name without an extension gets the chosen
/// one's.
[[nodiscard]] QString askSavePath(QWidget* parent, const QString& title, const QString& stem,
                                  const QStringList& filters);

/// A file name for what is exported from the session, without an extension.
[[nodiscard]] QString exportStem(const Session& session);

/// Sets up the scene's figure beside a live preview, and saves or copies it. A figure that has never been set
/// up starts with the `suggested` views, if there are any.
void runFigureDialog(QWidget* parent, Session& session, const std::vector<View>& suggested);

/// Puts the scene's figure on the clipboard.
void copyFigure(QWidget* parent, Snapshot snapshot);

/// Returns what was written, in words, or nothing if the user backed out. Throws InputError or Cancelled.
QString runAnimationDialog(QWidget* parent, const Session& session);

/// The name of the built-in scene that was picked, if any.
[[nodiscard]] QString runGalleryDialog(QWidget* parent);

enum class ImportAs { Target, Latent, Trajectory };

/// Picks points from a table, with a preview. `path` is empty for pasted cells, which go into the scene
/// itself.
void runImportDialog(QWidget* parent, Session& session, const std::shared_ptr<const Table>& table,
                     const QString& path, ImportAs role);

void showHelp(QWidget* parent);

} // namespace wganscape
