#pragma once

#include "core/generator/formula.h"
#include "core/generator/plane.h"

#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace wganscape {

/// What a program can do. Every corner (abs, relu, min) is written with Max, the only operation that has one.
enum class Op {
    Constant,
    Parameter,
    Latent,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Max,
    Negate,
    Sin,
    Cos,
    Tan,
    Exp,
    Log,
    Sqrt,
    Tanh,
    Sigmoid,
    Softplus
};

/// Formulas as a straight-line program in any number of parameters and latent coordinates.
///
/// Steps are added one at a time and named by their index. Equal steps are shared. The evaluators and
/// enclosers take a program that isOnPlane(), whose parameters are the two coordinates of θ.
class Program {
public:
    struct Step {
        Op op = Op::Constant;
        int left = 0; ///< an earlier step; for Parameter and Latent, the coordinate
        int right = 0;
        double constant = 0;
        bool usesLatent = false;
        int degree = 0; ///< in the parameters: 0 if it has none, 1 if affine, 2 for anything else

        /// Whether it reads no other step.
        [[nodiscard]] bool isInput() const {
            return op == Op::Constant || op == Op::Parameter || op == Op::Latent;
        }
    };

    /// What the names in a formula stand for.
    struct Names {
        std::vector<std::string> parameters; ///< in the order of their vector
        std::map<std::string, double> constants;
        int latentDimension = 1;
        std::map<std::string, int> steps; ///< named intermediate values that have been added
    };

    /// G(z) = z.
    [[nodiscard]] static Program identity(int dimension);

    /// Returns the step that has the formula's value. Throws FormulaError for an unknown name or function.
    int addFormula(const Formula& formula, const Names& names);

    /// Adds a data coordinate.
    void addOutput(const Formula& formula, const Names& names) { addOutput(addFormula(formula, names)); }
    void addOutput(int step) { outputs_.push_back(step); }

    int constant(double value) { return add({.op = Op::Constant, .constant = value}); }
    int parameter(int index) { return add({.op = Op::Parameter, .left = index, .degree = 1}); }
    int latent(int index) { return add({.op = Op::Latent, .left = index, .usesLatent = true}); }
    int apply(Op op, int left, int right);
    int apply(Op op, int operand) { return apply(op, operand, operand); }

    /// Adds the steps of `other`, and returns those that stand for its outputs. `input` adds and returns the
    /// step that stands for one of its parameters or latent coordinates.
    std::vector<int> append(const Program& other, const std::function<int(const Step&)>& input);

    /// The program in θ that this one is on a plane. A parameter that does not move there becomes a constant,
    /// and one that is an axis stays a single step, so the result is as quick as a formula written for that
    /// plane.
    [[nodiscard]] Program on(const Plane& plane) const;

    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] const std::vector<int>& outputs() const { return outputs_; }
    [[nodiscard]] int dimension() const { return static_cast<int>(outputs_.size()); }
    [[nodiscard]] bool isAffineInParameters() const;
    /// One more than the highest index of a parameter that it reads.
    [[nodiscard]] int parametersRead() const;
    [[nodiscard]] bool isOnPlane() const { return parametersRead() <= 2; }

private:
    int add(const Step& step);
    int parameterOn(const Plane& plane, int index);
    int named(const Formula::Term& term, const Names& names);
    int called(const Formula::Term& term, const std::vector<int>& arguments);

    std::vector<Step> steps_;
    std::vector<int> outputs_;
    std::map<std::tuple<Op, int, int, double>, int> known_;
};

/// Says why `op` has no finite value for these operands.
[[noreturn]] void throwUndefined(Op op, double left, double right);

} // namespace wganscape
