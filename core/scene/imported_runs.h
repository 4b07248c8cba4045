#pragma once

#include "core/scene/scene.h"

namespace wganscape {

/// Where a table keeps its training runs.
struct RunLayout {
    /// The column of each parameter. One that is left out is taken from the column of its own name, if any.
    /// A column "loss" also stands for "NAME - loss" of each run, as Weights & Biases exports them.
    std::map<std::string, std::string> columns;
    std::string splitBy; ///< a column whose values name the runs; if empty, one called "run"
    std::string name;    ///< of a run that the table does not name
};

/// The names that RunLayout::columns can take: those of the table's numeric columns, less any run's name.
[[nodiscard]] std::vector<std::string> seriesIn(const Table& table);

/// Adds the table's runs to the scene, each in the order of its `step` column if there is one. Returns the
/// notes on what was read. Throws InputError.
std::vector<std::string> importRuns(Scene& scene, const Table& table, RunLayout layout);

/// Throws InputError unless it is empty, or like "#1b9e77".
void requireColour(const std::string& colour);

} // namespace wganscape
