#include "ui/widgets/forms/scene_editor.h"
#include "core/scene/loaded_network.h"
#include "ui/widgets/forms/generator_actions.h"
#include <QFileInfo>

#include "core/generator/formula.h"
#include "core/results/probed_point.h"
#include "core/scene/editing.h"
#include "core/scene/planes.h"
#include "core/scene/setting_limits.h"
#include "ui/widgets/forms/fields.h"
#include "ui/widgets/forms/formula_fields.h"
#include "ui/widgets/forms/parameter_row.h"
#include "ui/widgets/forms/source_editor.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace wganscape {
namespace {

bool hasParameters(const Scene& scene, const std::vector<std::string>& names) {
    return std::ranges::all_of(names, [&](const std::string& name) { return scene.hasParameter(name); });
}

/// Gives a scene the axes of `earlier`, with all that was placed on them, if it has those parameters again.
bool restoreAxes(Scene& scene, const Scene& earlier) {
    if (!hasParameters(scene, earlier.axes))
        return false;
    const auto places = [](auto& of) { return std::tie(of.axes, of.size, of.annotations, of.race); };
    places(scene) = places(earlier);
    std::ranges::stable_sort(scene.parameters, {}, [&](const Parameter& parameter) {
        return std::ranges::find(earlier.parameters, parameter.name, &Parameter::name);
    });
    return true;
}

QString describeNetwork(const Scene& scene, const LoadedNetwork& network) {
    const Graph& graph = network.generator->graph();
    const QString file = QFileInfo(QString::fromStdString(scene.generatorFile->path)).fileName();
    return QObject::tr("%1: %2, %3 weights")
               .arg(file.isEmpty() ? QObject::tr("A network held in the scene") : file,
                    QString::fromStdString(graph.outline()),
                    QLocale(QLocale::English).toString(qlonglong{graph.weightCount()})) +
           (scene.checkpoints.empty() ? QString()
                                      : QObject::tr(", %1 checkpoints").arg(scene.checkpoints.size()));
}

QLabel* heading(const QString& text) {
    auto* label = new QLabel("<b>" + text + "</b>");
    label->setContentsMargins(0, 5, 0, 0);
    return label;
}

} // namespace

SceneEditor::SceneEditor(Session& session)
    : session_(session), title_(described(new QLineEdit, "title", tr("Title of the scene"))),
      formulas_(new FormulaFields),
      network_(described(new QLabel, "networkName", tr("The network that is the generator"))),
      parameterRows_(new QVBoxLayout), target_(new SourceEditor(true)), latent_(new SourceEditor(false)),
      formulaError_(makeErrorLabel("formulaError")), parameterError_(makeErrorLabel("parameterError")),
      targetError_(makeErrorLabel("targetError")), latentError_(makeErrorLabel("latentError")),
      gridError_(makeErrorLabel("gridError")), notes_(makeErrorLabel("notes")) {
    QVBoxLayout* column = fillSidePanel(*this, "scene");
    title_->setMaxLength(std::numeric_limits<int>::max());
    title_->setPlaceholderText(tr("Title"));
    column->addWidget(title_);
    column->addWidget(heading(tr("Generator G<sub>θ</sub>(z)")));
    column->addWidget(formulas_);
    network_->setTextFormat(Qt::PlainText);
    network_->setWordWrap(true);
    column->addWidget(network_);
    column->addWidget(formulaError_);
    column->addLayout(parameterRows_);
    auto* actions = new GeneratorActions(session);
    connect(actions, &GeneratorActions::viewWanted, this, &SceneEditor::viewWanted);
    for (QWidget* part :
         std::initializer_list<QWidget*>{parameterError_, actions, heading(tr("Data μ")), target_,
                                         targetError_, notes_, heading(tr("Latent law ρ")), latent_,
                                         latentError_, heading(tr("Landscape")), makeGridForm(), gridError_})
        column->addWidget(part);
    column->addStretch();

    connect(title_, &QLineEdit::textEdited, this, [this] { commit("title"); });
    connect(formulas_, &FormulaFields::edited, this, &SceneEditor::commit);
    for (SourceEditor* editor : {target_, latent_}) {
        connect(editor, &SourceEditor::edited, this, &SceneEditor::commit);
        connect(editor, &SourceEditor::fileWanted, this,
                [this, isTarget = editor == target_] { Q_EMIT fileWanted(isTarget); });
    }
    connect(&session, &Session::edited, this, &SceneEditor::showScene);
}

QWidget* SceneEditor::makeGridForm() {
    auto* box = new QWidget;
    gridForm_ = new QFormLayout(box);
    gridForm_->setContentsMargins({});
    gridForm_->setVerticalSpacing(4);
    const auto onChoice = [this](QComboBox* combo) {
        connect(combo, &QComboBox::activated, this, [this] { commit({}); });
        return combo;
    };
    for (int k = 0; k < 2; ++k) {
        const QString which = k == 0 ? tr("first") : tr("second");
        axes_[k] = onChoice(
            described(comboOf({}), QString("axis%1").arg(k + 1), tr("Parameter on the %1 axis").arg(which)));
        sizes_[k] =
            described(new QSpinBox, QString("size%1").arg(k + 1), tr("Nodes along the %1 axis").arg(which));
        sizes_[k]->setRange(static_cast<int>(limits::nodes.low), static_cast<int>(limits::nodes.high));
        sizes_[k]->setKeyboardTracking(false);
        connect(sizes_[k], &QSpinBox::valueChanged, this, [this] { commit("size"); });
        projection_[k] = described(new QSpinBox, QString("projection%1").arg(k + 1),
                                   tr("Data coordinate shown %1").arg(which));
        connect(projection_[k], &QSpinBox::valueChanged, this, [this, k](int coordinate) {
            session_.look([&](Scene& scene) {
                if (scene.view.projection[1 - k] == coordinate - 1)
                    std::swap(scene.view.projection[0], scene.view.projection[1]);
                scene.view.projection[k] = coordinate - 1;
            });
            showParameters();
        });
    }
    metric_ = onChoice(described(comboOf(toQt(metricNames())), "metric", tr("Metric of data space")));
    period_ = described(new QLineEdit, "period",
                        tr("Length of the circle, such as 24 for hours or 360 for degrees"));
    period_->setPlaceholderText("2π");
    connect(period_, &QLineEdit::textEdited, this, [this] { commit("period"); });
    connect(metric_, &QComboBox::currentIndexChanged, this,
            [this](int kind) { gridForm_->setRowVisible(period_, kind == Metric::Circle); });
    loss_ = onChoice(described(comboOf(toQt(lossNames())), "loss", tr("Loss")));
    gridForm_->addRow(tr("Axes"), sideBySide(axes_[0], axes_[1]));
    gridForm_->addRow(tr("Nodes"), sideBySide(sizes_[0], sizes_[1]));
    gridForm_->addRow(tr("Metric"), metric_);
    gridForm_->addRow(tr("Period"), period_);
    gridForm_->setRowVisible(period_, false);
    gridForm_->addRow(tr("Loss"), loss_);
    gridForm_->addRow(tr("Project on"), sideBySide(projection_[0], projection_[1]));
    return box;
}

void SceneEditor::showScene() {
    const Scene& scene = session_.scene();
    const Model& model = session_.model();
    QStringList notes = toQt(model.notes);
    if (const Annotations& placed = scene.annotations;
        placed.drawnPins().size() < placed.pins.size() || placed.drawnPaths().size() < placed.paths.size())
        notes << tr("only the newest pins and paths are drawn; saving keeps them all");
    notes_->setText(notes.join('\n'));
    notes_->setVisible(!notes.empty());
    formulas_->setVisible(!model.network);
    showNote(network_, model.network ? describeNetwork(scene, *model.network) : QString());
    showParameters();
    if (isCommitting_) // the form is what the user typed, and stays so
        return;
    beforeTyping_.reset();
    showText(title_, QString::fromStdString(scene.title), true);
    formulas_->show(scene.generator, scene.definitions);
    target_->show(scene.target, atomsIn(model.problem->target));
    latent_->show(scene.latent, atomsIn(model.problem->latent));
    metric_->setCurrentIndex(scene.metric.kind);
    const bool isRadians = scene.metric.period == twoPi;
    showText(period_,
             !isRadians            ? numbersText(std::array{scene.metric.period})
             : scene.statesRadians ? "2*pi"
                                   : "",
             true);
    loss_->setCurrentText(QString::fromStdString(scene.loss.name));
    for (QLabel* error : {formulaError_, parameterError_, targetError_, latentError_, gridError_})
        showError(error, {});
}

void SceneEditor::showParameters() {
    const Scene& scene = session_.scene();
    std::vector<std::string> names;
    std::ranges::transform(scene.parameters, std::back_inserter(names), &Parameter::name);
    if (std::exchange(shownParameters_, names) != names) {
        while (const QLayoutItem* item = parameterRows_->takeAt(0)) {
            delete item->widget();
            delete item;
        }
        for (const std::string& name : names) {
            auto* row = new ParameterRow(session_, name);
            parameterRows_->addWidget(row);
            connect(row, &ParameterRow::refused, this,
                    [this](const QString& message) { showError(parameterError_, message); });
        }
    }
    const int dimension = session_.model().problem->dimension();
    for (int k = 0; k < 2; ++k) {
        const QSignalBlocker quietSize(sizes_[k]);
        const QSignalBlocker quietProjection(projection_[k]);
        axes_[k]->clear();
        axes_[k]->addItems(toQt(names) + (k == 1 ? QStringList{tr("(none)")} : QStringList()));
        axes_[k]->setCurrentIndex(k < std::ssize(scene.axes) ? indexOfName(scene.axes[k], names, "axis")
                                                             : static_cast<int>(names.size()));
        sizes_[k]->setValue(scene.size[k]);
        sizes_[k]->setEnabled(k < std::ssize(scene.axes));
        projection_[k]->setRange(1, dimension);
        projection_[k]->setValue(DataOutlook{scene.view.projection}.coordinatesIn(dimension)[k] + 1);
    }
    gridForm_->setRowVisible(projection_[0]->parentWidget(), dimension > 2);
}

void SceneEditor::addMetricDraft(std::vector<Draft>& found) const {
    try {
        Scene stated;
        stated.metric = static_cast<Metric::Kind>(metric_->currentIndex());
        if (stated.metric == Metric::Circle && !period_->text().trimmed().isEmpty())
            stated.setPeriod(parseOneNumber(period_->text()));
        const auto metricOf = [](auto& scene) { return std::tie(scene.metric, scene.statesRadians); };
        if (metricOf(stated) != metricOf(session_.scene()))
            found.push_back({gridError_, [=](Scene& scene) { metricOf(scene) = metricOf(stated); }});
    } catch (const InputError& error) {
        showError(gridError_, error.what());
    }
}

void SceneEditor::addGridDrafts(std::vector<Draft>& found) const {
    const Scene& now = session_.scene();
    std::vector<std::string> axes;
    for (const QComboBox* axis : axes_)
        if (axis->currentIndex() < std::ssize(shownParameters_))
            axes.push_back(shownParameters_[axis->currentIndex()]);
    if (axes.size() == 2 && axes[0] == axes[1]) // choosing the other axis swaps the two
        axes = {now.axes.rbegin(), now.axes.rend()};
    if (const std::array size{sizes_[0]->value(), sizes_[1]->value()}; axes != now.axes || size != now.size)
        found.push_back({gridError_,
                         [=](Scene& scene) { std::tie(scene.axes, scene.size) = std::tie(axes, size); },
                         true});
    addMetricDraft(found);
    if (const std::string loss = loss_->currentText().toStdString(); loss != now.loss.name)
        found.push_back({gridError_, [=](Scene& scene) { scene.loss.name = loss; }});
}

void SceneEditor::addFormulaDrafts(std::vector<Draft>& found) {
    try {
        if (const std::vector<Definition> definitions = formulas_->definitions();
            definitions != session_.scene().definitions)
            found.push_back({formulaError_, [=](Scene& scene) { scene.definitions = definitions; }});
    } catch (const InputError& error) {
        showError(formulaError_, error.what());
    }
    for (int k = 0; k < formulas_->count(); ++k) {
        formulas_->markMistake(k, false);
        const std::optional<std::string> text = formulas_->typed(k);
        if (!text || *text == session_.scene().generator[k])
            continue;
        try {
            static_cast<void>(Formula::parse(*text));
            found.push_back({formulaError_, [=](Scene& scene) { scene.generator[k] = *text; }});
        } catch (const FormulaError& error) {
            const auto column = QString::fromStdString(text->substr(0, error.position())).size() + 1;
            showError(formulaError_,
                      tr("Formula %1, character %2: %3").arg(k + 1).arg(column).arg(error.what()));
            formulas_->markMistake(k, true);
        }
    }
}

std::vector<SceneEditor::Draft> SceneEditor::drafts() {
    const Scene& now = session_.scene();
    const Problem& problem = *session_.model().problem;
    std::vector<Draft> found;
    if (const std::string title = title_->text().toStdString(); title != now.title)
        found.push_back({gridError_, [=](Scene& scene) { scene.title = title; }});
    addGridDrafts(found);
    const auto addSource = [&](SourceEditor* editor, Source Scene::* side, const Measure& built,
                               QLabel* blame) {
        try {
            if (const Source source = editor->read(); source != now.*side)
                found.push_back({blame, [=](Scene& scene) { scene.*side = source; }});
            else
                editor->remember(source, atomsIn(built));
        } catch (const InputError& error) {
            showError(blame, error.what());
        }
    };
    addSource(target_, &Scene::target, problem.target, targetError_);
    addSource(latent_, &Scene::latent, problem.latent, latentError_);
    addFormulaDrafts(found);
    return found;
}

bool SceneEditor::tryTogether(std::span<const Draft> tried, const QString& gesture) {
    try {
        const Scene& now = session_.scene();
        Scene scene = now;
        for (const Draft& draft : tried)
            draft.apply(scene);
        matchFormulasToTarget(scene);
        if (scene.generator != now.generator || scene.definitions != now.definitions ||
            scene.target.formula != now.target.formula)
            matchParametersToFormulas(scene, retired_);
        if (scene.axes.size() > now.axes.size())
            suitSizeToSurface(scene);
        const bool followsFormulas = std::ranges::none_of(tried, &Draft::choosesGrid);
        const bool isBack = followsFormulas && beforeTyping_ && restoreAxes(scene, *beforeTyping_);
        if (scene == now)
            return false;
        const bool losesAxis = followsFormulas && !beforeTyping_ && !hasParameters(scene, now.axes);
        std::optional<Scene> left = losesAxis ? std::optional(now) : std::nullopt;
        const QScopedValueRollback committing(isCommitting_, true);
        session_.edit(tr("Edit scene"), std::move(scene), gesture);
        formulas_->fitTo(session_.scene().generator);
        if (losesAxis || isBack || !followsFormulas)
            beforeTyping_ = std::move(left);
        return true;
    } catch (const InputError& error) {
        const QString message = error.what();
        const bool isInFormula = message.startsWith("generator");
        if (tried.size() == 1)
            showError(isInFormula ? formulaError_ : tried[0].blame,
                      isInFormula ? message.section(": ", 1) : message);
        return false;
    }
}

/// Some drafts make sense only together, and some only after another: the circle, once the data is on a line.
void SceneEditor::commit(const QString& gesture) {
    const QString undoesWith = gesture.isEmpty() ? "choice" : gesture;
    for (bool hasChanged = true; hasChanged;) {
        for (QLabel* error : {formulaError_, targetError_, latentError_, gridError_})
            showError(error, {});
        const std::vector<Draft> all = drafts();
        hasChanged = (all.size() > 1 && tryTogether(all, undoesWith)) ||
                     std::ranges::any_of(
                         all, [&](const Draft& draft) { return tryTogether({&draft, 1}, undoesWith); });
    }
    if (gesture.isEmpty())
        session_.endGesture();
}

} // namespace wganscape
