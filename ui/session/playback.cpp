#include "ui/session/playback.h"

#include "ui/session/session.h"
#include "ui/views/extras.h"

namespace wganscape {

Playback::Playback(Session& session) : session_(session) {
    ticker_.setInterval(20);
    connect(&ticker_, &QTimer::timeout, this, &Playback::tick);
}

int Playback::step(Process process) const {
    return std::min(stepOf(session_.scene(), process), last(process));
}

int Playback::last(Process process) const {
    return lastStep(session_.scene(), *session_.results.snapshot().model.problem, process);
}

void Playback::play(Process process) {
    if (step(process) == last(process))
        goTo(process, 0);
    session_.results.resume();
    playing_ = process;
    ticker_.start();
    sinceStep_.start();
    Q_EMIT playingChanged();
}

void Playback::pause() {
    ticker_.stop();
    if (std::exchange(playing_, std::nullopt))
        Q_EMIT playingChanged();
}

void Playback::seek(Process process, int step) {
    pause();
    goTo(process, std::clamp(step, 0, process == Process::Dirac ? DiracSpec::mostSteps : last(process)));
}

void Playback::goTo(Process process, int step) {
    session_.look([&](Scene& scene) {
        stepOf(scene, process) = step;
        if (process != Process::Race)
            return;
        const auto pair = [](const Theta& theta) { return std::array{theta[0], theta[1]}; };
        RaceSpec& race = scene.race;
        race.start = step > 0 ? std::optional(pair(raceStart(scene))) : std::nullopt;
        race.span = step > 0 ? std::optional(pair(raceSpan(scene))) : std::nullopt;
    });
}

bool Playback::hasFailed(Process process) const {
    const Snapshot& snapshot = session_.results.snapshot();
    if (process == Process::Network)
        return snapshot.extra<NetworkRun>() == nullptr || !snapshot.extra<NetworkRun>()->failure.empty();
    return process == Process::Race &&
           (snapshot.extra<Race>() == nullptr ||
            std::ranges::none_of(snapshot.extra<Race>()->runs, &std::string::empty, &Race::Run::failure));
}

void Playback::tick() {
    const Process process = *playing_;
    if (session_.results.stage() == Results::Stage::Stopped)
        return pause();
    const Part part = std::array{Part::Race, Part::Network, Part::None}[static_cast<int>(process)];
    if (session_.results.isComputing(part))
        return;
    if (step(process) == last(process) || (step(process) > 0 && hasFailed(process)))
        return pause();
    // A whole run takes about this long, unless the pictures are so slow that it would pass in a few of them.
    constexpr double seconds = 10;
    const double share = std::min(static_cast<double>(sinceStep_.restart()) / 1000 / seconds, 0.05);
    goTo(process, std::min(last(process), step(process) + std::max(1, qRound(share * last(process)))));
}

} // namespace wganscape
