#pragma once

#include "core/generator/generator.h"

#include <string_view>

namespace wganscape {

/// Gθ(z): a generator seen as a function of the two coordinates θ of a plane through its parameters.
///
/// It never changes, and copies share everything.
class GeneratorOnPlane {
public:
    /// G(z) = z on the line.
    GeneratorOnPlane() : GeneratorOnPlane(identity(1)) {}

    /// Throws InputError unless the plane has as many coordinates as the generator has parameters.
    GeneratorOnPlane(std::shared_ptr<const Generator> generator, Plane plane);

    /// G(z) = z, which has no parameters.
    [[nodiscard]] static GeneratorOnPlane identity(int dimension);

    /// The generator over all its parameters.
    [[nodiscard]] const std::shared_ptr<const Generator>& whole() const { return generator_; }
    [[nodiscard]] const Plane& plane() const { return *plane_; }

    [[nodiscard]] int dimension() const { return generator_->dimension(); }
    [[nodiscard]] int operationsPerPoint() const;
    /// False where that cannot be told.
    [[nodiscard]] bool isAffineInTheta() const;

    /// For one thread. It must not outlive this object.
    [[nodiscard]] std::unique_ptr<Evaluator> evaluator() const;

    /// Whether evaluators report every corner, if there is any. If not, no slope of V can be vouched for.
    [[nodiscard]] bool knowsCorners() const { return knowsCorners_; }
    /// Throws InputError if they do not. `feature` starts the message.
    void requireCorners(std::string_view feature) const;

    /// For one thread. It must not outlive this object. Throws InputError if the generator has none.
    [[nodiscard]] std::unique_ptr<Encloser> encloser() const;

    /// Gθ(z) as a formula in θ; null if the generator has none.
    [[nodiscard]] const std::shared_ptr<const Program>& program() const { return program_; }

private:
    std::shared_ptr<const Generator> generator_;
    std::shared_ptr<const Plane> plane_;
    std::shared_ptr<const Program> program_;
    bool knowsCorners_ = false;
};

/// The positions Gθ(zᵢ). Throws Undefined, with the reason, if one has no value.
[[nodiscard]] Points generate(const GeneratorOnPlane& generator, const Theta& theta, const Points& latent);

} // namespace wganscape
