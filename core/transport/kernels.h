#pragma once

// The solver's inner loops, compiled for several instruction sets; the best is chosen at run time.

#include "core/measure/metric.h"
#include "core/transport/pairs.h"

namespace wganscape {

/// The positions of all nodes (sources, then targets), one coordinate after another.
struct NodeLayout {
    const double* coordinates = nullptr;
    std::size_t stride = 0; ///< between coordinates; at least `nodes + Pairs::padding`
    int dimension = 0;
    int sources = 0;
    int nodes = 0;
    Cost cost;
    double cap = Cost::cap; ///< in the units of the coordinates
};

/// Appends the pairs of `source` with cost + potentials[target] < limit. Potentials are padded with infinity.
void scanRow(const NodeLayout& layout, int source, double limit, const double* potentials, Pairs& pairs);

/// Writes the cost from `source` to each target into `costs`, which is padded.
void rowCosts(const NodeLayout& layout, int source, double* costs);

/// Brings the cost of every pair up to date.
void refreshCosts(const NodeLayout& layout, Pairs& pairs);

/// One step of Floyd–Warshall: row[k] = min(row[k], toVia + fromVia[k]). Both rows are padded.
void relaxRow(double* row, const double* fromVia, double toVia, std::size_t count);

} // namespace wganscape
