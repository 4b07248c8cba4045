#pragma once

#include "core/generator/generator_on_plane.h"
#include "core/generator/program/program.h"

namespace wganscape {

/// A generator given by a formula for each coordinate, in all its parameters.
class FormulaGenerator final : public Generator {
public:
    /// The program need not read every parameter. Throws InputError if it reads more.
    FormulaGenerator(Program program, int parameterCount);

    [[nodiscard]] int parameterCount() const override { return parameterCount_; }
    [[nodiscard]] int dimension() const override { return program_.dimension(); }
    [[nodiscard]] Points positions(const ParameterVector& parameters, const Points& latent) const override;
    [[nodiscard]] Points velocities(const ParameterVector& parameters, const Points& latent,
                                    const ParameterVector& direction) const override;
    [[nodiscard]] ParameterVector pullBack(const ParameterVector& parameters, const Points& latent,
                                           const Points& cotangents) const override;
    [[nodiscard]] const Program* formula() const override { return &program_; }
    [[nodiscard]] int operationsPerPoint() const override {
        return static_cast<int>(program_.steps().size());
    }

private:
    Program program_;
    int parameterCount_;
};

/// The FormulaGenerator of `program`, on a plane through its parameters.
[[nodiscard]] GeneratorOnPlane formulaOnPlane(Program program, Plane plane);

} // namespace wganscape
