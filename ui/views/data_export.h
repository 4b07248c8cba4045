#pragma once

#include "ui/views/snapshot.h"

namespace wganscape {

enum class DataKind { Grid, Kinks, Slice, Critic, Moves, Paths, Compare, Runs, Learned, Network, Dirac };

/// In the order of the enumeration.
[[nodiscard]] const std::vector<std::string>& dataNames();

/// The view that shows it.
[[nodiscard]] View viewOf(DataKind kind);

/// The snapshot with all that exporting `kind` needs.
[[nodiscard]] Snapshot completedFor(Snapshot snapshot, DataKind kind, const Job& job = {});

/// What the data of a completed snapshot leaves out: undefined nodes, and what the search for kinks missed.
[[nodiscard]] std::vector<std::string> notesOnData(const Snapshot& snapshot, DataKind kind);

/// The numbers behind a view as CSV, or the grid as .npy, computing what the snapshot lacks.
[[nodiscard]] std::string exportData(Snapshot snapshot, DataKind kind, bool asArray, const Job& job = {});

} // namespace wganscape
