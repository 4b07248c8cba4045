#include "ui/session/editing.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/fields.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

namespace wganscape {
namespace {

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, Session& session, std::shared_ptr<const Table> table, QString path,
                 ImportAs role)
        : QDialog(parent), session_(session), table_(std::move(table)), path_(std::move(path)) {
        setObjectName("importDialog");
        setWindowTitle(tr("Import %1").arg(QString::fromStdString(table_->origin()).section('/', -1)));
        resize(880, 500);
        auto* form = new QFormLayout;
        makeFields(*form, role);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        ok_ = buttons->button(QDialogButtonBox::Ok);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { check(true); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        summary_->setTextFormat(Qt::PlainText);
        summary_->setWordWrap(true);
        auto* layout = new QGridLayout(this);
        layout->addLayout(form, 0, 0);
        layout->addWidget(makePreview(), 0, 1);
        layout->addWidget(summary_, 1, 0, 1, 2);
        layout->addWidget(error_, 2, 0, 1, 2);
        layout->addWidget(buttons, 3, 0, 1, 2);
        layout->setColumnStretch(1, 1);
        chooseUsualColumns();
    }

private:
    [[nodiscard]] QStringList columnNames() const {
        QStringList names;
        for (const Table::Column& column : table_->columns())
            names << (column.name.empty() ? tr("(unnamed)") : QString::fromStdString(column.name));
        return names;
    }

    /// The name by which a scene finds the column: its number if the name is missing or shared.
    [[nodiscard]] std::string keyOf(int column) const {
        const std::string& name = table_->columns()[column].name;
        return name.empty() || std::ranges::count(table_->columns(), name, &Table::Column::name) > 1
                   ? std::to_string(column + 1)
                   : name;
    }

    [[nodiscard]] ImportAs role() const { return static_cast<ImportAs>(role_->currentIndex()); }

    void makeFields(QFormLayout& form, ImportAs role) {
        const QStringList optional = QStringList{tr("(none)")} + columnNames();
        role_ = described(comboOf({tr("Data μ"), tr("Latent points ρ"), tr("A training path")}), "role",
                          tr("What the table is"));
        role_->setCurrentIndex(static_cast<int>(role));
        columns_ = described(new QListWidget, "columns", tr("Columns to use"));
        columns_->addItems(columnNames());
        columns_->setMaximumWidth(220);
        weights_ = described(comboOf(optional), "weights", tr("Column of weights"));
        group_ = described(comboOf(optional), "group", tr("Column to filter by"));
        member_ = described(comboOf({}), "member", tr("Value to keep"));
        samples_ = described(new QSpinBox, "samples", tr("Rows to draw at random"));
        samples_->setRange(0, table_->rows());
        samples_->setSpecialValueText(tr("all rows"));
        samples_->setValue(table_->rows() > 2000 ? 1000 : 0);
        standardize_ = described(new QCheckBox(tr("&Standardise")), "standardize",
                                 tr("Scale each column to mean 0 and deviation 1"));
        fit_ = described(new QCheckBox(tr("Fit a &Gaussian generator")), "fit",
                         tr("Replace the generator by a Gaussian over the data"));
        fit_->setChecked(true);
        form.addRow(tr("&Use as"), role_);
        form.addRow(tr("&Columns"), columns_);
        form.addRow(tr("&Weights"), weights_);
        form.addRow(tr("Only w&here"), group_);
        form.addRow(tr("is"), member_);
        form.addRow(tr("Su&bsample"), samples_);
        form.addRow("", standardize_);
        form.addRow("", fit_);

        const auto recheck = [this] { check(false); };
        connect(role_, &QComboBox::currentIndexChanged, this, &ImportDialog::chooseUsualColumns);
        connect(columns_, &QListWidget::itemChanged, this, recheck);
        connect(member_, &QComboBox::currentIndexChanged, this, recheck);
        connect(samples_, &QSpinBox::valueChanged, this, recheck);
        connect(standardize_, &QCheckBox::toggled, this, recheck);
        connect(fit_, &QCheckBox::toggled, this, recheck);
        connect(weights_, &QComboBox::currentIndexChanged, this, [this](int index) { setAside(index - 1); });
        connect(group_, &QComboBox::currentIndexChanged, this, [this](int index) {
            std::set<std::string> values;
            for (int row = 0; index > 0 && row < table_->rows() && values.size() < 500; ++row)
                values.emplace(table_->text(row, index - 1));
            member_->clear();
            member_->addItems(toQt({values.begin(), values.end()}));
            setAside(index - 1);
        });
    }

    QTableWidget* makePreview() {
        preview_ = described(
            new QTableWidget(std::min(table_->rows(), 200), static_cast<int>(table_->columns().size())),
            "cells", tr("The first rows"));
        preview_->setHorizontalHeaderLabels(columnNames());
        preview_->setEditTriggers(QTableWidget::NoEditTriggers);
        preview_->setTabKeyNavigation(false);
        preview_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
        for (int row = 0; row < preview_->rowCount(); ++row)
            for (int column = 0; column < preview_->columnCount(); ++column)
                preview_->setItem(
                    row, column,
                    new QTableWidgetItem(QString::fromStdString(std::string(table_->text(row, column)))));
        preview_->resizeColumnsToContents();
        return preview_;
    }

    /// A path takes the columns named like the axes; points take every numeric column.
    void chooseUsualColumns() {
        const QSignalBlocker quiet(columns_);
        for (int k = 0; k < columns_->count(); ++k) {
            const Table::Column& column = table_->columns()[k];
            const bool isUsual = role() == ImportAs::Trajectory
                                     ? toQt(session_.scene().axes)
                                           .contains(QString::fromStdString(column.name), Qt::CaseInsensitive)
                                     : column.isNumeric && !column.isRowNumber;
            columns_->item(k)->setCheckState(isUsual ? Qt::Checked : Qt::Unchecked);
        }
        for (QWidget* field : std::initializer_list<QWidget*>{weights_, samples_, standardize_})
            field->setEnabled(role() != ImportAs::Trajectory);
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
                selection.columns.push_back(keyOf(k));
        if (selection.columns.empty())
            throw InputError("tick at least one column");
        if (weights_->currentIndex() > 0 && weights_->isEnabled())
            selection.weightColumn = keyOf(weights_->currentIndex() - 1);
        if (group_->currentIndex() > 0 && member_->currentIndex() >= 0)
            selection.where[keyOf(group_->currentIndex() - 1)] = member_->currentText().toStdString();
        return selection;
    }

    /// The scene with the table in it.
    [[nodiscard]] Scene build(Dataset& chosen) const {
        Scene scene = session_.scene();
        if (role() == ImportAs::Trajectory) {
            addPath(scene, *table_, selection());
            return scene;
        }
        Source source{.form = Source::Form::File,
                      .file = path_.toStdString(),
                      .selection = selection(),
                      .standardize = standardize_->isChecked()};
        if (source.standardize)
            chosen.atoms = standardized(chosen.atoms);
        if (samples_->value() > 0)
            chosen.atoms = subsample(chosen.atoms, *(source.samples = samples_->value()), source.seed);
        requireSolvable(chosen.atoms.size(), chosen.atoms.dimension(), Metric::Euclidean, "take a subsample");
        (role() == ImportAs::Target ? scene.target : scene.latent) =
            path_.isEmpty() ? listedSource(chosen.atoms) : source;
        if (role() == ImportAs::Target && fit_->isChecked()) {
            fitGaussian(scene, chosen.atoms);
            scene.title = QString::fromStdString(table_->origin()).section('/', -1).toStdString();
            scene.description.clear();
        }
        matchFormulasToTarget(scene);
        static_cast<void>(buildModel(scene));
        return scene;
    }

    void check(bool andAccept) {
        summary_->clear();
        for (int column = 0; column < preview_->columnCount(); ++column)
            for (int row = 0; row < preview_->rowCount(); ++row)
                preview_->item(row, column)
                    ->setForeground(columns_->item(column)->checkState() == Qt::Checked
                                        ? palette().text()
                                        : palette().placeholderText());
        try {
            Dataset chosen = select(*table_, selection());
            Scene scene = build(chosen);
            summary_->setText(
                tr("%1 points with %2 coordinates.").arg(chosen.atoms.size()).arg(chosen.atoms.dimension()) +
                "  " + toQt(chosen.notes).join("  "));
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
    std::shared_ptr<const Table> table_;
    QString path_;
    QComboBox *role_ = nullptr, *weights_ = nullptr, *group_ = nullptr, *member_ = nullptr;
    QListWidget* columns_ = nullptr;
    QSpinBox* samples_ = nullptr;
    QCheckBox *standardize_ = nullptr, *fit_ = nullptr;
    QTableWidget* preview_ = nullptr;
    QLabel* summary_ = described(new QLabel, "summary", tr("What will be imported"));
    QLabel* error_ = makeErrorLabel("importError");
    QPushButton* ok_;
};

} // namespace

void runImportDialog(QWidget* parent, Session& session, const std::shared_ptr<const Table>& table,
                     const QString& path, ImportAs role) {
    ImportDialog(parent, session, table, path, role).exec();
}

} // namespace wganscape
