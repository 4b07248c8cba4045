#include "ui/widgets/scene_editor.h"

#include "ui/session/editing.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/parameter_row.h"
#include "ui/widgets/source_editor.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace wganscape {
namespace {

/// A field would be slow to lay out so long a formula, and nobody edits one: it stands for a network.
bool isTooLongToShow(const std::string& formula) {
    return formula.size() > 4000;
}

QLabel* heading(const QString& text) {
    auto* label = new QLabel("<b>" + text + "</b>");
    label->setContentsMargins(0, 5, 0, 0);
    return label;
}

} // namespace

SceneEditor::SceneEditor(Session& session)
    : session_(session), title_(described(new QLineEdit, "title", tr("Title of the scene"))),
      formulaForm_(new QFormLayout), parameterRows_(new QVBoxLayout), target_(new SourceEditor(true)),
      latent_(new SourceEditor(false)), formulaError_(makeErrorLabel("formulaError")),
      parameterError_(makeErrorLabel("parameterError")), targetError_(makeErrorLabel("targetError")),
      latentError_(makeErrorLabel("latentError")), gridError_(makeErrorLabel("gridError")),
      notes_(makeErrorLabel("notes")) {
    QVBoxLayout* column = fillSidePanel(*this, "scene");
    title_->setPlaceholderText(tr("Title"));
    column->addWidget(title_);
    column->addWidget(heading(tr("Generator G<sub>θ</sub>(z)")));
    column->addLayout(formulaForm_);
    column->addWidget(formulaError_);
    column->addLayout(parameterRows_);
    for (QWidget* part :
         std::initializer_list<QWidget*>{parameterError_, heading(tr("Data μ")), target_, targetError_,
                                         notes_, heading(tr("Latent law ρ")), latent_, latentError_,
                                         heading(tr("Landscape")), makeGridForm(), gridError_})
        column->addWidget(part);
    column->addStretch();

    connect(title_, &QLineEdit::textEdited, this, [this] { commit("title", gridError_); });
    for (const auto& [editor, error] : {std::pair(target_, targetError_), {latent_, latentError_}}) {
        connect(editor, &SourceEditor::edited, this,
                [this, blame = error](const QString& field) { commit(field, blame); });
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
        connect(combo, &QComboBox::activated, this, [this] { commit({}, gridError_); });
        return combo;
    };
    for (int k = 0; k < 2; ++k) {
        const QString which = k == 0 ? tr("first") : tr("second");
        axes_[k] = onChoice(
            described(comboOf({}), QString("axis%1").arg(k + 1), tr("Parameter on the %1 axis").arg(which)));
        sizes_[k] =
            described(new QSpinBox, QString("size%1").arg(k + 1), tr("Nodes along the %1 axis").arg(which));
        sizes_[k]->setRange(2, Grid::mostNodesPerAxis);
        sizes_[k]->setKeyboardTracking(false);
        connect(sizes_[k], &QSpinBox::valueChanged, this, [this] { commit("size", gridError_); });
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
    loss_ = onChoice(described(comboOf(toQt(lossNames())), "loss", tr("Loss")));
    gridForm_->addRow(tr("Axes"), sideBySide(axes_[0], axes_[1]));
    gridForm_->addRow(tr("Nodes"), sideBySide(sizes_[0], sizes_[1]));
    gridForm_->addRow(tr("Metric"), metric_);
    gridForm_->addRow(tr("Loss"), loss_);
    gridForm_->addRow(tr("Project on"), sideBySide(projection_[0], projection_[1]));
    return box;
}

void SceneEditor::showScene() {
    const Scene& scene = session_.scene();
    const Model& model = session_.results.snapshot().model;
    notes_->setText(toQt(model.notes).join('\n'));
    notes_->setVisible(!model.notes.empty());
    showParameters();
    if (isCommitting_) // the form is what the user typed, and stays so
        return;
    showText(title_, QString::fromStdString(scene.title), true);
    showFormulas(scene.generator);
    target_->show(scene.target, std::get_if<Atoms>(&model.problem->target));
    latent_->show(scene.latent, std::get_if<Atoms>(&model.problem->latent));
    metric_->setCurrentIndex(scene.metric.kind);
    loss_->setCurrentText(QString::fromStdString(scene.loss.name));
    for (QLabel* error : {formulaError_, parameterError_, targetError_, latentError_, gridError_})
        showError(error, {});
}

void SceneEditor::showFormulas(const std::vector<std::string>& formulas) {
    while (formulas_.size() > formulas.size()) {
        formulas_.pop_back();
        formulaForm_->removeRow(formulaForm_->rowCount() - 1);
    }
    while (formulas_.size() < formulas.size()) {
        const auto number = formulas_.size() + 1;
        auto* field = described(new QLineEdit, QString("formula%1").arg(number),
                                tr("Formula for coordinate %1").arg(number));
        field->setMaxLength(std::numeric_limits<int>::max());
        formulaForm_->addRow(QString("x<sub>%1</sub> =").arg(number), field);
        setTabOrder(formulas_.empty() ? title_ : formulas_.back(), field);
        connect(field, &QLineEdit::textEdited, this,
                [this, field] { commit(field->objectName(), formulaError_); });
        formulas_.push_back(field);
    }
    for (std::size_t k = 0; k < formulas.size(); ++k) {
        const bool isHidden = isTooLongToShow(formulas[k]);
        showText(formulas_[k], isHidden ? QString() : QString::fromStdString(formulas[k]), true);
        formulas_[k]->setPlaceholderText(isHidden ? tr("(%L1 characters)").arg(formulas[k].size())
                                                  : QString());
        formulas_[k]->setPalette({});
    }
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
    const int dimension = session_.results.snapshot().model.problem->dimension();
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
        projection_[k]->setValue(shownCoordinates(scene, dimension)[k] + 1);
    }
    gridForm_->setRowVisible(projection_[0]->parentWidget(), dimension > 2);
}

void SceneEditor::readGrid(Scene& scene) const {
    const std::vector<std::string> before = std::exchange(scene.axes, {});
    for (int k = 0; k < 2; ++k) {
        if (const int index = axes_[k]->currentIndex(); index < std::ssize(shownParameters_))
            scene.axes.push_back(shownParameters_[index]);
        scene.size[k] = sizes_[k]->value();
    }
    if (scene.axes.size() == 2 && scene.axes[0] == scene.axes[1]) // choosing the other axis swaps the two
        scene.axes = {before.rbegin(), before.rend()};
    scene.metric.kind = static_cast<Metric::Kind>(metric_->currentIndex());
    scene.loss.name = loss_->currentText().toStdString();
}

bool SceneEditor::checkFormulas() {
    bool areSound = true;
    for (QLineEdit* field : formulas_) {
        QPalette palette;
        const std::string text = field->text().toStdString();
        try {
            if (!text.empty() || field->placeholderText().isEmpty())
                static_cast<void>(Formula::parse(text));
        } catch (const FormulaError& error) {
            palette.setColor(QPalette::Text, errorColour());
            const auto column = QString::fromStdString(text.substr(0, error.position())).size() + 1;
            showError(formulaError_, tr("At character %1: %2").arg(column).arg(error.what()));
            areSound = false;
        }
        field->setPalette(palette);
    }
    return areSound;
}

void SceneEditor::commit(const QString& gesture, QLabel* blame) {
    for (QLabel* error : {formulaError_, targetError_, latentError_, gridError_})
        showError(error, {});
    if (!checkFormulas())
        return;
    try {
        Scene scene = session_.scene();
        scene.title = title_->text().toStdString();
        scene.target = target_->read();
        scene.latent = latent_->read();
        readGrid(scene);
        scene.generator.resize(formulas_.size());
        for (std::size_t k = 0; k < formulas_.size(); ++k)
            if (!formulas_[k]->text().isEmpty()) { // else it is too long to show, and stays
                scene.generator[k] = formulas_[k]->text().toStdString();
                formulas_[k]->setPlaceholderText({});
            }
        matchFormulasToTarget(scene);
        const std::vector<std::string> formulas = scene.generator;
        if (scene.generator != session_.scene().generator ||
            scene.target.formula != session_.scene().target.formula)
            matchParametersToFormulas(scene, retired_);
        if (scene.axes.size() >
            session_.scene().axes.size()) // the many nodes of a curve would make a huge surface
            scene.size.fill(std::min(scene.size[0], 129));
        const QScopedValueRollback committing(isCommitting_, true);
        session_.edit(tr("Edit scene"), std::move(scene), gesture);
        if (formulas.size() != formulas_.size())
            showFormulas(formulas);
        const Problem& problem = *session_.results.snapshot().model.problem;
        target_->remember(session_.scene().target, std::get_if<Atoms>(&problem.target));
        latent_->remember(session_.scene().latent, std::get_if<Atoms>(&problem.latent));
    } catch (const InputError& error) {
        const QString message = error.what();
        const bool isInFormula = message.startsWith("generator");
        showError(isInFormula ? formulaError_ : blame, isInFormula ? message.section(": ", 1) : message);
    }
}

} // namespace wganscape
