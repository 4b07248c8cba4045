#include "ui/views/animation.h"

#include "core/landscape/descent.h"
#include "core/scene/files.h"
#include "ui/views/extras.h"
#include "ui/views/page.h"
#include "ui/views/process.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <fmt/format.h>

namespace wganscape {
namespace {

std::vector<std::array<double, 2>> descentFrom(const Snapshot& snapshot, const Job& job) {
    const Problem& problem = *snapshot.model.problem;
    const std::unique_ptr<Loss> loss = makeLoss(snapshot.model.problem);
    Descent descent(problem.span);
    std::vector<std::array<double, 2>> path;
    for (std::optional<Theta> at = snapshot.scene.theta(); at;
         at = descent.next(probeAt(problem, *loss, *at, job.stop)))
        path.push_back({(*at)[0], (*at)[1]});
    return path;
}

/// Moves the snapshot on to `next`, keeping the results that still hold.
void advance(Snapshot& snapshot, Scene next, std::map<Part, std::unique_ptr<Producer>>& producers,
             const Job& job) {
    const Snapshot before = snapshot;
    const bool isSame = next.hasSameLandscape(snapshot.scene);
    const bool hasMoved = next.theta() != snapshot.scene.theta();
    snapshot.scene = std::move(next);
    if (!isSame) {
        snapshot.model = rebuildModel(snapshot.scene, before.scene, before.model);
        snapshot.terrain = nullptr;
        snapshot.kinks = nullptr;
    }
    if (!isSame || hasMoved) {
        const SharedProblem& problem = snapshot.model.problem;
        snapshot.spot = std::make_shared<const Spot>(
            computeSpot(snapshot.scene, problem, *makeLoss(problem), snapshot.spot.get(), job.stop));
        snapshot.study = nullptr;
    }
    const std::set<Part> parts = partsFor(snapshot.scene.figure.views, snapshot.scene);
    for (const auto& [part, producer] : producers) {
        if (producer->changeBetween(before, snapshot) != Producer::Change::None)
            snapshot.extras.erase(part);
        if (parts.contains(part) && !snapshot.extras.contains(part))
            snapshot.extras[part] = producer->produce(snapshot, {job.stop}, {});
    }
    complete(snapshot, snapshot.scene.figure.views, {job.stop});
}

void encode(const QString& ffmpeg, const QTemporaryDir& folder, const std::string& path, const Job& job) {
    const bool isGif = extensionOf(path) == "gif";
    const QString movie = isGif ? "movie.gif" : "movie.mp4";
    QStringList arguments{"-nostdin",          "-loglevel", "error",    "-framerate",
                          isGif ? "25" : "30", "-i",        "%04d.png", "-vf"};
    if (isGif)
        arguments << "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none";
    else
        arguments << "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,format=yuv420p" << "-crf" << "18";
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.start(ffmpeg, arguments << movie);
    while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning &&
           !job.stop.stop_requested()) {
    }
    process.kill();
    process.waitForFinished();
    throwIfStopped(job.stop);
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw InputError("ffmpeg failed: " + process.readAllStandardError().trimmed().toStdString());
    writeFile(path, readBytes(folder.filePath(movie).toStdString()));
}

} // namespace

std::string writeAnimation(Snapshot snapshot, const Animation& animation, const std::string& path,
                           const FrameRunner& run) {
    const bool wantsMovie = indexOfName(extensionOf(path), {"png", "mp4", "gif"}, "animation format") > 0;
    requireWritable(path);
    snapshot.scene.figure.transparent &= !wantsMovie;
    snapshot.scene.figure.dpi = animation.width / snapshot.scene.figure.width * 25.4;
    static_cast<void>(pageSize(snapshot.scene));
    const Scene start = snapshot.scene;
    std::vector<std::array<double, 2>> descent;
    if (animation.motion == Animation::Motion::Descent)
        run(0, [&](const Job& job) { descent = descentFrom(snapshot, job); });

    std::set<Process> processes = processesIn(start.figure.views);
    if (processes.empty())
        processes = {Process::Race};
    std::map<Part, std::unique_ptr<Producer>> producers; // kept, so that training goes on from frame to frame
    for (const Part part : extraParts)
        producers[part] = makeProducer(part);

    const QTemporaryDir folder;
    const auto frameFile = [&](int frame) {
        return folder.filePath(QString::asprintf("%04d.png", frame + 1)).toStdString();
    };
    for (int frame = 0; frame < animation.frames; ++frame) {
        Scene scene = start;
        const double share = frame / std::max(1.0, animation.frames - 1.0);
        if (animation.motion == Animation::Motion::Orbit) {
            scene.view.azimuth += 360.0 * frame / animation.frames;
        } else if (animation.motion == Animation::Motion::Training) {
            for (const Process process : processes) {
                int& step = stepOf(scene, process);
                const int last = step > 0 ? step : lastStep(scene, *snapshot.model.problem, process);
                step = std::max(1, qRound(share * last));
            }
        } else if (animation.motion == Animation::Motion::Sweep) {
            Parameter& swept = scene.parameter(animation.parameter);
            swept.value = std::lerp(swept.range.low, swept.range.high, share);
        } else {
            scene.view.paths.emplace_back(descent.begin(),
                                          descent.begin() + 1 +
                                              std::lround(share * static_cast<double>(descent.size() - 1)));
            scene.setTheta(Theta(scene.view.paths.back().back().data()));
        }
        run(static_cast<double>(frame) / animation.frames,
            [&](const Job& job) { advance(snapshot, scene, producers, job); });
        writeFile(frameFile(frame), renderFile(snapshot, Format::Png));
    }
    if (const QString ffmpeg = QStandardPaths::findExecutable("ffmpeg"); wantsMovie && !ffmpeg.isEmpty()) {
        run(0.99, [&](const Job& job) { encode(ffmpeg, folder, path, job); });
        return "wrote " + path;
    }
    const std::string stem = path.substr(0, path.rfind('.'));
    for (int frame = 0; frame < animation.frames; ++frame)
        writeFile(fmt::format("{}-{:04}.png", stem, frame + 1), readBytes(frameFile(frame)));
    return fmt::format("{}wrote {} frames from {}-0001.png", wantsMovie ? "ffmpeg is not installed, so " : "",
                       animation.frames, stem);
}

} // namespace wganscape
