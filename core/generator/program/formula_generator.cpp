#include "core/generator/program/formula_generator.h"

#include "core/generator/program/calculus.h"
#include "core/generator/program/program_evaluator.h"

#include <cassert>

namespace wganscape {
namespace {

using StepResult = calculus::Local<double>;

/// Each step's value at one latent point, with its partial derivatives by its operands.
void runForwards(const Program& program, const ParameterVector& parameters, Point latent,
                 std::vector<StepResult>& results) {
    results.clear();
    for (const Program::Step& step : program.steps()) {
        if (step.isInput()) {
            results.push_back({step.op == Op::Constant    ? step.constant
                               : step.op == Op::Parameter ? parameters[step.left]
                                                          : latent[step.left],
                               0});
            continue;
        }
        const double x = results[step.left].value;
        const double y = results[step.right].value;
        if (step.op == Op::Max) // a tie goes to the left, as in the evaluator
            results.push_back(x >= y ? StepResult{x, 1, 0} : StepResult{y, 0, 1});
        else
            results.push_back(calculus::differentiate<calculus::OnNumbers>(step.op, x, y));
        if (!std::isfinite(results.back().value))
            throwUndefined(step.op, x, y);
    }
}

} // namespace

FormulaGenerator::FormulaGenerator(Program program, int parameterCount)
    : program_(std::move(program)), parameterCount_(parameterCount) {
    if (program_.parametersRead() > parameterCount)
        throw InputError("the formula reads more parameters than are given");
}

Points FormulaGenerator::positions(const ParameterVector& parameters, const Points& latent) const {
    assert(parameters.size() == parameterCount_);
    return generate(program_.on(Plane::ofAxes(parameters, {})), Theta::Zero(), latent);
}

Points FormulaGenerator::velocities(const ParameterVector& parameters, const Points& latent,
                                    const ParameterVector& direction) const {
    assert(parameters.size() == parameterCount_ && direction.size() == parameterCount_);
    const Program onLine = program_.on(Plane::ofLine(parameters, direction));
    ProgramEvaluator evaluator(onLine);
    evaluator.moveTo(Theta::Zero());
    Placement placed;
    evaluator.map(latent, placed);
    return std::move(placed.velocityA);
}

/// Reverse-mode differentiation. A step's *adjoint* is the derivative of cotangent·G by that step's value,
/// and each step hands its own on to its operands, so one pass backwards serves all parameters.
ParameterVector FormulaGenerator::pullBack(const ParameterVector& parameters, const Points& latent,
                                           const Points& cotangents) const {
    assert(parameters.size() == parameterCount_);
    assert(cotangents.rows() == dimension() && cotangents.cols() == latent.cols());
    const std::vector<Program::Step>& steps = program_.steps();
    ParameterVector gradient = ParameterVector::Zero(parameterCount_);
    std::vector<StepResult> results;
    std::vector<double> adjoints;
    for (int i = 0; i < latent.cols(); ++i) {
        runForwards(program_, parameters, pointAt(latent, i), results);
        adjoints.assign(steps.size(), 0);
        for (int k = 0; k < dimension(); ++k)
            adjoints[program_.outputs()[k]] += cotangents(k, i);
        for (auto index = std::ssize(steps) - 1; index >= 0; --index) {
            const Program::Step& step = steps[index];
            if (step.op == Op::Parameter) {
                gradient[step.left] += adjoints[index];
            } else if (step.degree > 0) {
                adjoints[step.left] += calculus::OnNumbers::times(adjoints[index], results[index].byLeft);
                adjoints[step.right] += calculus::OnNumbers::times(adjoints[index], results[index].byRight);
            }
        }
    }
    return gradient;
}

GeneratorOnPlane formulaOnPlane(Program program, Plane plane) {
    const auto count = static_cast<int>(plane.origin.size());
    return {std::make_shared<const FormulaGenerator>(std::move(program), count), std::move(plane)};
}

} // namespace wganscape
