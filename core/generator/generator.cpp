#include "core/generator/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace wganscape {

Generator Generator::identity(int dimension) {
    Generator generator;
    for (int k = 0; k < dimension; ++k)
        generator.addOutput(generator.latent(k));
    return generator;
}

void Generator::addOutput(const Formula& formula, const Names& names) {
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
    addOutput(stack.back());
}

int Generator::apply(Op op, int left, int right) {
    const Step& a = steps_[left];
    const Step& b = steps_[right];
    int degree = a.degree + b.degree > 0 ? 2 : 0;
    if (op == Op::Add || op == Op::Subtract || op == Op::Negate || (op == Op::Divide && b.degree == 0))
        degree = std::max(a.degree, b.degree);
    else if (op == Op::Multiply)
        degree = std::min(a.degree + b.degree, 2);
    return add({op, left, right, 0, a.usesLatent || b.usesLatent, degree});
}

bool Generator::isAffineInTheta() const {
    return std::ranges::all_of(outputs_, [&](int output) { return steps_[output].degree < 2; });
}

int Generator::add(const Step& step) {
    const auto [entry, isNew] =
        known_.try_emplace({step.op, step.left, step.right, step.constant}, static_cast<int>(steps_.size()));
    if (isNew)
        steps_.push_back(step);
    return entry->second;
}

int Generator::named(const Formula::Term& term, const Names& names) {
    if (const auto found = std::ranges::find(names.axes, term.text); found != names.axes.end())
        return axis(static_cast<int>(found - names.axes.begin()));
    if (const auto found = names.constants.find(term.text); found != names.constants.end())
        return constant(found->second);
    if (term.text == "pi")
        return constant(std::numbers::pi);
    const int index = latentIndex(term.text);
    if (index >= names.latentDimension)
        throw FormulaError(fmt::format("there is no {}: z has {} coordinate{}", term.text,
                                       names.latentDimension, names.latentDimension == 1 ? "" : "s"),
                           term.position);
    if (index >= 0)
        return latent(index);
    std::vector<std::string> known = names.axes;
    for (const auto& [name, value] : names.constants)
        known.push_back(name);
    known.insert(known.end(), {names.latentDimension == 1 ? "z" : "z1", "pi"});
    throw FormulaError("unknown name " + inQuotes(term.text) + suggestion(term.text, known), term.position);
}

int Generator::called(const Formula::Term& term, const std::vector<int>& arguments) {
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

} // namespace wganscape
