#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QSlider;

namespace wganscape {

/// One parameter: its value, and a slider between the two ends of its range.
class ParameterRow : public QWidget {
    Q_OBJECT

public:
    ParameterRow(Session& session, const std::string& name, bool showsRange = true);

    [[nodiscard]] const std::string& name() const { return name_; }

Q_SIGNALS:
    /// Empty once the mistake is mended.
    void refused(const QString& message);

private:
    void refresh();
    void change(const std::function<void(Parameter&)>& apply);

    Session& session_;
    std::string name_;
    QLineEdit *value_, *low_, *high_;
    QSlider* slider_;
    QCheckBox* free_;
    bool showsRange_;
};

} // namespace wganscape
