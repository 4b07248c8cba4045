#include "app/command.h"

#include "app/output.h"
#include "core/files/files.h"
#include "core/support/error.h"

#include <CLI/CLI.hpp>
#include <QStringList>
#include <fmt/ranges.h>

#include <cassert>
#include <deque>

namespace wganscape {
namespace {

/// A value that lives as long as the program, for CLI11 to fill in.
template <class Value>
Value& newSlot() {
    static std::deque<Value> values;
    return values.emplace_back();
}

/// What comes before a command belongs to the window, which will not open.
void refuseWindowOptions(const CLI::App& command) {
    for (const CLI::Option* option : command.get_parent()->get_options())
        if (option->count() > 0)
            throw InputError(
                inQuotes(option->get_positional() ? option->results().front() : option->get_name()) +
                " is for the window, not for " + command.get_name() +
                "; a command comes first, and then its own options");
}

template <class Number>
const std::optional<Number>& addNumber(CLI::App& command, const std::string& name,
                                       const std::string& valueName, const std::string& help,
                                       const Limits& limits) {
    auto& value = newSlot<std::optional<Number>>();
    const auto take = [&value, name, limits](double given) {
        value = static_cast<Number>(under(name, [&] { return limits.check(given); }));
    };
    const auto complaint = [](const std::string& given) {
        return CLI::Number(given).empty() ? "" : inQuotes(given) + " is not a finite number";
    };
    command.add_option_function<double>(name, take, help)->type_name(valueName)->check(complaint);
    return value;
}

} // namespace

Command::Command(CLI::App& program, const std::string& name, const std::string& summary,
                 const std::string& example)
    : command_(
          program.add_subcommand(name, summary)->footer("Example:\n  wganscape " + name + " " + example)) {}

const std::string& Command::required(const std::string& name, const std::string& help) {
    auto& value = newSlot<std::string>();
    command_->add_option(name, value, help)->required()->type_name("");
    return value;
}

const std::string& Command::text(const std::string& name, const std::string& valueName,
                                 const std::string& help) {
    auto& value = newSlot<std::string>();
    command_->add_option(name, value, help)->type_name(valueName);
    return value;
}

const std::vector<std::string>& Command::list(const std::string& name, const std::string& valueName,
                                              const std::string& help) {
    auto& items = newSlot<std::vector<std::string>>();
    const auto take = [&items](const std::string& given) { items = itemsOf(given); };
    command_->add_option_function<std::string>(name, take, help)->type_name(valueName);
    return items;
}

const std::vector<std::string>& Command::texts(const std::string& name, const std::string& valueName,
                                               const std::string& help, Words words) {
    auto& values = newSlot<std::vector<std::string>>();
    command_->add_option(name, values, help)->type_name(valueName)->allow_extra_args(words == Words::Several);
    return values;
}

const std::optional<double>& Command::number(const std::string& name, const std::string& valueName,
                                             const std::string& help, const Limits& limits) {
    return addNumber<double>(*command_, name, valueName, help, limits);
}

const std::optional<int>& Command::integer(const std::string& name, const std::string& valueName,
                                           const std::string& help, const Limits& limits) {
    assert(limits.isWhole);
    return addNumber<int>(*command_, name, valueName, help, limits);
}

const bool& Command::flag(const std::string& name, const std::string& help) {
    auto& value = newSlot<bool>();
    command_->add_flag(name, value, help);
    return value;
}

void Command::run(std::function<void()> action) {
    command_->callback([command = command_, action = std::move(action)] {
        refuseWindowOptions(*command);
        protectInputs();
        action();
        printHeldNotes();
    });
}

std::vector<std::string> itemsOf(const std::string& list) {
    std::vector<std::string> items;
    for (const QString& item : QString::fromStdString(list).split(',', Qt::SkipEmptyParts))
        items.push_back(item.trimmed().toStdString());
    return items;
}

std::string oneOf(const std::vector<std::string>& names) {
    return fmt::format("One of {}", fmt::join(names, ", "));
}

} // namespace wganscape
