// The results beyond a scene's own landscape and probe, which are computed only while something shows them.
#pragma once

#include "core/training/trainer.h"
#include "ui/views/snapshot.h"

namespace wganscape {

/// The second landscape.
struct OtherTerrain : Extra {
    static constexpr Part part = Part::OtherTerrain;

    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const Kinks> kinks;
    std::vector<double> error; ///< the standard error at each node; empty for another loss
};

/// Both landscapes along the slice through θ0.
struct OtherSlice : Extra {
    static constexpr Part part = Part::OtherSlice;

    Study own;
    Study other;
    Label name;
    std::vector<double> error; ///< the standard error at each step; empty if the values are exact
    bool isMean = false;       ///< over minibatches
};

/// The scene's runs at its step.
struct Race : Extra {
    static constexpr Part part = Part::Race;

    struct Run {
        std::string title;
        std::vector<TrainingStep> path; ///< empty if the run was refused
        std::string failure;
        bool isLearned = false; ///< its critic is a network
    };
    std::vector<Run> runs;
    SharedProblem problem; ///< the scene's
    int shown = 0;
    int lastStep = 0;
    std::shared_ptr<const Study> study; ///< where the shown run is, with its critic; null if it was refused
};

/// The scene's network generator at its step.
struct NetworkRun : Extra {
    static constexpr Part part = Part::Network;

    std::shared_ptr<const Spot> spot; ///< of the points that it generates, with its critic
    std::string failure;
    int step = 0;
    /// The scene on a plane through the weights: random, or else the path's principal one.
    std::function<Scene(Scene, bool isRandom)> plane;
};

/// Computes one extra part, for the window and for exports alike. It keeps what it can between calls, so
/// training goes on from where it was; no number depends on what was kept, only the framing of data space.
class Producer {
public:
    using Preview = std::function<void(std::shared_ptr<const Extra>)>;

    enum class Change {
        None,
        Onward, ///< the work under way is still of use
        Anew
    };

    virtual ~Producer() = default;

    /// What going from one scene to the other means for the part. Safe to call during produce().
    [[nodiscard]] virtual Change changeBetween(const Snapshot& before, const Snapshot& now) const = 0;

    /// Throws InputError if the part makes no sense for the scene, and Cancelled. `preview` may be empty.
    [[nodiscard]] virtual std::shared_ptr<const Extra> produce(const Snapshot& inputs, const Job& job,
                                                               const Preview& preview) = 0;
};

[[nodiscard]] std::unique_ptr<Producer> makeProducer(Part part);

[[nodiscard]] std::unique_ptr<Producer> makeOtherTerrainProducer();
[[nodiscard]] std::unique_ptr<Producer> makeOtherSliceProducer();
[[nodiscard]] std::unique_ptr<Producer> makeRaceProducer();
[[nodiscard]] std::unique_ptr<Producer> makeNetworkProducer();

} // namespace wganscape
