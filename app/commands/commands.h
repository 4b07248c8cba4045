#pragma once

#include "app/scene_options.h"

class QCoreApplication;

namespace wganscape {

void addGridCommand(CLI::App& program);
void addProbeCommand(CLI::App& program);
void addKinksCommand(CLI::App& program);
void addCriticCommand(CLI::App& program);
void addDistanceCommand(CLI::App& program);
void addFigureCommands(CLI::App& program);
void addExportCommand(CLI::App& program);
void addFitCommand(CLI::App& program);
void addPlaneCommand(CLI::App& program);
void addTrainCommand(CLI::App& program);
void addNetworkCommand(CLI::App& program);
void addMinibatchCommand(CLI::App& program);
void addDiracCommand(CLI::App& program);
void addListCommands(CLI::App& program);

struct DataExport;

/// Computes the data behind a progress bar, writes it, and holds its notes.
void writeData(const DataExport& data, Snapshot snapshot, const SceneOptions& options);

/// Says which runs were refused or diverged. What they did until then is in the result.
void noteFailures(const Snapshot& snapshot);

/// Charts and fonts need Qt running even when nothing is shown.
[[nodiscard]] std::unique_ptr<QCoreApplication> startQt(bool needsDisplay);

/// Opens the window, and returns the exit status when it closes.
int runWindow(const std::string& scene, const Assignments& at, const std::string& lesson);

} // namespace wganscape
