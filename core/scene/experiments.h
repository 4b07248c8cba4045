// What a scene sets beside its own landscape: a second one, and three kinds of training.
#pragma once

#include "core/training/dirac_gan.h"
#include "core/training/minibatch.h"
#include "core/training/run_spec.h"

namespace wganscape {

/// The second landscape: of another loss or, if `batches` is set, of the scene's own between minibatches.
struct Comparison {
    LossChoice loss{"js"};
    std::optional<MinibatchSettings> batches;

    bool operator==(const Comparison&) const = default;
};

/// Runs that race on the landscape. They are seeded, so this is all it takes to make them again.
struct RaceSpec {
    static constexpr int mostRuns = 6;

    std::vector<RunSpec> runs{{"gp"}, {"clip"}, {"ideal"}};
    int shown = 0; ///< the run whose critic is drawn
    int step = 0;
    /// Where the runs start, and the widths of the ranges that their usual rate suits. If unset they are the
    /// scene's; the window sets them when a race begins, so that looking around leaves it as it is.
    std::optional<std::array<double, 2>> start, span;

    bool operator==(const RaceSpec&) const = default;
};

/// A network that takes the generator's place, trained for `step` steps.
struct NetworkSpec {
    static constexpr int mostWidth = 64;

    RunSpec run{"gp"};
    int width = usualGeneratorWidth;
    int step = 0;

    bool operator==(const NetworkSpec&) const = default;
};

struct DiracSpec {
    static constexpr int usualSteps = 500;
    static constexpr int mostSteps = 100'000;

    DiracGan game;
    bool showsAll = true; ///< the four variants, and not only the game's
    std::array<double, 2> start{1, 1};
    int step = usualSteps;

    /// The game in each variant that is shown.
    [[nodiscard]] std::vector<DiracGan> games() const {
        std::vector<DiracGan> shown(showsAll ? diracVariantNames().size() : 1, game);
        for (std::size_t k = 0; showsAll && k < shown.size(); ++k)
            shown[k].variant = static_cast<DiracGan::Variant>(k);
        return shown;
    }

    bool operator==(const DiracSpec&) const = default;
};

} // namespace wganscape
