#include "core/files/files.h"
#include "core/onnx/onnx.h"
#include "core/results/network_run.h"
#include "core/results/race.h"
#include "core/scene/parameter_space.h"
#include "core/scene/scene_file.h"
#include "core/scene/setting_limits.h"
#include "ui/views/marks/run_marks.h"
#include "ui/widgets/dialogs/file_dialogs.h"
#include "ui/widgets/forms/experiment_forms.h"
#include "ui/widgets/forms/fields.h"
#include "ui/widgets/forms/play_bar.h"
#include "ui/widgets/forms/settings_form.h"
#include "ui/widgets/shell/theme.h"

#include <QListWidget>
#include <QPushButton>

namespace wganscape {
namespace {

using RunIn = RunSpec& (*)(Scene&);

/// The rows that a run of the race and the network have in common. `settings` gives the run's in full.
void addRunRows(SettingsForm& form, RunIn run, const SettingsForm::Get<TrainingSettings>& settings) {
    form.addChoice(
        {"optimizer", QObject::tr("Optimiser"), QObject::tr("The generator's optimiser")}, optimiserNames(),
        [=](const Scene& scene) { return settings(scene).optimiser.name; },
        [=](Scene& scene, int index) { run(scene).optimiser = optimiserNames()[index]; });
    for (const RunNumber& number : runNumbers()) {
        form.addNumber(
            {QString::fromStdString(number.key), QString::fromStdString(number.title),
             QString::fromStdString(number.purpose),
             [=, &number](const Scene& scene) {
                 return std::ranges::count(number.critics, settings(scene).critic.name) > 0;
             }},
            number.limits(), [=, &number](const Scene& scene) { return number.get(settings(scene)); },
            [=, &number](Scene& scene, double value) {
                if (number.key == "rate") // the box below it stays as it is
                    run(scene).anneals = settings(scene).anneals;
                run(scene).numbers[number.key] = value;
            });
        if (number.key == "rate")
            form.addFlag(
                {"anneal", QObject::tr("Falls to zero"),
                 QObject::tr("Let the rate fall to zero over the steps")},
                [=](const Scene& scene) { return settings(scene).anneals; },
                [=](Scene& scene, bool isOn) { run(scene).anneals = isOn; });
    }
}

QPushButton* makeButton(const char* name, const QString& text, const QString& purpose,
                        const std::function<void()>& act) {
    auto* button = described(new QPushButton(text), name, purpose);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

/// The runs in their colours. Choosing one shows its critic and its settings.
void addRunList(SettingsForm& form, Session& session) {
    auto* list = described(new QListWidget, "runs", QObject::tr("The runs. Choose one to see its critic"));
    form.addWide(list);
    QObject::connect(list, &QListWidget::currentRowChanged, list, [&session](int row) {
        session.look([&](Scene& scene) { scene.race.shown = std::max(row, 0); });
    });
    QPushButton* add =
        makeButton("addRun", QObject::tr("Add Run"), QObject::tr("Add a run to the race"), [&form] {
            form.edit(QObject::tr("Add run"), [](Scene& scene) {
                RaceSpec& race = scene.race;
                const std::vector<std::string> critics = criticNames();
                const auto unused = std::ranges::find_if(critics, [&](const std::string& critic) {
                    return std::ranges::count(race.runs, critic, &RunSpec::critic) == 0;
                });
                race.shown = static_cast<int>(race.runs.size());
                race.runs.push_back({unused != critics.end() ? *unused : critics.front()});
            });
        });
    QPushButton* remove =
        makeButton("removeRun", QObject::tr("Remove"), QObject::tr("Remove this run"), [&form] {
            form.edit(QObject::tr("Remove run"), [](Scene& scene) {
                scene.race.runs.erase(scene.race.runs.begin() + scene.race.shown);
                scene.race.shown = std::max(scene.race.shown - 1, 0);
            });
        });
    form.addWide(sideBySide(add, remove));

    form.onRefresh([&session, list, add, remove, titles = std::vector<std::string>()]() mutable {
        const RaceSpec& race = session.scene().race;
        const QSignalBlocker quiet(list);
        if (std::exchange(titles, runTitles(race.runs)) != titles) {
            list->clear();
            for (const QString& title : toQt(titles)) {
                QPixmap swatch(12, 12);
                swatch.fill(runStroke(currentStyle(), list->count()).colour);
                QIcon icon(swatch);
                icon.addPixmap(swatch, QIcon::Selected);
                list->addItem(new QListWidgetItem(icon, title));
            }
            list->setFixedHeight(list->count() * list->sizeHintForRow(0) + 2 * list->frameWidth() + 2);
        }
        list->setCurrentRow(race.shown);
        add->setEnabled(race.runs.size() < RaceSpec::mostRuns);
        remove->setEnabled(race.runs.size() > 1);
    });
}

/// The scene with a toy set's data, latent law and landscape in place of its own.
void takeToySet(Scene& scene, const std::string& name) {
    Scene toy = loadScene(":/scenes/" + name + ".toml");
    toy.network = scene.network;
    toy.network.step = 0;
    toy.figure = scene.figure;
    scene = std::move(toy);
}

} // namespace

QWidget* makeRaceForm(Session& session) {
    auto* form = new SettingsForm(session, "race");
    form->addWide(makePlayBar(session, TrainingKind::Race));
    form->addNote([](const Scene& scene) {
        return scene.race.step == 0 ? QObject::tr("The runs start at θ₀.") : QString();
    });
    form->addWarning("failures", [&session](const Scene&) {
        QStringList lines;
        if (const auto race = session.results.get<RaceProducer>())
            for (const Race::Run& run : race->runs)
                if (!run.failure.empty())
                    lines << QString::fromStdString(run.title + ": " + run.failure + ".");
        return lines.join('\n');
    });
    addRunList(*form, session);

    const RunIn run = [](Scene& scene) -> RunSpec& { return scene.race.runs[scene.race.shown]; };
    const auto shown = [](const Scene& scene) { return scene.race.runs[scene.race.shown]; };
    form->addChoice(
        {"critic", QObject::tr("Critic"), QObject::tr("What keeps the critic 1-Lipschitz")}, criticNames(),
        [=](const Scene& scene) { return shown(scene).critic; },
        [=](Scene& scene, int index) {
            run(scene).critic = criticNames()[index];
            run(scene).isPublished &= index > 0;
        });
    const std::vector<std::string> presets{"default", "published"};
    form->addChoice(
        {"preset", QObject::tr("Preset"), QObject::tr("Choosing a preset restores all its settings"),
         [=](const Scene& scene) { return shown(scene).critic != "ideal"; }},
        presets, [=](const Scene& scene) { return presets[shown(scene).isPublished ? 1 : 0]; },
        [=](Scene& scene, int index) {
            run(scene) = {
                .critic = run(scene).critic, .isPublished = index == 1, .movesAll = run(scene).movesAll};
        });
    form->addFlag(
        {"movesAll", QObject::tr("All parameters"),
         QObject::tr("Train every parameter that is not fixed; the path is then drawn projected"),
         [](const Scene& scene) { return !planeHoldsAll(scene); }},
        [=](const Scene& scene) { return shown(scene).movesAll; },
        [=](Scene& scene, bool isOn) { run(scene).movesAll = isOn; });
    addRunRows(*form, run, [&session, shown](const Scene& scene) {
        return raceSettings(scene, *session.model().problem, shown(scene));
    });
    return form;
}

QWidget* makeNetworkForm(Session& session, const std::function<void()>& tookPlane) {
    auto* form = new SettingsForm(session, "generator");
    form->addWide(makePlayBar(session, TrainingKind::Network));
    const auto trained = [&session] { return session.results.get<NetworkProducer>(); };
    form->addWarning("failure", [=](const Scene&) {
        return trained() != nullptr ? QString::fromStdString(trained()->failure) : QString();
    });

    const auto planeButton = [&](const char* name, const QString& text, const QString& purpose,
                                 bool isRandom) {
        QPushButton* button = makeButton(name, text, purpose, [=, &session] {
            session.playback.pause();
            const bool isTaken = form->edit(QObject::tr("Plane through the weights"), [&](Scene& scene) {
                scene = trained()->onPlane(scene, isRandom);
            });
            if (isTaken)
                tookPlane();
        });
        form->onRefresh([=, &session] {
            const auto run = session.results.get<NetworkProducer>(
                session.playback.playing() ? Freshness::Behind : Freshness::Preview);
            button->setEnabled(run && run->step > 0);
        });
        return button;
    };
    form->addNote(
        [](const Scene&) { return QObject::tr("Train, then see V on a plane through the weights:"); });
    form->addWide(
        sideBySide(planeButton("principalPlane", QObject::tr("Along the Path"),
                               QObject::tr("The two principal directions of the training path"), false),
                   planeButton("randomPlane", QObject::tr("At Random"),
                               QObject::tr("Two filter-normalised random directions"), true)));

    QPushButton* save = makeButton(
        "saveNetwork", QObject::tr("Save as ONNX…"), QObject::tr("Save the generator as it is at this step"),
        [=, &session] {
            session.playback.pause();
            const Checkpoint generator = trained()->checkpoints.back();
            const QString path =
                askExportPath(form, session, QObject::tr("Save the Network"), {"ONNX (*.onnx)"});
            if (!path.isEmpty()) // as an edit that changes nothing, so that a refusal shows in the form
                form->edit({}, [&](Scene&) { writeFile(path.toStdString(), formatOnnx(generator)); });
        });
    form->addWide(save);
    form->onRefresh([=] { save->setEnabled(trained() && trained()->step > 0); });

    const std::vector<std::string> sets{"the scene's own", "eight-gaussians", "twenty-five-gaussians",
                                        "swiss-roll"};
    form->addChoice(
        {"data", QObject::tr("Data"), QObject::tr("The network maps the scene's latent points to its data")},
        sets,
        [=](const Scene& scene) {
            std::string law = scene.target.form == Source::Form::Law ? scene.target.law.name : "";
            std::ranges::replace(law, '_', '-');
            return std::ranges::count(sets, law) > 0 ? law : sets[0];
        },
        [=](Scene& scene, int index) {
            if (index > 0)
                takeToySet(scene, sets[index]);
        });
    form->addNumber(
        {"generatorWidth", QObject::tr("Width"),
         QObject::tr("Units in each of the generator's two hidden layers")},
        limits::generatorWidth, [](const Scene& scene) { return scene.network.width; },
        [](Scene& scene, double width) { scene.network.width = static_cast<int>(width); });
    std::vector<std::string> critics = criticNames();
    std::erase(critics, "ideal");
    form->addChoice(
        {"critic", QObject::tr("Critic"), QObject::tr("What keeps the critic 1-Lipschitz")}, critics,
        [](const Scene& scene) { return scene.network.run.critic; },
        [=](Scene& scene, int index) { scene.network.run.critic = critics[index]; });
    addRunRows(
        *form, [](Scene& scene) -> RunSpec& { return scene.network.run; },
        [](const Scene& scene) { return scene.network.run.forNetwork(); });
    return form;
}

QWidget* makeDiracForm(Session& session) {
    auto* form = new SettingsForm(session, "game");
    form->addWide(makePlayBar(session, TrainingKind::Dirac));
    std::vector<std::string> variants = diracVariantNames();
    variants.insert(variants.begin(), "all four");
    form->addChoice(
        {"variant", QObject::tr("Variant"), QObject::tr("Which game is played")}, variants,
        [=](const Scene& scene) {
            return variants[scene.dirac.showsAll ? 0 : 1 + static_cast<int>(scene.dirac.game.variant)];
        },
        [](Scene& scene, int index) {
            scene.dirac.showsAll = index == 0;
            scene.dirac.game.variant = static_cast<DiracGan::Variant>(std::max(index - 1, 0));
        });
    const std::vector<std::string> orders{"simultaneous", "alternating"};
    form->addChoice(
        {"order", QObject::tr("Moves"),
         QObject::tr("Whether the critic sees where the generator has just moved")},
        orders, [=](const Scene& scene) { return orders[scene.dirac.game.alternates ? 1 : 0]; },
        [](Scene& scene, int index) { scene.dirac.game.alternates = index == 1; });
    form->addNumber(
        {"rate", QObject::tr("Rate"), QObject::tr("The rate of both players")}, Limits::positive(),
        [](const Scene& scene) { return scene.dirac.game.rate; },
        [](Scene& scene, double rate) { scene.dirac.game.rate = rate; });
    form->addNumber(
        {"steps", QObject::tr("Steps"), QObject::tr("Steps taken")}, limits::diracStep,
        [](const Scene& scene) { return scene.dirac.step; },
        [](Scene& scene, double steps) { scene.dirac.step = static_cast<int>(steps); });
    for (int k = 0; k < 2; ++k)
        form->addNumber(
            {k == 0 ? "theta" : "psi", k == 0 ? QObject::tr("Start θ") : QObject::tr("Start ψ"),
             QObject::tr("Where the game starts")},
            limits::diracStart, [k](const Scene& scene) { return scene.dirac.start[k]; },
            [k](Scene& scene, double value) { scene.dirac.start[k] = value; });
    form->addNote([](const Scene&) {
        return QObject::tr(
            "The data is one point at 0, the generator one point at θ, and the critic ψx. The arrows "
            "show where both players want to move. Drag in a portrait to start elsewhere.");
    });
    return form;
}

} // namespace wganscape
