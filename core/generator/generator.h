#pragma once

#include "core/generator/plane.h"
#include "core/support/error.h"
#include <functional>
#include <optional>
#include <stop_token>

#include <memory>

namespace wganscape {

class Encloser;
class Evaluator;
class Program;

/// G at one point of its parameters, ready for a gradient to be pulled back through it.
struct Linearisation {
    Points positions;
    std::function<ParameterVector(const Points& cotangents)> pullBack;
};

/// The parameters within a radius of a centre: all of them, or only those of a plane.
struct ParameterBall {
    ParameterVector centre;
    double radius = 0;
    const Eigen::MatrixX2d* directions = nullptr; ///< of the plane, in whose coordinates the radius then is
};

/// A map G(p, z) from parameters p, of any number, and a latent point z to a point of the data's space.
///
/// It never changes, and several threads may call it at once. Latent points and results have one column a
/// point. Where G has no value, a function throws Undefined or returns numbers that are not finite. At a
/// corner, derivatives are those of either side.
///
/// The pure functions give V between atoms under every loss, with its plan and critic. The rest is optional,
/// and a feature that needs what is absent says so:
///
/// | Feature | Needs |
/// |---|---|
/// | Slopes of V, kinks, the ideal critic | isSmooth(), evaluatorOn() or programOn() |
/// | Bounds on a ball in a plane | envelopeOver(), encloserOn() or programOn() |
/// | Bounds on a ball of all parameters | envelopeOver() or formula() |
/// | Continuous laws | programOn() |
class Generator {
public:
    virtual ~Generator() = default;

    [[nodiscard]] virtual int parameterCount() const = 0;
    /// Of the data's space.
    [[nodiscard]] virtual int dimension() const = 0;

    /// G(p, zᵢ).
    [[nodiscard]] virtual Points positions(const ParameterVector& parameters, const Points& latent) const = 0;

    /// DₚG(p, zᵢ)·direction.
    [[nodiscard]] virtual Points velocities(const ParameterVector& parameters, const Points& latent,
                                            const ParameterVector& direction) const = 0;

    /// Σᵢ DₚG(p, zᵢ)ᵀ·cotangentᵢ. If the cotangents are the derivatives of a loss by the positions, this is
    /// its gradient by all parameters.
    [[nodiscard]] virtual ParameterVector pullBack(const ParameterVector& parameters, const Points& latent,
                                                   const Points& cotangents) const = 0;

    /// positions() with its pullBack(), which may then share their work. The generator and the
    /// arguments outlive the result.
    [[nodiscard]] virtual Linearisation linearise(const ParameterVector& parameters,
                                                  const Points& latent) const;

    /// A promise that G is continuously differentiable in p wherever it has a value: it has no corners.
    [[nodiscard]] virtual bool isSmooth() const { return false; }

    /// An evaluator of its own, which must report every corner. A smooth generator may give one for speed.
    /// The generator and the plane outlive it.
    [[nodiscard]] virtual std::unique_ptr<Evaluator> evaluatorOn(const Plane& plane) const;

    /// Interval bounds of its own. The generator and the plane outlive them.
    [[nodiscard]] virtual std::unique_ptr<Encloser> encloserOn(const Plane& plane) const;

    /// For each latent point, a guaranteed bound on the Euclidean operator norm of DG over the ball.
    [[nodiscard]] virtual std::optional<Eigen::ArrayXd>
    envelopeOver(const ParameterBall& ball, const Points& latent, const std::stop_token& stop) const;

    /// G as a formula in all its parameters; null if it has none.
    [[nodiscard]] virtual const Program* formula() const { return nullptr; }

    /// G as a formula whose two parameters are θ: unless overridden, formula() on the plane. It supplies
    /// every ability there.
    [[nodiscard]] virtual std::shared_ptr<const Program> programOn(const Plane& plane) const;

    /// Roughly the arithmetic operations that one point takes, by which searches set their budgets. Unless
    /// overridden, a product and a sum for each parameter, as in a dense network.
    [[nodiscard]] virtual int operationsPerPoint() const { return 2 * parameterCount(); }
};

} // namespace wganscape
