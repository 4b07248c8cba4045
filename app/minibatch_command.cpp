#include "app/commands.h"
#include "app/progress_bar.h"
#include "core/scene/results.h"
#include "core/training/minibatch.h"

namespace wganscape {

void addMinibatchCommand(CLI::App& program) {
    Command command(program, "minibatch", "The expected loss between minibatches beside V, as CSV",
                    "bernoulli --batch 6 --data-only");
    const SceneOptions options(command);
    const std::string& batch = command.option("--batch", "M", "Points in a batch (8)");
    const std::string& draws = command.option("--draws", "N", "Batches to average over (64)");
    const std::string& seed = command.option("--seed", "S", "Of the batches (0)");
    const bool& dataOnly = command.flag("--data-only", "Compare each batch with the whole generated law");
    command.run([options, &batch, &draws, &seed, &dataOnly] {
        MinibatchSettings settings{.batchesLatent = !dataOnly};
        settings.batch = integerOption(batch, "--batch", settings.batch, 1, 20'000);
        settings.draws = integerOption(draws, "--draws", settings.draws, 2, 100'000);
        settings.seed = integerOption(seed, "--seed", 0, 0, std::numeric_limits<int>::max());
        const auto [scene, model] = options.load();
        const MinibatchLandscape expected =
            sweepMinibatches(*model.problem, scene.grid(), settings, ProgressBar("minibatch").job());
        const Landscape truth = sweep(model.problem, scene.grid(), ProgressBar("grid").job());

        Names header = scene.axes;
        header.insert(header.end(), {"value", "expected", "error"});
        Csv csv(header);
        for (int k = 0; k < std::ssize(truth.nodes); ++k)
            csv.add(truth.theta(k % truth.columns(), k / truth.columns()), scene.axes.size())
                << truth.nodes[k].value << expected.mean.nodes[k].value << expected.error[k];
        options.write(csv.text());
    });
}

} // namespace wganscape
