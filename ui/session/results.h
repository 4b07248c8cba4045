#pragma once

#include "core/support/time_left.h"
#include "ui/session/lane.h"
#include "ui/views/snapshot.h"

#include <QTimer>

namespace wganscape {

/// Keeps a snapshot up to date with a scene, in the background.
///
/// The grid, the probe and the slice each have a lane, so dragging θ0 never waits for the grid. Old results
/// stay on view, known to be stale, until new ones replace them; results for a problem that is gone are
/// dropped.
class Results : public QObject {
    Q_OBJECT

public:
    Results();

    /// Throws InputError, changing nothing, if the scene makes no sense.
    void show(Scene scene);
    /// Starts afresh with a scene and the model that was built from it.
    void open(Scene scene, Model model);

    /// Finds the exact kink near a traced vertex, then signals snapped().
    void snap(const KinkVertex& near, double reach);

    void cancel();
    void resume();

    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    /// The snapshot without whatever is stale or coarse.
    [[nodiscard]] Snapshot current() const;

    /// Whether what the view draws belongs to the scene as it now is.
    [[nodiscard]] bool isCurrent(View view) const;
    [[nodiscard]] bool isSettled() const { return stage_ >= Stage::Done && isCurrent(View::Slice); }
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
    /// Hands a result to the window's thread.
    using Deliver = std::function<void(std::function<void()>)>;

    void submit(Lane& lane, const std::function<void(const std::stop_token&, const Deliver&)>& task);
    void restart();
    void requestGrid();
    void requestSpot();
    void requestStudy();
    void requestSamplingError();
    void enter(Stage stage);

    Snapshot snapshot_;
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
    WarmLoss spotLoss_, studyLoss_;
    Lane gridLane_, spotLane_, studyLane_, samplingLane_; // last, so that they stop first
};

} // namespace wganscape
