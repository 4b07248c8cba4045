#include "ui/widgets/explore_actions.h"

#include "ui/widgets/main_window.h"
#include "ui/widgets/theorem_panel.h"

#include <QActionGroup>
#include <QLabel>
#include <QMenuBar>
#include <QSlider>
#include <QStatusBar>
#include <QToolBar>

namespace wganscape {

void addExploreActions(MainWindow& window, QToolBar& bar) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("E&xplore"));
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key,
                         const QString& purpose, const std::function<void()>& act) {
        QAction* action = menu->addAction(text, key, &window, act);
        action->setObjectName(name);
        action->setToolTip(purpose + " (" + key.toString(QKeySequence::NativeText) + ")");
        bar.addAction(action);
        return action;
    };
    const auto separate = [&] {
        menu->addSeparator();
        bar.addSeparator();
    };
    auto* group = new QActionGroup(&window);
    const auto addTool = [&](Tool tool, const char* name, const QString& text, Qt::Key key,
                             const QString& purpose) {
        QAction* action = add(name, text, key, purpose, [&window, tool, purpose] {
            for (PlotWidget* plot : window.workspace.plots())
                plot->setTool(tool);
            window.statusBar()->showMessage(purpose);
        });
        group->addAction(action)->setCheckable(true);
        action->setChecked(tool == Tool::Move);
    };
    bar.addSeparator();
    addTool(Tool::Move, "move", QObject::tr("Move θ₀"), Qt::Key_M,
            QObject::tr("Drag θ₀ on any view. It snaps to kinks unless Shift is held"));
    addTool(Tool::Ball, "ball", QObject::tr("Drop Ball"), Qt::Key_B,
            QObject::tr("Click the surface or the map to start gradient descent there"));
    addTool(Tool::Add, "points", QObject::tr("Add Points"), Qt::Key_A,
            QObject::tr("Click in data space to add a point; drag one to move it, right-click to delete it"));
    addTool(Tool::Paint, "paint", QObject::tr("Paint"), Qt::Key_P,
            QObject::tr("Drag in data space to paint a cloud"));
    separate();
    QAction* play = add("play", QObject::tr("Play"), Qt::Key_Space, QObject::tr("Descend from θ₀, or pause"),
                        [&window] { window.session.setRolling(!window.session.isRolling()); });
    bar.widgetForAction(play)->setMinimumWidth(window.fontMetrics().horizontalAdvance(QObject::tr("Pause")) +
                                               18);
    QObject::connect(&window.session, &Session::rollingChanged, play, [play](bool rolling) {
        play->setText(rolling ? QObject::tr("Pause") : QObject::tr("Play"));
    });
    add("step", QObject::tr("Step"), Qt::Key_Period, QObject::tr("Take one step of descent"), [&window] {
        window.session.setRolling(false);
        window.session.stepBall();
    });
    separate();
    const auto editView = [&window](const QString& what, const std::function<void(ViewSettings&)>& change) {
        Scene scene = window.session.scene();
        change(scene.view);
        window.session.edit(what, std::move(scene));
    };
    add("pin", QObject::tr("Pin Critic"), Qt::Key_F,
        QObject::tr("Freeze the critic that is optimal at θ₀, and keep its Φ on the slice"),
        [&window, editView] {
            editView(QObject::tr("Pin critic"), [&](ViewSettings& view) {
                view.pins.push_back({window.session.scene().theta()[0], window.session.scene().theta()[1]});
            });
        });
    add("clear", QObject::tr("Clear"), Qt::Key_Delete, QObject::tr("Remove the pinned critics and the paths"),
        [editView] {
            editView(QObject::tr("Clear"), [](ViewSettings& view) {
                view.pins.clear();
                view.paths.clear();
            });
        });
    bar.addSeparator();
    QSlider* jump = makeJumpSlider(window.session);
    jump->setFixedWidth(120);
    bar.addWidget(new QLabel(QObject::tr(" Least jump ")));
    bar.addWidget(jump);
    bar.addSeparator();
    bar.addAction(window.findChild<QAction*>("exportFigure"));
}

} // namespace wganscape
