#pragma once

#include "core/files/files.h"
#include "core/scene/scene.h"

#include <stop_token>

namespace wganscape {

struct LoadedNetwork;

/// All that the two measures, the metric and the loss are built from: everything but the generator.
struct MeasureInputs {
    explicit MeasureInputs(const ProblemSpec& spec);

    Source target;
    Source latent;
    std::array<FileVersion, 2> files;        ///< of those two, as they are now
    std::map<std::string, double> constants; ///< those that the target's formula can name
    Metric metric;
    bool statesRadians;
    LossChoice loss;
    std::optional<Series> series;
    bool areSampled; ///< laws on the line too, as a network needs

    bool operator==(const MeasureInputs&) const = default;
};

/// A scene made ready to compute: files read, laws sampled, formulas compiled.
struct Model {
    SharedProblem problem;
    std::vector<std::string> coordinateNames; ///< of the data; empty if it has none
    std::vector<std::string> notes;

    std::shared_ptr<const ProblemSpec> spec; ///< what it was built from, made canonical()
    std::shared_ptr<const MeasureInputs> measureInputs;
    std::shared_ptr<const LoadedNetwork> network; ///< null for formulas
    /// The first problem that was built from those. It outlasts edits of the generator, and so does a result
    /// that needs only its measures.
    SharedProblem firstProblem;
};

/// Throws InputError, naming the key, for whatever a scene file can state but not mean.
[[nodiscard]] Model buildModel(const ProblemSpec& spec);

/// The same for a scene that was read from `path`, which the message then names too.
[[nodiscard]] Model buildModel(const ProblemSpec& spec, const std::string& path);

/// The same after an edit. It is `model` itself if V is unchanged, and has its measures if those are.
[[nodiscard]] Model rebuildModel(const ProblemSpec& spec, Model model);

/// The problem with four times the samples of each sampled law. Null if there is none, or a limit forbids it.
[[nodiscard]] SharedProblem finerProblem(const ProblemSpec& spec, const Problem& problem);

/// How far V(θ0) is from its value for the laws that were sampled.
struct SamplingError {
    double difference = 0;
    bool isExact =
        false; ///< measured against the continuous laws; else estimated from four times the samples
};

/// Nothing if no law is sampled. `value` is V at the scene's θ0.
[[nodiscard]] std::optional<SamplingError> samplingError(const ProblemSpec& spec, const Problem& problem,
                                                         double value, const std::stop_token& stop = {});

/// For points on a circle whose period was not given: a note if they go beyond one turn, as hours and degrees
/// do.
[[nodiscard]] std::vector<std::string> notesOnTurns(const Points& points, std::string_view origin);

/// The same for points of a scene's data space. Nothing unless that is a circle with no period given.
[[nodiscard]] std::vector<std::string> notesOnTurns(const Points& points, std::string_view origin,
                                                    const ProblemSpec& spec);

/// Throws InputError if `count` atoms are more than can be solved. `wayOut` ends the message.
void requireSolvable(int count, int dimension, Metric metric, std::string_view wayOut);

} // namespace wganscape
