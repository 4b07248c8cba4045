#pragma once

#include "core/scene/cells.h"

namespace wganscape {

/// A table as people save them, with its separator, header and decimal mark worked out.
///
/// Title rows, comments, empty rows and notes below the data are passed over. Where two readings are both
/// plausible it throws InputError rather than choose.
class Table {
public:
    /// `bytes` is delimited text or a NumPy array. `origin` is the name that messages give it.
    Table(std::string_view bytes, std::string origin);

    struct Column {
        std::string name; ///< its number from 1, if there is no header
        bool isNumeric = false;
        bool isRowNumber = false;
    };
    [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
    [[nodiscard]] bool hasHeader() const { return hasHeader_; }
    [[nodiscard]] const std::string& origin() const { return origin_; }

    /// By name in any letter case, or by number. Nothing if there is none.
    [[nodiscard]] std::optional<int> find(std::string_view name) const;
    /// Throws InputError if there is none.
    [[nodiscard]] int columnNamed(std::string_view name) const;

    [[nodiscard]] int rows() const { return end_ - first_; }
    [[nodiscard]] std::string_view text(int row, int column) const { return cells_.at(first_ + row, column); }
    /// Nothing for a missing cell. Throws InputError for one that is not a finite number.
    [[nodiscard]] std::optional<double> number(int row, int column) const;

    [[noreturn]] void refuse(int row, const std::string& cause) const;

private:
    void findData(std::string_view text, char separator);
    void nameColumns(std::vector<std::string> names, char separator);
    void chooseDecimalMark(char separator);
    void refuseAmbiguousEnds() const;

    std::string origin_;
    Cells cells_;
    std::vector<Column> columns_;
    int first_ = 0;
    int end_ = 0;
    bool hasHeader_ = false;
    char decimalMark_ = '.';
};

} // namespace wganscape
