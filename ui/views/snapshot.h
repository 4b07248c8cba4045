#pragma once

#include "core/landscape/hypotheses.h"
#include "core/landscape/jumps.h"
#include "core/landscape/kinks.h"
#include "core/scene/model.h"
#include "ui/figure/field.h"
#include "ui/views/profile.h"

namespace wganscape {

[[nodiscard]] inline QPointF pointOf(const Theta& theta) {
    return {theta[0], theta[1]};
}
[[nodiscard]] inline Theta thetaOf(QPointF point) {
    return {point.x(), point.y()};
}

/// A landscape with what drawing it needs.
struct Terrain {
    Terrain(Landscape computed, Label quantity);

    Landscape landscape;
    Label name;              ///< of what the heights are
    double largestError = 0; ///< standard error, if they are an estimate

    Theta lowest; ///< the node with the least value
    ScalarField heights;
    ScalarField steepness;               ///< ‖∇V‖
    std::array<ScalarField, 2> gradient; ///< on a kink, the mean of the nodes beside it
    Range heightRange;
    Range steepnessRange;
    double typicalSlope = 1;
    std::vector<Contour> contours;
    bool lacksContours = false; ///< in cells where the grid is too coarse to place them

    /// Draws the contours anew, at round values in the range.
    void setContours(const Range& range);

    /// Whether V is flat wherever it does not jump.
    [[nodiscard]] bool isStepped() const { return plateaus_.has_value(); }

    /// The landscape as it is drawn. If it is stepped, a node that happens to lie on a jump takes the height
    /// beside it: jumps have no width, and are marked whether or not a node hits them.
    [[nodiscard]] const Landscape& shape() const { return plateaus_ ? *plateaus_ : landscape; }

    /// The highest finite value at the nodes around θ: the top of a step, or the rim of an infinite region.
    [[nodiscard]] double rimAt(const Theta& theta) const;

    /// V between nodes, from the tangent plane of the nearest one, which keeps creases sharp.
    [[nodiscard]] double heightAt(const Theta& theta) const;

private:
    std::optional<Landscape> plateaus_;
};

/// The probe at θ0, with data space as it is there.
struct Spot {
    SharedProblem problem;
    Probe probe;
    std::string failure; ///< why V has no value here; empty if it has

    std::array<Range, 2> window; ///< of data space
    bool isToScale = true; ///< both coordinates have one scale, as they do unless the data would be a needle
    ScalarField critic;    ///< on the plane shown; for data on a line or a circle, one row

    /// A trained critic, if there is one, and its values at the same places.
    std::shared_ptr<const Critic> learnedCritic;
    ScalarField learned;
    QStringList caption; ///< which training it is of, for Label::math

    std::array<Profile, 2> profiles; ///< of μ and of Pθ, on the line or the circle
};

/// What takes longer than the probe: the slice, the bounds, and Φ and U around θ0.
struct Study {
    std::shared_ptr<const Spot> spot;
    Slice slice;
    std::vector<LineJump> jumps;                          ///< along the slice
    std::array<double, 2> slopes{notANumber, notANumber}; ///< forwards and backwards along the slice
    std::vector<std::vector<double>> pinned;              ///< Φ of pinned critics along the slice
    static constexpr std::size_t mostPinned =
        100;                     ///< each costs a solve; of more, an even selection is taken
    std::vector<double> learned; ///< Φ of a trained critic along the slice

    std::optional<BallBounds> bounds;
    std::vector<Hypothesis> hypotheses;
    double steepestInBall = 0; ///< seen along the slice
    double changeInBall = 0;
    Polyline remainders; ///< Q(z) against the first latent coordinate, a step of the radius away
    double meanRemainder = notANumber;

    /// Φ and U on rings around θ0.
    static constexpr int spokes = 40;
    static constexpr int rings = 10;
    std::vector<Theta> disc;
    std::vector<double> lowerOnDisc;
    std::vector<double> upperOnDisc;

    /// Of θ0 among the slice's steps.
    [[nodiscard]] std::size_t originIndex() const {
        return std::ranges::lower_bound(slice.steps, 0.0) - slice.steps.begin();
    }
};

/// The results that a view can be drawn from.
enum class Part { Terrain, Spot, Study, OtherTerrain, OtherSlice, Race, Network, None };

/// Those that a Producer makes.
inline constexpr std::array extraParts{Part::OtherTerrain, Part::OtherSlice, Part::Race, Part::Network};

[[nodiscard]] Part partOf(View view);
[[nodiscard]] std::set<Part> partsFor(const std::vector<View>& views, const Scene& scene);
[[nodiscard]] bool showsTerrain(View view);
[[nodiscard]] bool showsDataSpace(View view);
[[nodiscard]] bool isSurface(View view);

/// The base of the extra parts. By itself it stands for one that makes no sense for the scene.
struct Extra {
    virtual ~Extra() = default;

    std::string refusal;
};

/// Everything that the views draw. Any result may still be missing.
struct Snapshot {
    Scene scene;
    Model model;
    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const Kinks> kinks;
    std::shared_ptr<const Spot> spot;
    std::shared_ptr<const Study> study;
    std::map<Part, std::shared_ptr<const Extra>> extras;
    std::shared_ptr<const Terrain> trueTerrain; ///< V, where `terrain` is the mean over minibatches

    /// Null if it is missing or was refused.
    template <class Result>
    [[nodiscard]] const Result* extra() const {
        const auto found = extras.find(Result::part);
        return found != extras.end() ? dynamic_cast<const Result*>(found->second.get()) : nullptr;
    }

    /// With the view's own subject as the terrain, spot and study, so that one plot serves several views.
    [[nodiscard]] Snapshot seenBy(View view) const;

    /// Why the view has nothing to show; empty if it has, or will have.
    [[nodiscard]] std::string refusalOf(View view) const;
};

using TerrainPreview = std::function<void(std::shared_ptr<const Terrain>)>;

/// Coarse levels go to `preview` first, unless the grid is about to finish anyway.
[[nodiscard]] std::shared_ptr<const Terrain> computeTerrain(const Scene& scene, const SharedProblem& problem,
                                                            const Job& job,
                                                            const TerrainPreview& preview = {});

[[nodiscard]] std::shared_ptr<const Kinks> computeKinks(const Scene& scene, const SharedProblem& problem,
                                                        const Terrain& terrain, const Job& job);

/// `last` lends its window of data space if the new points fit it, so that the view holds still during a
/// drag.
[[nodiscard]] Spot computeSpot(const Scene& scene, const SharedProblem& problem, Loss& loss, const Spot* last,
                               const std::stop_token& stop = {});

/// The same spot, described over another window of data space.
[[nodiscard]] Spot reframed(const Scene& scene, Spot spot, const std::array<Range, 2>& window);

/// Tabulates `critic`, if there is one, beside the optimal critic.
void addLearnedCritic(const Scene& scene, Spot& spot, std::shared_ptr<const Critic> critic);

/// Only the slice, and the slopes along it.
[[nodiscard]] Study studySlice(const Scene& scene, std::shared_ptr<const Spot> spot, Loss& loss,
                               const std::stop_token& stop = {});

[[nodiscard]] Study computeStudy(const Scene& scene, std::shared_ptr<const Spot> spot, Loss& loss,
                                 const std::stop_token& stop = {});

/// Computes, on this thread, whatever the views need that the snapshot lacks. Throws InputError for a view
/// that makes no sense for the scene.
void complete(Snapshot& snapshot, const std::vector<View>& views, const Job& job = {});

/// The unit vector of the slice.
[[nodiscard]] Theta sliceDirection(const Scene& scene);

/// A lattice of points, x fastest, in the plane of data space that is shown. It goes through the data's mean.
[[nodiscard]] Points planeThroughData(const Scene& scene, const Problem& problem,
                                      const std::vector<double>& xs, const std::vector<double>& ys);

/// The data coordinates that are shown.
[[nodiscard]] std::array<int, 2> shownCoordinates(const Scene& scene, int dimension);

} // namespace wganscape
