#pragma once

#include "core/scene/scene.h"

namespace wganscape {

/// Makes the scene a series in its first axis: the data, the shown classes and their formula are filled in.
void setSeries(Scene& scene, Series series);

/// The scene's series, unless what setSeries() filled in has been edited: it is then an ordinary scene.
[[nodiscard]] std::optional<Series> seriesOf(const Scene& scene);

} // namespace wganscape
