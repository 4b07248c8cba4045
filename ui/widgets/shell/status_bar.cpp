#include "ui/widgets/shell/status_bar.h"

#include "ui/session/session.h"
#include "ui/widgets/forms/fields.h"
#include "ui/widgets/forms/view_sliders.h"

#include <QLabel>
#include <QMainWindow>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace wganscape {

void fillStatusBar(QMainWindow& window, Session& session) {
    auto* description = new QLabel;
    description->setTextFormat(Qt::PlainText);
    description->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QObject::connect(&session, &Session::edited, description, [&session, description] {
        const bool isAsDescribed = !session.isVisiting() && !session.undo.canUndo();
        description->setText(isAsDescribed ? " " + QString::fromStdString(session.scene().description)
                                           : QString());
    });
    auto* caveats = described(new QLabel(QObject::tr("Not every kink is drawn")), "caveats",
                              QObject::tr("What the search for kinks left out"));
    QObject::connect(&session.results, &LiveResults::changed, caveats, [&session, caveats] {
        const QString sentences = kinkCaveats(session);
        caveats->setToolTip(sentences);
        caveats->setHidden(sentences.isEmpty());
    });
    auto* words = described(new QLabel, "stage", QObject::tr("What is being computed"));
    auto* progress = described(new QProgressBar, "progress", QObject::tr("Progress"));
    progress->setFixedSize(130, 10);
    progress->setTextVisible(false);
    auto* stop = described(new QToolButton, "stop", QObject::tr("Cancel or resume the computation (Ctrl+.)"));
    stop->setAutoRaise(true);
    window.statusBar()->setFixedHeight(stop->sizeHint().height() + 4);
    window.statusBar()->setSizeGripEnabled(false);
    window.statusBar()->addWidget(description, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{caveats, words, progress, stop})
        window.statusBar()->addPermanentWidget(part);
    LiveResults& results = session.results;
    const auto toggle = [&results] {
        results.stage() == LiveResults::Stage::Stopped ? results.resume() : results.cancel();
    };
    QObject::connect(stop, &QToolButton::clicked, &window, toggle);
    window.addAction({}, QKeySequence("Ctrl+."), &window, toggle);
    QObject::connect(&results, &LiveResults::progressed, &window, [&results, words, progress, stop] {
        const LiveResults::Stage stage = results.stage();
        const auto [done, timeLeft] = results.progress();
        const bool isBusy = stage < LiveResults::Stage::Stopped;
        const QString left = stage == LiveResults::Stage::Grid ? QString::fromStdString(timeLeft) : QString();
        words->setText(std::array{QObject::tr("Computing"), QObject::tr("Tracing kinks"),
                                  QObject::tr("Computing"), QObject::tr("Stopped"),
                                  QString()}[static_cast<int>(stage)] +
                       (left.isEmpty() ? "" : ", " + left));
        progress->setValue(qRound(100 * done.value_or(0)));
        progress->setVisible(isBusy);
        stop->setText(isBusy ? QObject::tr("Cancel") : QObject::tr("Resume"));
        stop->setVisible(stage != LiveResults::Stage::Done);
    });
}

} // namespace wganscape
