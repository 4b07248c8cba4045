#include "ui/widgets/shell/workspace.h"
#include "ui/widgets/plots/pairs_widget.h"

#include "ui/widgets/forms/experiment_forms.h"
#include "ui/widgets/forms/scene_editor.h"
#include "ui/widgets/panels/lesson_panel.h"
#include "ui/widgets/panels/theorem_panel.h"
#include "ui/widgets/plots/data_widget.h"
#include "ui/widgets/plots/dirac_widget.h"
#include "ui/widgets/plots/duel_widget.h"
#include "ui/widgets/plots/theta_widget.h"
#include "ui/widgets/shell/dock_layout.h"
#include "ui/widgets/shell/panel.h"

#include <QAbstractButton>
#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>

namespace wganscape {
namespace {

PlotWidget* makePlotWidget(Session& session, const View& view) {
    switch (view.handles) {
    case View::Handles::Position: return new ThetaWidget(session, view);
    case View::Handles::DataPoints: return new DataWidget(session, view);
    case View::Handles::HandCritic: return new DuelWidget(session, view);
    case View::Handles::DiracStart: return new DiracWidget(session, view);
    case View::Handles::Pair: return new PairsWidget(session, view);
    case View::Handles::None: break;
    }
    return new PlotWidget(session, view);
}

} // namespace

Workspace::Workspace(QMainWindow& window, Session& session)
    : window_(window), session_(session), editor_(new SceneEditor(session)),
      lessons_(new LessonPanel(session)) {
    for (const QString& title :
         {tr("Contours"), tr("Gradient arrows"), tr("Streamlines"), tr("Kinks"),
          tr("Density of smaller kinks"), tr("Colour by ‖∇V‖"), tr("Φ: critic frozen"), tr("U: plan frozen"),
          tr("Lipschitz cone"), tr("Transport plan"), tr("Gradient of the critic"), tr("Solver's raw dual"),
          tr("Remainder Q(z)"), tr("Φ and U on the slice"), tr("Cells that hold a kink")}) {
        const auto layer = static_cast<Layer>(layerActions_.size());
        QAction* action = layerActions_.emplace_back(new QAction(title, &window));
        action->setObjectName(QString::fromStdString("layer." + layerNames()[static_cast<int>(layer)]));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, layer](bool isOn) {
            session_.look([&](Scene& scene) {
                isOn ? void(scene.view.layers.insert(layer)) : void(scene.view.layers.erase(layer));
            });
        });
        connect(&session.results, &LiveResults::changed, action,
                [this, action, layer] { action->setChecked(session_.scene().view.shows(layer)); });
    }
    for (const View& view : allViews())
        addPanel(view.title, plots_.emplace_back(makePlotWidget(session, view)), view.layers);
    sidePanels_ = {addPanel(tr("Scene"), editor_), addPanel(tr("Comparison"), makeComparisonForm(session)),
                   addPanel(tr("Training"), makeRaceForm(session)),
                   addPanel(tr("Network"), makeNetworkForm(session,
                                                           [this] {
                                                               plane_.emplace(session_.scene());
                                                               followPlane();
                                                           })),
                   addPanel(tr("Dirac-GAN"), makeDiracForm(session))};
    theoremPanel_ = addPanel(tr("Theorem"), new TheoremPanel(session));
    lessonPanel_ = addPanel(tr("Lesson"), lessons_);

    auto* group = new QActionGroup(this);
    for (const auto& [title, purpose] :
         {std::pair(tr("Landscape"), tr("The landscape, its kinks and the optimal critic")),
          {tr("Compare"), tr("Another loss, or minibatches, beside the landscape")},
          {tr("Train"), tr("Race trained critics against the ideal one")},
          {tr("Network"), tr("Train a network generator, and see V on a plane through its weights")},
          {tr("Dirac-GAN"), tr("The phase portrait of the smallest GAN")}}) {
        const auto number = static_cast<int>(activityActions_.size());
        QAction* action = activityActions_.emplace_back(group->addAction(title));
        action->setShortcut(QKeySequence(QString("Alt+%1").arg(number + 1)));
        action->setToolTip(purpose + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
        action->setCheckable(true);
        action->setChecked(number == 0);
        connect(action, &QAction::triggered, this,
                [this, number] { switchTo(static_cast<Activity>(number)); });
    }

    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    connect(lessons_, &LessonPanel::viewsWanted, this, &Workspace::arrangeForLesson);
    connect(lessons_, &LessonPanel::finished, this, [this] {
        beforeMaximising_.clear();
        window_.restoreState(std::exchange(beforeLesson_, {}));
    });
    connect(lessonPanel_->findChild<QAbstractButton*>("close"), &QAbstractButton::clicked, lessons_,
            &LessonPanel::stop);
    connect(&session.results, &LiveResults::changed, this, &Workspace::followPlane, Qt::QueuedConnection);
    connect(&session.results, &LiveResults::changed, this, &Workspace::followPaths, Qt::QueuedConnection);
    connect(editor_, &SceneEditor::viewWanted, this, &Workspace::reveal);
    for (const PlotWidget* each : plots_)
        connect(each, &PlotWidget::viewWanted, this, &Workspace::reveal);
    resetLayout();
}

PlotWidget& Workspace::plot(std::string_view view) const {
    return *plots_[indexOfName(view, viewNames(), "view")];
}

Panel* Workspace::panelOf(std::string_view view) const {
    return panels_[indexOfName(view, viewNames(), "view")];
}

Panel* Workspace::addPanel(const QString& title, QWidget* content, const std::vector<Layer>& layers) {
    QMenu* menu = layers.empty() ? nullptr : new QMenu(&window_);
    for (const Layer layer : layers)
        menu->addAction(layerActions_[static_cast<int>(layer)]);
    auto* panel = new Panel(title, content, menu);
    panel->setParent(&window_);
    connect(panel, &Panel::maximiseRequested, this, [this, panel] { toggleMaximised(panel); });
    return panels_.emplace_back(panel);
}

void Workspace::fill(QMenu& viewMenu) {
    viewMenu.addActions(activityActions_);
    viewMenu.addSeparator();
    QMenu* shown = viewMenu.addMenu(tr("&Panels"));
    QMenu* focus = viewMenu.addMenu(tr("&Go To"));
    constexpr int numberedViews = 8; // of the ten digits, the last two are for the side panels
    QList<Panel*> numbered(panels_.begin(), panels_.begin() + numberedViews);
    numbered << sidePanels_[0] << theoremPanel_;
    for (Panel* panel : panels_) {
        if (panel == lessonPanel_)
            continue;
        shown->addAction(panel->toggleViewAction());
        connect(panel->toggleViewAction(), &QAction::triggered, panel,
                &QWidget::raise); // out from behind its host
        QAction* action = focus->addAction(panel->windowTitle(), this, [panel] {
            panel->show();
            panel->raise();
            QWidget* first = panel->widget();
            while ((first->focusPolicy() & Qt::TabFocus) == 0)
                first = first->nextInFocusChain();
            panel->window()->setAttribute(Qt::WA_KeyboardFocusChange);
            first->setFocus(Qt::ShortcutFocusReason);
        });
        if (numbered.contains(panel))
            action->setShortcut(QKeySequence(QString("Ctrl+%1").arg((numbered.indexOf(panel) + 1) % 10)));
    }
    viewMenu.addMenu(tr("&Layers"))->addActions({layerActions_.begin(), layerActions_.end()});
    viewMenu.addAction(tr("&Maximise or Restore Panel"), QKeySequence("Ctrl+M"), this,
                       [this] { toggleMaximised(panelOf(focusedPlot().view().name)); });
    viewMenu.addAction(tr("&Reset Layout"), this, [this] {
        lessons_->stop();
        resetLayout();
    });
}

void Workspace::arrange(const DockLayout& docks) {
    beforeMaximising_.clear();
    for (Panel* panel : panels_) {
        panel->setFloating(false);
        window_.removeDockWidget(panel);
    }
    docks.applyTo(window_);

    // The other panels wait, closed, so that the View menu has a place to show them.
    for (Panel* panel : panels_)
        if (window_.dockWidgetArea(panel) == Qt::NoDockWidgetArea)
            window_.tabifyDockWidget(hostOf(panel, docks), panel);
}

QDockWidget* Workspace::hostOf(const Panel* panel, const DockLayout& docks) const {
    const auto viewIn = [&](const QDockWidget* dock) {
        const auto index = std::ranges::find(panels_, dock) - panels_.begin();
        return index < std::ssize(plots_) ? &plots_[index]->view() : nullptr;
    };
    const View* view = viewIn(panel);
    if (view == nullptr || docks.lines.empty())
        return docks.side.front();
    if (view->needsRoom)
        return docks.lines.front().tiles.front().panels.front();
    for (const DockLayout::Line& line : docks.lines)
        for (const DockLayout::Tile& tile : line.tiles)
            if (viewIn(tile.panels.front())->picture == view->picture)
                return tile.panels.front();
    const std::vector<DockLayout::Tile>& last = docks.lines.back().tiles;
    return (view->showsLandscape() ? last.front() : last.back()).panels.front();
}

DockLayout Workspace::dockLayoutOf(Activity activity) const {
    const auto tile = [&](std::initializer_list<const char*> views, double share) {
        DockLayout::Tile made{{}, share};
        for (const char* view : views)
            made.panels << panelOf(view);
        return made;
    };
    DockLayout docks{
        {sidePanels_[static_cast<int>(activity)], sidePanels_[0]}, editor_->minimumWidth(), Qt::Horizontal};

    switch (activity) {
    case Activity::Landscape:
        docks.side.back() = theoremPanel_;
        docks.lineDirection = Qt::Vertical;
        docks.lines = {{{tile({"surface"}, 0.68), tile({"slice"}, 0.32)}, 0.58},
                       {{tile({"map"}, 0.5), tile({"critic"}, 0.5)}, 0.42}};
        break;
    case Activity::Compare:
        docks.lines = {{{tile({"surface", "map"}, 0.5), tile({"other_surface", "other_map"}, 0.5)}, 0.66},
                       {{tile({"compare"}, 1)}, 0.34}};
        break;
    case Activity::Train:
        docks.lines = {{{tile({"surface", "map"}, 0.52), tile({"training"}, 0.48)}, 0.56},
                       {{tile({"learned"}, 0.64), tile({"learned_slice"}, 0.36)}, 0.44}};
        break;
    case Activity::Network:
        docks.lineDirection = Qt::Vertical;
        docks.lines = {{{tile({"network"}, 1)}, showsPlane_ ? 0.45 : 1}};
        if (showsPlane_)
            docks.lines.push_back({{tile({"surface"}, 0.52), tile({"map", "paths"}, 0.48)}, 0.55});
        break;
    case Activity::Dirac: docks.side.removeLast(); docks.lines = {{{tile({"dirac"}, 1)}}};
    }
    return docks;
}

/// Beside the network, a landscape would be taken for the network's. So it is there only while that is true.
void Workspace::followPlane() {
    if (session_.isVisiting())
        return;
    const bool isPlane = plane_ && *plane_ == WeightPlaneKey(session_.scene());
    if (std::exchange(showsPlane_, isPlane) == isPlane)
        return;
    layouts_.erase(Activity::Network);
    if (activity_ != Activity::Network)
        return;
    if (isPlane)
        return resetLayout();
    // Not by arranging anew, which would end a drag or the typing in the form.
    if (!beforeMaximising_.isEmpty())
        toggleMaximised(nullptr);
    for (const char* view : {"surface", "map", "paths"})
        panelOf(view)->hide();
}

/// A path that leaves the plane comes with the chart of its true V.
void Workspace::followPaths() {
    const Scene& scene = session_.scene();
    const bool hasPaths =
        !scene.checkpoints.empty() || !scene.annotations.runs.empty() || !scene.annotations.balls.empty();
    if (std::exchange(hasTracedPaths_, hasPaths) == hasPaths || session_.isVisiting() ||
        activity_ != Activity::Landscape)
        return;
    if (hasPaths)
        reveal("paths");
    else
        panelOf("paths")->hide();
}

void Workspace::reveal(const QString& view) {
    if (!beforeMaximising_.isEmpty())
        toggleMaximised(nullptr);
    Panel* panel = panelOf(view.toStdString());
    panel->show();
    panel->raise();
}

void Workspace::resetLayout() {
    arrange(dockLayoutOf(activity_));
}

void Workspace::switchTo(Activity activity) {
    lessons_->stop();
    if (activity == activity_)
        return;
    session_.playback.pause();
    layouts_[activity_] = uncoveredLayout();
    beforeMaximising_.clear();
    activity_ = activity;
    activityActions_[static_cast<int>(activity)]->setChecked(true);
    if (!window_.restoreState(layouts_[activity]))
        resetLayout();
    focusedPlot().setFocus();
}

std::optional<TrainingKind> Workspace::training() const {
    if (activity_ == Activity::Train && lessons_->lesson() == nullptr)
        return TrainingKind::Race; // even with only the surface on view
    for (const PlotWidget* plot : plots_)
        if (plot->isVisible() && plot->view().training())
            return plot->view().training();
    return std::nullopt;
}

void Workspace::arrangeForLesson(const std::vector<std::string>& views) {
    if (beforeLesson_.isEmpty())
        beforeLesson_ = uncoveredLayout();
    // A second view goes under the first, or beside a map. A third and a fourth split those two the other
    // way.
    const bool isMap = !views.empty() && viewNamed(views[0]).picture == View::Picture::Map;
    DockLayout docks{{lessonPanel_},
                     std::max(lessons_->minimumSizeHint().width(), window_.width() / 3),
                     isMap ? Qt::Vertical : Qt::Horizontal};
    for (int k = 0; k < std::min<int>(4, std::ssize(views)); ++k) {
        const double first = views.size() == 1                                       ? 1
                             : viewNamed(views[0]).picture == View::Picture::Surface ? 0.66
                                                                                     : 0.55;
        if (k < 2)
            docks.lines.push_back({{}, k == 0 ? first : 1 - first});
        // The second landscape belongs beside the first.
        const View& view = viewNamed(views[k]);
        const bool isSecond = view.subject == View::Subject::SecondLandscape && view.showsLandscape();
        const bool isBesideFirst = k == 3 || (k == 2 && isSecond);
        std::vector<DockLayout::Tile>& tiles =
            (isBesideFirst ? docks.lines.front() : docks.lines.back()).tiles;
        tiles.push_back({{panelOf(views[k])}});
        for (DockLayout::Tile& tile : tiles)
            tile.share = 1.0 / static_cast<double>(tiles.size());
    }
    arrange(docks);
}

QByteArray Workspace::uncoveredLayout() const {
    return !beforeLesson_.isEmpty()       ? beforeLesson_
           : !beforeMaximising_.isEmpty() ? beforeMaximising_
                                          : window_.saveState();
}

QByteArray Workspace::ownLayout() const {
    return activity_ == Activity::Landscape ? uncoveredLayout() : layouts_.at(Activity::Landscape);
}

void Workspace::toggleMaximised(Panel* panel) {
    if (!beforeMaximising_.isEmpty()) {
        window_.restoreState(std::exchange(beforeMaximising_, {}));
        return;
    }
    beforeMaximising_ = window_.saveState();
    for (Panel* other : panels_)
        other->setVisible(other == panel);
}

PlotWidget& Workspace::focusedPlot() const {
    auto found = std::ranges::find(plots_, window_.focusWidget());
    if (found == plots_.end() || !(*found)->isVisible())
        found = std::ranges::find_if(plots_, &QWidget::isVisible);
    return found != plots_.end() ? **found : *plots_.front();
}

void Workspace::setMagnification(double magnification) {
    for (PlotWidget* plot : plots_)
        plot->setMagnification(magnification);
    lessons_->setMagnification(magnification);
}

} // namespace wganscape
