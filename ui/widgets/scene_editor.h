#pragma once

#include "ui/session/session.h"

#include <QScrollArea>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;
class QVBoxLayout;

namespace wganscape {

class SourceEditor;

/// The form that builds a scene. It may hold a draft that makes no sense yet; the session keeps the last good
/// one.
class SceneEditor : public QScrollArea {
    Q_OBJECT

public:
    explicit SceneEditor(Session& session);

Q_SIGNALS:
    void fileWanted(bool forTarget);

private:
    QWidget* makeGridForm();
    void showScene();
    void showFormulas(const std::vector<std::string>& formulas);
    void showParameters();
    /// Tries the whole form on the session. A mistake is shown in `blame`, unless it is plainly in a formula.
    void commit(const QString& gesture, QLabel* blame);
    void readGrid(Scene& scene) const;
    [[nodiscard]] bool checkFormulas();

    Session& session_;
    std::map<std::string, Parameter> retired_;
    bool isCommitting_ = false;
    QLineEdit* title_;
    QFormLayout* formulaForm_;
    std::vector<QLineEdit*> formulas_;
    QVBoxLayout* parameterRows_;
    std::vector<std::string> shownParameters_;
    SourceEditor *target_, *latent_;
    std::array<QComboBox*, 2> axes_{};
    std::array<QSpinBox*, 2> sizes_{};
    std::array<QSpinBox*, 2> projection_{};
    QFormLayout* gridForm_ = nullptr;
    QComboBox *metric_ = nullptr, *loss_ = nullptr;
    QLabel *formulaError_, *parameterError_, *targetError_, *latentError_, *gridError_, *notes_;
};

} // namespace wganscape
