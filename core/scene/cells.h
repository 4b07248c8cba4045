#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wganscape {

/// Rows of text cells, in one buffer so that ten million of them stay small.
class Cells {
public:
    void add(std::string_view cell);
    /// Ends the row, unless all its cells are empty: then it is dropped.
    void endRow(int line);

    [[nodiscard]] int rows() const { return static_cast<int>(lines_.size()); }
    [[nodiscard]] int width(int row) const { return static_cast<int>(rowStarts_[row + 1] - rowStarts_[row]); }
    /// The width without the empty cells at the end.
    [[nodiscard]] int usedWidth(int row) const;
    [[nodiscard]] int line(int row) const { return lines_[row]; }
    /// Empty beyond the row's end.
    [[nodiscard]] std::string_view at(int row, int column) const;

private:
    std::string text_;
    std::vector<std::size_t> cellStarts_{0};
    std::vector<std::size_t> rowStarts_{0};
    std::vector<int> lines_;
};

/// Splits at `separator`, where ' ' means any run of blanks. Quotes are honoured and lines that start with #
/// are skipped. An unclosed quote is refused unless the split stops early, after `mostRows`.
[[nodiscard]] Cells splitCells(std::string_view text, char separator, int mostRows = -1);

/// The cells of a NumPy .npy array of one or two dimensions.
[[nodiscard]] Cells cellsOfNpy(std::string_view bytes);

/// A number with the given decimal mark and, if any, well-placed thousands separators.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text, char decimalMark = '.');

/// Empty, NA, NaN and the like.
[[nodiscard]] bool isMissing(std::string_view cell);

[[nodiscard]] std::string_view trimmed(std::string_view text);

} // namespace wganscape
