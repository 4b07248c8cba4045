#pragma once

#include "core/support/error.h"

#include <string>
#include <string_view>
#include <vector>

namespace wganscape {

/// A mistake in a formula, and the byte at which it stands.
class FormulaError : public InputError {
public:
    FormulaError(const std::string& cause, std::size_t position);

    [[nodiscard]] std::size_t position() const { return position_; }

private:
    std::size_t position_;
};

/// A parsed formula, in postfix order. Its names are not yet tied to parameters.
struct Formula {
    static constexpr int deepestNesting = 200;

    struct Term {
        enum class Kind { Number, Name, Call };
        Kind kind = Kind::Number;
        std::string text; ///< a name, a function or an operator; "negate" for the unary minus
        double number = 0;
        int arguments = 0;
        std::size_t position = 0;
    };
    std::vector<Term> terms;

    /// Throws FormulaError.
    [[nodiscard]] static Formula parse(std::string_view text);

    /// The names that are neither `pi` nor a latent coordinate, in order of appearance.
    [[nodiscard]] std::vector<std::string> parameters() const;
};

/// 0 for `z` and `z1`, 1 for `z2`, and so on; −1 for any other name.
[[nodiscard]] int latentIndex(std::string_view name);

} // namespace wganscape
