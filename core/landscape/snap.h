#pragma once

#include "core/landscape/kinks.h"

namespace wganscape {

/// A θ within `reach` (a share of the window) of `near` at which V is not differentiable, to the last bit.
/// A traced vertex is only close to its kink, and a probe there would see one smooth side.
[[nodiscard]] Theta snapToKink(Loss& loss, const KinkVertex& near, const Theta& window, double reach,
                               const std::stop_token& stop = {});

/// `theta` rounded to `digits` decimal places of the window's size. Kinks and jumps like round numbers.
[[nodiscard]] Theta rounded(const Theta& theta, const Theta& window, int digits);

} // namespace wganscape
