#pragma once

#include "core/scene/scene.h"

namespace wganscape {

/// A kind of training that a scene can play. The scene holds only the step that it has reached.
enum class TrainingKind { Race, Network, Dirac };

[[nodiscard]] const int& stepOf(const Scene& scene, TrainingKind kind);
[[nodiscard]] int& stepOf(Scene& scene, TrainingKind kind);

[[nodiscard]] int lastStep(const Scene& scene, const Problem& problem, TrainingKind kind);

/// One run's settings in full.
[[nodiscard]] TrainingSettings raceSettings(const Scene& scene, const Problem& problem, const RunSpec& run);
/// What the runs that move all parameters move. Nothing if no run leaves the plane.
[[nodiscard]] std::optional<Freedom> raceFreedom(const Scene& scene);
[[nodiscard]] Theta raceSpan(const Scene& scene);
[[nodiscard]] Theta raceStart(const Scene& scene);

/// A name for each run, with as much as it takes to tell them apart.
[[nodiscard]] std::vector<std::string> runTitles(const std::vector<RunSpec>& runs);

} // namespace wganscape
