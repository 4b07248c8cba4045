#include "core/scene/series_scene.h"

namespace wganscape {

void setSeries(Scene& scene, Series series) {
    scene.series = series;
    scene.target = {.form = Source::Form::Listed, .points = {{0}}};
    scene.latent = {.form = Source::Form::Listed};
    for (int index = 1; index <= shownClasses; ++index) {
        scene.latent.points.push_back({static_cast<double>(index)});
        scene.latent.weights.push_back(std::ldexp(1.0, -std::min(index, shownClasses - 1)));
    }
    scene.generator = {formulaOf(series, scene.axes.front())};
}

std::optional<Series> seriesOf(const Scene& scene) {
    if (!scene.series || scene.axes.size() != 1)
        return std::nullopt;
    Scene intact = scene;
    setSeries(intact, *scene.series);
    return intact == scene ? scene.series : std::nullopt;
}

} // namespace wganscape
