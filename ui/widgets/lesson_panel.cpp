#include "ui/widgets/lesson_panel.h"

#include "ui/views/lesson_text.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/parameter_row.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/theorem_panel.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QTextBrowser>

namespace wganscape {

LessonPanel::LessonPanel(Session& session)
    : session_(session), place_(new QLabel),
      text_(described(new QTextBrowser, "lessonText", tr("Text of the lesson"))), controls_(new QFormLayout) {
    setObjectName("lesson");
    setFocusPolicy(Qt::StrongFocus);
    place_->setTextFormat(Qt::PlainText);
    place_->setWordWrap(true);
    text_->setToolTip({});
    text_->setFrameShape(QFrame::NoFrame);
    text_->setFocusPolicy(Qt::NoFocus);
    text_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->document()->setDocumentMargin(12);
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const char* name, const QString& text, const std::function<void()>& action) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setFocusPolicy(Qt::TabFocus); // a click leaves Space and the arrows to the lesson
        connect(button, &QPushButton::clicked, this, action);
        buttons->addWidget(button);
        return button;
    };
    back_ = addButton("back", tr("Back"), [this] { goTo(step_ - 1); });
    reset_ = addButton("reset", tr("Reset"), [this] { goTo(step_); });
    answer_ = addButton("answer", tr("Show me"), [this] { session_.visit(lesson_->steps[step_].answer); });
    next_ = addButton("next", tr("Next"),
                      [this] { step_ + 1 < std::ssize(lesson_->steps) ? goTo(step_ + 1) : stop(); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 4, 6);
    column->addWidget(place_);
    column->addWidget(text_, 1);
    column->addLayout(controls_);
    column->addLayout(buttons);
    setMagnification(1);
    throttle_.setSingleShot(true);
    connect(&throttle_, &QTimer::timeout, this, &LessonPanel::refresh);
    connect(&session.results, &Results::changed, this, [this] {
        if (lesson_ && !throttle_.isActive())
            throttle_.start(40);
    });
}

void LessonPanel::setMagnification(double magnification) {
    QFont font = serifFont();
    font.setPixelSize(qRound(17 * magnification));
    text_->setFont(font);
    text_->setMinimumWidth(qRound(370 * magnification));
}

void LessonPanel::start(Lesson lesson) {
    lesson_ = std::move(lesson);
    goTo(0);
}

void LessonPanel::goTo(int step) {
    if (!lesson_ || step < 0 || step >= std::ssize(lesson_->steps))
        return;
    const Lesson::Step& current = lesson_->steps[step];
    while (controls_->rowCount() > 0)
        controls_->removeRow(0);
    step_ = step;
    isDone_ = false;
    session_.visit(current.scene);
    for (const std::string& name : current.controls)
        addControl(name);
    place_->setText(tr("%1  ·  %2 of %3")
                        .arg(QString::fromStdString(lesson_->title))
                        .arg(step + 1)
                        .arg(lesson_->steps.size()));
    back_->setEnabled(step > 0);
    answer_->setEnabled(current.answer != current.scene);
    next_->setText(step + 1 < std::ssize(lesson_->steps) ? tr("Next") : tr("Finish"));
    text_->verticalScrollBar()->setValue(0);
    Q_EMIT viewsWanted(current.views);
    refresh();
    setFocus();
}

void LessonPanel::stop() {
    if (!std::exchange(lesson_, std::nullopt))
        return;
    session_.endVisit();
    Q_EMIT finished();
}

void LessonPanel::addControl(const std::string& name) {
    if (name == "radius")
        return controls_->addRow(tr("Radius"), makeRadiusSlider(session_));
    if (name != "nodes")
        return controls_->addRow(new ParameterRow(session_, name, false));
    auto* slider = described(new QSlider(Qt::Horizontal), "nodes", tr("Nodes along each axis"));
    slider->setRange(3, 9); // 2ⁿ + 1 nodes
    slider->setPageStep(1);
    slider->setValue(std::ilogb(session_.scene().size[0]));
    connect(slider, &QSlider::valueChanged, this,
            [this](int power) { session_.look([&](Scene& scene) { scene.size.fill((1 << power) + 1); }); });
    connect(&session_, &Session::edited, slider, [this, slider] {
        const QSignalBlocker quiet(slider);
        slider->setValue(std::ilogb(session_.scene().size[0]));
    });
    controls_->addRow(tr("Nodes"), slider);
}

void LessonPanel::refresh() {
    if (!lesson_)
        return;
    const Lesson::Step& step = lesson_->steps[step_];
    const Quantities current = quantitiesOf(session_.results.current());
    const bool wasDone = isDone_;
    isDone_ =
        isDone_ || (!step.until.empty() && std::ranges::all_of(step.until, [&](const std::string& condition) {
            return isMet(condition, current);
        }));
    // While the next numbers are on their way the last ones stay, greyed, so that the text does not jump
    // about.
    const Snapshot& shown = session_.results.snapshot();
    const bool isOfThisStep = shown.study && shown.study->spot->problem == shown.model.problem;
    const Quantities quantities = isOfThisStep ? quantitiesOf(shown) : current;
    const Style& style = currentStyle();
    const auto box = [&](const QString& html, const QColor& colour) {
        return "<table width=100% cellpadding=8 cellspacing=0 style='margin-top:6px' bgcolor=" +
               faded(colour, 0.16).name(QColor::HexArgb) + "><tr><td>" + html + "</td></tr></table>";
    };
    QString html = "<h3>" + QString::fromStdString(step.title).toHtmlEscaped() + "</h3>" +
                   lessonHtml(step.text, quantities);
    if (!step.task.empty())
        html += isDone_ ? box(lessonHtml("✓ *Done.* " + step.then, quantities), style.lower)
                        : box(lessonHtml("*Try it.* " + step.task, quantities), style.generated);
    if (step_ + 1 == std::ssize(lesson_->steps))
        html += "<p style='color:" + style.faint.name() + "'><small>" +
                QString::fromStdString(lesson_->credit).toHtmlEscaped() + "</small></p>";
    if (!session_.results.isSettled())
        html.replace("<b>undefined", "<b>…");
    html.replace("<b>", "<b style='color:" +
                            (session_.results.isCurrent(View::Slice) ? style.generated : style.faint).name() +
                            "'>");
    if (std::exchange(html_, html) == html)
        return;
    QScrollBar& scroll = *text_->verticalScrollBar();
    const int position = scroll.value();
    text_->setHtml(html);
    scroll.setValue(isDone_ && !wasDone ? scroll.maximum() : position);
}

void LessonPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        goTo(step_ + (event->key() == Qt::Key_Left ? -1 : 1));
    else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        text_->verticalScrollBar()->triggerAction(event->key() == Qt::Key_Up ? QSlider::SliderSingleStepSub
                                                                             : QSlider::SliderSingleStepAdd);
    else
        event->ignore();
}

} // namespace wganscape
