#pragma once

#include "core/support/limits.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace wganscape {

/// One subcommand's options. CLI11 parses them; this keeps its header out of the other files.
class Command {
public:
    Command(CLI::App& program, const std::string& name, const std::string& summary,
            const std::string& example);

    // Each returns a reference that holds the value once the command runs. It is empty if none was given.

    const std::string& required(const std::string& name, const std::string& help);
    const std::string& text(const std::string& name, const std::string& valueName, const std::string& help);
    /// Items with commas between them.
    const std::vector<std::string>& list(const std::string& name, const std::string& valueName,
                                         const std::string& help);
    enum class Words { OneEachTime, Several };
    /// An option that may be repeated.
    const std::vector<std::string>& texts(const std::string& name, const std::string& valueName,
                                          const std::string& help, Words words);
    const std::optional<double>& number(const std::string& name, const std::string& valueName,
                                        const std::string& help, const Limits& limits = {});
    const std::optional<int>& integer(const std::string& name, const std::string& valueName,
                                      const std::string& help, const Limits& limits);
    const bool& flag(const std::string& name, const std::string& help);

    /// `action` runs after parsing, if this is the command that was given.
    void run(std::function<void()> action);

private:
    CLI::App* command_;
};

/// Of a list with commas. CLI11's own lists would let the option be repeated, and take the next word if
/// empty.
[[nodiscard]] std::vector<std::string> itemsOf(const std::string& list);

/// "One of a, b, c", for an option's help.
[[nodiscard]] std::string oneOf(const std::vector<std::string>& names);

} // namespace wganscape
