#pragma once

#include "core/loss/problem.h"
#include "core/transport/critic.h"
#include "core/transport/plan.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace wganscape {

/// The loss at one θ.
struct Sample {
    double value = notANumber;      ///< NaN where the loss is undefined
    Theta gradient = Theta::Zero(); ///< meaningful only if differentiable
    bool differentiable = false;
    /// Names the smooth piece of V that θ is on. Two samples that share it have no kink between them.
    std::uint64_t piece = 0;
    /// Set if V has a value but its slopes could not be found to the stated accuracy: the reason. Nothing is
    /// then known about a kink, although `differentiable` is false.
    const char* whyNoSlopes = nullptr;

    [[nodiscard]] bool isKnownKink() const {
        return !differentiable && whyNoSlopes == nullptr && std::isfinite(value);
    }
};

/// What was optimal at one θ0, held fixed. It is independent of the loss that made it, and safe to share.
struct Frozen {
    std::shared_ptr<const Critic> critic;    ///< centred; null for a loss that has none
    std::shared_ptr<const Critic> rawCritic; ///< from the solver's own dual, where there is one
    Points positions;                        ///< the generated atoms; empty for a continuous latent law
    Plan plan;

    /// Φ(θ) ≤ V(θ), with the critic frozen, and U(θ) ≥ V(θ), with the plan frozen. Either may be empty.
    std::function<double(const Theta&)> lower;
    std::function<double(const Theta&)> upper;

    /// −∫∇θ f(Gθ(z)) dρ, unless f(Gθ(z)) has a corner at θ0 for a positive mass of z.
    std::optional<Theta> criticGradient;

    double cornerMass = 0;
    std::vector<int> cornerAtoms;
    bool cornerOfGenerator = false; ///< the generator is to blame, and not only the critic
};

/// Φ(θ) = ∫f dμ − ∫f(Gθ(z)) dρ over some atoms, for the problem's generator.
[[nodiscard]] std::function<double(const Theta&)> frozenScore(const SharedProblem& problem,
                                                              const std::shared_ptr<const Critic>& critic,
                                                              const Atoms& target, const Atoms& latent,
                                                              const std::stop_token& stop = {});

/// A loss as a function of θ. It keeps what it can from one θ to the next, so use one per thread.
class Loss {
public:
    virtual ~Loss() = default;

    /// Throws Undefined or Cancelled. The other functions describe the θ of the last call.
    virtual Sample at(const Theta& theta, const std::stop_token& stop = {}) = 0;

    /// The one-sided derivative along `direction`, which is not normalised. It may be infinite, or NaN.
    virtual double slope(const Theta& direction) = 0;

    virtual Frozen freeze(const std::stop_token& /*stop*/ = {}) { return {}; }

    /// Between atoms, the derivative of V by the position of each generated one. On a kink it is that of one
    /// side. Nothing for a loss that cannot tell.
    virtual std::optional<Points> forces() { return std::nullopt; }

    /// The optimal plan that stays optimal along `direction`. Empty for a loss without plans.
    virtual Plan planAlong(const Theta& /*direction*/) { return {}; }

    /// The gradient at a nearby θ if V went on without a kink, for a loss that can tell.
    virtual std::optional<Theta> continuedGradient(const Theta& /*theta*/) { return std::nullopt; }

    /// A running count of the work that staying near the last θ saves, in any unit. Sweeps plan their path by
    /// it.
    [[nodiscard]] virtual std::int64_t effort() const { return 0; }

    /// Like at(), but where the loss is undefined the value is NaN.
    Sample sample(const Theta& theta, const std::stop_token& stop = {});
};

/// Throws InputError for an unknown loss, or one that makes no sense for the problem.
[[nodiscard]] std::unique_ptr<Loss> makeLoss(const SharedProblem& problem);

[[nodiscard]] std::vector<std::string> lossNames();

/// The loss between two sets of atoms.
[[nodiscard]] double distanceBetween(Atoms generated, Atoms target, Metric metric = Metric::Euclidean,
                                     const LossChoice& loss = {});

} // namespace wganscape
