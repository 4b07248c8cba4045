#pragma once

#include "core/results/producer.h"
#include "core/support/scalar_field.h"

namespace wganscape {

/// V on the plane through θ0 of each two free parameters.
struct PairMaps {
    static constexpr int mostParameters = 12; ///< 66 pairs; more would be too small to read

    std::vector<Parameter> parameters; ///< the free ones, with their values at θ0
    struct Map {
        int across = 0; ///< among `parameters`
        int up = 0;
        ScalarField heights;
    };
    std::vector<Map> maps; ///< in a preview, only some
    Range heightRange;     ///< of them all
    LossChoice loss;
};

struct PairsProducer {
    using Result = PairMaps;
    struct Inputs {
        SharedProblem problem;
        Theta theta;
        std::vector<std::pair<int, Parameter>> free; ///< each with its index

        bool operator==(const Inputs&) const = default;
    };
    static std::optional<Inputs> inputsFrom(Reader& reader);
    static Result produce(const Inputs& inputs, const Work<Result>& work);
};

} // namespace wganscape
