#pragma once

#include "core/landscape/full/full_probe.h"
#include "core/results/producer.h"

namespace wganscape {

/// The theorem at θ0, over all the free parameters.
struct FullPoint {
    FullProbe full;
    std::string failure; ///< why V has no value here; empty if it has

    std::optional<BallBounds> bounds; ///< only for W1, and not yet in a preview
    std::vector<Hypothesis> hypotheses;
};

struct FullPointProducer {
    using Result = FullPoint;
    struct Inputs {
        SharedProblem problem;
        Theta theta;
        Freedom freedom;
        std::optional<double> radius;

        [[nodiscard]] bool follows(const Inputs& earlier) const {
            return problem == earlier.problem && freedom == earlier.freedom;
        }
        bool operator==(const Inputs&) const = default;
    };
    static std::optional<Inputs> inputsFrom(Reader& reader);
    static Result produce(const Inputs& inputs, const Work<Result>& work);
};

} // namespace wganscape
