#include "app/commands/commands.h"
#include "app/progress_bar.h"
#include "app/training_options.h"
#include "core/report/training_csv.h"
#include "core/results/race.h"
#include "core/scene/parameter_space.h"

namespace wganscape {

void addTrainCommand(CLI::App& program) {
    Command command(program, "train", "Train the axes against a critic; true V and its estimate, as CSV",
                    "eight-gaussians --critic gp --seed 1");
    const SceneOptions options(command);
    const TrainingOptions training(command, "ideal (usual), clip, gp, lp, spectral, groupsort or gan");
    const bool& published = command.flag(
        "--published", "Start from the settings in the critic's paper, not those of its authors' toy code");
    const bool& diagnostics =
        command.flag("--diagnostics", "Add the gradients' cosine and the critic's steepest slope");
    const bool& norm =
        command.flag("--gradient-norm", "Add the length of the gradient that the critic gives");
    const bool& all = command.flag("--all", "Move all parameters, and not only the axes");
    command.run([options, training, &all, &published, &diagnostics, &norm] {
        Snapshot snapshot = options.load();
        Scene& scene = snapshot.scene;
        scene.race = {.runs = {training.run("ideal")}};
        scene.race.runs[0].isPublished = published;
        scene.race.runs[0].movesAll = all;
        scene.race.step = lastStep(scene, *snapshot.model.problem, TrainingKind::Race);
        const auto race = Results(snapshot, ProgressBar("train").job()).get<RaceProducer>();
        const Race::Run& run = race->shown();
        if (run.path.empty())
            throw InputError(run.failure);
        if (!run.failure.empty())
            note(run.failure);
        // Of a network's many weights, only the shadow on the plane is listed.
        const bool listsAll = !run.path.front().parameters.empty();
        const std::vector<ParameterGroup> free =
            listsAll ? freeGroupsOf(scene) : std::vector<ParameterGroup>();
        Names names = listsAll ? Names() : scene.axes;
        std::ranges::transform(free, std::back_inserter(names), &ParameterGroup::name);
        Csv csv(trainingHeader({}, names, {diagnostics, norm}));
        for (std::size_t k = 0; k < run.path.size(); ++k) {
            std::vector<double> place(names.size());
            for (int column = 0; column < std::ssize(place); ++column)
                place[column] =
                    listsAll ? run.path[k].parameters[free[column].offset] : run.path[k].theta[column];
            addTrainingStep(csv, k, run.path[k], place, {diagnostics, norm});
        }
        options.write(csv.text());
    });
}

} // namespace wganscape
