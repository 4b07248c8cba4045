#include "ui/widgets/forms/parameter_row.h"
#include <QCheckBox>

#include "ui/widgets/forms/fields.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

namespace wganscape {

ParameterRow::ParameterRow(Session& session, const std::string& name, bool showsRange)
    : session_(session), name_(name), showsRange_(showsRange) {
    const QString label = QString::fromStdString(name);
    const auto numberField = [&](const QString& key, const QString& purpose, int digits,
                                 double& (*member)(Parameter&)) {
        auto* field = described(new QLineEdit, key + "." + label, purpose.arg(label));
        field->setFixedWidth(fontMetrics().horizontalAdvance(QString(digits, '0')) + 8);
        connect(field, &QLineEdit::editingFinished, this, [this, field, member] {
            if (field->isModified())
                change([&](Parameter& parameter) { member(parameter) = parseOneNumber(field->text()); });
            field->setModified(false);
            session_.endGesture();
        });
        return field;
    };
    value_ = numberField("value", tr("Value of %1"), 6, [](Parameter& p) -> double& { return p.value; });
    low_ = numberField("low", tr("Low end of %1"), 4, [](Parameter& p) -> double& { return p.range.low; });
    slider_ = described(makeSlider(), "slider." + label, tr("Slider for %1").arg(label));
    high_ =
        numberField("high", tr("High end of %1"), 4, [](Parameter& p) -> double& { return p.range.high; });
    auto* title = new QLabel(fontMetrics().elidedText(label, Qt::ElideRight, 70));
    title->setTextFormat(Qt::PlainText);
    title->setMinimumWidth(fontMetrics().horizontalAdvance("mx"));

    free_ = described(
        new QCheckBox, "free." + label,
        tr("Untick to hold %1 fixed: it is then left out of all parameters, and of Fit").arg(label));
    connect(free_, &QCheckBox::clicked, this, [this](bool isFree) {
        change([&](Parameter& parameter) { parameter.isFixed = !isFree; });
        session_.endGesture();
    });
    QSizePolicy keepsRoom = free_->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(showsRange && session.scene().parameters.size() > 2);
    free_->setSizePolicy(keepsRoom);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(3);
    for (QWidget* part : std::initializer_list<QWidget*>{title, value_, low_, slider_, high_, free_})
        row->addWidget(part, part == slider_ ? 1 : 0);
    for (QLineEdit* end : {low_, high_}) {
        end->setFrame(false);
        end->setAlignment(end == low_ ? Qt::AlignRight : Qt::AlignLeft);
        end->setStyleSheet("background: transparent; color: #808893");
        end->setHidden(!showsRange);
    }
    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        change([&](Parameter& parameter) {
            parameter.value = Grid{{parameter.range}, {sliderSteps + 1}}.coordinate(0, step);
        });
    });
    connect(slider_, &QSlider::sliderReleased, &session, &Session::endGesture);
    connect(&session.results, &LiveResults::changed, this, &ParameterRow::refresh);
    refresh();
}

void ParameterRow::refresh() {
    const std::vector<Parameter>& all = session_.scene().parameters;
    const auto parameter = std::ranges::find(all, name_, &Parameter::name);
    if (parameter == all.end())
        return;
    free_->setVisible(showsRange_ && !parameter->direction && (all.size() > 2 || parameter->isFixed));
    free_->setChecked(!parameter->isFixed);
    showText(value_, QString::number(parameter->value, 'g', 4));
    for (const auto& [field, end] : {std::pair(low_, parameter->range.low), {high_, parameter->range.high}}) {
        const bool isWhole = std::abs(end) >= 100 && std::abs(end) < 1e6; // shorter than with an exponent
        const QString text = QString::number(end, isWhole ? 'f' : 'g', isWhole ? 0 : 3);
        showText(field, text);
        field->setFixedWidth(
            fontMetrics().horizontalAdvance(QString(std::max<qsizetype>(4, text.size()), '0')) + 8);
    }
    showShare(slider_, (parameter->value - parameter->range.low) / parameter->range.width());
}

void ParameterRow::change(const std::function<void(Parameter&)>& apply) {
    try {
        Scene scene = session_.scene();
        Parameter& parameter = scene.parameter(name_);
        const Parameter before = parameter;
        apply(parameter);
        if (!(parameter.range.width() > 0 && parameter.range.width() < infinity))
            throw InputError("the low end must be below the high end");
        if (parameter.range == before.range && parameter.isFixed == before.isFixed && scene.isAxis(parameter))
            session_.moveTo(scene.theta());
        else
            session_.edit(tr("Change %1").arg(QString::fromStdString(name_)), std::move(scene),
                          slider_->objectName());
        Q_EMIT refused({});
    } catch (const InputError& error) {
        Q_EMIT refused(QString::fromStdString(name_ + ": " + error.what()));
    }
}

} // namespace wganscape
