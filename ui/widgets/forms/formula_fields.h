#pragma once

#include "core/scene/problem_spec.h"
#include <QWidget>

class QGridLayout;
class QLabel;
class QLineEdit;

namespace wganscape {

/// One field for each of the generator's formulas, and one for its named values.
///
/// A field that is no longer needed is hidden, never deleted. It may be the one being typed in, and its
/// formula is wanted again when the data, halfway through being typed, gets its dimension back.
class FormulaFields : public QWidget {
    Q_OBJECT

public:
    FormulaFields();

    /// Replaces all that was typed.
    void show(const std::vector<std::string>& formulas, const std::vector<Definition>& definitions);
    /// Shows as many fields as there are formulas, and keeps what was typed.
    void fitTo(const std::vector<std::string>& formulas);

    [[nodiscard]] int count() const { return count_; }
    /// Nothing if the formula is too long to show, and nothing has been typed in its place.
    [[nodiscard]] std::optional<std::string> typed(int coordinate) const;
    /// As they are typed. Throws InputError.
    [[nodiscard]] std::vector<Definition> definitions() const;
    void markMistake(int coordinate, bool hasMistake);

Q_SIGNALS:
    void edited(const QString& field);

private:
    struct Row {
        QLabel* label = nullptr;
        QLineEdit* field = nullptr;
    };
    void addRow();

    QGridLayout* grid_;
    QLineEdit* where_;
    std::vector<Definition> shownDefinitions_;
    std::vector<Row> rows_;
    int count_ = 0;
};

} // namespace wganscape
