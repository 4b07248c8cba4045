#include "core/scene/cells.h"

#include "core/support/error.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wganscape {
namespace {

/// Feeds libcsv a line at a time, so that each row knows its line.
class Splitter {
public:
    explicit Splitter(char separator) : separator_(separator) {
        csv_init(&parser_, CSV_EMPTY_IS_NULL);
        csv_set_delim(&parser_, separator);
        csv_set_blk_size(&parser_, 1 << 16);
    }
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;
    ~Splitter() { csv_free(&parser_); }

    Cells cells;
    int openLine = 0;  ///< where the row being read began; 0 between rows
    int strayLine = 0; ///< of the first row that ran on because of an unpaired quote

    void read(std::string_view line, int number) {
        if (openLine == 0 && passesOver(trimmed(line), number))
            return;
        if (openLine == 0) {
            openLine = number;
            quotes_ = 0;
        }
        const int began = openLine;
        quotes_ += std::ranges::count(line, '"');
        buffer_.assign(line).push_back('\n');
        if (separator_ == ' ')
            std::ranges::replace(buffer_, '\t', ' ');
        csv_parse(&parser_, buffer_.data(), buffer_.size(), onCell, onRow, this);
        if (openLine == 0 && began < number && quotes_ % 2 == 1 && strayLine == 0)
            strayLine = began;
    }

private:
    bool passesOver(std::string_view line, int number) {
        if (!line.starts_with('#') || isSpreadsheetError(line.substr(0, line.find(separator_))))
            return line.empty() || line.starts_with("sep=");
        cells.addComment(number, line.substr(1));
        return true;
    }

    static void onCell(void* cell, std::size_t size, void* data) {
        Splitter& self = *static_cast<Splitter*>(data);
        if (cell != nullptr || self.separator_ != ' ') // null is an empty cell without quotes
            self.cells.add(trimmed({static_cast<const char*>(cell), size}));
    }

    static void onRow(int /*terminator*/, void* data) {
        Splitter& self = *static_cast<Splitter*>(data);
        self.cells.endRow(std::exchange(self.openLine, 0));
    }

    csv_parser parser_{};
    char separator_;
    std::string buffer_;
    std::ptrdiff_t quotes_ = 0;
};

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
    return {text_.data() + cellStarts_[cell], cellStarts_[cell + 1] - cellStarts_[cell]};
}

int Cells::count(int row, CellKind kind) const {
    int found = 0;
    for (int column = 0; column < width(row); ++column)
        found += static_cast<int>(kindOf(at(row, column)) == kind);
    return found;
}

Cells splitCells(std::string_view text, char separator, int mostRows) {
    Splitter splitter(separator);
    for (int number = 1; !text.empty() && splitter.cells.rows() != mostRows; ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        splitter.read(line, number);
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
    if (const int line = splitter.strayLine != 0 ? splitter.strayLine : splitter.openLine;
        line != 0 && mostRows < 0)
        refuseLine(line, "a quote is never closed");
    return std::move(splitter.cells);
}

void requireFewRows(std::size_t rows) {
    if (rows > 30'000'000)
        throw InputError("the table is over the limit of 30 million rows; save a subsample of it");
}

void refuseLine(int line, std::string_view cause) {
    throw InputError(fmt::format("line {}: {}", line, cause));
}

} // namespace wganscape
