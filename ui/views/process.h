#pragma once

#include "core/scene/scene.h"

namespace wganscape {

/// A kind of training that a scene can play. The scene holds only the step that it has reached.
enum class Process { Race, Network, Dirac };

[[nodiscard]] const int& stepOf(const Scene& scene, Process process);
[[nodiscard]] int& stepOf(Scene& scene, Process process);

[[nodiscard]] int lastStep(const Scene& scene, const Problem& problem, Process process);

/// Those that the views show.
[[nodiscard]] std::set<Process> processesIn(const std::vector<View>& views);

/// One run's settings in full.
[[nodiscard]] TrainingSettings raceSettings(const Scene& scene, const Problem& problem, const RunSpec& run);
[[nodiscard]] Theta raceSpan(const Scene& scene);
[[nodiscard]] Theta raceStart(const Scene& scene);

/// A name for each run, with as much as it takes to tell them apart.
[[nodiscard]] std::vector<std::string> runTitles(const RaceSpec& race);

} // namespace wganscape
