#include "ui/widgets/forms/generator_actions.h"
#include "core/scene/fitting.h"
#include "core/scene/parameter_space.h"
#include "core/scene/planes.h"
#include "ui/figure/label.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/forms/fields.h"
#include "ui/widgets/shell/waiting.h"
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

namespace wganscape {

GeneratorActions::GeneratorActions(Session& session)
    : session_(session), outcome_(described(new QLabel, "fitOutcome", tr("What the last fit found"))),
      error_(makeErrorLabel("fitError")) {
    auto* fitButton =
        described(new QPushButton(tr("Fit")), "fitButton", tr("Minimise V over all parameters, from θ₀"));
    auto* planeButton =
        described(new QPushButton(tr("Plane")), "planeButton", tr("Choose another plane through θ₀"));
    planeButton->setMenu(new QMenu(planeButton));
    fillPlaneMenu(*planeButton->menu());
    for (QPushButton* button : {fitButton, planeButton})
        button->setFocusPolicy(Qt::TabFocus); // so that Space still plays
    outcome_->setTextFormat(Qt::PlainText);
    outcome_->setWordWrap(true);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (QWidget* part :
         std::initializer_list<QWidget*>{sideBySide(fitButton, planeButton), outcome_, error_})
        column->addWidget(part);
    connect(fitButton, &QPushButton::clicked, this, &GeneratorActions::fit);
    connect(&session, &Session::edited, this, [this] {
        showNote(outcome_, {});
        showError(error_, {});
    });
}

void GeneratorActions::fillPlaneMenu(QMenu& menu) {
    const auto add = [&](const char* name, const QString& text, bool (*applies)(const Scene&),
                         const std::function<void()>& act) {
        QAction* action = menu.addAction(text, this, act);
        action->setObjectName(name);
        connect(&session_, &Session::edited, action,
                [this, action, applies] { action->setVisible(applies(session_.scene())); });
    };
    const auto isFormula = [](const Scene& scene) { return !scene.generatorFile; };
    const auto takeBoth = [this](const Direction& direction) {
        edit(tr("Choose plane"), [&](Scene& scene, const Job&) { takePlane(scene, {direction, direction}); });
    };

    add("plane.pairs", tr("See &Every Pair"), isFormula, [this] { Q_EMIT viewWanted("pairs"); });
    add(
        "plane.steepest", tr("&Steepest and Flattest"), [](const Scene&) { return true; },
        [this] {
            const SharedProblem problem = session_.model().problem;
            edit(tr("Choose plane"),
                 [&](Scene& scene, const Job& job) { takeSteepestPlane(scene, problem, job); });
        });
    add("plane.listed", tr("Two &Directions…"), isFormula, [this] {
        if (const std::optional<Scene> chosen = runDirectionsDialog(this, session_.scene()))
            edit(tr("Choose plane"), [&](Scene& scene, const Job&) { scene = *chosen; });
    });
    add(
        "plane.principal", tr("&Principal, of the Checkpoints"),
        [](const Scene& scene) { return scene.checkpoints.size() > 1; },
        [=] { takeBoth({Direction::Kind::Principal}); });
    add(
        "plane.random", tr("Another at &Random"),
        [](const Scene& scene) { return scene.generatorFile.has_value(); },
        [this, takeBoth] {
            const Direction& now = *session_.scene().parameters.back().direction;
            takeBoth({.kind = Direction::Kind::Random,
                      .seed = now.kind == Direction::Kind::Random ? now.seed % 1'000'000 + 1 : 0});
        });
    add(
        "plane.remove", tr("&Back to Two Parameters"),
        [](const Scene& scene) { return !scene.generatorFile && scene.parameters.back().direction; },
        [this] {
            edit(tr("Choose plane"), [](Scene& scene, const Job&) {
                ProblemSpec plain = scene;
                std::erase_if(plain.parameters,
                              [](const Parameter& parameter) { return parameter.direction.has_value(); });
                takeAxes(scene, usualAxes(plain));
            });
        });
}

bool GeneratorActions::edit(const QString& what, const std::function<void(Scene&, const Job&)>& change) {
    try {
        Scene scene = session_.scene();
        Waiting(this, what).run([&](const Job& job) { change(scene, job); });
        session_.edit(what, std::move(scene));
        return true;
    } catch (const InputError& error) {
        showNote(outcome_, {});
        showError(error_, error.what());
    } catch (const Cancelled&) {
        showNote(outcome_, tr("Cancelled; nothing has changed."));
    }
    return false;
}

void GeneratorActions::fit() {
    const SharedProblem problem = session_.model().problem;
    Fit result;
    if (!edit(tr("Fit"), [&](Scene& scene, const Job& job) {
            scene = (result = fitScene(scene, problem, {}, job)).scene;
        }))
        return;
    const QString change =
        tr("V went from %1 to %2").arg(formatNumber(result.firstValue), formatNumber(result.value));
    const bool hasConverged = result.whyNotConverged.empty();
    showNote(outcome_, hasConverged ? tr("%1, a local minimum.").arg(change) : change + ".");
    showError(error_, hasConverged ? QString()
                                   : tr("Not converged: %1. Fit again to go on.")
                                         .arg(QString::fromStdString(result.whyNotConverged)));
}

} // namespace wganscape
