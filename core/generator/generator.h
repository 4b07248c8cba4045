#pragma once

#include "core/generator/formula.h"

#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace wganscape {

/// What a program can do. Every corner (abs, relu, min) is written with Max, the only operation that has one.
enum class Op {
    Constant,
    Axis,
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

/// Gθ(z) as a straight-line program in the grid's axes and the latent coordinates.
///
/// Steps are added one at a time and named by their index. Equal steps are shared.
class Generator {
public:
    struct Step {
        Op op = Op::Constant;
        int left = 0; ///< an earlier step; for Axis and Latent, the coordinate
        int right = 0;
        double constant = 0;
        bool usesLatent = false;
        int degree = 0; ///< in θ: 0 if it does not depend on θ, 1 if affine, 2 for anything else
    };

    /// What the names in a formula stand for.
    struct Names {
        std::vector<std::string> axes;
        std::map<std::string, double> constants;
        int latentDimension = 1;
    };

    /// G(z) = z.
    [[nodiscard]] static Generator identity(int dimension);

    /// Adds a data coordinate. Throws FormulaError for an unknown name or function.
    void addOutput(const Formula& formula, const Names& names);
    void addOutput(int step) { outputs_.push_back(step); }

    int constant(double value) { return add({.op = Op::Constant, .constant = value}); }
    int axis(int index) { return add({.op = Op::Axis, .left = index, .degree = 1}); }
    int latent(int index) { return add({.op = Op::Latent, .left = index, .usesLatent = true}); }
    int apply(Op op, int left, int right);
    int apply(Op op, int operand) { return apply(op, operand, operand); }

    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] const std::vector<int>& outputs() const { return outputs_; }
    [[nodiscard]] int dimension() const { return static_cast<int>(outputs_.size()); }
    [[nodiscard]] bool isAffineInTheta() const;

private:
    int add(const Step& step);
    int named(const Formula::Term& term, const Names& names);
    int called(const Formula::Term& term, const std::vector<int>& arguments);

    std::vector<Step> steps_;
    std::vector<int> outputs_;
    std::map<std::tuple<Op, int, int, double>, int> known_;
};

} // namespace wganscape
