#pragma once

#include "core/landscape/kinks.h"
#include "tests/core/fixtures.h"

namespace wganscape::fixtures {

inline Kinks kinksOf(const SharedProblem& problem, const KinkSearch& search = {.minJump = 0.01},
                     int size = 64) {
    return traceKinks(problem, sweep(problem, gridOf(size, problem->axes == 2 ? size : 1)), search);
}

inline double distanceToMarks(const Theta& point, const std::vector<Kink>& marks, Kink::Kind kind) {
    double least = infinity;
    for (const Kink& mark : marks)
        for (std::size_t k = 0; mark.kind == kind && k < mark.vertices.size(); ++k) {
            const Theta& from = mark.vertices[k].at;
            const Theta run = mark.vertices[k == 0 ? 0 : k - 1].at - from;
            const double along = run.isZero(0) ? 0 : run.dot(point - from) / run.squaredNorm();
            least = std::min(least, (from + std::clamp(along, 0.0, 1.0) * run - point).norm());
        }
    return least;
}

} // namespace wganscape::fixtures
