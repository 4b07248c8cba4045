#include "ui/session/results.h"

#include "core/landscape/snap.h"

#include <QCoreApplication>

namespace wganscape {

Loss& Results::WarmLoss::operator()(const SharedProblem& wanted) {
    if (problem != wanted)
        loss = makeLoss(problem = wanted);
    return *loss;
}

Results::Results() {
    pause_.setSingleShot(true);
    pause_.setInterval(400);
    connect(&pause_, &QTimer::timeout, this, &Results::requestSamplingError);
}

void Results::open(Scene scene, Model model) {
    snapshot_ = {std::move(scene), std::move(model)};
    restart();
    Q_EMIT changed();
}

void Results::restart() {
    terrainIsCurrent_ = false;
    ++spotsAsked_;
    cancel();
    requestGrid();
    requestSpot();
}

void Results::show(Scene scene) {
    if (scene.axes != snapshot_.scene.axes) // the old pictures would be under the wrong names
        return open(scene, buildModel(scene));
    const bool isNew = !scene.hasSameLandscape(snapshot_.scene);
    if (isNew)
        snapshot_.model = buildModel(scene);
    const Scene old = std::exchange(snapshot_.scene, std::move(scene));
    const ViewSettings& view = snapshot_.scene.view;
    const auto toggled = [&](Layer layer) { return view.shows(layer) != old.view.shows(layer); };
    if (isNew)
        restart();
    else if (old.theta() != snapshot_.scene.theta() || view.projection != old.view.projection ||
             toggled(Layer::RawCritic))
        requestSpot();
    else if (view.sliceAngle != old.view.sliceAngle || view.radius != old.view.radius ||
             view.pins != old.view.pins || toggled(Layer::Lower) || toggled(Layer::Upper) ||
             toggled(Layer::Remainder))
        requestStudy();
    Q_EMIT changed();
}

void Results::cancel() {
    ++epoch_;
    for (Lane* lane : {&gridLane_, &spotLane_, &studyLane_, &samplingLane_})
        lane->cancel();
    if (!isSettled())
        enter(Stage::Stopped);
}

void Results::resume() {
    if (stage_ != Stage::Stopped)
        return;
    requestGrid();
    requestSpot();
}

Snapshot Results::current() const {
    const bool hasGrid = terrainIsCurrent_ && snapshot_.terrain->landscape.isComplete();
    return {snapshot_.scene,
            snapshot_.model,
            hasGrid ? snapshot_.terrain : nullptr,
            hasGrid ? snapshot_.kinks : nullptr,
            isCurrent(View::Critic) ? snapshot_.spot : nullptr,
            isCurrent(View::Slice) ? snapshot_.study : nullptr};
}

bool Results::isCurrent(View view) const {
    if (view <= View::Field)
        return terrainIsCurrent_;
    return spotShown_ == spotsAsked_ && (view == View::Critic || studyShown_ == studiesAsked_);
}

void Results::submit(Lane& lane, const std::function<void(const std::stop_token&, const Deliver&)>& task) {
    lane.submit([this, task, epoch = epoch_](const std::stop_token& stop) {
        const Deliver deliver = [&](std::function<void()> apply) {
            const std::scoped_lock lock(mailMutex_);
            mail_.emplace_back(epoch, std::move(apply));
            if (mail_.size() == 1)
                QCoreApplication::postEvent(this, new QEvent(QEvent::User));
        };
        try {
            task(stop, deliver);
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            deliver([this, message = QString::fromUtf8(error.what())] {
                cancel();
                Q_EMIT failed(message);
            });
        }
    });
}

void Results::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(mailMutex_);
    const auto mail = std::exchange(mail_, {});
    lock.unlock();
    for (const auto& [epoch, apply] : mail)
        if (epoch == epoch_)
            apply();
}

void Results::enter(Stage stage) {
    stage_ = stage;
    progress_ = 0;
    clock_ = {};
    Q_EMIT progressed();
}

void Results::requestGrid() {
    enter(Stage::Grid);
    submit(gridLane_, [this, scene = snapshot_.scene, problem = snapshot_.model.problem](
                          const std::stop_token& stop, const Deliver& deliver) {
        TimeLeft sinceReport;
        const Job job{stop, [&](double done) {
                          if (sinceReport.elapsed() < 0.1)
                              return;
                          sinceReport = {};
                          deliver([this, done] {
                              progress_ = done;
                              Q_EMIT progressed();
                          });
                      }};
        const auto publish = [&](Landscape landscape) {
            auto terrain = std::make_shared<const Terrain>(std::move(landscape));
            deliver([this, terrain] {
                snapshot_.terrain = terrain;
                snapshot_.kinks = nullptr;
                terrainIsCurrent_ = true;
                if (terrain->landscape.isComplete())
                    enter(Stage::Kinks);
                Q_EMIT changed();
            });
            return terrain;
        };
        // A grid that is about to finish would only flicker through its coarse levels.
        const TimeLeft sinceStart;
        const auto terrain = publish(sweep(problem, scene.grid(), job, [&](Landscape coarse) {
            if (sinceStart.elapsed() * scene.size[0] * scene.grid().size[1] >
                    0.06 * static_cast<double>(coarse.nodes.size()) &&
                sinceStart.elapsed() > 0.004)
                publish(std::move(coarse));
        }));
        auto kinks = std::make_shared<const Kinks>(
            traceKinks(problem, terrain->landscape, {.finer = finerProblem(scene, *problem)}, job));
        deliver([this, kinks] {
            snapshot_.kinks = kinks;
            enter(Stage::Done);
            Q_EMIT changed();
        });
    });
}

void Results::requestSpot() {
    samplingError_.reset();
    samplingLane_.cancel();
    pause_.stop();
    submit(spotLane_, [this, now = snapshot_, number = ++spotsAsked_](const std::stop_token& stop,
                                                                      const Deliver& deliver) {
        const SharedProblem& problem = now.model.problem;
        const Spot* last =
            now.spot && now.spot->problem->dimension() == problem->dimension() ? now.spot.get() : nullptr;
        deliver([this, number,
                 spot = std::make_shared<const Spot>(
                     computeSpot(now.scene, problem, spotLoss_(problem), last, stop))] {
            snapshot_.spot = spot;
            spotShown_ = number;
            requestStudy();
            pause_.start();
            Q_EMIT changed();
        });
    });
}

void Results::requestStudy() {
    const int number = ++studiesAsked_;
    if (!snapshot_.spot || snapshot_.spot->problem != snapshot_.model.problem)
        return; // the spot that is on its way will ask again
    submit(studyLane_, [this, scene = snapshot_.scene, spot = snapshot_.spot,
                        number](const std::stop_token& stop, const Deliver& deliver) {
        deliver([this, number,
                 study = std::make_shared<const Study>(
                     computeStudy(scene, spot, studyLoss_(spot->problem), stop))] {
            snapshot_.study = study;
            studyShown_ = number;
            Q_EMIT changed();
        });
    });
}

void Results::requestSamplingError() {
    if (!isCurrent(View::Critic) || stage_ == Stage::Stopped)
        return;
    if (stage_ != Stage::Done)
        return pause_.start();
    submit(samplingLane_, [this, scene = snapshot_.scene, spot = snapshot_.spot](const std::stop_token& stop,
                                                                                 const Deliver& deliver) {
        deliver([this, spot,
                 error = wganscape::samplingError(scene, *spot->problem, spot->probe.sample.value, stop)] {
            if (spot == snapshot_.spot && isCurrent(View::Critic))
                samplingError_ = error;
            Q_EMIT changed();
        });
    });
}

void Results::snap(const KinkVertex& near, double reach) {
    submit(spotLane_, [this, near, reach, problem = snapshot_.model.problem,
                       asked = spotsAsked_](const std::stop_token& stop, const Deliver& deliver) {
        deliver([this, asked, at = snapToKink(spotLoss_(problem), near, problem->span, reach, stop)] {
            if (asked != spotsAsked_)
                return;
            Q_EMIT snapped(at[0], at[1]);
            if (asked == spotsAsked_) // θ0 was there already, but this task may have replaced its probe
                requestSpot();
        });
    });
}

} // namespace wganscape
