#pragma once

#include "core/generator/generator.h"
#include "core/support/numeric.h"

#include <span>

namespace wganscape {

/// Runs a generator's smooth steps for many latent points at once, which spreads the cost of interpreting
/// them. The results are the Evaluator's to the last bit; corners and failures are left to it.
class Batch {
public:
    static constexpr int size = 32;
    using Lanes = Eigen::Array<double, size, 1>;

    /// One step's values, and their derivatives by the two axes.
    struct Jets {
        Lanes value = Lanes::Zero();
        Lanes byA = Lanes::Zero();
        Lanes byB = Lanes::Zero();
    };

    explicit Batch(std::size_t steps) : jets_(steps) {}

    /// Sets a step that does not depend on z.
    void fill(int step, double value, const Theta& byTheta);

    /// Runs `steps` for the latent points from `first` on. Returns false if any result is not finite.
    [[nodiscard]] bool run(const Generator& generator, std::span<const int> steps, const Points& latent,
                           int first);

    [[nodiscard]] const Jets& operator[](int step) const { return jets_[step]; }

private:
    std::vector<Jets> jets_;
};

} // namespace wganscape
