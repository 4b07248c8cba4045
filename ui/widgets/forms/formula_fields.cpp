#include "ui/widgets/forms/formula_fields.h"
#include "core/generator/formula.h"
#include <QVBoxLayout>

#include "ui/widgets/forms/fields.h"
#include "ui/widgets/shell/theme.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace wganscape {
namespace {

/// A field would be slow to lay out a longer formula, and nobody edits one: it stands for a network.
constexpr std::size_t longestShown = 4000;

void showFormula(QLineEdit* field, const std::string& formula) {
    const bool isHidden = formula.size() > longestShown;
    showText(field, isHidden ? QString() : QString::fromStdString(formula), true);
    field->setPlaceholderText(isHidden ? QObject::tr("(%L1 characters)").arg(formula.size()) : QString());
    field->setPalette({});
}

} // namespace

FormulaFields::FormulaFields()
    : grid_(new QGridLayout),
      where_(described(new QLineEdit, "where",
                       tr("Named values that the formulas can use, with semicolons between them"))) {
    where_->setMaxLength(std::numeric_limits<int>::max());
    where_->setPlaceholderText(tr("where h = tanh(a*z); …"));
    connect(where_, &QLineEdit::textEdited, this, [this] { Q_EMIT edited(where_->objectName()); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(grid_);
    column->addWidget(where_);
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(3);
    addRow(); // now, so that it has its place in the order of Tab
}

void FormulaFields::addRow() {
    const auto number = static_cast<int>(rows_.size()) + 1;
    auto* label = new QLabel(QString("x<sub>%1</sub> =").arg(number));
    auto* field = described(new QLineEdit, QString("formula%1").arg(number),
                            tr("Formula for coordinate %1").arg(number));
    field->setMaxLength(std::numeric_limits<int>::max());
    grid_->addWidget(label, number - 1, 0);
    grid_->addWidget(field, number - 1, 1);
    if (!rows_.empty())
        setTabOrder(rows_.back().field, field);
    setTabOrder(field, where_);
    connect(field, &QLineEdit::textEdited, this, [this, field] {
        field->setPlaceholderText({});
        Q_EMIT edited(field->objectName());
    });
    rows_.push_back({label, field});
}

std::vector<Definition> FormulaFields::definitions() const {
    if (!where_->isModified()) // it cannot show the line breaks that a file may have
        return shownDefinitions_;
    std::vector<Definition> found;
    for (const QString& part : where_->text().split(';')) {
        if (part.trimmed().isEmpty())
            continue;
        const Definition& definition = found.emplace_back(Definition{
            part.section('=', 0, 0).trimmed().toStdString(), part.section('=', 1).trimmed().toStdString()});
        if (!part.contains('='))
            throw InputError("a named value is written as name = formula, not " + inQuotes(definition.name));
        under(definition.name, [&] { return Formula::parse(definition.formula); });
    }
    return found;
}

void FormulaFields::show(const std::vector<std::string>& formulas,
                         const std::vector<Definition>& definitions) {
    shownDefinitions_ = definitions;
    QStringList parts;
    for (const Definition& definition : definitions)
        parts << QString::fromStdString(definition.name + " = " + definition.formula).simplified();
    showText(where_, parts.join("; "), true);
    where_->setModified(false);
    fitTo(formulas);
    for (std::size_t k = 0; k < rows_.size(); ++k)
        showFormula(rows_[k].field, k < formulas.size() ? formulas[k] : "");
}

void FormulaFields::fitTo(const std::vector<std::string>& formulas) {
    while (rows_.size() < formulas.size())
        addRow();
    const int shownBefore = std::exchange(count_, static_cast<int>(formulas.size()));
    for (int k = 0; k < std::ssize(rows_); ++k) {
        if (k >= shownBefore && k < count_ && rows_[k].field->text().isEmpty())
            showFormula(rows_[k].field, formulas[k]);
        rows_[k].label->setVisible(k < count_);
        rows_[k].field->setVisible(k < count_);
    }
}

std::optional<std::string> FormulaFields::typed(int coordinate) const {
    const QLineEdit& field = *rows_[coordinate].field;
    return field.placeholderText().isEmpty() ? std::optional(field.text().toStdString()) : std::nullopt;
}

void FormulaFields::markMistake(int coordinate, bool hasMistake) {
    QPalette palette;
    if (hasMistake)
        palette.setColor(QPalette::Text, errorColour());
    rows_[coordinate].field->setPalette(palette);
}

} // namespace wganscape
