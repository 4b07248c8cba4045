#include "ui/figure/style.h"

#include <algorithm>
#include <cmath>

namespace wganscape {
namespace {

// Viridis and magma, by van der Walt and Smith (CC0), less the darkest end, which would swallow shading.
ColourMap viridis() {
    return ColourMap({0x48186A, 0x472D7B, 0x424086, 0x3B528B, 0x33638D, 0x2C728E, 0x26828E, 0x21918C,
                      0x1FA088, 0x28AE80, 0x3FBC73, 0x5EC962, 0x84D44B, 0xADDC30, 0xD8E219, 0xFDE725});
}

ColourMap magma() {
    return ColourMap({0x1D1147, 0x36106B, 0x51127C, 0x6A1C81, 0x832681, 0x9C2E7F, 0xB73779, 0xD0416F,
                      0xE75263, 0xF56B5C, 0xFC8961, 0xFEA772, 0xFEC488, 0xFDE2A3, 0xFCFDBF});
}

} // namespace

ColourMap::ColourMap(const std::vector<QColor>& stops) : table_(size) {
    for (int k = 0; k < size; ++k) {
        const double place = k * static_cast<double>(stops.size() - 1) / (size - 1);
        const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        const auto mix = [&](int (QColor::*channel)() const) {
            return qRound(std::lerp((stops[below].*channel)(), (stops[below + 1].*channel)(),
                                    place - static_cast<double>(below)));
        };
        table_[k] = qRgb(mix(&QColor::red), mix(&QColor::green), mix(&QColor::blue));
    }
}

const Style& Style::light() {
    static const Style style{.paper = 0xFFFFFF,
                             .ink = 0x1D232B,
                             .faint = 0x6B7480,
                             .rule = 0xDDE1E6,
                             .data = 0xD55E00,
                             .generated = 0x0067A5,
                             .lower = 0x009E73,
                             .upper = 0xB5489A,
                             .cone = 0xD99400,
                             .ridge = 0xFF4D3D,
                             .valley = 0xFFFFFF,
                             .jump = 0xD81B8C,
                             .blank = 0xC9CDD2,
                             .heights = viridis(),
                             .slopes = magma(),
                             .critic = ColourMap({0x9CC3E4, 0xD9E4EC, 0xFFF3E2}),
                             .runs = {0xE07B00, 0xC8329B, 0x1F77D0, 0x7A4FD1, 0x8A5A2B, 0x0B8F6B}};
    return style;
}

const Style& Style::dark() {
    static const Style style{.paper = 0x1B1F25,
                             .ink = 0xE8EAED,
                             .faint = 0x9AA3AF,
                             .rule = 0x353B45,
                             .data = 0xFF9A4D,
                             .generated = 0x6CC0FF,
                             .lower = 0x3DD6A3,
                             .upper = 0xEE8FD5,
                             .cone = 0xF2B93B,
                             .ridge = 0xFF4D3D,
                             .valley = 0xFFFFFF,
                             .jump = 0xE62E9B,
                             .blank = 0x4A505A,
                             .heights = viridis(),
                             .slopes = magma(),
                             .critic = ColourMap({0x0F2238, 0x323B48, 0x6B5A48}),
                             .runs = {0xFF9A2E, 0xF062C0, 0x4FA6FF, 0xA98BFF, 0xC99A62, 0x2CC79B}};
    return style;
}

const Style& Style::greyscale() {
    static const Style style{.paper = 0xFFFFFF,
                             .ink = Qt::black,
                             .faint = 0x666666,
                             .rule = 0xDDDDDD,
                             .data = Qt::black,
                             .generated = 0x707070,
                             .lower = 0x555555,
                             .upper = 0x555555,
                             .cone = 0x888888,
                             .ridge = Qt::black,
                             .valley = 0xFFFFFF,
                             .jump = Qt::black,
                             .blank = 0xFFFFFF,
                             .heights = ColourMap({0x505050, 0xF0F0F0}),
                             .slopes = ColourMap({0x505050, 0xF0F0F0}),
                             .critic = ColourMap({0xB8B8B8, 0xFCFCFC}),
                             .runs = {0x101010, 0x101010, 0x101010, 0x777777, 0x777777, 0x777777}};
    return style;
}

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

} // namespace wganscape
