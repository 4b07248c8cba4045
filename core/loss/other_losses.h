#pragma once

// The losses that W1 is compared with, one source file each. All throw InputError where they make no sense.

#include "core/loss/loss.h"

namespace wganscape {

/// The square root of the cheapest transport under d².
[[nodiscard]] std::unique_ptr<Loss> makeW2(const SharedProblem& problem);

/// W1 under min(d, 2): critics are 1-Lipschitz and within ±1.
[[nodiscard]] std::unique_ptr<Loss> makeDudley(const SharedProblem& problem);

/// The largest difference in the mass of a set. The critic is that set's indicator.
[[nodiscard]] std::unique_ptr<Loss> makeTotalVariation(const SharedProblem& problem);

/// The largest difference of the CDFs. The critic is the indicator of a half-line.
[[nodiscard]] std::unique_ptr<Loss> makeKolmogorov(const SharedProblem& problem);

/// The maximum mean discrepancy under the kernel exp(−d²/2σ²). The critic is the witness of unit norm.
[[nodiscard]] std::unique_ptr<Loss> makeMmd(const SharedProblem& problem);

/// The same where a law is continuous.
[[nodiscard]] std::unique_ptr<Loss> makeLawMmd(const SharedProblem& problem);

/// 2E d(x, y) − E d(x, x′) − E d(y, y′), where a law is continuous.
[[nodiscard]] std::unique_ptr<Loss> makeLawEnergy(const SharedProblem& problem);

/// The same for atoms on the line, by sorting.
[[nodiscard]] std::unique_ptr<Loss> makeLineEnergy(const SharedProblem& problem);

/// ½KL(μ‖M) + ½KL(Pθ‖M) for M = (μ + Pθ)/2, in nats.
[[nodiscard]] std::unique_ptr<Loss> makeJensenShannon(const SharedProblem& problem);

/// KL(μ‖Pθ), in nats.
[[nodiscard]] std::unique_ptr<Loss> makeKullbackLeibler(const SharedProblem& problem);

/// OT(Pθ, μ) − ½OT(Pθ, Pθ) − ½OT(μ, μ), where OT is the least of ∫d dπ + ε KL(π‖α⊗β).
[[nodiscard]] std::unique_ptr<Loss> makeSinkhorn(const SharedProblem& problem);

/// Whether the loss compares masses and ignores distances, so that V may be discontinuous.
[[nodiscard]] bool canJump(const Problem& problem);

/// Refuses continuous laws, and more atoms than a loss that visits every pair can take.
void requireFewAtoms(const Problem& problem);

} // namespace wganscape
