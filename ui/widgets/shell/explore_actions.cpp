#include "ui/widgets/shell/explore_actions.h"

#include "ui/widgets/forms/view_sliders.h"
#include "ui/widgets/shell/main_window.h"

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
    Session& session = window.session;
    const auto isMoving = [&session] { return session.isRolling() || session.playback.playing(); };
    QAction* play = add("play", QObject::tr("Play"), Qt::Key_Space,
                        QObject::tr("Descend from θ₀, or play the training that is on view; or pause"),
                        [&window, &session, isMoving] {
                            if (isMoving()) {
                                session.setRolling(false);
                                session.playback.pause();
                            } else if (const auto kind = window.workspace.training()) {
                                session.playback.play(*kind);
                            } else {
                                session.setRolling(true);
                            }
                        });
    bar.widgetForAction(play)->setMinimumWidth(window.fontMetrics().horizontalAdvance(QObject::tr("Pause")) +
                                               18);
    const auto showState = [play, isMoving] {
        play->setText(isMoving() ? QObject::tr("Pause") : QObject::tr("Play"));
    };
    QObject::connect(&session, &Session::rollingChanged, play, showState);
    QObject::connect(&session.playback, &Playback::playingChanged, play, showState);
    add("step", QObject::tr("Step"), Qt::Key_Period, QObject::tr("Take one step of descent or of training"),
        [&window, &session] {
            session.setRolling(false);
            if (const auto kind = window.workspace.training())
                session.playback.seek(*kind, session.playback.step(*kind) + 1);
            else
                session.stepBall();
        });
    QAction* movesAll =
        menu->addAction(QObject::tr("Ball Moves &All Parameters"), &window, [&session](bool isOn) {
            session.moveTo(session.scene().theta()); // which ends the descent that is under way
            session.look([&](Scene& scene) { scene.view.ballMovesAll = isOn; });
        });
    movesAll->setObjectName("ballMovesAll");
    movesAll->setCheckable(true);
    QObject::connect(&session.results, &LiveResults::changed, movesAll,
                     [&session, movesAll] { movesAll->setChecked(session.scene().view.ballMovesAll); });
    separate();

    const auto edit = [&window](const QString& what, const std::function<void(Scene&)>& change) {
        window.files.attempt([&] {
            Scene scene = window.session.scene();
            change(scene);
            scene.annotations.requireDrawable();
            window.session.edit(what, std::move(scene));
        });
    };
    add("pin", QObject::tr("Pin Critic"), Qt::Key_F,
        QObject::tr("Freeze the critic that is optimal at θ₀, and keep its Φ on the slice"), [edit] {
            edit(QObject::tr("Pin critic"), [](Scene& scene) {
                scene.annotations.pins.push_back({scene.theta()[0], scene.theta()[1]});
            });
        });
    add("clear", QObject::tr("Clear"), Qt::Key_Delete,
        QObject::tr("Remove the pinned critics, the paths and the race"), [edit] {
            edit(QObject::tr("Clear"), [](Scene& scene) {
                scene.forgetPlaces();
                scene.annotations.runs.clear();
            });
        });
    bar.addSeparator();
    QSlider* jump = makeJumpSlider(window.session);
    jump->setFixedWidth(90);
    bar.addWidget(new QLabel(QObject::tr(" Least jump ")));
    bar.addWidget(jump);
    bar.addSeparator();
    bar.addAction(window.findChild<QAction*>("exportFigure"));
}

} // namespace wganscape
