#pragma once

#include "core/scene/layout.h"
#include "core/scene/npy.h"

namespace wganscape {

/// A table as people save them, with its separator, header and decimal mark worked out.
///
/// Title rows, comments, empty rows and notes below the data are passed over. Where two readings are both
/// plausible it throws InputError rather than choose.
class Table {
public:
    /// `bytes` is delimited text or a NumPy array. `origin` is the name that messages give it.
    Table(std::string bytes, std::string origin);

    using Column = Layout::Column;
    [[nodiscard]] const std::vector<Column>& columns() const { return layout_.columns; }
    [[nodiscard]] bool hasHeader() const { return layout_.hasHeader; }
    [[nodiscard]] char decimalMark() const { return decimalMark_; }
    /// What was left out that could be mistaken for data.
    [[nodiscard]] const std::vector<std::string>& notes() const { return layout_.notes; }
    [[nodiscard]] const std::string& origin() const { return origin_; }

    /// By name in any letter case, or by number. Nothing if there is none.
    [[nodiscard]] std::optional<int> find(std::string_view name) const;
    /// Throws InputError if there is none.
    [[nodiscard]] int columnNamed(std::string_view name) const;

    [[nodiscard]] int rows() const { return layout_.end - layout_.first; }
    [[nodiscard]] std::string text(int row, int column) const;
    /// Nothing for a missing cell. Throws InputError for one that is not a finite number.
    [[nodiscard]] std::optional<double> number(int row, int column) const;
    /// The same with NaN for nothing, which is quicker.
    [[nodiscard]] double numberOrNan(int row, int column) const;

    [[noreturn]] void refuse(int row, const std::string& cause) const;

private:
    [[nodiscard]] double unusualNumber(int row, int column) const;

    std::string origin_;
    std::optional<NpyArray> array_; ///< in place of the cells
    Cells cells_;
    Layout layout_;
    char decimalMark_ = '.';
};

} // namespace wganscape
