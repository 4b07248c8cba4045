#pragma once

// W1 on the circle is the least, over levels c, of ∫|Fθ − Fμ − c|: the best c is the median of Fθ − Fμ.

#include "core/transport/crossings.h"
#include "core/transport/line.h"

namespace wganscape {

/// Exact optimal transport between atoms on the circle, by cutting it where no mass need cross.
class CircleSolver {
public:
    /// The target must outlive the solver. Of `source`, only the weights are used.
    CircleSolver(const Atoms& source, const Atoms& target);

    struct Solution {
        Plan plan;
        bool hasRivals = false; ///< atoms coincide, or the median is not unique
    };

    /// An optimal plan for the sources of `image`. With `velocity`, one that stays optimal as they move off.
    [[nodiscard]] Solution solve(const Image& image, const Points* velocity = nullptr) const;

    /// The centred optimal critic.
    [[nodiscard]] LineCritic critic(const Image& image) const;

private:
    ExactMasses masses_;
    const Points* targets_;
};

struct Comparison {
    std::vector<Stretch> stretches; ///< with the slopes of an optimal critic
    double level = 0;               ///< what Fθ − Fμ was compared with
    bool isTied = false;            ///< another level may be as good
};

/// Like compareCdfs, for two laws on the circle, where the level is the median.
[[nodiscard]] Comparison compareOnCircle(Pushforward& generated, Pushforward& target);

} // namespace wganscape
