#include "core/results/race.h"

#include "core/scene/training_kind.h"
#include "core/support/stopwatch.h"

#include <tbb/parallel_for.h>

namespace wganscape {

int RaceProducer::Runner::stepsDone() const {
    return trainer ? static_cast<int>(trainer->path().size()) - 1 : -1;
}

bool RaceProducer::Runner::hasReached(int step) const {
    return !refusal.empty() || (trainer && (trainer->isOver() || stepsDone() >= step));
}

void RaceProducer::Runner::advance(const SharedProblem& problem, const Theta& start, int step,
                                   const std::stop_token& stop) {
    for (const Stopwatch stopwatch; !hasReached(step) && stopwatch.elapsed() < trainingBetweenPreviews;) {
        try {
            // A step that is cancelled has used up random numbers, so its trainer must not be kept.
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

std::optional<RaceInputs> RaceProducer::inputsFrom(Reader& reader) {
    const Scene& scene = reader.scene();
    return Inputs{reader.model().problem, scene.race.runs, scene.race.shown,  scene.race.step,
                  raceStart(scene),       raceSpan(scene), raceFreedom(scene)};
}

Race RaceProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    lineUp(inputs);
    while (true) {
        tbb::parallel_for(std::size_t{0}, runners_.size(), [&](std::size_t k) {
            runners_[k].advance(course_, start_, inputs.step, work.job.stop);
        });
        int behind = inputs.step;
        for (const Runner& runner : runners_)
            behind = std::min(behind, runner.hasReached(inputs.step) ? inputs.step : runner.stepsDone());
        if (behind == inputs.step)
            return describe(inputs, work.job.stop);
        work.job.report(std::max(0.0, static_cast<double>(behind) / inputs.step));
        if (work.preview)
            work.preview(describe(inputs, work.job.stop));
    }
}

void RaceProducer::lineUp(const Inputs& inputs) {
    if (problem_ != inputs.problem || course_->span != inputs.span || start_ != inputs.start) {
        problem_ = inputs.problem;
        auto course = std::make_shared<Problem>(*problem_);
        course->span = inputs.span;
        course_ = std::move(course);
        start_ = inputs.start;
        runners_.clear();
    }
    runners_.resize(inputs.runs.size());
    for (int k = 0; k < std::ssize(runners_); ++k) {
        // A path can be cut short, but the critic of an earlier step has to be trained again.
        const TrainingSettings settings =
            inputs.runs[k].forRace(*course_, inputs.span.head(course_->axes).maxCoeff(), inputs.freedom);
        if (runners_[k].settings != settings || (k == inputs.shown && runners_[k].stepsDone() > inputs.step))
            runners_[k] = {settings};
    }
}

Race RaceProducer::describe(const Inputs& inputs, const std::stop_token& stop) {
    Race race{inputs};
    const std::vector<std::string> titles = runTitles(inputs.runs);
    for (const Runner& runner : runners_) {
        race.lastStep = std::max(race.lastStep, runner.settings.steps);
        Race::Run& run = race.runs.emplace_back(Race::Run{titles[race.runs.size()],
                                                          {},
                                                          runner.refusal,
                                                          runner.settings.critic.name != "ideal",
                                                          runner.settings.critic.name == "gan",
                                                          runner.settings.freedom.has_value()});
        if (!runner.trainer)
            continue;
        const std::vector<TrainingStep>& path = runner.trainer->path();
        run.path.assign(path.begin(), path.begin() + std::min(runner.stepsDone(), inputs.step) + 1);
        run.failure = runner.stepsDone() < inputs.step ? runner.trainer->failure() : "";
    }
    const bool isOffPlane = race.shown().leavesPlane && !race.shown().path.empty();
    race.there = isOffPlane ? runners_[inputs.shown].trainer->problemThere() : inputs.problem;
    if (race.shown().isLearned && !race.shown().path.empty())
        race.learned = runners_[inputs.shown].trainer->freeze(stop);
    return race;
}

} // namespace wganscape
