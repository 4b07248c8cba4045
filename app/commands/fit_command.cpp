#include "app/commands/commands.h"
#include "app/json.h"
#include "app/output.h"
#include "app/progress_bar.h"
#include "core/files/files.h"
#include "core/scene/fitting.h"
#include "core/scene/planes.h"

namespace wganscape {

void addFitCommand(CLI::App& program) {
    Command command(program, "fit",
                    "Minimise V over all parameters, as JSON; --out saves the scene or its network",
                    "location-scale --out best.toml");
    const SceneOptions options(command);
    const std::optional<int>& evaluations = command.integer(
        "--evaluations", "N", "The most evaluations from each start (5000)", FitSettings::evaluationLimits);
    const std::optional<int>& starts =
        command.integer("--starts", "N", "Also start from N − 1 seeded points within the ranges (1)",
                        FitSettings::startLimits);
    command.run([options, &evaluations, &starts] {
        const Snapshot snapshot = options.load();
        if (extensionOf(options.outputPath()) == "onnx") // so that a formula is refused before the work
            static_cast<void>(networkAtTheta(snapshot.scene));
        const FitSettings usual;
        const Fit fit = fitScene(snapshot.scene, snapshot.model.problem,
                                 {evaluations.value_or(usual.mostEvaluations), starts.value_or(usual.starts)},
                                 ProgressBar("fit").job());
        if (!options.outputPath().empty())
            options.writeScene(fit.scene);
        else if (fit.scene.generatorFile)
            holdNotes(
                {"the fitted weights are not kept; to save them, add --out best.onnx or --out best.toml"});
        if (!fit.whyNotConverged.empty())
            holdNotes({"the fit has not converged: " + fit.whyNotConverged});
        print(formatJson({{"at", byParameter(parametersOf(fit.scene), fit.scene)},
                          {"value", fit.value},
                          {"converged", fit.whyNotConverged.empty()},
                          {"start_value", fit.firstValue},
                          {"evaluations", fit.evaluations}}));
    });
}

} // namespace wganscape
