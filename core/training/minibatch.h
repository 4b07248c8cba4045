#pragma once

#include "core/landscape/landscape.h"

namespace wganscape {

struct MinibatchSettings {
    static constexpr int mostBatch = 20'000;
    static constexpr int mostDraws = 100'000;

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

/// The same mean at any list of places.
struct MinibatchMean {
    std::vector<Sample> samples;
    std::vector<double> error;
    bool isExact = false;
};

/// `evaluate` gives one pair of batches' loss at the places. This and sweepMinibatches() throw InputError for
/// settings out of range, and Cancelled.
[[nodiscard]] MinibatchMean
meanOverBatches(const Problem& problem, const MinibatchSettings& settings,
                const std::function<std::vector<Sample>(const SharedProblem&)>& evaluate,
                const Job& job = {});

[[nodiscard]] MinibatchLandscape sweepMinibatches(const Problem& problem, const Grid& grid,
                                                  const MinibatchSettings& settings, const Job& job = {});

} // namespace wganscape
