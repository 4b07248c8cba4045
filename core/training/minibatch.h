#pragma once

#include "core/landscape/landscape.h"

namespace wganscape {

struct MinibatchSettings {
    int batch = 8;
    bool batchesLatent = true; ///< else each batch of data meets the whole generated law
    int draws = 64;
    std::uint64_t seed = 0;

    bool operator==(const MinibatchSettings&) const = default;
};

/// The mean, over batches drawn with replacement, of the loss between the batches.
///
/// That is what minibatch training descends, and its minima need not be those of V. If there are no more
/// possible batches than `draws`, each is weighed by its probability and the mean is exact. Otherwise the
/// same random batches serve at every node.
struct MinibatchLandscape {
    Landscape mean;
    std::vector<double> error; ///< the standard error at each node; zero if exact
    bool isExact = false;
};

/// Throws InputError for settings out of range, and Cancelled.
[[nodiscard]] MinibatchLandscape sweepMinibatches(const Problem& problem, const Grid& grid,
                                                  const MinibatchSettings& settings, const Job& job = {});

} // namespace wganscape
