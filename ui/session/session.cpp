#include "ui/session/session.h"
#include "core/results/traced_paths.h"
#include "core/scene/parameter_space.h"

#include "core/results/probed_point.h"

namespace wganscape {

class Session::Edit : public QUndoCommand {
public:
    Edit(Session& session, const QString& what, Scene before, QString gesture)
        : QUndoCommand(what), session_(session), other_(std::move(before)), gesture_(std::move(gesture)) {}

    void undo() override { swap(); }
    void redo() override {
        if (std::exchange(wasPushed_, true))
            swap();
    }
    [[nodiscard]] int id() const override { return gesture_.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* next) override {
        return static_cast<const Edit*>(next)->gesture_ == gesture_;
    }

private:
    /// The camera and layers stay as they are now.
    void swap() {
        Scene now = session_.scene();
        other_.view = now.view;
        try {
            session_.replace(other_);
            other_ = std::move(now);
            Q_EMIT session_.edited();
        } catch (const std::exception& error) { // such as that its data file has gone
            Q_EMIT session_.results.failed(error.what());
        }
    }

    Session& session_;
    Scene other_;
    QString gesture_;
    bool wasPushed_ = false;
};

Session::Session() {
    undo.addStack(&history_);
    undo.addStack(&visitHistory_);
    undo.setActiveStack(&history_);
    ticker_.setInterval(25);
    connect(&ticker_, &QTimer::timeout, this, &Session::stepBall);
    connect(&results, &LiveResults::snapped, this, [this](double a, double b) { moveTo({a, b}); });
}

void Session::show(Scene scene) {
    Model model = rebuildModel(scene, shown_.model);
    show(Document{std::move(scene), std::move(model)});
}

void Session::show(Document document) {
    if (document.scene.axes != shown_.scene.axes) // the old pictures would be under the wrong names
        return showAfresh(std::move(document));
    shown_ = std::move(document);
    results.show(shown_.scene, shown_.model);
}

void Session::showAfresh(Document document) {
    shown_ = std::move(document);
    results.open(shown_.scene, shown_.model);
}

void Session::replace(Scene scene) {
    show(std::move(scene));
    stopBall();
}

void Session::stopBall() {
    setRolling(false);
    descent_.reset();
    hasBallOffPlane_ = false;
}

void Session::open(Scene scene, Origin origin, bool isUnsaved) {
    Model model = buildModel(scene);
    open(std::move(scene), std::move(model), std::move(origin));
    if (isUnsaved) {
        history_.resetClean();
        Q_EMIT edited();
    }
}

void Session::open(Scene scene, Model model, Origin origin) {
    showAfresh({std::move(scene), std::move(model)});
    stopBall();
    playback.pause();
    own_.reset();
    origin_ = std::move(origin);
    undo.setActiveStack(&history_);
    history_.clear();
    Q_EMIT edited();
}

void Session::save(const QString& path) {
    isVisiting() ? Origin().write(scene(), path.toStdString()) : saveOwn(path.toStdString());
}

void Session::save() {
    saveOwn(origin_.path);
}

void Session::saveOwn(const std::string& path) {
    origin_.write(ownScene(), path);
    history_.setClean();
    Q_EMIT edited();
}

void Session::edit(const QString& what, Scene next, const QString& gesture) {
    Scene before = scene();
    const auto places = [](const Scene& of) { return std::tie(of.annotations, of.race); };
    if (next.axes != before.axes && places(next) == places(before)) // else it brings its own
        next.forgetPlaces();
    if (next == before)
        return;
    replace(std::move(next));
    undo.activeStack()->push(new Edit(*this, what, std::move(before),
                                      gesture.isEmpty() ? gesture : gesture + QString::number(gestures_)));
    Q_EMIT edited();
}

void Session::look(const std::function<void(Scene&)>& change) {
    Scene next = scene();
    change(next);
    if (next != scene())
        show(std::move(next));
}

void Session::moveTo(const Theta& theta) {
    stopBall();
    look([&](Scene& next) { next.setTheta(theta); });
}

void Session::visit(Scene scene) {
    Document own = own_.value_or(shown_);
    if (Model model = rebuildModel(scene, shown_.model);
        model.problem == shown_.model.problem && scene.size == shown_.scene.size)
        show(Document{std::move(scene), std::move(model)});
    else // it is no edit of this one, so no stale picture could stand in for it
        showAfresh({std::move(scene), std::move(model)});
    stopBall();
    playback.pause();
    own_ = std::move(own);
    visitHistory_.clear();
    undo.setActiveStack(&visitHistory_);
    Q_EMIT edited();
}

void Session::endVisit() {
    if (!own_)
        return;
    showAfresh(*own_);
    stopBall();
    playback.pause();
    own_.reset();
    undo.setActiveStack(&history_);
    Q_EMIT edited();
}

void Session::dropBall(const Theta& theta) {
    moveTo(theta);
    setRolling(true);
}

void Session::setRolling(bool rolling) {
    if (rolling == isRolling())
        return;
    rolling ? ticker_.start() : ticker_.stop();
    Q_EMIT rollingChanged(rolling);
}

void Session::stepBall() {
    scene().view.ballMovesAll && !planeHoldsAll(scene()) ? stepOffPlane() : stepInPlane();
}

void Session::stepOffPlane() {
    results.want(this, {keyOf<BallsProducer>});
    if (!std::exchange(hasBallOffPlane_, true) || scene().annotations.balls.empty())
        return look([](Scene& next) {
            std::vector<Annotations::Ball>& balls = next.annotations.balls;
            if (balls.size() >= Annotations::mostBalls)
                balls.erase(balls.begin());
            balls.push_back({{next.theta()[0], next.theta()[1]}, 1});
        });
    Lookup computed(results.snapshot(), Freshness::Final);
    const Shared<TracedPaths> paths = computed.get<BallsProducer>();
    if (!computed.refusal().empty())
        Q_EMIT results.failed(QString::fromStdString(computed.refusal()));
    if (!computed.refusal().empty() || (paths && paths->back().isAtRest)) {
        results.want(this, {});
        stopBall();
    } else if (paths) {
        look([](Scene& next) { ++next.annotations.balls.back().steps; });
    }
}

void Session::stepInPlane() {
    const Shared<ProbedPoint> point = results.get<PointProducer>(Freshness::Final);
    if (!point)
        return;
    const Probe& here = point->probe;
    const bool isNew = !descent_;
    if (isNew)
        descent_.emplace(scene().grid().span());
    const std::optional<Theta> next = descent_->next(here);
    const Grid grid = scene().grid();
    if (!next || (next->array() < grid.low().array()).any() || (next->array() > grid.high().array()).any()) {
        descent_.reset();
        return setRolling(false);
    }
    look([&](Scene& moved) {
        if (isNew)
            moved.annotations.paths.push_back({{here.at[0], here.at[1]}});
        moved.annotations.paths.back().push_back({(*next)[0], (*next)[1]});
        moved.setTheta(*next);
    });
}

} // namespace wganscape
