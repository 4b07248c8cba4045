#include "ui/widgets/plot_widget.h"

#include "ui/widgets/theme.h"

namespace wganscape {

PlotWidget::PlotWidget(Session& session, View view) : session_(session), view_(view) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setObjectName(QString::fromStdString(viewNames()[static_cast<int>(view)]));
    staleDelay_.setSingleShot(true);
    connect(&staleDelay_, &QTimer::timeout, this, [this] {
        isLongStale_ = true;
        update();
    });
    connect(&session.results, &Results::changed, this, &PlotWidget::refresh);
    connect(&session.results, &Results::progressed, this, &PlotWidget::refresh);
}

void PlotWidget::setTool(Tool tool) {
    tool_ = tool;
}

void PlotWidget::setMagnification(double magnification) {
    magnification_ = magnification;
    update();
}

void PlotWidget::setDragging(bool dragging) {
    isDragging_ = dragging;
    if (!dragging)
        session_.endGesture();
    update();
}

void PlotWidget::tryEdit(const QString& what, Scene next, const QString& gesture) {
    try {
        session_.edit(what, std::move(next), gesture);
    } catch (const InputError& error) {
        Q_EMIT refused(error.what());
    }
}

QString PlotWidget::badge() const {
    const Results& results = session_.results;
    const bool isStopped = results.stage() == Results::Stage::Stopped;
    if (!results.isCurrent(view_))
        return isStopped ? tr("Out of date") : tr("Updating…");
    if (view_ > View::Field)
        return {};
    const Landscape& landscape = results.snapshot().terrain->landscape;
    if (!landscape.isComplete())
        return tr("Coarse: %1 of %2 nodes across").arg(landscape.columns()).arg(landscape.grid.size[0]);
    return results.snapshot().kinks ? QString() : isStopped ? tr("Kinks not traced") : tr("Tracing kinks…");
}

/// Repaints only if something that this view draws has changed.
void PlotWidget::refresh() {
    const Snapshot& now = session_.results.snapshot();
    const ViewSettings& view = now.scene.view;
    const ViewSettings& old = painted_.scene.view;
    const bool cameraMoved =
        std::tie(view.azimuth, view.elevation, view.zoom) != std::tie(old.azimuth, old.elevation, old.zoom);
    const bool showsStudy = view.shows(Layer::Lower) || view.shows(Layer::Upper) || view.shows(Layer::Cone);
    bool hasNews = view.layers != old.layers;
    if (view_ <= View::Field)
        hasNews |= now.terrain != painted_.terrain || now.kinks != painted_.kinks ||
                   (showsStudy && now.study != painted_.study) ||
                   (now.scene.axes.size() == 1 && now.spot != painted_.spot) ||
                   (cameraMoved ? view_ == View::Surface : now.scene != painted_.scene);
    else
        hasNews |= (view_ == View::Critic ? now.spot != painted_.spot : now.study != painted_.study) ||
                   view.handCritic != old.handCritic;

    if (hasNews && (view_ > View::Field || now.terrain != painted_.terrain)) {
        staleDelay_.stop();
        isLongStale_ = false;
    }
    if (session_.results.isCurrent(view_)) {
        staleDelay_.stop();
        isLongStale_ = false;
    } else if (!staleDelay_.isActive() && !isLongStale_) {
        staleDelay_.start(250);
    }
    painted_ = now;
    if (hasNews || (badge() != paintedBadge_ &&
                    (view_ <= View::Field || !paintedBadge_.isEmpty() || !session_.results.isCurrent(view_))))
        update();
}

void PlotWidget::paintEvent(QPaintEvent* /*event*/) {
    const Snapshot& snapshot = session_.results.snapshot();
    const Style& style = currentStyle();
    QPainter painter(this);
    if (!snapshot.model.problem)
        return painter.fillRect(rect(), style.paper);
    if (const int kind = plotKind(view_, snapshot); std::exchange(kind_, kind) != kind) {
        plot_ = makePlot(view_, snapshot);
        baseKey_ = {};
    }
    const QRectF room = QRectF({}, QSizeF(size()) / magnification_).adjusted(6, 4, -6, -3);
    const bool isHurried = isDragging_ || session_.results.stage() < Results::Stage::Done;
    const auto canvasOn = [&](QPainter& target) {
        target.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        target.scale(magnification_, magnification_);
        return Canvas{.painter = target,
                      .style = style,
                      .pixelsPerUnit = devicePixelRatio() * magnification_,
                      .isDraft = isHurried,
                      .showsHandles = true,
                      .showsSlice = !session_.isVisiting()};
    };

    if (view_ > View::Field) {
        painter.fillRect(rect(), style.paper);
    } else {
        const ViewSettings& view = snapshot.scene.view;
        const BaseKey key{snapshot.terrain,
                          snapshot.kinks,
                          snapshot.scene.grid(),
                          view.layers,
                          view.minJump,
                          view_ == View::Surface ? std::array{view.azimuth, view.elevation, view.zoom}
                                                 : std::array<double, 3>(),
                          size(),
                          devicePixelRatio() * magnification_,
                          &style};
        if (key != baseKey_ || (baseIsDraft_ && !isHurried)) {
            baseKey_ = key;
            baseIsDraft_ = isHurried;
            base_ = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
            base_.setDevicePixelRatio(devicePixelRatio());
            base_.fill(style.paper);
            QPainter onBase(&base_);
            plot_->paintBase(canvasOn(onBase), room, snapshot);
        }
        painter.drawImage(0, 0, base_);
    }
    plot_->paintOverlay(canvasOn(painter), room, snapshot);
    painter.resetTransform();
    if (isLongStale_)
        painter.fillRect(rect(), faded(style.paper, 0.6));
    paintedBadge_ = badge();
    paintBadge(painter);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(palette().highlight(), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
    }
}

void PlotWidget::paintBadge(QPainter& painter) const {
    if (paintedBadge_.isEmpty())
        return;
    painter.setFont(font());
    QRectF box(0, 0, fontMetrics().horizontalAdvance(paintedBadge_) + 14, fontMetrics().height() + 2);
    box.moveBottomRight(QRectF(rect()).bottomRight() - QPointF(3, 2));
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().window());
    painter.drawRoundedRect(box, 8, 8);
    painter.setPen(currentStyle().faint);
    painter.drawText(box, Qt::AlignCenter, paintedBadge_);
}

void PlotWidget::leaveEvent(QEvent* /*event*/) {
    Q_EMIT hovered({});
}

} // namespace wganscape
