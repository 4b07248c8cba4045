#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QCheckBox;
class QTextBrowser;

namespace wganscape {

/// The theorem at θ0 in plain words: each hypothesis, the gradients side by side, the gap and the bounds.
///
/// They are over all the free parameters, unless the user asks for the plane alone.
class TheoremPanel : public QWidget {
public:
    explicit TheoremPanel(Session& session);

protected:
    /// Being uncovered or given a new theme is a reason to refresh.
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Session& session_;
    QTextBrowser* text_;
    QCheckBox* takesAll_;
    QString html_;
    QTimer throttle_;
};

} // namespace wganscape
