#pragma once

#include "ui/widgets/plots/plot_widget.h"

namespace wganscape {

/// The view of every pair. A click makes one of them the axes.
class PairsWidget : public PlotWidget {
public:
    using PlotWidget::PlotWidget;

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] std::vector<std::string> pairUnder(const QMouseEvent& event) const;
};

} // namespace wganscape
