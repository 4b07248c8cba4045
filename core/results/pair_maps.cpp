#include "core/results/pair_maps.h"
#include "core/landscape/landscape.h"
#include "core/landscape/search/budget.h"
#include "core/scene/parameter_space.h"
#include "core/support/error.h"
#include "core/support/ranges.h"
#include "core/support/stopwatch.h"
#include <fmt/format.h>

namespace wganscape {

std::optional<PairsProducer::Inputs> PairsProducer::inputsFrom(Reader& reader) {
    const Scene& scene = reader.scene();
    Inputs inputs{reader.model().problem, scene.theta()};
    for (int index = 0; index < std::ssize(scene.parameters); ++index)
        if (isFree(scene, scene.parameters[index]))
            inputs.free.emplace_back(index, scene.parameters[index]);
    return inputs;
}

PairMaps PairsProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    const Problem& problem = *inputs.problem;
    const auto count = static_cast<int>(inputs.free.size());
    if (count < 2)
        throw InputError("the view of pairs needs formulas with at least two parameters that are not fixed");
    if (count > PairMaps::mostParameters)
        throw InputError(
            fmt::format("the view of pairs takes at most {} parameters, not {}; mark some as fixed",
                        PairMaps::mostParameters, count));

    const ParameterVector at = problem.generator.plane().at(inputs.theta);
    PairMaps result{.loss = problem.loss};
    for (const auto& [index, parameter] : inputs.free)
        result.parameters.emplace_back(parameter).value = at[index];

    const int pairs = count * (count - 1) / 2;
    constexpr double patience = 8; // times the usual wait, as the maps appear one by one
    const int nodes =
        std::clamp(static_cast<int>(std::sqrt(patience * affordableEvaluations(problem) / pairs)), 13, 48) |
        1;
    std::vector<double> all;
    Stopwatch sincePreview;
    for (int up = 1; up < count; ++up)
        for (int across = 0; across < up; ++across) {
            const Grid grid{{result.parameters[across].range, result.parameters[up].range}, {nodes, nodes}};
            const Plane plane = Plane::ofAxes(at, {inputs.free[across].first, inputs.free[up].first});
            const Landscape landscape =
                sweep(problemOn(problem, plane, 2, grid.span()), grid, {work.job.stop});
            ScalarField heights{landscape.coordinates[0], landscape.coordinates[1]};
            std::ranges::transform(landscape.nodes, std::back_inserter(heights.values), &Sample::value);
            all.insert(all.end(), heights.values.begin(), heights.values.end());
            result.maps.push_back({across, up, std::move(heights)});
            result.heightRange = padded(rangeOf(all), 0);

            work.job.report(static_cast<double>(result.maps.size()) / pairs);
            constexpr double betweenPreviews = 0.3; // seconds
            if (work.preview && sincePreview.elapsed() > betweenPreviews) {
                work.preview(result);
                sincePreview = {};
            }
        }
    return result;
}

} // namespace wganscape
