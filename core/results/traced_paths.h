#pragma once

#include "core/landscape/descent.h"
#include "core/loss/full_loss.h"
#include "core/results/producer.h"

namespace wganscape {

/// A path among all the parameters, with its shadow on the plane. V under the shadow is not the path's own.
struct TracedPath {
    enum class Kind { Checkpoints, Imported, Ball };
    Kind kind = Kind::Imported;
    std::string name;
    std::string colour; ///< as in Annotations::Run
    bool isOnPlane = false;
    bool isAtRest = false; ///< of a ball

    struct Point {
        double step = 0;
        Theta shadow = Theta::Zero();
        double value = notANumber;       ///< the true V; NaN where it is unknown or was not computed
        double underShadow = notANumber; ///< V on the plane there, likewise
    };
    std::vector<Point> points;

    [[nodiscard]] bool hasValues() const;
};
using TracedPaths = std::vector<TracedPath>;

/// The network's checkpoints, as one path. Each is run as its own file says, running statistics included.
struct CheckpointsProducer {
    using Result = TracedPaths;
    struct Inputs {
        SharedProblem problem;
        Shared<ProblemSpec> spec;
        bool operator==(const Inputs&) const = default;
    };
    static std::optional<Inputs> inputsFrom(Reader& reader);
    static Result produce(const Inputs& inputs, const Work<Result>& work);
};

/// Those of the imported runs that have a shadow on the scene's plane.
struct ImportedRunsProducer {
    using Result = TracedPaths;
    struct Inputs {
        SharedProblem problem;
        Shared<ProblemSpec> spec;
        Freedom freedom;
        std::vector<Annotations::Run> runs;
        bool isThinned = true; ///< to as many points as a picture shows, with V at as many as are affordable
        bool operator==(const Inputs&) const = default;
    };
    static std::optional<Inputs> inputsFrom(Reader& reader);
    static Result produce(const Inputs& inputs, const Work<Result>& work);
};

/// The descents that move all parameters.
class BallsProducer {
public:
    using Result = TracedPaths;
    struct Inputs {
        SharedProblem problem;
        Freedom freedom;
        std::vector<Annotations::Ball> balls;

        [[nodiscard]] bool follows(const Inputs& earlier) const {
            return problem == earlier.problem && freedom == earlier.freedom;
        }
        bool operator==(const Inputs&) const = default;
    };
    static std::optional<Inputs> inputsFrom(Reader& reader);
    Result produce(const Inputs& inputs, const Work<Result>& work);

private:
    /// One descent, kept from step to step.
    struct Roller {
        ParameterVector next;
        DescentRate rate;
        TracedPath path{TracedPath::Kind::Ball, "descent"};
    };
    void roll(Roller& roller, const std::stop_token& stop);

    Inputs last_;
    std::unique_ptr<FullLoss> loss_;
    std::unique_ptr<Loss> onPlane_;
    std::map<Annotations::Place, Roller> rollers_; ///< by their start
};

/// Those of the three that the scene has. One that is not there yet is left out.
[[nodiscard]] std::vector<Shared<TracedPaths>> tracedPathsOf(Reader& reader);

} // namespace wganscape
