#pragma once

#include "ui/widgets/plots/plot_widget.h"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace wganscape {

class LessonPanel;
class Panel;
class SceneEditor;
struct DockLayout;

/// What the window is arranged for.
enum class Activity { Landscape, Compare, Train, Network, Dirac };

/// The panels of the main window and how they are arranged.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(QMainWindow& window, Session& session);

    [[nodiscard]] const std::vector<PlotWidget*>& plots() const { return plots_; }
    /// Throws InputError for an unknown view.
    [[nodiscard]] PlotWidget& plot(std::string_view view) const;
    [[nodiscard]] SceneEditor& editor() const { return *editor_; }
    [[nodiscard]] LessonPanel& lessons() const { return *lessons_; }

    /// Adds the menu items that show, hide and focus panels, and those for the layers.
    void fill(QMenu& viewMenu);

    /// One checkable action for each activity.
    [[nodiscard]] QList<QAction*> activityActions() const { return activityActions_; }

    /// Ends any lesson. Each activity keeps its own arrangement.
    void switchTo(Activity activity);

    /// The kind of training that is on view, which Play and Step then move on.
    [[nodiscard]] std::optional<TrainingKind> training() const;

    void resetLayout();
    /// The user's own arrangement for the landscape, even while something else covers it.
    [[nodiscard]] QByteArray ownLayout() const;

    /// Brings a view to the front of its panel.
    void reveal(const QString& view);
    void toggleMaximised(Panel* panel);
    /// The view that has the keyboard, or else the first that is shown.
    [[nodiscard]] PlotWidget& focusedPlot() const;
    void setMagnification(double magnification);

private:
    Panel* addPanel(const QString& title, QWidget* content, const std::vector<Layer>& layers = {});
    [[nodiscard]] Panel* panelOf(std::string_view view) const;
    /// The panel in the arrangement behind which another waits, closed.
    [[nodiscard]] QDockWidget* hostOf(const Panel* panel, const DockLayout& docks) const;
    void arrangeForLesson(const std::vector<std::string>& views);
    [[nodiscard]] DockLayout dockLayoutOf(Activity activity) const;
    [[nodiscard]] QByteArray uncoveredLayout() const;
    void arrange(const DockLayout& docks);
    void followPlane();
    void followPaths();

    QMainWindow& window_;
    Session& session_;
    std::vector<QAction*> layerActions_;
    std::vector<PlotWidget*> plots_;
    std::vector<Panel*> panels_; ///< the plots' first, in the order of the views
    SceneEditor* editor_;
    LessonPanel* lessons_;
    Panel *theoremPanel_, *lessonPanel_;
    std::array<Panel*, 5> sidePanels_{}; ///< by activity
    Activity activity_ = Activity::Landscape;
    QList<QAction*> activityActions_;
    std::map<Activity, QByteArray> layouts_;
    QByteArray beforeLesson_;
    QByteArray beforeMaximising_;
    /// What must stay as it is for the landscape to be that of the network.
    struct WeightPlaneKey {
        NetworkSpec network;
        MeasureInputs measures;
        std::optional<NetworkFile> generator;

        explicit WeightPlaneKey(const Scene& scene)
            : network(scene.network), measures(scene), generator(scene.generatorFile) {}
        bool operator==(const WeightPlaneKey&) const = default;
    };
    std::optional<WeightPlaneKey> plane_; ///< the last that was taken through the network's weights
    bool showsPlane_ = false;
    bool hasTracedPaths_ = false;
};

} // namespace wganscape
