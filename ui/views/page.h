#pragma once

#include "ui/views/snapshot.h"

namespace wganscape {

/// The page of the scene's figure, in millimetres. Throws InputError if its settings are absurd.
[[nodiscard]] QSizeF pageSize(const Scene& scene);

[[nodiscard]] int panelRows(const Scene& scene);

enum class Format { Pdf, Svg, Png };

/// Throws InputError for any other extension.
[[nodiscard]] Format formatOf(const std::string& path);

/// Paints the scene's figure at `scale` painter's units per millimetre. For SVG, give a place for its
/// rasters.
void paintPage(QPainter& painter, const Snapshot& snapshot, double scale, double dpi,
               std::vector<QImage>* svgRasters = nullptr);

/// The scene's figure as an image of `dpi` dots per inch, which it records.
[[nodiscard]] QImage renderImage(const Snapshot& snapshot, double dpi);

/// The bytes of the figure's file. The snapshot must be complete for the figure's views.
[[nodiscard]] std::string renderFile(const Snapshot& snapshot, Format format);

} // namespace wganscape
