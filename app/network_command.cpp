#include "app/commands.h"
#include "app/progress_bar.h"
#include "app/training_options.h"
#include "core/scene/plane_scene.h"
#include "core/scene/scene_file.h"
#include "core/training/weight_plane.h"

namespace wganscape {

void addNetworkCommand(CLI::App& program) {
    Command command(program, "network",
                    "Train a network generator on a scene's data; a plane through its weights, as a scene",
                    "eight-gaussians --out plane.toml");
    const SceneOptions options(command);
    const TrainingOptions training(command, "clip, gp (usual), lp, spectral or groupsort");
    const std::string& width =
        command.option("--generator-width", "N", "Units in each of its two hidden layers (24)");
    const bool& isRandom = command.flag("--random-plane", "Random directions, not the path's principal ones");
    command.run([options, training, &width, &isRandom] {
        const auto [scene, model] = options.load();
        const TrainingSettings settings = training.over(usualNetworkTraining());
        NetworkGan gan(model.problem, settings,
                       integerOption(width, "--generator-width", NetworkGan::usualWidth, 1, 64));
        {
            ProgressBar bar("network");
            for (const Job job = bar.job(); gan.step();)
                job.report(static_cast<double>(gan.stepsDone()) / settings.steps);
        }
        if (!gan.failure().empty())
            note(gan.failure());
        const WeightPlane plane = isRandom ? WeightPlane::random(gan.generator(), settings.seed)
                                           : WeightPlane::principal(gan.generator(), gan.path());
        options.write(formatScene(planeScene(scene, plane, gan.path()), options.outputPath()));
    });
}

} // namespace wganscape
