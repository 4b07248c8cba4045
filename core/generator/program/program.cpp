#include "core/generator/program/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>
#include <optional>

namespace wganscape {

Program Program::identity(int dimension) {
    Program program;
    for (int k = 0; k < dimension; ++k)
        program.addOutput(program.latent(k));
    return program;
}

int Program::addFormula(const Formula& formula, const Names& names) {
    std::vector<int> stack;
    for (const Formula::Term& term : formula.terms) {
        const std::vector<int> arguments(stack.end() - term.arguments, stack.end());
        stack.resize(stack.size() - arguments.size());
        switch (term.kind) {
        case Formula::Term::Kind::Number: stack.push_back(constant(term.number)); break;
        case Formula::Term::Kind::Name: stack.push_back(named(term, names)); break;
        case Formula::Term::Kind::Call: stack.push_back(called(term, arguments)); break;
        }
    }
    return stack.back();
}

int Program::apply(Op op, int left, int right) {
    assert(left < std::ssize(steps_) && right < std::ssize(steps_));
    const Step& a = steps_[left];
    const Step& b = steps_[right];
    int degree = a.degree + b.degree > 0 ? 2 : 0;
    if (op == Op::Add || op == Op::Subtract || op == Op::Negate || (op == Op::Divide && b.degree == 0))
        degree = std::max(a.degree, b.degree);
    else if (op == Op::Multiply)
        degree = std::min(a.degree + b.degree, 2);
    return add({op, left, right, 0, a.usesLatent || b.usesLatent, degree});
}

bool Program::isAffineInParameters() const {
    return std::ranges::all_of(outputs_, [&](int output) { return steps_[output].degree < 2; });
}

int Program::parametersRead() const {
    int count = 0;
    for (const Step& step : steps_)
        if (step.op == Op::Parameter)
            count = std::max(count, step.left + 1);
    return count;
}

std::vector<int> Program::append(const Program& other, const std::function<int(const Step&)>& input) {
    std::vector<int> copies;
    copies.reserve(other.steps_.size());
    for (const Step& step : other.steps_)
        copies.push_back(step.op == Op::Constant ? constant(step.constant)
                         : step.isInput()        ? input(step)
                                                 : apply(step.op, copies[step.left], copies[step.right]));
    std::vector<int> outputs = other.outputs_;
    for (int& output : outputs)
        output = copies[output];
    return outputs;
}

Program Program::on(const Plane& plane) const {
    assert(parametersRead() <= plane.origin.size());
    Program result;
    result.outputs_ = result.append(*this, [&](const Step& step) {
        return step.op == Op::Latent ? result.latent(step.left) : result.parameterOn(plane, step.left);
    });
    return result;
}

/// origin + u·θ₁ + v·θ₂ for one parameter, without terms that are 0 or factors that are 1.
int Program::parameterOn(const Plane& plane, int index) {
    std::optional<int> sum;
    if (plane.origin[index] != 0 || plane.directions.row(index).isZero(0))
        sum = constant(plane.origin[index]);
    for (int axis = 0; axis < 2; ++axis) {
        const double rate = plane.directions(index, axis);
        if (rate == 0)
            continue;
        int term = parameter(axis);
        if (rate != 1)
            term = apply(Op::Multiply, constant(rate), term);
        sum = sum ? apply(Op::Add, *sum, term) : term;
    }
    return *sum;
}

int Program::add(const Step& step) {
    const auto [entry, isNew] =
        known_.try_emplace({step.op, step.left, step.right, step.constant}, static_cast<int>(steps_.size()));
    if (isNew)
        steps_.push_back(step);
    return entry->second;
}

int Program::named(const Formula::Term& term, const Names& names) {
    if (const auto found = std::ranges::find(names.parameters, term.text); found != names.parameters.end())
        return parameter(static_cast<int>(found - names.parameters.begin()));
    if (const auto found = names.constants.find(term.text); found != names.constants.end())
        return constant(found->second);
    if (const auto found = names.steps.find(term.text); found != names.steps.end())
        return found->second;
    if (term.text == "pi")
        return constant(std::numbers::pi);
    const int index = latentIndex(term.text);
    if (index >= names.latentDimension)
        throw FormulaError(fmt::format("there is no {}: z has {} coordinate{}", term.text,
                                       names.latentDimension, names.latentDimension == 1 ? "" : "s"),
                           term.position);
    if (index >= 0)
        return latent(index);
    std::vector<std::string> known = names.parameters;
    for (const auto& [name, value] : names.constants)
        known.push_back(name);
    for (const auto& [name, step] : names.steps)
        known.push_back(name);
    known.insert(known.end(), {names.latentDimension == 1 ? "z" : "z1", "pi"});
    throw FormulaError("unknown name " + inQuotes(term.text) + suggestion(term.text, known), term.position);
}

int Program::called(const Formula::Term& term, const std::vector<int>& arguments) {
    static const std::map<std::string, Op> operators{{"+", Op::Add},      {"-", Op::Subtract},
                                                     {"*", Op::Multiply}, {"/", Op::Divide},
                                                     {"^", Op::Power},    {"negate", Op::Negate}};
    static const std::map<std::string, Op> functions{
        {"sin", Op::Sin},   {"cos", Op::Cos},         {"tan", Op::Tan},
        {"exp", Op::Exp},   {"log", Op::Log},         {"sqrt", Op::Sqrt},
        {"tanh", Op::Tanh}, {"sigmoid", Op::Sigmoid}, {"softplus", Op::Softplus}};
    const std::string& name = term.text;
    const int first = arguments.front();
    if (operators.contains(name))
        return apply(operators.at(name), first, arguments.back());
    if (name == "min" || name == "max") {
        if (arguments.size() < 2)
            throw FormulaError(name + " takes two or more arguments", term.position);
        const auto facing = [&](int step) { return name == "min" ? apply(Op::Negate, step) : step; };
        int result = facing(first);
        for (std::size_t k = 1; k < arguments.size(); ++k)
            result = apply(Op::Max, result, facing(arguments[k]));
        return facing(result);
    }
    if (!functions.contains(name) && name != "abs" && name != "relu") {
        std::vector<std::string> known{"abs", "relu", "min", "max"};
        for (const auto& [other, op] : functions)
            known.push_back(other);
        throw FormulaError("unknown function " + inQuotes(name) + suggestion(name, known), term.position);
    }
    if (arguments.size() != 1)
        throw FormulaError(name + " takes one argument", term.position);
    if (functions.contains(name))
        return apply(functions.at(name), first);
    return apply(Op::Max, first, name == "abs" ? apply(Op::Negate, first) : constant(0));
}

void throwUndefined(Op op, double left, double right) {
    const auto cause = [&]() -> const char* {
        if (op == Op::Log)
            return left < 0 ? "takes the log of a negative number" : "takes the log of zero";
        if (op == Op::Sqrt)
            return "takes the square root of a negative number";
        if ((op == Op::Divide && right == 0) || (op == Op::Power && left == 0))
            return "divides by zero";
        if (op == Op::Power && left < 0 && right != std::round(right))
            return "raises a negative number to a fractional power";
        return "overflows";
    };
    throw Undefined(std::string("the formula ") + cause());
}

} // namespace wganscape
