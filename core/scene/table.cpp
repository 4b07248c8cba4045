#include "core/scene/table.h"

#include "core/scene/files.h"
#include "core/scene/separator.h"
#include "core/support/error.h"
#include "core/support/numeric.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace wganscape {
namespace {

std::string textOf(std::string bytes) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") ||
        bytes.starts_with("\x1F\x8B"))
        throw InputError("this is a workbook or an archive; save the table as CSV or .npy");
    std::string text = decodeText(std::move(bytes));
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
        refuseLine(1 + static_cast<int>(std::ranges::count(std::string_view(text).substr(0, zero), '\n')),
                   "there is a NUL character, so this is not text; save the table as UTF-8 CSV");
    return text;
}

/// The cells that speak for one decimal mark.
struct Evidence {
    int sure = 0;   ///< such as 1,5
    int unsure = 0; ///< such as 1,234, where it could also group thousands
    int line = 0;   ///< of the example, which is an unsure one
    std::string_view example;
};

char decimalMarkOf(const Cells& cells, const Layout& layout, char separator) {
    Evidence point;
    Evidence comma;
    const auto seen = [&] { return point.sure + point.unsure + comma.sure + comma.unsure; };
    for (int row = layout.first; row < layout.end && seen() < 10 * sampleRows; ++row)
        for (int column = 0; column < std::min<int>(cells.width(row), layout.columns.size()); ++column) {
            const std::string_view cell = cells.at(row, column);
            const auto isMark = [](char c) { return c == '.' || c == ','; };
            if (!layout.columns[column].isNumeric || std::ranges::none_of(cell, isMark))
                continue;
            const bool withPoint = parseNumber(cell, '.').has_value();
            const bool withComma = parseNumber(cell, ',').has_value();
            Evidence& mark = cell.find(',') == std::string_view::npos ? point : comma;
            if (withPoint != withComma)
                ++(withPoint ? point : comma).sure;
            else if (withPoint)
                mark = {mark.sure, mark.unsure + 1, cells.line(row), cell};
        }
    const bool isComma = point.sure + comma.sure > 0 ? comma.sure > point.sure
                                                     : separator == ';' && comma.unsure > point.unsure;
    // One stray cell must not make thousands of all the others.
    const Evidence& decimal = isComma ? comma : point;
    const Evidence& grouping = isComma ? point : comma;
    if (grouping.unsure > 4 * decimal.sure)
        refuseLine(grouping.line,
                   fmt::format("the {} in {} could mark decimals or thousands; save the numbers "
                               "with a decimal point and no grouping",
                               isComma ? "point" : "comma", inQuotes(grouping.example)));
    return isComma ? ',' : '.';
}

} // namespace

Table::Table(std::string bytes, std::string origin) : origin_(std::move(origin)) {
    try {
        if (isNpy(bytes)) {
            array_.emplace(std::move(bytes));
            layout_ = bareLayout(array_->rows(), array_->columns());
            return;
        }
        std::string text = textOf(std::move(bytes));
        const char separator = separatorOf(text);
        cells_ = splitInPlace(std::move(text), separator);
        layout_ = layoutOf(cells_, separator);
        decimalMark_ = decimalMarkOf(cells_, layout_, separator);
    } catch (const InputError& error) {
        throw InputError(origin_ + ": " + error.what());
    }
}

std::optional<int> Table::find(std::string_view name) const {
    for (const bool anyCase : {false, true}) {
        const auto isNamed = [&](const Column& column) {
            return anyCase ? lowerCase(column.name) == lowerCase(trimmed(name)) : column.name == name;
        };
        if (std::ranges::count_if(columns(), isNamed) > 1)
            throw InputError(fmt::format("{}: two columns are named {}; choose one by its number", origin_,
                                         inQuotes(name)));
        if (const auto found = std::ranges::find_if(columns(), isNamed); found != columns().end())
            return static_cast<int>(found - columns().begin());
    }
    for (int column = 0; column < std::ssize(columns()); ++column)
        if (name == std::to_string(column + 1))
            return column;
    return std::nullopt;
}

int Table::columnNamed(std::string_view name) const {
    if (const auto column = find(name))
        return *column;
    std::vector<std::string> names;
    std::ranges::transform(columns(), std::back_inserter(names), &Column::name);
    throw InputError(
        fmt::format("{}: there is no column {}{}", origin_, inQuotes(name), suggestion(name, names)));
}

std::string Table::text(int row, int column) const {
    return array_ ? fmt::to_string(array_->at(row, column))
                  : std::string(cells_.at(layout_.first + row, column));
}

std::optional<double> Table::number(int row, int column) const {
    const double value = numberOrNan(row, column);
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

double Table::numberOrNan(int row, int column) const {
    if (array_) {
        const double value = array_->at(row, column);
        return std::isinf(value) ? unusualNumber(row, column) : value;
    }
    const std::string_view cell = cells_.at(layout_.first + row, column);
    double value = notANumber;
    const char* begin = std::to_address(cell.begin());
    const char* end = begin + cell.size();
    const bool isPlain = decimalMark_ == '.' && std::from_chars(begin, end, value).ptr == end;
    return isPlain && std::isfinite(value) ? value : unusualNumber(row, column);
}

double Table::unusualNumber(int row, int column) const {
    const std::string cell = text(row, column);
    const std::optional<double> value = parseNumber(cell, decimalMark_);
    if (value && std::isfinite(*value))
        return *value;
    if (isMissing(cell))
        return notANumber;
    refuse(row, fmt::format("{} in column {} is not a {}number", inQuotes(cell),
                            inQuotes(columns()[column].name), value ? "finite " : ""));
}

void Table::refuse(int row, const std::string& cause) const {
    throw InputError(fmt::format("{}: {} {}: {}", origin_, array_ ? "row" : "line",
                                 array_ ? row + 1 : cells_.line(layout_.first + row), cause));
}

} // namespace wganscape
