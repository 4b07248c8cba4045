#include "app/commands/commands.h"
#include "app/output.h"
#include "app/progress_bar.h"
#include "core/files/files.h"
#include "core/report/data_export.h"
#include "core/scene/planes.h"
#include "core/scene/setting_limits.h"
#include <algorithm>
#include <filesystem>

namespace wganscape {
namespace {

std::string withoutDigits(std::string path) {
    std::erase_if(path, [](char c) { return c >= '0' && c <= '9'; });
    return path;
}

/// As they are given, except that a shell's wildcard, which puts 10 before 2, is set right.
std::vector<NetworkFile> checkpointFiles(std::vector<std::string> paths) {
    for (auto first = paths.begin(); first != paths.end();) {
        const auto last = std::find_if(first, paths.end(), [&](const std::string& path) {
            return withoutDigits(path) != withoutDigits(*first);
        });
        std::vector<std::string> byNumber(first, last);
        sortAsCheckpoints(byNumber);
        if (std::is_sorted(first, last) && !std::ranges::is_sorted(byNumber)) {
            holdNotes({"the checkpoints are taken in the order of their numbers"});
            std::ranges::copy(byNumber, first);
        }
        first = last;
    }
    std::vector<NetworkFile> files;
    files.reserve(paths.size());
    for (const std::string& path : paths)
        files.push_back({std::filesystem::absolute(path).string()});
    return files;
}

Direction listedOption(const Assignments& items, const char* option) {
    const auto rates = assignments(items, option);
    return {.rates = {rates.begin(), rates.end()}};
}

} // namespace

void addPlaneCommand(CLI::App& program) {
    Command command(program, "plane",
                    "The scene on another plane through θ0, and the true V of each checkpoint as CSV",
                    "scene.toml --checkpoints step-*.onnx --out plane.toml");
    const SceneOptions options(command);
    const std::vector<std::string>& checkpoints =
        command.texts("--checkpoints", "A.onnx …",
                      "A network's training, in order; the plane is their principal one, through the last",
                      Command::Words::Several);
    const bool& isRandom =
        command.flag("--random", "Two filter-normalised random directions among a network's weights");
    const std::optional<int>& seed =
        command.integer("--seed", "S", "Of those directions (0)", limits::batchSeed);
    const bool& isSteepest = command.flag("--steepest", "The directions in which V is steepest and flattest");
    const Assignments& first =
        command.list("--u", "a=1,b=2", "The first direction, among the parameters of formulas");
    const Assignments& second = command.list("--v", "c=1", "The second");
    command.run([=, &checkpoints, &isRandom, &seed, &isSteepest, &first, &second] {
        const bool isListed = !first.empty() || !second.empty();
        if (int(isRandom) + int(isSteepest) + int(isListed) > 1 || first.empty() != second.empty())
            throw InputError("choose one plane: --random, --steepest, or both of --u and --v");
        if (seed && !isRandom)
            throw InputError("--seed goes with --random");

        Scene scene = options.loadUnchecked();
        if (isRandom && checkpoints.empty() && !scene.generatorFile)
            throw InputError("--random is for a network; for formulas use --steepest, or --u and --v");
        const auto takeBoth = [&](const Direction& direction) { takePlane(scene, {direction, direction}); };
        if (!checkpoints.empty())
            holdNotes(takeNetwork(scene, checkpointFiles(checkpoints),
                                  isRandom ? std::optional(seed.value_or(0)) : std::nullopt));
        else if (isRandom)
            takeBoth({.kind = Direction::Kind::Random, .seed = seed.value_or(0)});
        else if (!isSteepest && !isListed && scene.checkpoints.empty())
            throw InputError("say which plane: --checkpoints, --random, --steepest, or --u and --v");
        else if (!isSteepest && !isListed)
            takeBoth({Direction::Kind::Principal});
        if (checkpoints.size() == 1) {
            scene.checkpoints = {*scene.generatorFile};
            holdNotes({"one checkpoint has no principal directions, so the plane is not a principal one"});
        }
        if (isListed)
            takePlane(scene, {listedOption(first, "--u"), listedOption(second, "--v")});
        if (isSteepest)
            takeSteepestPlane(scene, options.check(scene).model.problem, ProgressBar("directions").job());
        options.applyWindow(scene);

        Results results(options.check(scene));
        if (scene.checkpoints.empty())
            return options.writeScene(scene);
        const std::string table = [&] {
            ProgressBar bar("checkpoints");
            results.job = bar.job();
            return dataExportNamed("checkpoints").csv(results).bytes;
        }();
        if (extensionOf(options.outputPath()) == "csv")
            return options.write(table);
        if (!options.outputPath().empty())
            options.writeScene(scene);
        print(table);
    });
}

} // namespace wganscape
