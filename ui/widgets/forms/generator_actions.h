#pragma once

#include "ui/session/session.h"
#include <QWidget>

class QLabel;
class QMenu;

namespace wganscape {

/// The buttons that act on all the parameters: Fit, and the choice of a plane through θ0.
class GeneratorActions : public QWidget {
    Q_OBJECT

public:
    explicit GeneratorActions(Session& session);

Q_SIGNALS:
    void viewWanted(const QString& name);

private:
    void fillPlaneMenu(QMenu& menu);
    void fit();

    /// Changes a copy of the scene on another thread, and makes that an edit. Returns whether it went well.
    bool edit(const QString& what, const std::function<void(Scene&, const Job&)>& change);

    Session& session_;
    QLabel* outcome_;
    QLabel* error_;
};

} // namespace wganscape
