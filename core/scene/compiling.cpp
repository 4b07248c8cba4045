#include "core/scene/compiling.h"
#include "core/generator/formula.h"
#include "core/support/error.h"
#include <algorithm>
#include <fmt/format.h>

namespace wganscape {
namespace {

/// Adds a definition when it is first used, so that one which is not can never make the generator undefined.
class Compiler {
public:
    Compiler(Program::Names names, const std::vector<Definition>& definitions)
        : names_(std::move(names)), definitions_(definitions) {}

    int add(const std::string& text) {
        try {
            const Formula formula = Formula::parse(text);
            for (const std::string& name : formula.parameters())
                if (const auto found = std::ranges::find(definitions_, name, &Definition::name);
                    found != definitions_.end())
                    define(*found);
            return program.addFormula(formula, names_);
        } catch (const FormulaError& error) {
            throw InputError(fmt::format("in {}: {}", inQuotes(text), error.what()));
        }
    }

    void define(const Definition& definition) {
        if (names_.steps.contains(definition.name))
            return;
        if (std::ranges::count(open_, definition.name) > 0)
            throw InputError(inQuotes(definition.name) + " is defined in terms of itself");
        if (open_.size() > Formula::deepestNesting)
            throw InputError(
                fmt::format("the named values are nested more than {} deep", Formula::deepestNesting));
        open_.push_back(definition.name);
        const int step = add(definition.formula);
        names_.steps[definition.name] = step;
        open_.pop_back();
    }

    Program program;

private:
    Program::Names names_;
    const std::vector<Definition>& definitions_;
    std::vector<std::string> open_; ///< the definitions that are being added
};

bool isPlainName(const std::string& name) {
    try {
        return Formula::parse(name).parameters() == std::vector{name};
    } catch (const FormulaError&) {
        return false;
    }
}

} // namespace

Program compile(const std::vector<std::string>& formulas, const Program::Names& names,
                const std::vector<Definition>& definitions) {
    Compiler checker(names, definitions);
    for (const Definition& definition : definitions) {
        if (!isPlainName(definition.name) || std::ranges::count(names.parameters, definition.name) > 0 ||
            std::ranges::count(definitions, definition.name, &Definition::name) > 1)
            throw InputError(inQuotes(definition.name) + " is taken or is no name; give the value another");
        checker.define(definition);
    }
    Compiler compiler(names, definitions);
    for (const std::string& text : formulas)
        compiler.program.addOutput(compiler.add(text));
    return std::move(compiler.program);
}

} // namespace wganscape
