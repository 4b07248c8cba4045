#include "core/training/sampler.h"

#include "core/generator/evaluator.h"

#include <algorithm>
#include <numeric>

namespace wganscape {

Sampler Sampler::ofTarget(const Problem& problem) {
    return {problem.target, std::holds_alternative<Law>(problem.target) ? &problem.targetMap : nullptr};
}

Sampler::Sampler(const Measure& measure, const Generator* map) : measure_(&measure), map_(map) {
    if (const auto* atoms = std::get_if<Atoms>(&measure))
        cumulative_.assign(atoms->masses().begin(), atoms->masses().end());
    else
        for (const Component& component : std::get<Law>(measure).components())
            cumulative_.push_back(component.weight);
    std::partial_sum(cumulative_.begin(), cumulative_.end(), cumulative_.begin());
}

Points Sampler::mapped(Points points) const {
    return map_ != nullptr ? generate(*map_, Theta::Zero(), points) : std::move(points);
}

Points Sampler::draw(int count, Random& random) const {
    const auto* atoms = std::get_if<Atoms>(measure_);
    Points points(atoms != nullptr ? atoms->dimension() : 1, count);
    for (int i = 0; i < count; ++i) {
        const auto index = std::lower_bound(cumulative_.begin(), cumulative_.end() - 1, random.uniform()) -
                           cumulative_.begin();
        if (atoms != nullptr) {
            points.col(i) = atoms->points().col(index);
        } else {
            const Component& part = std::get<Law>(*measure_).components()[index];
            points(0, i) = part.centre[0] + part.spread[0] * standardQuantile(part.shape, random.uniform());
        }
    }
    return mapped(std::move(points));
}

Atoms Sampler::summary(int most) const {
    if (const auto* atoms = std::get_if<Atoms>(measure_))
        return subsample(*atoms, most, 0);
    const Atoms quantiles = std::get<Law>(*measure_).sample(most, 0);
    return Atoms(mapped(quantiles.points()), quantiles.weights());
}

} // namespace wganscape
