#include "core/transport/simplex.h"

#include "core/support/job.h"

namespace wganscape {

Simplex::Simplex(Basis start)
    : basis(std::move(start)), potentials(basis.nodes() + Pairs::padding, infinity) {}

bool Simplex::improve(const std::stop_token& stop) {
    constexpr std::size_t block = 64; // pairs priced per pivot, taken at a stride so that they span many rows
    const double threshold = -tolerance();
    int pivots = 0;
    const std::size_t blocks = (candidates.size + block - 1) / block;
    for (std::size_t idle = 0, b = 0; idle < blocks && pivots < 16 * basis.nodes();
         b = b + 1 == blocks ? 0 : b + 1) {
        double least = threshold;
        std::size_t best = 0;
        for (std::size_t k = b; k < candidates.size; k += blocks) {
            const double reduced = reducedCost(candidates, k);
            best = reduced < least ? k : best;
            least = std::min(least, reduced);
        }
        ++idle;
        if (least == threshold || basis.holds(candidates.source(best), candidates.target(best)))
            continue;
        idle = 0;
        const Basis::Moved moved = basis.pivot(candidates.source(best), candidates.target(best));
        const double shift = moved.holdsSource ? least : -least;
        for (const int node : moved.nodes)
            potentials[node] += shift;
        if (++pivots % 256 == 0)
            throwIfStopped(stop);
    }
    return pivots > 0;
}

} // namespace wganscape
