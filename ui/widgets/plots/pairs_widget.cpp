#include "ui/widgets/plots/pairs_widget.h"
#include "core/scene/planes.h"
#include <QMouseEvent>

namespace wganscape {

std::vector<std::string> PairsWidget::pairUnder(const QMouseEvent& event) const {
    std::vector<std::string> pair =
        hasPicture() ? plot()->pairAt(toPlot(event.position())) : std::vector<std::string>();
    const auto isThere = [&](const std::string& name) { return session_.scene().hasParameter(name); };
    return std::ranges::all_of(pair, isThere) ? pair : std::vector<std::string>(); // the picture may be stale
}

void PairsWidget::mouseMoveEvent(QMouseEvent* event) {
    const std::vector<std::string> pair = pairUnder(*event);
    setCursor(pair.empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    Q_EMIT hovered(pair.empty() ? QString()
                                : tr("Click to open the plane of %1 and %2")
                                      .arg(QString::fromStdString(pair[0]), QString::fromStdString(pair[1])));
}

void PairsWidget::mouseReleaseEvent(QMouseEvent* event) {
    std::vector<std::string> pair = pairUnder(*event);
    if (pair.empty() || event->button() != Qt::LeftButton)
        return;
    Scene scene = session_.scene();
    takeAxes(scene, std::move(pair));
    tryEdit(tr("Open pair"), std::move(scene), {});
    Q_EMIT viewWanted("surface");
}

} // namespace wganscape
