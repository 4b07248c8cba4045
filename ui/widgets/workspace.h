#pragma once

#include "ui/widgets/plot_widget.h"

class QMainWindow;
class QMenu;

namespace wganscape {

class LessonPanel;
class Panel;
class SceneEditor;

/// The panels of the main window and how they are arranged.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(QMainWindow& window, Session& session);

    [[nodiscard]] const std::vector<PlotWidget*>& plots() const { return plots_; }
    [[nodiscard]] SceneEditor& editor() const { return *editor_; }
    [[nodiscard]] LessonPanel& lessons() const { return *lessons_; }

    /// Adds the menu items that show, hide and focus panels, and those for the layers.
    void fill(QMenu& viewMenu);

    void resetLayout();
    /// The user's own arrangement, even while a lesson or a maximised panel covers it.
    [[nodiscard]] QByteArray ownLayout() const;

    void toggleMaximised(Panel* panel);
    /// The view that has the keyboard, or else the surface.
    [[nodiscard]] PlotWidget& focusedPlot() const;
    void setMagnification(double magnification);

private:
    Panel* addPanel(const QString& title, QWidget* content, const std::vector<Layer>& layers = {});
    [[nodiscard]] Panel* panelOf(View view) const { return panels_[static_cast<int>(view)]; }
    void arrangeForLesson(const std::vector<View>& views);
    void clear();

    QMainWindow& window_;
    Session& session_;
    std::vector<QAction*> layerActions_;
    std::vector<PlotWidget*> plots_;
    std::vector<Panel*> panels_; ///< the plots' first, in the order of the views
    SceneEditor* editor_;
    LessonPanel* lessons_;
    Panel *editorPanel_, *theoremPanel_, *lessonPanel_;
    QByteArray beforeLesson_;
    QByteArray beforeMaximising_;
};

} // namespace wganscape
