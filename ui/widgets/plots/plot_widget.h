#pragma once

#include "ui/session/session.h"
#include "ui/views/view.h"

#include <QWidget>

namespace wganscape {

/// What the left button does.
enum class Tool { Move, Ball, Add, Paint };

/// Shows one view of the session. It says so whenever its picture is stale or coarse.
class PlotWidget : public QWidget {
    Q_OBJECT

public:
    PlotWidget(Session& session, const View& view);

    [[nodiscard]] const View& view() const { return view_; }
    /// Null until it has been shown.
    [[nodiscard]] const Plot* plot() const { return plot_.get(); }

    /// Between the widget's coordinates and the plot's.
    [[nodiscard]] QPointF toPlot(QPointF place) const { return place / magnification_; }
    [[nodiscard]] QPointF fromPlot(QPointF place) const { return place * magnification_; }

    void setTool(Tool tool);
    /// Enlarges text and lines, for a projector.
    void setMagnification(double magnification);

    /// Whether what it draws belongs to the scene as it now is.
    [[nodiscard]] bool isCurrent() const;
    /// Why the view has nothing to show; empty if it has, or will have.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }

    /// The words in the corner; empty when the picture is current and complete.
    [[nodiscard]] QString badge() const;

    [[nodiscard]] QSize sizeHint() const override { return {420, 320}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {220, 150}; }

Q_SIGNALS:
    /// What is under the pointer, in words.
    void hovered(const QString& readout);
    void refused(const QString& message);
    /// Another view should come to the front.
    void viewWanted(const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void leaveEvent(QEvent* event) override;

    /// Whether there is a picture to work on.
    [[nodiscard]] bool hasPicture() const;

    /// The unit step of an arrow key, or zero.
    [[nodiscard]] static Xy arrowOf(const QKeyEvent& event);

    /// Smooth edges wait until the drag is over.
    void setDragging(bool dragging);
    /// Like Session::edit, but a refusal is signalled.
    void tryEdit(const QString& what, Scene next, const QString& gesture);

    Session& session_;
    Tool tool_ = Tool::Move;

private:
    /// How the kept image of the base was painted.
    struct BaseFormat {
        QSize size;
        double scale = 0;
        const Style* style = nullptr;
        bool operator==(const BaseFormat&) const = default;
    };

    /// Of its subject.
    [[nodiscard]] Freshness freshness() const;
    void refresh();
    void refreshBadge();
    /// Whether speed now matters more than smooth edges.
    [[nodiscard]] bool isHurried() const;
    void paintBadge(QPainter& painter) const;

    const View& view_;
    std::unique_ptr<Plot> plot_;
    ProducerKey subject_ = nullptr; ///< null if it draws no result
    Lookup::Entries given_;         ///< to the plot, when it last read
    std::string refusal_;
    double magnification_ = 1;
    bool isDragging_ = false;
    QImage base_;
    BaseFormat baseFormat_;
    bool baseIsDraft_ = false;

    QString paintedBadge_;
    QTimer staleDelay_;
    bool isLongStale_ = false;
};

} // namespace wganscape
