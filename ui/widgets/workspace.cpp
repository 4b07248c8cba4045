#include "ui/widgets/workspace.h"

#include "ui/widgets/data_widget.h"
#include "ui/widgets/duel_widget.h"
#include "ui/widgets/lesson_panel.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/scene_editor.h"
#include "ui/widgets/theorem_panel.h"
#include "ui/widgets/theta_widget.h"

#include <QAbstractButton>
#include <QMainWindow>
#include <QMenu>

namespace wganscape {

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
        connect(&session.results, &Results::changed, action,
                [this, action, layer] { action->setChecked(session_.scene().view.shows(layer)); });
    }
    const auto addPlot = [&](const QString& title, PlotWidget* plot, const std::vector<Layer>& layers) {
        addPanel(title, plots_.emplace_back(plot), layers);
    };
    using enum Layer;
    addPlot(tr("Surface"), new ThetaWidget(session, View::Surface),
            {Contours, Kinks, SlopeColours, Lower, Upper, Cone});
    addPlot(tr("Map"), new ThetaWidget(session, View::Map),
            {Contours, Arrows, Streamlines, Kinks, Density, Layer::Cells, SlopeColours, Cone});
    addPlot(tr("Gradient field"), new ThetaWidget(session, View::Field), {Kinks, Density});
    addPlot(tr("Data and critic"), new DataWidget(session, View::Critic),
            {Contours, Plan, CriticField, RawCritic});
    addPlot(tr("Slice"), new ThetaWidget(session, View::Slice), {Sandwich, Cone});
    addPlot(tr("Envelope"), new PlotWidget(session, View::Envelope), {Remainder});
    addPlot(tr("Flow"), new PlotWidget(session, View::Flow), {});
    addPlot(tr("Your critic"), new DuelWidget(session, View::Duel), {});
    editorPanel_ = addPanel(tr("Scene"), editor_);
    theoremPanel_ = addPanel(tr("Theorem"), new TheoremPanel(session));
    lessonPanel_ = addPanel(tr("Lesson"), lessons_);

    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    connect(lessons_, &LessonPanel::viewsWanted, this, &Workspace::arrangeForLesson);
    connect(lessons_, &LessonPanel::finished, this, [this] {
        beforeMaximising_.clear();
        window_.restoreState(std::exchange(beforeLesson_, {}));
    });
    connect(lessonPanel_->findChild<QAbstractButton*>("close"), &QAbstractButton::clicked, lessons_,
            &LessonPanel::stop);
    resetLayout();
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
    QMenu* shown = viewMenu.addMenu(tr("&Panels"));
    QMenu* focus = viewMenu.addMenu(tr("&Go To"));
    for (int k = 0; Panel * panel : panels_) {
        if (panel == lessonPanel_)
            continue;
        shown->addAction(panel->toggleViewAction());
        focus->addAction(panel->windowTitle(), QKeySequence(QString("Ctrl+%1").arg(++k % 10)), this, [panel] {
            panel->show();
            panel->raise();
            QWidget* first = panel->widget();
            while ((first->focusPolicy() & Qt::TabFocus) == 0)
                first = first->nextInFocusChain();
            panel->window()->setAttribute(Qt::WA_KeyboardFocusChange);
            first->setFocus(Qt::ShortcutFocusReason);
        });
    }
    viewMenu.addMenu(tr("&Layers"))->addActions({layerActions_.begin(), layerActions_.end()});
    viewMenu.addAction(tr("&Maximise or Restore Panel"), QKeySequence("Ctrl+M"), this,
                       [this] { toggleMaximised(panelOf(focusedPlot().view())); });
    viewMenu.addAction(tr("&Reset Layout"), this, [this] {
        lessons_->stop();
        resetLayout();
    });
}

void Workspace::clear() {
    beforeMaximising_.clear();
    for (Panel* panel : panels_) {
        panel->setFloating(false);
        window_.removeDockWidget(panel);
    }
}

void Workspace::resetLayout() {
    clear();
    window_.addDockWidget(Qt::LeftDockWidgetArea, editorPanel_);
    window_.splitDockWidget(editorPanel_, panelOf(View::Surface), Qt::Horizontal);
    const std::array splits{std::tuple(panelOf(View::Surface), panelOf(View::Map), Qt::Horizontal),
                            std::tuple(panelOf(View::Surface), panelOf(View::Slice), Qt::Vertical),
                            std::tuple(panelOf(View::Map), panelOf(View::Critic), Qt::Vertical)};
    editorPanel_->show();
    for (const auto& [first, second, orientation] : splits) {
        first->show();
        window_.splitDockWidget(first, second, orientation);
        second->show();
    }
    for (const auto& [first, second] : {std::pair(editorPanel_, theoremPanel_),
                                        {editorPanel_, lessonPanel_},
                                        {panelOf(View::Map), panelOf(View::Field)},
                                        {panelOf(View::Slice), panelOf(View::Envelope)},
                                        {panelOf(View::Critic), panelOf(View::Flow)},
                                        {panelOf(View::Critic), panelOf(View::Duel)}})
        window_.tabifyDockWidget(first, second);
    theoremPanel_->show();
    editorPanel_->raise();
    const int rest = window_.width() - editor_->minimumWidth();
    window_.resizeDocks({editorPanel_, panelOf(View::Surface), panelOf(View::Map)},
                        {editor_->minimumWidth(), rest * 58 / 100, rest * 42 / 100}, Qt::Horizontal);
    window_.resizeDocks({panelOf(View::Surface), panelOf(View::Slice)},
                        {window_.height() * 61 / 100, window_.height() * 29 / 100}, Qt::Vertical);
}

void Workspace::arrangeForLesson(const std::vector<View>& views) {
    if (beforeLesson_.isEmpty())
        beforeLesson_ = ownLayout();
    clear();
    window_.addDockWidget(Qt::LeftDockWidgetArea, lessonPanel_);
    lessonPanel_->show();
    // A second view goes under the first, or beside a map. A third and a fourth split those two the other
    // way.
    const bool isMap = !views.empty() && (views[0] == View::Map || views[0] == View::Field);
    QList<QDockWidget*> shown;
    for (int k = 0; k < std::min<int>(4, std::ssize(views)); ++k) {
        shown << panelOf(views[k]);
        window_.splitDockWidget(k == 0 ? lessonPanel_ : shown[k == 2 ? 1 : 0], shown[k],
                                k > 0 && (k == 1) != isMap ? Qt::Vertical : Qt::Horizontal);
        shown[k]->show();
    }
    if (shown.empty())
        return;
    const int text = std::max(lessons_->minimumSizeHint().width(), window_.width() / 3);
    const int rest = window_.width() - text;
    if (shown.size() > 1 && isMap) {
        window_.resizeDocks({lessonPanel_, shown[0], shown[1]}, {text, rest * 55 / 100, rest * 45 / 100},
                            Qt::Horizontal);
        return;
    }
    window_.resizeDocks({lessonPanel_, shown[0]}, {text, rest}, Qt::Horizontal);
    const int first = window_.height() * (views[0] == View::Surface ? 66 : 54) / 100;
    if (shown.size() > 1)
        window_.resizeDocks(shown.mid(0, 2), {first, window_.height() - first}, Qt::Vertical);
}

QByteArray Workspace::ownLayout() const {
    return !beforeLesson_.isEmpty()       ? beforeLesson_
           : !beforeMaximising_.isEmpty() ? beforeMaximising_
                                          : window_.saveState();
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
    const auto found = std::ranges::find(plots_, window_.focusWidget());
    return found != plots_.end() ? **found : *plots_.front();
}

void Workspace::setMagnification(double magnification) {
    for (PlotWidget* plot : plots_)
        plot->setMagnification(magnification);
    lessons_->setMagnification(magnification);
}

} // namespace wganscape
