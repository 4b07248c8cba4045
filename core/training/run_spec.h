#pragma once

#include "core/generator/freedom.h"
#include "core/support/limits.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wganscape {

struct Problem;
struct TrainingSettings;

inline constexpr int usualGeneratorWidth = 24;

/// A run as the user states it: a critic's preset, and the settings that differ from it.
struct RunSpec {
    std::string critic = "ideal";
    bool isPublished = false;
    std::optional<std::string> optimiser;
    std::optional<bool> anneals;           ///< if unset, a given rate is constant
    std::map<std::string, double> numbers; ///< by the keys of runNumbers()

    bool movesAll = false; ///< the free parameters, and not only the axes

    /// For training a problem's axes. `span` is as in usualTraining().
    [[nodiscard]] TrainingSettings forAxes(const Problem& problem, std::optional<double> span = {}) const;

    /// For training those, or else all of `freedom` if the run moves all.
    [[nodiscard]] TrainingSettings forRace(const Problem& problem, double span,
                                           const std::optional<Freedom>& freedom) const;

    /// For training a network generator, which has no published preset.
    [[nodiscard]] TrainingSettings forNetwork() const;

    bool operator==(const RunSpec&) const = default;
};

/// A numeric setting of a run. Scene files, the command line and the window all take it from this list.
struct RunNumber {
    std::string key;
    std::string title;
    std::string purpose;
    double low = 0;
    double high = 0;
    bool isWhole = false;
    std::function<double(const TrainingSettings&)> get;
    std::function<void(TrainingSettings&, double)> set;
    std::vector<std::string> critics; ///< those that it affects

    [[nodiscard]] Limits limits() const { return {low, high, isWhole}; }
};

[[nodiscard]] const std::vector<RunNumber>& runNumbers();

} // namespace wganscape
