#include "core/scene/table.h"

#include "core/scene/files.h"
#include "core/support/error.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace wganscape {
namespace {

constexpr char noSeparator = '\x1F';
constexpr int sampleRows = 400;

bool isNumber(std::string_view cell) {
    return !isMissing(cell) && (parseNumber(cell, '.') || parseNumber(cell, ','));
}

bool matches(std::string_view text, const QRegularExpression& pattern) {
    return text.size() < 400 && pattern.match(QString::fromUtf8(text.data(), std::ssize(text))).hasMatch();
}

/// Also a number with a currency or per cent sign, so that its column is refused and not dropped as text.
bool looksNumeric(std::string_view cell) {
    static const QRegularExpression adorned(R"(^[-+(]?\p{Sc}? ?-?[\d.,]+\h?[%\p{Sc}]?\)?$)");
    return isNumber(cell) || (cell.find_first_of("0123456789") < 6 && std::ranges::count(cell, '.') < 2 &&
                              matches(cell, adorned));
}

int numbersIn(const Cells& cells, int row) {
    int count = 0;
    for (int column = 0; column < cells.width(row); ++column)
        count += static_cast<int>(looksNumeric(cells.at(row, column)));
    return count;
}

/// The rows that hold a number, by their commonest width.
struct Body {
    int width = 0;
    int rows = 0;
    int rowsOfOnlyNumbers = 0;
};

Body bodyOf(const Cells& cells) {
    std::map<int, Body> byWidth;
    for (int row = 0; row < std::min(cells.rows(), sampleRows); ++row)
        if (const int numbers = numbersIn(cells, row); numbers > 0) {
            Body& body = byWidth[cells.width(row)];
            body = {cells.width(row), body.rows + 1,
                    body.rowsOfOnlyNumbers + (numbers == cells.usedWidth(row) ? 1 : 0)};
        }
    Body commonest;
    for (const auto& [width, body] : byWidth)
        commonest = body.rows >= commonest.rows ? body : commonest;
    return commonest;
}

/// "1,5" under a header without a comma is one column with decimal commas, not two columns under a title.
bool isOneColumnWithDecimalCommas(std::string_view text) {
    const Cells lines = splitCells(text, noSeparator, sampleRows);
    int first = 0;
    while (first < lines.rows() && !isNumber(lines.at(first, 0)))
        ++first;
    bool hasBareInteger = false;
    for (int row = first; row < lines.rows(); ++row) {
        const std::string_view cell = lines.at(row, 0);
        if (!isMissing(cell) && (!parseNumber(cell, ',') || cell.find('.') != std::string_view::npos))
            return false;
        hasBareInteger |= cell.find(',') == std::string_view::npos;
    }
    if (first == 0 || first == lines.rows() || lines.at(first - 1, 0).find(',') != std::string_view::npos)
        return false;
    if (!hasBareInteger && lines.at(first - 1, 0).find(' ') != std::string_view::npos)
        throw InputError(
            fmt::format("line {}: {} could be one number or two; give the columns a one-word name each",
                        lines.line(first), inQuotes(lines.at(first, 0))));
    return true;
}

char separatorOf(std::string_view text) {
    if (text.starts_with("sep=") && text.size() > 4) // Excel's hint
        return text[4];
    std::vector<std::pair<char, Body>> candidates;
    int mostRows = bodyOf(splitCells(text, noSeparator, sampleRows)).rows;
    for (const char separator : {'\t', ';', ',', '|', ' '})
        if (const Body body = bodyOf(splitCells(text, separator, sampleRows)); body.width > 1) {
            candidates.emplace_back(separator, body);
            mostRows = std::max(mostRows, body.rows);
        }
    std::erase_if(candidates, [&](const auto& candidate) { return 2 * candidate.second.rows <= mostRows; });
    if (candidates.empty())
        return noSeparator;
    const auto clean = std::ranges::find_if(candidates, [](const auto& candidate) {
        return 2 * candidate.second.rowsOfOnlyNumbers > candidate.second.rows;
    });
    const char separator = (clean != candidates.end() ? *clean : candidates.front()).first;
    return separator == ',' && isOneColumnWithDecimalCommas(text) ? noSeparator : separator;
}

std::vector<std::string> cellsOfRow(const Cells& cells, int row) {
    std::vector<std::string> result(cells.width(row));
    for (int column = 0; column < cells.width(row); ++column)
        result[column] = cells.at(row, column);
    return result;
}

/// NumPy writes its header as the last comment above the data.
std::vector<std::string> commentedHeader(std::string_view text, int dataLine, char separator,
                                         std::size_t width) {
    for (int line = 1; line < dataLine - 1; ++line)
        text.remove_prefix(text.find('\n') + 1);
    const Cells comment =
        text.starts_with('#') ? splitCells(text.substr(1, text.find('\n')), separator, 1) : Cells();
    const bool fits = comment.rows() == 1 && static_cast<std::size_t>(comment.width(0)) == width &&
                      numbersIn(comment, 0) == 0;
    return fits ? cellsOfRow(comment, 0) : std::vector<std::string>();
}

} // namespace

Table::Table(std::string_view bytes, std::string origin) : origin_(std::move(origin)) {
    const bool isArray = bytes.starts_with("\x93NUMPY");
    const std::string text = isArray ? "" : decodeText(bytes);
    char separator = ',';
    try {
        if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
            throw InputError("this is a workbook or an archive; save the table as CSV or .npy");
        if (text.find('\0') != std::string::npos)
            throw InputError("this is not a text file; save the table as UTF-8 CSV");
        separator = separatorOf(text);
        cells_ = isArray ? cellsOfNpy(bytes) : splitCells(text, separator);
    } catch (const InputError& error) {
        throw InputError(origin_ + ": " + error.what());
    }
    end_ = cells_.rows();
    columns_.resize(bodyOf(cells_).width, {.isNumeric = true});
    if (columns_.empty())
        throw InputError(origin_ + ": there are no rows of numbers");
    if (isArray) {
        nameColumns({}, separator);
        return;
    }
    findData(text, separator);
    chooseDecimalMark(separator);
    refuseAmbiguousEnds();
}

void Table::findData(std::string_view text, char separator) {
    const auto width = static_cast<int>(columns_.size());
    int start = 0;
    while (numbersIn(cells_, start) == 0 || cells_.width(start) != width)
        ++start;
    for (int column = 0; column < width; ++column) {
        int numbers = 0;
        int words = 0;
        for (int row = start; row < end_ && numbers + words < sampleRows; ++row)
            if (const std::string_view cell = cells_.at(row, column);
                !isMissing(cell) && (width == 1 || cells_.width(row) > 1))
                ++(looksNumeric(cell) ? numbers : words);
        columns_[column].isNumeric = numbers > 0 && numbers >= words;
    }

    // The header is the last row of names above the first row of nothing but data.
    const auto count = [&](int row, auto test) {
        int passed = 0;
        for (int column = 0; column < width; ++column)
            passed += static_cast<int>(columns_[column].isNumeric && test(cells_.at(row, column)));
        return passed;
    };
    const auto isName = [](std::string_view cell) {
        static const QRegularExpression mistypedNumber(R"(^[-+]?[\d.,]+\w?\d*$)");
        return !isMissing(cell) && !looksNumeric(cell) && !matches(cell, mistypedNumber);
    };
    int header = -1;
    for (int row = 0; row < std::min(end_, sampleRows); ++row) {
        const bool isPandasDefault = width > 1 && cells_.at(row, 0).empty() && cells_.at(row, 1) == "0" &&
                                     cells_.at(std::min(row + 1, end_ - 1), 0) == "0";
        const bool hasNames =
            count(row, isName) > 0 ||
            (numbersIn(cells_, row) == 0 && cells_.width(row) == width - 1 && isName(cells_.at(row, 0)));
        if (isPandasDefault && header < 0)
            header = row;
        else if (hasNames && count(row, looksNumeric) == 0 &&
                 !(header >= 0 && cells_.at(row, cells_.usedWidth(row) - 1).starts_with('(')))
            header = row;
        else if (!hasNames && count(row, looksNumeric) > 0)
            break;
        first_ =
            header == row || (header >= 0 && hasNames && count(row, looksNumeric) == 0) ? row + 1 : first_;
    }
    while (width > 1 && end_ > first_ && (cells_.usedWidth(end_ - 1) == 1 || separator == ' ') &&
           numbersIn(cells_, end_ - 1) == 0 && isName(cells_.at(end_ - 1, 0)))
        --end_; // a note below the table
    if (rows() == 0)
        throw InputError(origin_ + ": there are no rows of numbers");
    nameColumns(header >= 0 ? cellsOfRow(cells_, header)
                            : commentedHeader(text, cells_.line(first_), separator, columns_.size()),
                separator);
}

void Table::nameColumns(std::vector<std::string> names, char separator) {
    const auto width = static_cast<int>(columns_.size());
    if (std::ssize(names) == width - 1 && width > 1 && cells_.usedWidth(first_) == width) {
        // R leaves the row names without a header. Anything else with too few names is a title, or a mistake.
        bool countsRows = !columns_[0].isNumeric;
        for (int row = 0;
             row < std::min(rows(), sampleRows) && (row == 0 || countsRows) && columns_[0].isNumeric; ++row)
            countsRows = text(row, 0).find_first_not_of("0123456789") == std::string_view::npos &&
                         (row == 0 || parseNumber(text(row, 0)) > parseNumber(text(row - 1, 0)));
        if (countsRows && (width > 2 || !columns_[0].isNumeric ||
                           (text(0, 0) == "1" && text(rows() - 1, 0) == std::to_string(rows()))))
            names.insert(names.begin(), "");
    }
    if (std::ssize(names) < cells_.usedWidth(first_) && names.size() > 1 && separator != ' ')
        refuse(0, fmt::format("there are {} cells under {} column names", cells_.usedWidth(first_),
                              names.size()));
    const bool isTitle =
        std::ssize(names) < cells_.usedWidth(first_) || (separator == ' ' && std::ssize(names) != width) ||
        (width > 1 && std::ranges::all_of(names.begin() + 1, names.end(), &std::string::empty));
    hasHeader_ = !isTitle;
    names.resize(width);
    for (int column = 0; column < width; ++column)
        columns_[column].name = hasHeader_ ? names[column] : std::to_string(column + 1);
    const std::string first = lowerCase(columns_[0].name);
    columns_[0].isRowNumber = width > 1 && (first.empty() || first == "rownames" || first == "unnamed: 0");
    for (int row = 0; row < rows(); ++row)
        if (const int used = cells_.usedWidth(first_ + row);
            used > width || (separator == ' ' && used < width))
            refuse(row, fmt::format("there are {} cells where other rows have {}", used, width));
}

void Table::chooseDecimalMark(char separator) {
    int votesForComma = 0;
    int votesForPoint = 0;
    std::optional<std::pair<int, int>> doubtful; // such as 1,234
    for (int row = 0; row < rows() && votesForComma + votesForPoint < sampleRows; ++row)
        for (int column = 0; column < std::ssize(columns_); ++column) {
            const std::string_view cell = text(row, column);
            if (!columns_[column].isNumeric || cell.find_first_of(".,") == std::string_view::npos)
                continue;
            const bool withPoint = parseNumber(cell, '.').has_value();
            const bool withComma = parseNumber(cell, ',').has_value();
            votesForPoint += static_cast<int>(withPoint && !withComma);
            votesForComma += static_cast<int>(withComma && !withPoint);
            if (withPoint && withComma && !doubtful && cell.find(',') != std::string_view::npos)
                doubtful = {row, column};
        }
    const bool isUndecided = votesForComma + votesForPoint == 0 && doubtful;
    if (isUndecided && separator != ';')
        refuse(doubtful->first,
               fmt::format("the comma in {} could mark decimals or thousands; save the numbers with a "
                           "decimal point and no grouping",
                           inQuotes(text(doubtful->first, doubtful->second))));
    decimalMark_ = isUndecided || votesForComma > votesForPoint ? ',' : '.';
}

void Table::refuseAmbiguousEnds() const {
    static const QRegularExpression summary(R"(^((grand )?totals?|sum|mean|average):?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    if (const int last = rows() - 1;
        last > 0 && matches(text(last, 0), summary) && !matches(text(last - 1, 0), summary))
        refuse(last, fmt::format("the row {} looks like a summary, not a point; delete it",
                                 inQuotes(text(last, 0))));

    bool mayBeHeader = !hasHeader_ && rows() > 8;
    for (int column = 0; column < std::ssize(columns_) && mayBeHeader; ++column) {
        mayBeHeader = text(0, column) == std::to_string(column);
        for (int row = 1; row < std::min(rows(), sampleRows) && mayBeHeader; ++row)
            mayBeHeader = text(row, column).find_first_of(".e") != std::string_view::npos;
    }
    if (mayBeHeader)
        refuse(0,
               "this row could be a point or the column numbers that pandas writes; give the columns names");
}

std::optional<int> Table::find(std::string_view name) const {
    for (const bool anyCase : {false, true}) {
        const auto isNamed = [&](const Column& column) {
            return anyCase ? lowerCase(column.name) == lowerCase(trimmed(name)) : column.name == name;
        };
        if (std::ranges::count_if(columns_, isNamed) > 1)
            throw InputError(fmt::format("{}: two columns are named {}; choose one by its number", origin_,
                                         inQuotes(name)));
        if (const auto found = std::ranges::find_if(columns_, isNamed); found != columns_.end())
            return static_cast<int>(found - columns_.begin());
    }
    for (int column = 0; column < std::ssize(columns_); ++column)
        if (name == std::to_string(column + 1))
            return column;
    return std::nullopt;
}

int Table::columnNamed(std::string_view name) const {
    if (const auto column = find(name))
        return *column;
    std::vector<std::string> names;
    std::ranges::transform(columns_, std::back_inserter(names), &Column::name);
    throw InputError(
        fmt::format("{}: there is no column {}{}", origin_, inQuotes(name), suggestion(name, names)));
}

std::optional<double> Table::number(int row, int column) const {
    const std::string_view cell = text(row, column);
    const std::optional<double> value = parseNumber(cell, decimalMark_);
    if (value && std::isfinite(*value))
        return value;
    if (isMissing(cell))
        return std::nullopt;
    refuse(row, fmt::format("{} in column {} is not a {}number", inQuotes(cell),
                            inQuotes(columns_[column].name), value ? "finite " : ""));
}

void Table::refuse(int row, const std::string& cause) const {
    throw InputError(fmt::format("{}: line {}: {}", origin_, cells_.line(first_ + row), cause));
}

} // namespace wganscape
