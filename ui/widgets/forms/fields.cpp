#include "ui/widgets/forms/fields.h"

#include "core/generator/program/program_evaluator.h"
#include "ui/widgets/shell/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QSlider>
#include <QVBoxLayout>

namespace wganscape {

void describe(QWidget* widget, const QString& name, const QString& purpose) {
    widget->setObjectName(name);
    widget->setAccessibleName(purpose);
    widget->setToolTip(purpose);
}

QStringList toQt(const std::vector<std::string>& texts) {
    QStringList list;
    std::ranges::transform(texts, std::back_inserter(list), QString::fromStdString);
    return list;
}

QComboBox* comboOf(const QStringList& items) {
    auto* combo = new QComboBox;
    combo->addItems(items);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(3);
    return combo;
}

QWidget* sideBySide(QWidget* left, QWidget* right) {
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins({});
    row->addWidget(left, 1);
    row->addWidget(right, 1);
    return pair;
}

QVBoxLayout* fillSidePanel(QScrollArea& panel, const QString& name) {
    panel.setObjectName(name);
    panel.setFrameShape(QFrame::NoFrame);
    panel.setFocusPolicy(Qt::NoFocus);
    panel.setWidgetResizable(true);
    panel.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panel.setMinimumWidth(20 * panel.fontMetrics().height() - 30);
    panel.setWidget(new QWidget);
    auto* column = new QVBoxLayout(panel.widget());
    column->setContentsMargins(8, 2, 6, 6);
    column->setSpacing(3);
    return column;
}

QLabel* makeErrorLabel(const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->hide();
    return label;
}

void showNote(QLabel* label, const QString& text) {
    label->setText(text);
    label->setHidden(text.isEmpty());
}

void showError(QLabel* label, const QString& message) {
    QPalette palette;
    palette.setColor(QPalette::WindowText, errorColour());
    label->setPalette(palette);
    showNote(label, message);
}

void showText(QLineEdit* field, const QString& text, bool evenIfFocused) {
    if (field->text() != text && (evenIfFocused || !field->hasFocus() || !field->isModified())) {
        field->setText(text);
        field->setCursorPosition(0);
    }
}

QString numbersText(std::span<const double> numbers) {
    QStringList texts;
    for (const double number : numbers)
        texts << QString::number(number, 'g', QLocale::FloatingPointShortest);
    return texts.join(", ");
}

std::vector<double> parseNumbers(const QString& text) {
    Program constants;
    for (const QString& part : text.split(','))
        if (!part.trimmed().isEmpty())
            constants.addOutput(Formula::parse(QString(part).replace(u'−', '-').toStdString()),
                                {.latentDimension = 0});
    const Points values = generate(constants, Theta::Zero(), Points(0, 1));
    return {values.data(), values.data() + values.size()};
}

double parseOneNumber(const QString& text) {
    const std::vector<double> numbers = parseNumbers(text);
    if (numbers.size() != 1)
        throw InputError("expected one number, with a point for decimals");
    return numbers[0];
}

QSlider* makeSlider() {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, sliderSteps);
    slider->setSingleStep(sliderSteps / 100);
    slider->setPageStep(sliderSteps / 10);
    return slider;
}

void showShare(QSlider* slider, double share) {
    const QSignalBlocker quiet(slider);
    if (!slider->isSliderDown())
        slider->setValue(qRound(sliderSteps * (share > 0 ? std::min(share, 1.0) : 0)));
}

} // namespace wganscape
