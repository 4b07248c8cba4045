#pragma once

#include "core/loss/loss.h"

namespace wganscape {

/// W1 for a series, summed over all its classes. Against δ0 it is the mean output.
[[nodiscard]] std::unique_ptr<Loss> makeSeriesLoss(const SharedProblem& problem);

} // namespace wganscape
