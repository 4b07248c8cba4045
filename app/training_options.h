#pragma once

#include "app/scene_options.h"
#include "core/scene/training_kind.h"

namespace wganscape {

/// The options of the commands that train. Those that are not given leave a setting to the preset.
class TrainingOptions {
public:
    TrainingOptions(Command& command, const std::string& criticHelp);

    [[nodiscard]] RunSpec run(const std::string& usualCritic) const;

private:
    const std::string *critic_, *optimiser_;
    const bool* anneal_;
    std::vector<const std::optional<double>*> numbers_; ///< in the order of runNumbers()
};

/// --batch, --draws, --seed and --data-only.
class MinibatchOptions {
public:
    explicit MinibatchOptions(Command& command);

    [[nodiscard]] bool areGiven() const { return *batch_ || *draws_ || *dataOnly_; }
    [[nodiscard]] MinibatchSettings over(MinibatchSettings settings) const;

private:
    const std::optional<int>*batch_, *draws_, *seed_;
    const bool* dataOnly_;
};

/// The options of the Dirac-GAN's game.
class DiracOptions {
public:
    explicit DiracOptions(Command& command);

    [[nodiscard]] DiracSpec over(DiracSpec dirac) const;

private:
    const std::string* variant_;
    const std::optional<double>*theta_, *psi_;
    const bool* alternating_;
};

/// The options that set up a scene's second landscape, race, network and Dirac-GAN for a figure or an export.
class ExperimentOptions {
public:
    explicit ExperimentOptions(Command& command);

    /// Training that is `shown`, and that the scene has not begun, runs to its end.
    void apply(Scene& scene, const Problem& problem, std::set<TrainingKind> shown) const;

private:
    const std::string* against_;
    const std::vector<std::string>* runs_;
    const bool* movesAll_;
    const std::optional<int>* step_;
    MinibatchOptions minibatch_;
    DiracOptions dirac_;
};

} // namespace wganscape
