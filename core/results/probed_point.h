#pragma once

#include "core/landscape/probe.h"
#include "core/results/producer.h"
#include "core/results/profile.h"
#include "core/results/warm_loss.h"

namespace wganscape {

/// How data space is to be shown.
struct DataOutlook {
    std::array<int, 2> projection{0, 1}; ///< the coordinates, above two dimensions
    bool showsRawCritic = false;

    /// The projection if data of that dimension has it, else the first two coordinates.
    [[nodiscard]] std::array<int, 2> coordinatesIn(int dimension) const;

    bool operator==(const DataOutlook&) const = default;
};

/// The probe at one θ, with data space as it is there.
struct ProbedPoint {
    using Window = std::array<Range, 2>;

    SharedProblem problem;
    Probe probe;
    DataOutlook outlook;
    std::string failure; ///< why V has no value here; empty if it has

    Window window;         ///< of data space
    bool isToScale = true; ///< both coordinates have one scale, as they do unless the data would be a needle
    ScalarField critic;    ///< on the plane shown; for data on a line or a circle, one row

    /// A trained critic, if there is one, and its values at the same places.
    std::shared_ptr<const Critic> learnedCritic;
    ScalarField learned;
    bool isDiscriminator = false; ///< so that `learned` is a probability

    std::array<Profile, 2> profiles; ///< of μ and of Pθ, on the line or the circle

    [[nodiscard]] std::array<int, 2> coordinates() const {
        return outlook.coordinatesIn(problem->dimension());
    }

    /// A lattice of points, x fastest, in the plane of data space that is shown. It goes through the data's
    /// mean.
    [[nodiscard]] Points lattice(const std::vector<double>& xs, const std::vector<double>& ys) const;

    /// Tabulates `trained`, if there is one, beside the optimal critic.
    void addLearnedCritic(std::shared_ptr<const Critic> trained);

    /// The same point, described over another window of data space.
    [[nodiscard]] ProbedPoint reframed(const Window& next) const;
};

/// `last` lends its window of data space if the new points fit it, so that a view holds still during a drag.
[[nodiscard]] ProbedPoint probePoint(const SharedProblem& problem, Loss& loss, const Theta& theta,
                                     const DataOutlook& outlook, const ProbedPoint* last,
                                     const std::stop_token& stop);

/// The scene's θ0.
class PointProducer {
public:
    using Result = ProbedPoint;
    struct Inputs {
        SharedProblem problem;
        Theta theta;
        DataOutlook outlook;

        [[nodiscard]] bool follows(const Inputs& earlier) const { return problem == earlier.problem; }
        bool operator==(const Inputs&) const = default;
    };

    static std::optional<Inputs> inputsFrom(Reader& reader);
    Result produce(const Inputs& inputs, const Work<Result>& work);

private:
    WarmLoss loss_;
};

} // namespace wganscape
