#include "ui/widgets/dialogs/run_layout_form.h"
#include "core/scene/parameter_space.h"
#include "ui/widgets/forms/fields.h"
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace wganscape {

RunLayoutForm::RunLayoutForm(const Scene& scene, const QString& name, const std::function<void()>& changed)
    : splitBy_(described(comboOf({}), "splitBy", tr("The column that tells several runs apart"))),
      name_(
          described(new QLineEdit(name), "runName", tr("What to call the run, if the table does not say"))) {
    constexpr std::size_t mostRows = 10; // further parameters are found by their names alone
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    std::vector<std::string> names = scene.axes;
    for (const Parameter& parameter : scene.parameters)
        if (isFree(scene, parameter) && !scene.isAxis(parameter) && names.size() < mostRows)
            names.push_back(parameter.name);
    for (const std::string& parameter : names) {
        const QString text = QString::fromStdString(parameter);
        columns_[parameter] =
            described(comboOf({}), "column." + text, tr("The column that holds %1").arg(text));
        auto* label = new QLabel(tr("%1 is").arg(text));
        label->setTextFormat(Qt::PlainText);
        form->addRow(label, columns_[parameter]);
        connect(columns_[parameter], &QComboBox::activated, this, changed);
    }
    form->addRow(tr("One run &for each"), splitBy_);
    form->addRow(tr("Run's &name"), name_);
    connect(splitBy_, &QComboBox::activated, this, changed);
    connect(name_, &QLineEdit::textEdited, this, changed);
}

void RunLayoutForm::showTable(const Table& table) {
    const auto offer = [](QComboBox& combo, const std::vector<std::string>& items, const std::string& usual) {
        combo.clear();
        combo.addItems(QStringList{tr("(none)")} + toQt(items));
        combo.setCurrentIndex(
            std::max(0, combo.findText(QString::fromStdString(usual), Qt::MatchFixedString)));
    };
    for (const auto& [parameter, combo] : columns_)
        offer(*combo, seriesIn(table), parameter);
    std::vector<std::string> all(table.columns().size());
    for (int column = 0; column < std::ssize(all); ++column)
        all[column] = table.keyOf(column);
    offer(*splitBy_, all, "run");
}

RunLayout RunLayoutForm::read() const {
    RunLayout layout{.splitBy = splitBy_->currentIndex() > 0 ? splitBy_->currentText().toStdString() : "",
                     .name = name_->text().toStdString()};
    for (const auto& [parameter, combo] : columns_)
        if (combo->currentIndex() > 0)
            layout.columns[parameter] = combo->currentText().toStdString();
    return layout;
}

} // namespace wganscape
