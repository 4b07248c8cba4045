#include "core/generator/formula.h"

#include <fmt/format.h>
#include <tao/pegtl.hpp>

#include <algorithm>
#include <charconv>

namespace wganscape {
namespace {
namespace grammar {

using namespace tao::pegtl;
using Kind = Formula::Term::Kind;

struct Sum;
struct Signed;
struct Blank : star<space> {};
struct Letter : sor<identifier_first, utf8::range<0x391, 0x3C9>> {}; // Latin or Greek
struct Word : seq<Letter, star<sor<Letter, digit>>> {};
struct Digits : sor<seq<plus<digit>, opt<one<'.'>, star<digit>>>, seq<one<'.'>, plus<digit>>> {};
struct Number : seq<Digits, opt<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>>> {};
struct Name : Word {};
struct Function : Word {};
struct Argument : seq<Sum> {};
struct Unclosed : success {};
struct NoOperand : success {};
struct NoOperator : success {};
struct Close : sor<one<')'>, seq<at<eof>, Unclosed>, NoOperator> {};
struct Call : seq<at<Word, Blank, one<'('>>, Function, Blank, one<'('>, list<Argument, one<','>>, Close> {};
struct Operand : seq<sor<Number, Call, Name, seq<one<'('>, Sum, Close>, NoOperand>, Blank> {};
struct Raise : seq<sor<one<'^'>, two<'*'>>, Signed> {};
struct Negate : seq<one<'-'>, Signed> {};
struct Deeper : success {};
struct Signed : seq<Blank, Deeper, sor<Negate, seq<one<'+'>, Signed>, seq<Operand, opt<Raise>>>> {};
struct Times : seq<one<'*', '/'>, Signed> {};
struct Product : seq<Signed, star<Times>> {};
struct Plus : seq<one<'+', '-'>, Product> {};
struct Sum : seq<Product, star<Plus>> {};
struct Whole : seq<Sum, sor<eof, NoOperator>> {};

struct Reader {
    std::string_view text;
    Formula formula;
    std::vector<Formula::Term> openCalls;
    int depth = -1;

    template <class Rule>
    void matched(std::string_view match) {
        const auto position = static_cast<std::size_t>(match.data() - text.data());
        const auto call = [&](std::string_view name, int arguments) {
            formula.terms.push_back({Kind::Call, std::string(name), 0, arguments, position});
        };
        const auto found = [&] { return inQuotes(text.substr(position)); };
        if constexpr (std::is_same_v<Rule, Number>) {
            double number = 0;
            if (std::from_chars(match.data(), match.data() + match.size(), number).ec != std::errc())
                throw FormulaError(fmt::format("the number {} is out of range", inQuotes(match)), position);
            formula.terms.push_back({Kind::Number, "", number, 0, position});
        } else if constexpr (std::is_same_v<Rule, Name>) {
            formula.terms.push_back({Kind::Name, std::string(match), 0, 0, position});
        } else if constexpr (std::is_same_v<Rule, Function>) {
            openCalls.push_back({Kind::Call, std::string(match), 0, 0, position});
        } else if constexpr (std::is_same_v<Rule, Argument>) {
            ++openCalls.back().arguments;
        } else if constexpr (std::is_same_v<Rule, Call>) {
            formula.terms.push_back(openCalls.back());
            openCalls.pop_back();
        } else if constexpr (std::is_same_v<Rule, Raise>) {
            call("^", 2);
        } else if constexpr (std::is_same_v<Rule, Negate>) {
            call("negate", 1);
        } else if constexpr (std::is_same_v<Rule, Times> || std::is_same_v<Rule, Plus>) {
            call(match.substr(0, 1), 2);
        } else if constexpr (std::is_same_v<Rule, Deeper>) {
            if (++depth > Formula::deepestNesting)
                throw FormulaError(fmt::format("nested more than {} deep; simplify it", depth - 1), position);
        } else if constexpr (std::is_same_v<Rule, Signed>) {
            --depth;
        } else if constexpr (std::is_same_v<Rule, Unclosed>) {
            throw FormulaError("a closing ')' is missing", position);
        } else if constexpr (std::is_same_v<Rule, NoOperand>) {
            throw FormulaError(position == text.size() ? "a number or a name is missing at the end"
                                                       : "expected a number or a name at " + found(),
                               position);
        } else if constexpr (std::is_same_v<Rule, NoOperator>) {
            throw FormulaError(text[position] == ')'
                                   ? "a ')' closes nothing"
                                   : "expected an operator such as * or + before " + found(),
                               position);
        }
    }
};

template <class Rule>
struct Action {
    template <class Input>
    static void apply(const Input& input, Reader& reader) {
        reader.matched<Rule>(input.string_view());
    }
};

} // namespace grammar
} // namespace

FormulaError::FormulaError(const std::string& cause, std::size_t position)
    : InputError(cause), position_(position) {}

Formula Formula::parse(std::string_view text) {
    grammar::Reader reader{.text = text};
    tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(text.data(), text.size(), "");
    tao::pegtl::parse<grammar::Whole, grammar::Action>(input, reader);
    return std::move(reader.formula);
}

std::vector<std::string> Formula::parameters() const {
    std::vector<std::string> names;
    for (const Term& term : terms)
        if (term.kind == Term::Kind::Name && term.text != "pi" && latentIndex(term.text) < 0 &&
            std::ranges::find(names, term.text) == names.end())
            names.push_back(term.text);
    return names;
}

int latentIndex(std::string_view name) {
    if (!name.starts_with('z'))
        return -1;
    int number = 1;
    const char* end = name.data() + name.size();
    const auto parsed = std::from_chars(name.data() + 1, end, number);
    return name.size() == 1 || (parsed.ptr == end && parsed.ec == std::errc()) ? number - 1 : -1;
}

} // namespace wganscape
