#include "core/scene/series_scene.h"

namespace wganscape {

void setSeries(ProblemSpec& spec, Series series) {
    spec.series = series;
    spec.target = {.form = Source::Form::Listed, .points = {{0}}};
    spec.latent = {.form = Source::Form::Listed};
    for (int index = 1; index <= shownClasses; ++index) {
        spec.latent.points.push_back({static_cast<double>(index)});
        spec.latent.weights.push_back(std::ldexp(1.0, -std::min(index, shownClasses - 1)));
    }
    spec.generator = {formulaOf(series, spec.axes.front())};
    spec.definitions.clear();
    spec.generatorFile.reset();
}

std::optional<Series> seriesOf(const ProblemSpec& spec) {
    if (!spec.series || spec.axes.size() != 1)
        return std::nullopt;
    ProblemSpec intact = spec;
    setSeries(intact, *spec.series);
    return intact == spec ? spec.series : std::nullopt;
}

} // namespace wganscape
