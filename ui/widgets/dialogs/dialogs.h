#pragma once

#include "ui/session/session.h"

class QWidget;

namespace wganscape {

/// Sets up the scene's figure beside a live preview, and saves or copies it. A figure that has never been set
/// up starts with the `suggested` views, if there are any. Returns what was written, in words.
QString runFigureDialog(QWidget* parent, Session& session, const std::vector<std::string>& suggested);

/// Puts the scene's figure on the clipboard.
void copyFigure(QWidget* parent, Snapshot snapshot);

/// Returns what was written, in words, or nothing if the user backed out. Throws InputError or Cancelled.
QString runAnimationDialog(QWidget* parent, const Session& session);

/// The name of the built-in scene that was picked, if any.
[[nodiscard]] QString runGalleryDialog(QWidget* parent);

/// The scene on a plane along two directions that the user types, unless they back out.
[[nodiscard]] std::optional<Scene> runDirectionsDialog(QWidget* parent, const Scene& scene);

enum class ImportAs { Target, Latent, Trajectory };

void showHelp(QWidget* parent);

} // namespace wganscape
