#include "ui/widgets/duel_widget.h"

#include "ui/views/hand_critic.h"

#include <QMouseEvent>

namespace wganscape {

void DuelWidget::mousePressEvent(QMouseEvent* event) {
    const HandCritic critic(session_.results.snapshot());
    if (critic.places.empty())
        return;
    const double x = plot()->axes()->unmap(toPlot(event->position())).x();
    handle_ = std::ranges::min_element(critic.places, {}, [&](double place) { return std::abs(place - x); }) -
              critic.places.begin();
    mouseMoveEvent(event);
}

void DuelWidget::mouseMoveEvent(QMouseEvent* event) {
    HandCritic critic(session_.results.snapshot());
    if (!event->buttons().testFlag(Qt::LeftButton) || handle_ >= critic.places.size())
        return;
    const Axes& axes = *plot()->axes();
    critic.pull(handle_, std::clamp(axes.unmap(toPlot(event->position())).y(), axes.y.low, axes.y.high));
    session_.look([&](Scene& scene) { scene.view.handCritic = critic.heights; });
}

void DuelWidget::keyPressEvent(QKeyEvent* event) {
    HandCritic critic(session_.results.snapshot());
    const std::size_t count = critic.places.size();
    const int key = event->key();
    if (count == 0 || key < Qt::Key_Left || key > Qt::Key_Down)
        return event->ignore();
    handle_ = (handle_ + count + int(key == Qt::Key_Right) - int(key == Qt::Key_Left)) % count;
    critic.pull(handle_, critic.heights[handle_] + (int(key == Qt::Key_Up) - int(key == Qt::Key_Down)) *
                                                       plot()->axes()->y.width() / 40);
    session_.look([&](Scene& scene) { scene.view.handCritic = critic.heights; });
    Q_EMIT hovered(QObject::tr("Handle %1 of %2").arg(handle_ + 1).arg(count));
}

} // namespace wganscape
