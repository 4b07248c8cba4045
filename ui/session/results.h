#pragma once

#include "core/support/time_left.h"
#include "ui/session/lane.h"
#include "ui/views/snapshot.h"

#include <QTimer>

namespace wganscape {

class Producer;

/// Keeps a snapshot up to date with a scene, in the background.
///
/// The grid, the probe, the slice and each extra part have a lane, so dragging θ0 never waits for the grid.
/// Old results stay on view, known to be stale, until new ones replace them; results for a problem that is
/// gone are dropped.
class Results : public QObject {
    Q_OBJECT

public:
    Results();
    ~Results() override;

    /// Throws InputError, changing nothing, if the scene makes no sense.
    void show(Scene scene);
    /// The same for a scene that is no edit of this one, so that no stale picture could stand in for it.
    void showInstead(Scene scene);
    /// Starts afresh with a scene and the model that was built from it.
    void open(Scene scene, Model model);

    /// Finds the exact kink near a traced vertex, then signals snapped().
    void snap(const KinkVertex& near, double reach);

    /// Says which views `viewer` has on screen. The extra parts are computed only for those.
    void watch(const QObject* viewer, std::vector<View> views);

    void cancel();
    void resume();

    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    /// The snapshot without whatever is stale or coarse.
    [[nodiscard]] Snapshot current() const;

    /// What a view is to draw. A stale landscape stays on view, but nothing of another problem is laid over
    /// it.
    [[nodiscard]] Snapshot seenBy(View view) const;

    /// The snapshot without any result of an earlier problem, for a page of several views.
    [[nodiscard]] Snapshot unmixed() const;

    /// Whether what the view draws belongs to the scene as it now is.
    [[nodiscard]] bool isCurrent(View view) const;
    [[nodiscard]] bool isSettled() const;

    /// Whether the extra part on view is of this scene, if perhaps of an earlier step or θ0.
    [[nodiscard]] bool isOfThisScene(Part part) const;

    /// Whether an extra part is wanted and not yet final, and how far it has got if that takes a while.
    [[nodiscard]] bool isComputing(Part part) const;
    [[nodiscard]] std::optional<double> progressOf(Part part) const;

    [[nodiscard]] const std::optional<SamplingError>& samplingError() const { return samplingError_; }

    enum class Stage { Grid, Kinks, Done, Stopped };
    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] double progress() const { return progress_; }
    [[nodiscard]] std::string timeLeft() const { return clock_.words(progress_); }

Q_SIGNALS:
    void changed();
    void progressed();
    void snapped(double a, double b);
    void failed(const QString& message);

protected:
    void customEvent(QEvent* event) override;

private:
    /// A loss that one lane keeps warm.
    struct WarmLoss {
        SharedProblem problem;
        std::unique_ptr<Loss> loss;
        Loss& operator()(const SharedProblem& wanted);
    };
    /// An extra part. Its requests are numbered.
    struct Feed {
        std::unique_ptr<Producer> producer;
        Snapshot inputs; ///< of the last request
        SharedProblem shownProblem;
        Comparison shownComparison;
        int asked = 0;
        int oldestOfUse = 0;
        int shown = -1; ///< if only as a preview
        int finished = -1;
        bool isWanted = false;
        bool isSubmitted = false;
        std::optional<double> progress;
        Lane lane;
    };

    /// Hands a result to the window's thread.
    using Deliver = std::function<void(std::function<void()>)>;

    void submit(Lane& lane, const std::function<void(const std::stop_token&, const Deliver&)>& task);

    /// A job whose progress reaches `apply`, on the window's thread, a few times a second.
    [[nodiscard]] Job reportingJob(const std::stop_token& stop, const Deliver& deliver,
                                   std::function<void(double)> apply);

    void updateFeeds();
    void request(Part part, Feed& feed);
    void restart();
    void requestGrid();
    void requestSpot();
    void requestStudy();
    void requestSamplingError();
    void enter(Stage stage);
    void updateOverlay();

    /// What may be drawn on the terrain: the latest results of the terrain's own problem.
    struct Overlay {
        SharedProblem problem;
        std::shared_ptr<const Spot> spot;
        std::shared_ptr<const Study> study;
    };

    Snapshot snapshot_;
    Overlay overlay_;
    std::optional<SamplingError> samplingError_;
    int epoch_ = 0; ///< counts problems and cancels
    int spotsAsked_ = 0;
    int spotShown_ = -1;
    int studiesAsked_ = 0;
    int studyShown_ = -1;
    bool terrainIsCurrent_ = false;
    Stage stage_ = Stage::Done;
    double progress_ = 0;
    TimeLeft clock_;
    QTimer pause_;

    std::mutex mailMutex_;
    std::vector<std::pair<int, std::function<void()>>> mail_;
    std::map<const QObject*, std::vector<View>> watched_;
    WarmLoss spotLoss_, studyLoss_;
    std::map<Part, Feed> feeds_;
    Lane gridLane_, spotLane_, studyLane_, samplingLane_; // last, so that they stop first
};

} // namespace wganscape
