#pragma once

#include "core/landscape/descent.h"
#include "ui/session/playback.h"
#include "ui/session/results.h"

#include <QUndoGroup>
#include <QUndoStack>

namespace wganscape {

/// The open scene: its file, its undo history, and the ball that rolls on it.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    [[nodiscard]] const Scene& scene() const { return results.snapshot().scene; }
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] bool hasUnsavedWork() const { return !history_.isClean(); }

    // These throw InputError, and then change nothing.

    void open(Scene scene, const QString& path = {}, bool isUnsaved = false);
    /// For a caller that has built the scene's model already.
    void open(Scene scene, Model model, const QString& path);
    void save(const QString& path);
    /// An undoable change. Edits with the same `gesture`, one after another, undo as one.
    void edit(const QString& what, Scene next, const QString& gesture = {});

    /// Ends a gesture, so that the next edit undoes by itself.
    void endGesture() { ++gestures_; }

    /// A change to θ0 or the view, which is looking rather than working: there is nothing to undo or to save.
    void look(const std::function<void(Scene&)>& change);
    void moveTo(const Theta& theta);

    /// Shows other scenes, as a lesson does, while the user's own is kept with its history until endVisit().
    void visit(Scene scene);
    void endVisit();
    [[nodiscard]] const Scene& ownScene() const { return own_ ? own_->scene : scene(); }
    [[nodiscard]] bool isVisiting() const { return own_.has_value(); }

    /// Starts a new path at θ. The ball takes θ0 with it.
    void dropBall(const Theta& theta);
    void setRolling(bool rolling);
    void stepBall();
    [[nodiscard]] bool isRolling() const { return ticker_.isActive(); }

    Results results;
    Playback playback{*this};
    QUndoGroup undo;

Q_SIGNALS:
    /// The scene was replaced or edited by more than looking.
    void edited();
    void rollingChanged(bool rolling);

private:
    class Edit;

    void replace(Scene scene);
    void stopBall();

    QUndoStack history_;
    QUndoStack visitHistory_;
    QString path_;
    std::optional<Snapshot> own_;
    int gestures_ = 0;
    std::optional<Descent> descent_;
    QTimer ticker_;
};

} // namespace wganscape
