#pragma once

#include "core/landscape/descent.h"
#include "ui/session/live_results.h"
#include "ui/session/origin.h"
#include "ui/session/playback.h"

#include <QUndoGroup>
#include <QUndoStack>

namespace wganscape {

/// The open scene with its model, its file, its undo history, and the ball that rolls on it.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    [[nodiscard]] const Scene& scene() const { return shown_.scene; }
    /// Its problem is null until a scene is open.
    [[nodiscard]] const Model& model() const { return shown_.model; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] QString path() const { return QString::fromStdString(origin_.path); }
    [[nodiscard]] bool hasUnsavedWork() const { return !history_.isClean(); }

    // If one of these throws, it has changed nothing.

    void open(Scene scene, Origin origin = {}, bool isUnsaved = false);
    /// For a caller that has built the scene's model already.
    void open(Scene scene, Model model, Origin origin);
    /// Replaces whatever is at `path`. The scene of a visit is only copied there.
    void save(const QString& path);
    /// To the scene's own file.
    void save();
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

    /// Starts a new path at θ. The ball takes θ0 with it, unless it moves all parameters and so leaves the
    /// plane.
    void dropBall(const Theta& theta);
    void setRolling(bool rolling);
    void stepBall();
    [[nodiscard]] bool isRolling() const { return ticker_.isActive(); }

    LiveResults results;
    Playback playback{*this};
    QUndoGroup undo;

Q_SIGNALS:
    /// The scene was replaced or edited by more than looking.
    void edited();
    void rollingChanged(bool rolling);

private:
    class Edit;

    struct Document {
        Scene scene;
        Model model;
    };

    /// Throws InputError, changing nothing, if the scene makes no sense.
    void show(Scene scene);
    void show(Document document);
    void showAfresh(Document document);

    void replace(Scene scene);
    void stopBall();
    void stepInPlane();
    void stepOffPlane();
    void saveOwn(const std::string& path);

    QUndoStack history_;
    QUndoStack visitHistory_;
    Origin origin_;
    Document shown_;
    std::optional<Document> own_; ///< during a visit
    int gestures_ = 0;
    std::optional<Descent> descent_;
    bool hasBallOffPlane_ = false; ///< the scene's last is the one that rolls
    QTimer ticker_;
};

} // namespace wganscape
