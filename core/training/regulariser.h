#pragma once

#include "core/training/network.h"
#include "core/training/optimiser.h"

#include <memory>

namespace wganscape {

/// How a network critic is built and trained.
struct CriticSettings {
    std::string name = "ideal";
    int width = 32; ///< even
    int depth = 2;  ///< hidden layers
    int batch = 64;
    int steps = 5;      ///< per generator step
    int warmUp = 100;   ///< steps before the generator's first
    double penalty = 1; ///< λ of gp and lp
    double clip = 0.1;  ///< the bound on each parameter of clip
    OptimiserSettings optimiser{.rate = 3e-3};

    bool operator==(const CriticSettings&) const = default;
};

/// A way to keep a network critic near 1-Lipschitz.
class Regulariser {
public:
    virtual ~Regulariser() = default;

    [[nodiscard]] virtual Network::Activation activation() const { return Network::Activation::Relu; }

    /// The original GAN's, which tells the two laws apart by the logistic loss, and has no bound on its
    /// slope.
    [[nodiscard]] virtual bool isDiscriminator() const { return false; }

    /// Runs on the stored parameters at the start and after each step.
    virtual void settle(Network& /*stored*/) {}

    /// The network that scores points, and the chain rule from its parameters back to the stored ones.
    [[nodiscard]] virtual Network effective(Network stored) const { return stored; }
    virtual void pullBack(const Network& /*stored*/, Eigen::VectorXd& /*gradient*/) const {}

    /// The penalty on the critic's slopes at the points `between` the two laws. Adds its gradient.
    virtual double penalise(const Network& /*network*/, const Points& /*between*/,
                            Eigen::VectorXd& /*gradient*/) const {
        return 0;
    }
};

/// ideal, and then the network critics: clip, gp, lp, spectral, groupsort and gan.
[[nodiscard]] std::vector<std::string> criticNames();

/// Null for the ideal critic. Throws InputError for an unknown name.
[[nodiscard]] std::unique_ptr<Regulariser> makeRegulariser(const CriticSettings& settings);

} // namespace wganscape
