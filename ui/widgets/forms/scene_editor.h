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

class FormulaFields;
class SourceEditor;

/// The form that builds a scene. Any part of it may hold a draft that makes no sense yet. The session keeps
/// the last good version of that part, and takes the edits of the others.
class SceneEditor : public QScrollArea {
    Q_OBJECT

public:
    explicit SceneEditor(Session& session);

Q_SIGNALS:
    void fileWanted(bool forTarget);
    void viewWanted(const QString& name);

private:
    /// A part of the form that differs from the scene.
    struct Draft {
        QLabel* blame = nullptr; ///< shows what is wrong with it
        std::function<void(Scene&)> apply;
        bool choosesGrid = false;
    };

    QWidget* makeGridForm();
    void showScene();
    void showParameters();

    /// Makes an edit of every draft that makes sense, and says what is wrong with the rest.
    void commit(const QString& gesture);
    [[nodiscard]] std::vector<Draft> drafts();
    void addMetricDraft(std::vector<Draft>& found) const;
    void addGridDrafts(std::vector<Draft>& found) const;
    void addFormulaDrafts(std::vector<Draft>& found);
    /// Returns whether the scene changed. A refusal is shown if it can be blamed on one draft.
    bool tryTogether(std::span<const Draft> tried, const QString& gesture);

    Session& session_;
    std::map<std::string, Parameter> retired_;
    std::optional<Scene> beforeTyping_; ///< took an axis out of the formulas, perhaps only for a moment
    bool isCommitting_ = false;
    QLineEdit* title_;
    FormulaFields* formulas_;
    QLabel* network_;
    QVBoxLayout* parameterRows_;
    std::vector<std::string> shownParameters_;
    SourceEditor *target_, *latent_;
    std::array<QComboBox*, 2> axes_{};
    std::array<QSpinBox*, 2> sizes_{};
    std::array<QSpinBox*, 2> projection_{};
    QFormLayout* gridForm_ = nullptr;
    QComboBox *metric_ = nullptr, *loss_ = nullptr;
    QLineEdit* period_ = nullptr;
    QLabel *formulaError_, *parameterError_, *targetError_, *latentError_, *gridError_, *notes_;
};

} // namespace wganscape
