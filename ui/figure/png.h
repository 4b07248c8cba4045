#pragma once

#include <QByteArray>

class QImage;

namespace wganscape {

/// The image as a PNG file, with its dpi and its texts. Qt's writer tries every filter on every row, which
/// takes most of the time of an export; one filter suits smooth plots nearly as well.
[[nodiscard]] QByteArray encodePng(const QImage& image);

} // namespace wganscape
