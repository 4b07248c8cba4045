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

Points Sampler::pointsAt(const std::vector<double>& shares) const {
    const auto* atoms = std::get_if<Atoms>(measure_);
    Points points(atoms != nullptr ? atoms->dimension() : 1, std::ssize(shares));
    for (int i = 0; i < points.cols(); ++i) {
        const auto index =
            std::lower_bound(cumulative_.begin(), cumulative_.end() - 1, shares[i]) - cumulative_.begin();
        if (atoms != nullptr) {
            points.col(i) = atoms->points().col(index);
        } else {
            const Component& part = std::get<Law>(*measure_).components()[index];
            const double within =
                std::clamp((cumulative_[index] - shares[i]) / part.weight, roundoff, 1 - roundoff);
            points(0, i) = part.centre[0] + part.spread[0] * standardQuantile(part.shape, within);
        }
    }
    return mapped(std::move(points));
}

Points Sampler::draw(int count, Random& random) const {
    std::vector<double> shares(count);
    std::ranges::generate(shares, [&] { return random.uniform(); });
    return pointsAt(shares);
}

Points Sampler::drawEvenly(int count, Random& random) const {
    std::vector<double> shares(count);
    for (int i = 0; i < count; ++i) {
        shares[i] = (i + random.uniform()) / count;
        std::swap(shares[i], shares[random.below(i + 1)]);
    }
    return pointsAt(shares);
}

Atoms Sampler::summary(int most) const {
    if (const auto* atoms = std::get_if<Atoms>(measure_))
        return subsample(*atoms, most, 0);
    const Atoms quantiles = std::get<Law>(*measure_).sample(most, 0);
    return Atoms(mapped(quantiles.points()), quantiles.weights());
}

} // namespace wganscape
