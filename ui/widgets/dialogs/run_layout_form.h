#pragma once

#include "core/scene/imported_runs.h"
#include <QWidget>
#include <functional>

class QComboBox;
class QLineEdit;

namespace wganscape {

/// Asks which columns of a table hold a training run's parameters.
class RunLayoutForm : public QWidget {
public:
    /// `name` is the one that is offered for the run.
    RunLayoutForm(const Scene& scene, const QString& name, const std::function<void()>& changed);

    /// Offers its columns, and chooses those that are named like the parameters.
    void showTable(const Table& table);

    [[nodiscard]] RunLayout read() const;

private:
    std::map<std::string, QComboBox*> columns_; ///< by parameter
    QComboBox* splitBy_;
    QLineEdit* name_;
};

} // namespace wganscape
