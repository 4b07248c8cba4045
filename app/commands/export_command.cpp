#include "app/commands/commands.h"
#include "app/progress_bar.h"
#include "app/run_options.h"
#include "app/training_options.h"
#include "core/report/data_export.h"
#include "core/results/network_run.h"
#include "core/results/race.h"

namespace wganscape {

void noteFailures(const Snapshot& snapshot) {
    Lookup computed(snapshot, Freshness::Final);
    if (const auto race = computed.get<RaceProducer>())
        for (const Race::Run& run : race->runs)
            if (!run.failure.empty())
                holdNotes({run.title + ": " + run.failure});
    if (const auto network = computed.get<NetworkProducer>(); network && !network->failure.empty())
        holdNotes({network->failure});
}

void writeData(const DataExport& data, Snapshot snapshot, const SceneOptions& options) {
    Results results(std::move(snapshot));
    const Report report = [&] {
        ProgressBar bar(data.name);
        results.job = bar.job();
        return data.reportFor(options.outputPath(), results);
    }();
    noteFailures(results.snapshot());
    holdNotes(report.notes);
    options.write(report.bytes);
}

void addExportCommand(CLI::App& program) {
    Command command(program, "export", "The numbers behind a view, as CSV",
                    "swap --data slice --out slice.csv");
    const SceneOptions options(command, SceneOptions::Arrays::Written);
    const std::string& name = command.required("--data", oneOf(dataExportNames()));
    const ExperimentOptions experiments(command);
    command.run([options, experiments, runs = RunOptions(command), &name] {
        const DataExport& data = dataExportNamed(name);
        Snapshot snapshot = options.load();
        runs.importInto(snapshot.scene);
        experiments.apply(snapshot.scene, *snapshot.model.problem,
                          data.training ? std::set{*data.training} : std::set<TrainingKind>());
        writeData(data, std::move(snapshot), options);
    });
}

} // namespace wganscape
