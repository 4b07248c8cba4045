#include "ui/widgets/dialogs/import_dialog.h"
#include "ui/widgets/dialogs/run_layout_form.h"
#include <QFileInfo>

#include "core/files/files.h"
#include "core/scene/editing.h"
#include "ui/widgets/forms/fields.h"
#include "ui/widgets/forms/table_format_bar.h"
#include "ui/widgets/shell/waiting.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

namespace wganscape {
namespace {

constexpr int previewRows = 200;
/// A table of more rows than this starts with a subsample, so that its first landscape comes in seconds.
constexpr int mostRowsTakenWhole = 2000;
constexpr int usualSubsample = 1000;
constexpr std::size_t mostGroups = 500; ///< a column of more values is no grouping

/// A file, or cells that were pasted.
struct Input {
    std::string path;  ///< empty for pasted cells
    std::string bytes; ///< of a file, only the first

    [[nodiscard]] QString name() const {
        return path.empty() ? "pasted cells" : QString::fromStdString(path).section('/', -1);
    }
    [[nodiscard]] std::shared_ptr<const Table> table(const TableFormat& format) const {
        return path.empty() ? std::make_shared<const Table>(bytes, name().toStdString(), format)
                            : loadTable(path, format);
    }
};

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, Session& session, Input input, ImportAs role)
        : QDialog(parent), session_(session), input_(std::move(input)) {
        setObjectName("importDialog");
        setWindowTitle(tr("Import %1").arg(input_.name()));
        resize(920, 560);
        form_->setContentsMargins({});
        makeFields(*form_, role);
        preview_->setEditTriggers(QTableWidget::NoEditTriggers);
        preview_->setTabKeyNavigation(false);
        preview_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        ok_ = buttons->button(QDialogButtonBox::Ok);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { check(true); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        summary_->setTextFormat(Qt::PlainText);
        summary_->setWordWrap(true);
        auto* layout = new QGridLayout(this);
        layout->addWidget(choices_, 1, 0);
        layout->addWidget(format_, 0, 0, 1, 2);
        layout->addWidget(preview_, 1, 1);
        layout->addWidget(summary_, 2, 0, 1, 2);
        layout->addWidget(error_, 3, 0, 1, 2);
        layout->addWidget(buttons, 4, 0, 1, 2);
        layout->setColumnStretch(1, 1);
        layout->setRowStretch(1, 1);
        readTable();
    }

private:
    /// Reads the table as the controls say. One that is refused shows as lines, so that the user sees why.
    void readTable() {
        if (std::exchange(isReading_, true)) // from the events of the wait below; the loop catches up
            return;
        std::shared_ptr<const Table> table;
        do {
            try {
                refusal_.clear();
                table = nullptr;
                const TableFormat format = format_->takeFormat();
                Waiting(this, tr("Reading the table")).run([&](const Job&) { table = input_.table(format); });
            } catch (const InputError& error) {
                refusal_ = error.what();
            } catch (const Cancelled&) {
                refusal_ = tr("Reading was cancelled.");
                table = nullptr;
            }
        } while (format_->hasChanged());
        table_ = std::move(table);
        choices_->setEnabled(table_ != nullptr);
        table_ ? showTable() : showLines();
        isReading_ = false;
        chooseUsualColumns();
    }

    void showTable() {
        QStringList names;
        for (const Table::Column& column : table_->columns())
            names << (column.name.empty() ? tr("(unnamed)") : QString::fromStdString(column.name));
        columns_->clear();
        columns_->addItems(names);
        for (QComboBox* optional : {weights_, group_}) {
            optional->clear();
            optional->addItems(QStringList{tr("(none)")} + names);
        }
        runs_->showTable(*table_);
        samples_->setRange(0, table_->rows());
        samples_->setValue(table_->rows() > mostRowsTakenWhole ? usualSubsample : 0);
        fillPreview(names, table_->rows(), [&](int row, int column) { return table_->text(row, column); });
    }

    void showLines() {
        columns_->clear();
        const QStringList lines =
            QString::fromStdString(decodeText(input_.bytes)).replace('\t', u'⇥').split('\n');
        fillPreview({tr("Lines as they stand")}, static_cast<int>(lines.size()),
                    [&](int row, int) { return lines[row].left(200).toStdString(); });
    }

    void fillPreview(const QStringList& names, int rows, const std::function<std::string(int, int)>& cell) {
        preview_->clear();
        preview_->setRowCount(std::min(rows, previewRows));
        preview_->setColumnCount(static_cast<int>(names.size()));
        preview_->setHorizontalHeaderLabels(names);
        for (int row = 0; row < preview_->rowCount(); ++row)
            for (int column = 0; column < preview_->columnCount(); ++column)
                preview_->setItem(row, column,
                                  new QTableWidgetItem(QString::fromStdString(cell(row, column))));
        preview_->resizeColumnsToContents();
    }

    [[nodiscard]] ImportAs role() const { return static_cast<ImportAs>(role_->currentIndex()); }

    void makeFields(QFormLayout& form, ImportAs role) {
        role_ = described(comboOf({tr("Data μ"), tr("Latent points ρ"), tr("Training runs")}), "role",
                          tr("What the table is"));
        role_->setCurrentIndex(static_cast<int>(role));
        columns_ = described(new QListWidget, "columns", tr("Columns to use"));
        columns_->setMaximumWidth(220);
        weights_ = described(comboOf({}), "weights", tr("Column of weights"));
        group_ = described(comboOf({}), "group", tr("Column to filter by"));
        member_ = described(comboOf({}), "member", tr("Value to keep"));
        samples_ = described(new QSpinBox, "samples", tr("Rows to draw at random"));
        samples_->setSpecialValueText(tr("all rows"));
        period_ = described(new QLineEdit, "importPeriod",
                            tr("Puts the data on a circle of this length, such as 24 or 360"));
        const Metric metric = session_.scene().metric;
        period_->setPlaceholderText(metric == Metric::Circle ? QString::number(metric.period)
                                                             : tr("not on a circle"));
        standardize_ = described(new QCheckBox(tr("&Standardise")), "standardize",
                                 tr("Scale each column to mean 0 and deviation 1"));
        fit_ = described(new QCheckBox(tr("Fit a &Gaussian generator")), "fit",
                         tr("Replace the generator by a Gaussian over the data"));
        fit_->setChecked(!session_.scene().generatorFile);
        runs_ = new RunLayoutForm(session_.scene(), QFileInfo(input_.name()).completeBaseName(),
                                  [this] { check(false); });
        form.addRow(tr("&Use as"), role_);
        form.addRow(runs_);
        form.addRow(tr("&Columns"), columns_);
        form.addRow(tr("&Weights"), weights_);
        form.addRow(tr("Only w&here"), group_);
        form.addRow(tr("is"), member_);
        form.addRow(tr("Su&bsample"), samples_);
        form.addRow(tr("&Period"), period_);
        form.addRow("", standardize_);
        form.addRow("", fit_);

        const auto recheck = [this] { check(false); };
        connect(role_, &QComboBox::currentIndexChanged, this, &ImportDialog::chooseUsualColumns);
        connect(columns_, &QListWidget::itemChanged, this, recheck);
        connect(member_, &QComboBox::currentIndexChanged, this, recheck);
        connect(samples_, &QSpinBox::valueChanged, this, recheck);
        connect(period_, &QLineEdit::textChanged, this, recheck);
        connect(standardize_, &QCheckBox::toggled, this, recheck);
        connect(fit_, &QCheckBox::toggled, this, recheck);
        connect(weights_, &QComboBox::currentIndexChanged, this, [this](int index) { setAside(index - 1); });
        connect(group_, &QComboBox::currentIndexChanged, this, [this](int index) {
            std::set<std::string> values;
            for (int row = 0; index > 0 && row < table_->rows() && values.size() < mostGroups; ++row)
                values.emplace(table_->text(row, index - 1));
            member_->clear();
            member_->addItems(toQt({values.begin(), values.end()}));
            setAside(index - 1);
        });
    }

    /// Points take every numeric column. Runs have a form of their own.
    void chooseUsualColumns() {
        const QSignalBlocker quiet(columns_);
        for (int k = 0; k < columns_->count(); ++k) {
            const Table::Column& column = table_->columns()[k];
            const bool isUsual = role() == ImportAs::Trajectory || (column.isNumeric && !column.isRowNumber);
            columns_->item(k)->setCheckState(isUsual ? Qt::Checked : Qt::Unchecked);
        }
        for (int row = 1; row < form_->rowCount(); ++row)
            form_->setRowVisible(row, (row == 1) == (role() == ImportAs::Trajectory));
        period_->setEnabled(role() == ImportAs::Target);
        fit_->setEnabled(role() == ImportAs::Target);
        check(false);
    }

    void setAside(int column) {
        if (column >= 0)
            columns_->item(column)->setCheckState(Qt::Unchecked);
        check(false);
    }

    [[nodiscard]] Selection selection() const {
        Selection selection;
        for (int k = 0; k < columns_->count(); ++k)
            if (columns_->item(k)->checkState() == Qt::Checked)
                selection.columns.push_back(table_->keyOf(k));
        if (selection.columns.empty())
            throw InputError("tick at least one column");
        if (weights_->currentIndex() > 0 && weights_->isEnabled())
            selection.weightColumn = table_->keyOf(weights_->currentIndex() - 1);
        if (group_->currentIndex() > 0 && member_->currentIndex() >= 0)
            selection.where[table_->keyOf(group_->currentIndex() - 1)] = member_->currentText().toStdString();
        return selection;
    }

    /// The scene with the table's points in it. `chosen` becomes its points, with the notes on them.
    [[nodiscard]] Scene build(Dataset& chosen) const {
        Scene scene = session_.scene();

        Source source{.form = Source::Form::File,
                      .file = input_.path,
                      .format = table_->format(),
                      .selection = selection(),
                      .standardize = standardize_->isChecked()};
        if (source.standardize)
            chosen.atoms = standardized(chosen.atoms);
        if (samples_->value() > 0)
            chosen.atoms = subsample(chosen.atoms, *(source.samples = samples_->value()), source.seed);
        requireSolvable(chosen.atoms.size(), chosen.atoms.dimension(), Metric::Euclidean, "take a subsample");
        (role() == ImportAs::Target ? scene.target : scene.latent) =
            input_.path.empty() ? listedSource(chosen.atoms) : source;
        if (role() == ImportAs::Target && fit_->isChecked()) {
            fitGaussian(scene, chosen.atoms);
            scene.title = input_.name().toStdString();
            scene.description.clear();
        }
        if (period_->isEnabled() && !period_->text().trimmed().isEmpty()) {
            scene.metric.kind = Metric::Circle;
            scene.setPeriod(parseOneNumber(period_->text()));
        }
        matchFormulasToTarget(scene);
        static_cast<void>(buildModel(scene));
        if (role() == ImportAs::Target)
            std::ranges::copy(notesOnTurns(chosen.atoms.points(), input_.name().toStdString(), scene),
                              std::back_inserter(chosen.notes));
        return scene;
    }

    /// The scene with the table in it. `summary` gets what was read, a line each.
    [[nodiscard]] Scene withTable(std::vector<std::string>& summary) const {
        if (role() != ImportAs::Trajectory) {
            Dataset chosen = select(*table_, selection());
            Scene scene = build(chosen);
            summary = chosen.notes;
            summary.insert(summary.begin(), shapeOf(chosen.atoms));
            return scene;
        }
        Scene scene = session_.scene();
        summary = importRuns(scene, *table_, runs_->read());
        const auto added =
            std::span(scene.annotations.runs).subspan(session_.scene().annotations.runs.size());
        constexpr std::size_t mostListed = 6;
        QStringList runs;
        for (const Annotations::Run& run : added.first(std::min(added.size(), mostListed)))
            runs << tr("%1 (%2 steps)").arg(QString::fromStdString(run.name)).arg(run.steps->size());
        if (added.size() > mostListed)
            runs << tr("and %1 more").arg(added.size() - mostListed);
        summary.insert(summary.begin(), runs.join(", ").toStdString());
        return scene;
    }

    void check(bool andAccept) {
        if (isReading_)
            return;
        summary_->clear();
        if (!table_) {
            showError(error_, refusal_);
            ok_->setEnabled(false);
            return;
        }
        for (int column = 0; column < preview_->columnCount(); ++column)
            for (int row = 0; row < preview_->rowCount(); ++row)
                preview_->item(row, column)
                    ->setForeground(columns_->item(column)->checkState() == Qt::Checked
                                        ? palette().text()
                                        : palette().placeholderText());
        try {
            std::vector<std::string> summary;
            Scene scene = withTable(summary);
            summary_->setText(toQt(summary).join('\n'));
            showError(error_, {});
            if (andAccept) {
                session_.edit(tr("Import"), std::move(scene));
                accept();
            }
        } catch (const InputError& error) {
            showError(error_, error.what());
        }
        ok_->setEnabled(error_->text().isEmpty());
    }

    Session& session_;
    Input input_;
    std::shared_ptr<const Table> table_; ///< null if it is refused
    QString refusal_;
    bool isReading_ = false;
    QWidget* choices_ = new QWidget;
    QFormLayout* form_ = new QFormLayout(choices_);
    RunLayoutForm* runs_ = nullptr;
    TableFormatBar* format_ = new TableFormatBar([this] { readTable(); }, !input_.path.empty());
    QComboBox *role_ = nullptr, *weights_ = nullptr, *group_ = nullptr, *member_ = nullptr;
    QListWidget* columns_ = nullptr;
    QSpinBox* samples_ = nullptr;
    QLineEdit* period_ = nullptr;
    QCheckBox *standardize_ = nullptr, *fit_ = nullptr;
    QTableWidget* preview_ = described(new QTableWidget, "cells", tr("The first rows"));
    QLabel* summary_ = described(new QLabel, "summary", tr("What will be imported"));
    QLabel* error_ = makeErrorLabel("importError");
    QPushButton* ok_;
};

} // namespace

void importFile(QWidget* parent, Session& session, const std::string& path, ImportAs role) {
    constexpr std::size_t shownBytes = 1 << 16;
    ImportDialog(parent, session, {path, readBytes(path).substr(0, shownBytes)}, role).exec();
}

void importCells(QWidget* parent, Session& session, const QString& text) {
    ImportDialog(parent, session, {"", text.toStdString()}, ImportAs::Target).exec();
}

} // namespace wganscape
