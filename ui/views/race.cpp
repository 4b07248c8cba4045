#include "core/support/time_left.h"
#include "ui/views/extras.h"
#include "ui/views/process.h"

#include <tbb/parallel_for.h>

namespace wganscape {
namespace {

/// One run, kept from step to step.
struct Runner {
    TrainingSettings settings;
    std::unique_ptr<Trainer> trainer;
    std::string refusal;

    [[nodiscard]] int stepsDone() const {
        return trainer ? static_cast<int>(trainer->path().size()) - 1 : -1;
    }
    [[nodiscard]] bool hasReached(int step) const {
        return !refusal.empty() || (trainer && (trainer->isOver() || stepsDone() >= step));
    }

    /// Trains towards `step` for a moment.
    void advance(const SharedProblem& problem, const Theta& start, int step, const std::stop_token& stop) {
        // A step that is cancelled has used up random numbers, so its trainer must not be kept.
        for (const TimeLeft clock; !hasReached(step) && clock.elapsed() < 0.15;) {
            try {
                std::unique_ptr<Trainer> working = std::move(trainer);
                if (working)
                    working->step(stop);
                trainer =
                    working ? std::move(working) : std::make_unique<Trainer>(problem, start, settings, stop);
            } catch (const InputError& error) {
                refusal = error.what();
            }
        }
    }
};

QStringList captionOf(const Race::Run& run) {
    const TrainingStep& last = run.path.back();
    QStringList parts{QString("%1, step %2:").arg(QString::fromStdString(run.title)).arg(run.path.size() - 1),
                      "$V$ = " + formatNumber(last.value, 3)};
    if (run.isLearned)
        parts << "estimate " + formatNumber(last.estimate, 3)
              << "Lipschitz constant ≥ " + formatNumber(last.lipschitz, 3);
    return parts;
}

class RaceProducer : public Producer {
public:
    [[nodiscard]] Change changeBetween(const Snapshot& before, const Snapshot& now) const override {
        const RaceSpec& old = before.scene.race;
        const RaceSpec& race = now.scene.race;
        if (before.model.problem != now.model.problem || old.runs != race.runs || old.step > race.step)
            return Change::Anew;
        const auto outlook = [](const Scene& scene) {
            return std::tuple(raceStart(scene), scene.view.sliceAngle, scene.view.projection);
        };
        return old != race || outlook(before.scene) != outlook(now.scene) ? Change::Onward : Change::None;
    }

    std::shared_ptr<const Extra> produce(const Snapshot& inputs, const Job& job,
                                         const Preview& preview) override {
        const RaceSpec& race = inputs.scene.race;
        lineUp(inputs);
        while (true) {
            tbb::parallel_for(std::size_t{0}, runners_.size(), [&](std::size_t k) {
                runners_[k].advance(course_, start_, race.step, job.stop);
            });
            int behind = race.step;
            for (const Runner& runner : runners_)
                behind = std::min(behind, runner.hasReached(race.step) ? race.step : runner.stepsDone());
            if (behind == race.step)
                return describe(inputs, job.stop);
            job.report(std::max(0.0, static_cast<double>(behind) / race.step));
            if (preview)
                preview(describe(inputs, job.stop));
        }
    }

private:
    /// Keeps the runners that can go on to the scene's step.
    void lineUp(const Snapshot& inputs) {
        const RaceSpec& race = inputs.scene.race;
        if (problem_ != inputs.model.problem || course_->span != raceSpan(inputs.scene)) {
            loss_ = makeLoss(inputs.model.problem);
            problem_ = inputs.model.problem;
            Problem course = *problem_;
            course.span = raceSpan(inputs.scene);
            course_ = std::make_shared<const Problem>(std::move(course));
            runners_.clear();
        }
        if (std::exchange(start_, raceStart(inputs.scene)) != raceStart(inputs.scene))
            runners_.clear();
        runners_.resize(race.runs.size());
        for (int k = 0; k < std::ssize(runners_); ++k) {
            // A path can be cut short, but the critic of an earlier step has to be trained again.
            const TrainingSettings settings = raceSettings(inputs.scene, *problem_, race.runs[k]);
            if (runners_[k].settings != settings || (k == race.shown && runners_[k].stepsDone() > race.step))
                runners_[k] = {settings};
        }
    }

    std::shared_ptr<const Extra> describe(const Snapshot& inputs, const std::stop_token& stop) {
        const RaceSpec& spec = inputs.scene.race;
        auto race = std::make_shared<Race>();
        race->problem = problem_;
        race->shown = spec.shown;
        race->lastStep = lastStep(inputs.scene, *problem_, Process::Race);
        const std::vector<std::string> titles = runTitles(spec);
        for (const Runner& runner : runners_) {
            Race::Run& run = race->runs.emplace_back(Race::Run{
                titles[race->runs.size()], {}, runner.refusal, runner.settings.critic.name != "ideal"});
            if (!runner.trainer)
                continue;
            const std::vector<TrainingStep>& path = runner.trainer->path();
            run.path.assign(path.begin(), path.begin() + std::min(runner.stepsDone(), spec.step) + 1);
            run.failure = runner.stepsDone() < spec.step ? runner.trainer->failure() : "";
        }

        const Race::Run& shown = race->runs[spec.shown];
        if (shown.path.empty())
            return race;
        Scene there = inputs.scene;
        there.setTheta(shown.path.back().theta);
        there.view.layers.erase(Layer::RawCritic);
        const Frozen learned = shown.isLearned ? runners_[spec.shown].trainer->freeze(stop) : Frozen();
        const bool holdsStill = spec.step > 0 && spec.step < race->lastStep && spot_ &&
                                spot_->problem->dimension() == problem_->dimension();
        auto spot = std::make_shared<Spot>(
            computeSpot(there, problem_, *loss_, holdsStill ? spot_.get() : nullptr, stop));
        addLearnedCritic(there, *spot, learned.critic);
        spot->caption = captionOf(shown);
        spot_ = spot;
        auto study = std::make_shared<Study>(studySlice(there, spot, *loss_, stop));
        if (learned.lower)
            study->learned = study->slice.tabulate(learned.lower);
        race->study = std::move(study);
        return race;
    }

    SharedProblem problem_;
    SharedProblem course_; ///< the same with the race's span, so that zooming in does not make runs seem lost
    std::unique_ptr<Loss> loss_;
    Theta start_ = Theta::Zero();
    std::vector<Runner> runners_;
    std::shared_ptr<const Spot> spot_;
};

} // namespace

std::unique_ptr<Producer> makeRaceProducer() {
    return std::make_unique<RaceProducer>();
}

} // namespace wganscape
