#include "core/scene/imported_runs.h"
#include "core/files/files.h"
#include "core/scene/parameter_space.h"
#include "core/support/error.h"
#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <set>

namespace wganscape {
namespace {

constexpr std::string_view runSeparator = " - ";

/// A column's name as the run's and the quantity's. The first is empty if it names no run.
std::pair<std::string, std::string> splitColumnName(const std::string& name) {
    const std::size_t place = name.rfind(runSeparator);
    if (place == std::string::npos)
        return {"", name};
    return {name.substr(0, place), name.substr(place + runSeparator.size())};
}

/// Those that have a column of their own for the quantity, in the table's order.
std::vector<std::string> runsWith(const Table& table, const std::string& quantity) {
    std::vector<std::string> runs;
    for (const Table::Column& column : table.columns())
        if (const auto [run, own] = splitColumnName(column.name);
            !run.empty() && lowerCase(own) == lowerCase(quantity))
            runs.push_back(run);
    return runs;
}

struct RunSelection {
    std::string name;
    Selection selection; ///< a column for each parameter, in their order by name
};

std::vector<RunSelection> selectRuns(const Table& table, const RunLayout& layout) {
    const auto selectionFor = [&](const std::string& run) {
        Selection selection;
        for (const auto& [parameter, column] : layout.columns)
            selection.columns.push_back(run.empty() || table.find(column)
                                            ? column
                                            : fmt::format("{}{}{}", run, runSeparator, column));
        return selection;
    };
    std::vector<RunSelection> runs;
    for (const auto& [parameter, column] : layout.columns)
        if (runs.empty() && !table.find(column))
            for (const std::string& run : runsWith(table, column))
                runs.push_back({run, selectionFor(run)});
    if (!runs.empty())
        return runs;

    const std::string splitBy = layout.splitBy.empty() && table.find("run") ? "run" : layout.splitBy;
    if (splitBy.empty())
        return {{layout.name, selectionFor("")}};
    const int column = table.columnNamed(splitBy);
    std::set<std::string> seen;
    for (int row = 0; row < table.rows(); ++row) {
        const std::string name = table.text(row, column);
        if (name.empty() || !seen.insert(name).second)
            continue;
        if (seen.size() > Annotations::mostPaths)
            throw InputError(
                fmt::format("the column {} names over {} runs", inQuotes(splitBy), Annotations::mostPaths));
        const bool isNumber = table.columns()[column].isNumeric;
        runs.push_back({isNumber ? fmt::format("{} {}", splitBy, name) : name, selectionFor("")});
        runs.back().selection.where[splitBy] = name;
    }
    return runs;
}

void completeColumns(const Scene& scene, const Table& table, RunLayout& layout) {
    for (const auto& [parameter, column] : layout.columns)
        static_cast<void>(scene.parameter(parameter));
    for (const Parameter& parameter : scene.parameters) {
        const bool isThere = table.find(parameter.name) || !runsWith(table, parameter.name).empty();
        const bool isTaken = std::ranges::any_of(layout.columns, [&](const auto& entry) {
            return lowerCase(entry.second) == lowerCase(parameter.name);
        });
        if (isThere && !isTaken && (scene.isAxis(parameter) || isFree(scene, parameter)))
            layout.columns.try_emplace(parameter.name, parameter.name);
    }
    for (const std::string& axis : scene.axes)
        if (!layout.columns.contains(axis) &&
            (!scene.parameter(axis).direction || scene.generatorFile || layout.columns.empty()))
            throw InputError(fmt::format("{} has no column for the axis {}; say which it is, among {}",
                                         std::filesystem::path(table.origin()).filename().string(),
                                         inQuotes(axis),
                                         inQuotes(fmt::to_string(fmt::join(seriesIn(table), ", ")))));
}

} // namespace

std::vector<std::string> seriesIn(const Table& table) {
    std::vector<std::string> names;
    for (int column = 0; column < std::ssize(table.columns()); ++column) {
        const std::string name = splitColumnName(table.keyOf(column)).second;
        const bool isBand = name.ends_with("__MIN") || name.ends_with("__MAX");
        if (table.columns()[column].isNumeric && !isBand && std::ranges::count(names, name) == 0)
            names.push_back(name);
    }
    return names;
}

std::vector<std::string> importRuns(Scene& scene, const Table& table, RunLayout layout) {
    completeColumns(scene, table, layout);
    const std::array<std::string, 4> stepNames{"step", "_step", "global_step", "trainer/global_step"};
    const auto stepName = std::ranges::find_if(
        stepNames, [&](const std::string& name) { return table.find(name).has_value(); });
    const bool hasSteps = stepName != stepNames.end();

    std::vector<std::string> notes;
    std::vector<RunSelection> runs = selectRuns(table, layout);
    for (RunSelection& run : runs) {
        if (hasSteps)
            run.selection.columns.push_back(*stepName);
        const Dataset rows = select(table, run.selection);
        const Points& points = rows.atoms.points();
        std::vector<int> order(points.cols());
        std::iota(order.begin(), order.end(), 0);
        const auto stepOf = [&](int row) { return hasSteps ? points(points.rows() - 1, row) : row; };
        std::ranges::stable_sort(order, {}, stepOf);

        std::vector<double> steps(order.size());
        std::ranges::transform(order, steps.begin(), stepOf);
        Annotations::Run::Columns values;
        for (int k = 0; const auto& [parameter, column] : layout.columns) {
            for (const int row : order)
                values[parameter].push_back(points(k, row));
            ++k;
        }
        scene.annotations.runs.push_back({run.name, "", std::move(steps), std::move(values)});
        if (runs.size() == 1) // among several, each leaves empty the rows that only the others have
            notes = rows.notes;
    }
    scene.annotations.requireDrawable();

    std::vector<std::string> missing;
    for (const Parameter& parameter : scene.parameters)
        if (isFree(scene, parameter) && !layout.columns.contains(parameter.name))
            missing.push_back(parameter.name);
    if (!missing.empty())
        notes.push_back(fmt::format(
            "there is no column for {}, so the run's true V is unknown and it is drawn as a shadow; "
            "mark a parameter as fixed if the run held it",
            fmt::join(missing, ", ")));
    return notes;
}

void requireColour(const std::string& colour) {
    if (!colour.empty() && (colour.size() != 7 || colour[0] != '#' ||
                            colour.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos))
        throw InputError(inQuotes(colour) + " is not a colour such as #1b9e77");
}

} // namespace wganscape
