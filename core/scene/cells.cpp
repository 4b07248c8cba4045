#include "core/scene/cells.h"

#include "core/support/error.h"

#include <QRegularExpression>
#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <map>
#include <memory>
#include <utility>

namespace wganscape {
namespace {

std::optional<double> parsePlain(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument || end != text.data() + text.size())
        return std::nullopt;
    if (error == std::errc::result_out_of_range)
        return text.find("e-") != std::string_view::npos || text.find("E-") != std::string_view::npos
                   ? 0
                   : std::numeric_limits<double>::infinity();
    return value;
}

template <class Stored>
std::string npyCell(const char* bytes) {
    Stored value{};
    std::memcpy(&value, bytes, sizeof value);
    return fmt::to_string(static_cast<double>(value));
}

} // namespace

void Cells::add(std::string_view cell) {
    text_ += cell;
    cellStarts_.push_back(text_.size());
}

void Cells::endRow(int line) {
    if (cellStarts_[rowStarts_.back()] == text_.size()) {
        cellStarts_.resize(rowStarts_.back() + 1);
        return;
    }
    rowStarts_.push_back(cellStarts_.size() - 1);
    lines_.push_back(line);
}

int Cells::usedWidth(int row) const {
    int used = width(row);
    while (at(row, used - 1).empty())
        --used;
    return used;
}

std::string_view Cells::at(int row, int column) const {
    if (column < 0 || column >= width(row))
        return {};
    const std::size_t cell = rowStarts_[row] + column;
    return std::string_view(text_).substr(cellStarts_[cell], cellStarts_[cell + 1] - cellStarts_[cell]);
}

std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\n", "\u00A0", "\u200B"}) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

Cells splitCells(std::string_view text, char separator, int mostRows) {
    struct State {
        char separator;
        Cells cells;
        int rowLine = 0; ///< where the open row began; 0 between rows
    } state{separator};
    const auto onCell = [](void* cell, std::size_t size, void* data) {
        State& self = *static_cast<State*>(data);
        if (cell != nullptr || self.separator != ' ') // null is an empty cell without quotes
            self.cells.add(trimmed({static_cast<const char*>(cell), size}));
    };
    const auto onRow = [](int, void* data) {
        State& self = *static_cast<State*>(data);
        self.cells.endRow(std::exchange(self.rowLine, 0));
    };
    csv_parser parser{};
    csv_init(&parser, CSV_EMPTY_IS_NULL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanup(&parser, csv_free);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, 1 << 16);

    std::string line;
    for (int number = 1; !text.empty() && state.cells.rows() != mostRows; ++number) {
        line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (state.rowLine == 0) {
            const std::string_view content = trimmed(line);
            if (content.empty() || (content[0] == '#' && !content.starts_with("#N/A")))
                continue;
            state.rowLine = number;
        }
        if (separator == ' ')
            std::ranges::replace(line, '\t', ' ');
        line += '\n';
        csv_parse(&parser, line.data(), line.size(), onCell, onRow, &state);
    }
    if (state.rowLine != 0 && mostRows < 0)
        throw InputError(fmt::format("line {}: a quote is never closed", state.rowLine));
    return std::move(state.cells);
}

Cells cellsOfNpy(std::string_view bytes) {
    const std::size_t headerEnd = bytes.find('\n', 10);
    const QString header = QString::fromLatin1(
        bytes.data(),
        static_cast<int>(std::min<std::size_t>(headerEnd, std::min<std::size_t>(bytes.size(), 4096))));
    const auto type = QRegularExpression(R"('descr': *'([<>|])(\w+)')").match(header);
    const auto shape = QRegularExpression(R"('shape': *\((\d{1,9}), *(\d{0,9}),?\))").match(header);
    static const std::map<QString, std::string (*)(const char*)> readers{
        {"f8", npyCell<double>},        {"f4", npyCell<float>},         {"i8", npyCell<std::int64_t>},
        {"i4", npyCell<std::int32_t>},  {"i2", npyCell<std::int16_t>},  {"i1", npyCell<std::int8_t>},
        {"u8", npyCell<std::uint64_t>}, {"u4", npyCell<std::uint32_t>}, {"u2", npyCell<std::uint16_t>},
        {"u1", npyCell<std::uint8_t>},  {"b1", npyCell<std::uint8_t>}};
    if (headerEnd == std::string_view::npos || !readers.contains(type.captured(2)) || !shape.hasMatch())
        throw InputError("the array must have one or two dimensions and hold integers, float32 or float64");
    const std::size_t rows = shape.captured(1).toULongLong();
    const std::size_t columns = shape.captured(2).isEmpty() ? 1 : shape.captured(2).toULongLong();
    const std::size_t size = type.captured(2).mid(1).toULongLong();
    const std::string_view data = bytes.substr(headerEnd + 1);
    if (rows * columns * size > data.size() || columns == 0)
        throw InputError("the array is empty or cut short");

    const auto read = readers.at(type.captured(2));
    const bool byColumn = header.contains("'fortran_order': True");
    const bool isSwapped = (type.captured(1) == ">") != (std::endian::native == std::endian::big);
    Cells cells;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            std::string stored(
                data.substr((byColumn ? column * rows + row : row * columns + column) * size, size));
            if (isSwapped)
                std::ranges::reverse(stored);
            cells.add(read(stored.data()));
        }
        cells.endRow(static_cast<int>(row) + 1);
    }
    return cells;
}

std::optional<double> parseNumber(std::string_view text, char decimalMark) {
    if (const auto plain = parsePlain(text);
        plain && (decimalMark == '.' || text.find('.') == std::string_view::npos))
        return plain;
    if (text.size() > 400 || text.find_first_of("0123456789") > 4)
        return std::nullopt;
    const auto patternFor = [](const QString& mark, const QString& other) {
        return QRegularExpression(
            QString(
                R"(^[-+−]?(?:[1-9]\d{0,2}([%2 '’\x{A0}\x{202F}\x{2009}])\d{3}(?:\1\d{3})*|\d*)(?:[%1]\d+)?(?:[eE][-+−]?\d+)?$)")
                .arg(mark, other));
    };
    static const std::array patterns{patternFor(".", ","), patternFor(",", ".")};
    QString written = QString::fromUtf8(text.data(), std::ssize(text));
    const auto match = patterns[decimalMark == '.' ? 0 : 1].match(written);
    if (!match.hasMatch())
        return std::nullopt;
    return parsePlain(
        written.remove(match.captured(1)).replace(decimalMark, '.').replace(u'−', '-').toStdString());
}

bool isMissing(std::string_view cell) {
    static constexpr std::array<std::string_view, 12> words{"",     "na",   "nan",  "-nan", "n/a",     "#n/a",
                                                            "null", "none", "<na>", "-",    "missing", "."};
    const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == b; };
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return std::ranges::equal(cell, word, same); });
}

} // namespace wganscape
