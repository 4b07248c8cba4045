#pragma once

#include "core/generator/freedom.h"
#include "core/loss/problem.h"

#include <stop_token>

namespace wganscape {

/// Guaranteed bounds on how W1 can change over a ball of θ, from the generator alone.
///
/// Moving each Gθ(z) to Gθ′(z) is a plan, so |V(θ) − V(θ′)| ≤ ∫d(Gθ(z), Gθ′(z)) dρ (Arjovsky, Chintala and
/// Bottou 2017). That is at most ∫K dρ · |θ − θ′|, and from the centre at most ∫S dρ.
///
/// K(z) bounds the operator norm of DθG(z) on the ball and S(z) how far Gθ(z) gets from where it is at the
/// centre. They come from interval arithmetic, subdivided until within 15% of a value that is attained, and
/// are exact for a generator that is affine in θ. A network has looser bounds of its own.
struct BallBounds {
    double radius = 0;
    double lipschitz = 0;  ///< ∫K dρ; infinite if no finite K was found
    double continuity = 0; ///< ∫S dρ
    bool isTight = true;   ///< false if subdivision gave up before reaching 15%
    bool diverges = false; ///< K(z) is finite for each class of a series, but its integral is not

    struct Entry {
        double latent = 0; ///< the first coordinate of z
        double mass = 0;
        double envelope = 0; ///< K(z)
        double reach = 0;    ///< S(z)
    };
    std::vector<Entry> entries; ///< by latent atom, or by slice of a continuous law
};

/// On a ball in the plane. Throws InputError if the generator has no bounds.
[[nodiscard]] BallBounds ballBounds(const Problem& problem, const Theta& centre, double radius,
                                    const std::stop_token& stop = {});

/// The same on a ball of all the free parameters.
[[nodiscard]] BallBounds fullBallBounds(const Problem& problem, const ParameterVector& centre,
                                        const Freedom& freedom, double radius,
                                        const std::stop_token& stop = {});

} // namespace wganscape
