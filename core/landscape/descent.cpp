#include "core/landscape/descent.h"

namespace wganscape {

std::optional<Theta> Descent::next(const Probe& here) {
    Theta down = here.sample.differentiable ? Theta(-here.sample.gradient) : Theta::Zero();
    for (const Probe::Side& side : here.sides)
        if (-side.slope > down.norm())
            down = side.direction * std::min(-side.slope, 1e6);
    const double pace = down.cwiseQuotient(window_).norm();
    rate_ = rate_ == 0 ? 0.008 / pace : here.sample.value > lastValue_ ? rate_ / 2 : rate_;
    lastValue_ = here.sample.value;
    if (!(rate_ * pace > 2e-5) || ++steps_ > 2000)
        return std::nullopt;
    return here.at + down * std::min(rate_, 0.025 / pace);
}

} // namespace wganscape
