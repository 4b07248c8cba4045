#include "app/commands/commands.h"
#include "app/progress_bar.h"
#include "app/training_options.h"
#include "core/results/network_run.h"
#include "core/scene/scene_file.h"
#include "core/scene/setting_limits.h"

namespace wganscape {

void addNetworkCommand(CLI::App& program) {
    Command command(program, "network",
                    "Train a network generator on a scene's data; a plane through its weights as a scene, or "
                    "itself as .onnx",
                    "eight-gaussians --out plane.toml");
    const SceneOptions options(command);
    const TrainingOptions training(command, "clip, gp (usual), lp, spectral, groupsort or gan");
    const std::optional<int>& width = command.integer(
        "--generator-width", "N", "Units in each of its two hidden layers (24)", limits::generatorWidth);
    const bool& isRandom = command.flag("--random-plane", "Random directions, not the path's principal ones");
    command.run([options, training, &width, &isRandom] {
        Snapshot snapshot = options.load();
        Scene& scene = snapshot.scene;
        scene.network = {training.run("gp"), width.value_or(NetworkSpec().width)};
        scene.network.step = scene.network.run.forNetwork().steps;
        const auto run = Results(snapshot, ProgressBar("network").job()).get<NetworkProducer>();
        if (!run->failure.empty())
            note(run->failure);
        options.writeScene(run->onPlane(scene, isRandom));
    });
}

} // namespace wganscape
