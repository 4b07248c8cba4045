#pragma once

#include "core/generator/placement.h"
#include "core/measure/metric.h"

#include <vector>

namespace wganscape {

/// How atoms leave their positions along θ + t·direction: by `velocity · t^order` for small t > 0.
struct Departure {
    Points velocity;  ///< NaN where the generator is undefined on that side
    double order = 1; ///< below 1 if some atom leaves infinitely fast; only the fastest then count
};

/// Computes Gθ(z) and its derivatives on one plane. Use one per thread; GeneratorOnPlane makes them.
///
/// Every call throws Undefined, with the reason, if G has no finite value.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    /// Sets θ for the calls that follow.
    virtual void moveTo(const Theta& theta) = 0;

    /// Sizes and fills all of `placed`, whose memory is used again from one θ to the next.
    virtual void map(const Points& latent, Placement& placed) = 0;

    /// Exact one-sided derivatives, corners included.
    [[nodiscard]] virtual Departure depart(const Points& latent, const Theta& direction) = 0;

    /// Maps one latent point. Read the result with output() and atCorner(). Override all three or none.
    virtual void run(Point latent);
    [[nodiscard]] virtual const Jet& output(int coordinate) const { return outputs_[coordinate]; }
    [[nodiscard]] virtual bool atCorner() const { return single_.hasCorner; }

    /// Moves to `theta` and gives the positions alone.
    [[nodiscard]] virtual Points positionsAt(const Theta& theta, const Points& latent);

private:
    Placement single_;
    std::vector<Jet> outputs_;
};

} // namespace wganscape
