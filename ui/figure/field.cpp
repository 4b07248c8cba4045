#include "ui/figure/field.h"

#include <QtMath>

#include <unordered_map>

namespace wganscape {
namespace {

/// The cell that holds a coordinate and how far across it that is; NaN if none does.
struct Place {
    std::size_t cell = 0;
    double share = std::numeric_limits<double>::quiet_NaN();

    Place(const std::vector<double>& nodes, double x) {
        const double slack = 1e-6 * (nodes.back() - nodes.front());
        if (!(x >= nodes.front() - slack && x <= nodes.back() + slack))
            return;
        cell = std::upper_bound(nodes.begin() + 1, nodes.end() - 1, x) - nodes.begin() - 1;
        share = (x - nodes[cell]) / (nodes[cell + 1] - nodes[cell]);
    }
};

double blend(const ScalarField& field, const Place& x, const Place& y) {
    const double* low = &field.values[y.cell * field.xs.size() + x.cell];
    const double* high = low + field.xs.size();
    if (field.isStepped && !std::isnan(x.share + y.share))
        return (y.share < 0.5 ? low : high)[x.share < 0.5 ? 0 : 1];
    const double below = low[0] + x.share * (low[1] - low[0]);
    return below + y.share * (high[0] + x.share * (high[1] - high[0]) - below);
}

} // namespace

std::vector<Polyline> levelSet(const ScalarField& field, double level) {
    // Edge 2k runs along x from node k, and edge 2k + 1 along y. Each piece keeps the high side on its left.
    const std::size_t columns = field.xs.size();
    std::unordered_map<std::size_t, std::size_t> next;
    std::unordered_map<std::size_t, std::size_t> previous;
    std::vector<std::size_t> starts;
    for (std::size_t row = 0; row + 1 < field.ys.size(); ++row)
        for (std::size_t k = row * columns; k + 1 < (row + 1) * columns; ++k) {
            const std::array corners{field.values[k], field.values[k + 1], field.values[k + columns + 1],
                                     field.values[k + columns]};
            const auto isHigh = [&](int corner) { return corners[corner % 4] > level; };
            if ((isHigh(0) == isHigh(1) && isHigh(1) == isHigh(2) && isHigh(2) == isHigh(3)) ||
                !std::isfinite(corners[0] + corners[1] + corners[2] + corners[3]))
                continue;
            const std::array edges{2 * k, 2 * k + 3, 2 * (k + columns), 2 * k + 1};
            for (int side = 0; side < 4; ++side) {
                if (!isHigh(side) || isHigh(side + 1))
                    continue;
                int exit = side + 1;
                while (!isHigh(exit + 1))
                    ++exit;
                next[edges[side]] = edges[exit % 4];
                previous[edges[exit % 4]] = edges[side];
                starts.push_back(edges[side]);
            }
        }
    const auto crossing = [&](std::size_t edge) {
        const std::size_t from = edge / 2;
        const std::size_t to = from + (edge % 2 == 0 ? 1 : columns);
        const double share = (level - field.values[from]) / (field.values[to] - field.values[from]);
        return QPointF(std::lerp(field.xs[from % columns], field.xs[to % columns], share),
                       std::lerp(field.ys[from / columns], field.ys[to / columns], share));
    };
    std::ranges::stable_partition(starts,
                                  [&](std::size_t edge) { return !previous.contains(edge); }); // loops last
    std::vector<Polyline> lines;
    for (const std::size_t start : starts) {
        if (!next.contains(start))
            continue;
        Polyline& line = lines.emplace_back(Polyline({crossing(start)}));
        for (auto step = next.extract(start); step; step = next.extract(step.mapped()))
            line << crossing(step.mapped());
    }
    return lines;
}

double ScalarField::at(QPointF point) const {
    return blend(*this, {xs, point.x()}, {ys, point.y()});
}

std::vector<double> evenSteps(const Range& range, int count) {
    std::vector<double> steps(count);
    for (int k = 0; k < count; ++k)
        steps[k] = std::lerp(range.low, range.high, k / std::max(1.0, count - 1.0));
    return steps;
}

std::vector<Contour> contoursOf(const ScalarField& field, const Range& range, double count) {
    // So that rounding does not fray a plateau, a level is traced this share of itself higher. The lowest
    // value has no contour, since nothing is below it.
    constexpr double hair = 1e-9;
    std::vector<Contour> contours;
    const Range values = rangeOf(field.values);
    if (field.isEmpty() || values.width() <= 1e-12 * values.magnitude())
        return contours;
    for (const Tick& level : ticksIn(range, count))
        if (level.value > values.low + hair * values.width())
            contours.push_back({level, levelSet(field, level.value + hair * std::abs(level.value))});
    return contours;
}

void paintHeat(const Canvas& canvas, const Axes& axes, const ScalarField& field) {
    const auto& [colours, range, label] = *axes.colourBar;
    QImage image =
        canvas.rasterFor(axes.area, std::min(1.0, 2.5 / canvas.pixelsPerUnit)); // the field is smooth
    std::vector<Place> columns;
    columns.reserve(image.width());
    for (int x = 0; x < image.width(); ++x)
        columns.emplace_back(field.xs, axes.x.low + (x + 0.5) / image.width() * axes.x.width());
    const QRgb blank = canvas.style.blank.rgb();
    const double perValue = 1 / range.width();
    for (int y = 0; y < image.height(); ++y) {
        const Place row(field.ys, axes.y.high - (y + 0.5) / image.height() * axes.y.width());
        auto* pixel = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (const Place& column : columns) {
            const double value = blend(field, column, row);
            *pixel++ = std::isfinite(value) ? (*colours)((value - range.low) * perValue) : blank;
        }
    }
    image.reinterpretAsFormat(QImage::Format_RGB32);
    canvas.image(axes.area, image);
}

void paintContours(const Canvas& canvas, const Axes& axes, const std::vector<Contour>& contours,
                   const std::function<QColor(QPointF)>& inkAt, std::vector<QPointF>& obstacles) {
    constexpr double scale = 0.8;
    const QRectF inner = axes.area.adjusted(em, em, -em, -em);
    for (const Contour& contour : contours) {
        const double half = scale * contour.level.label.width() / 2 + 3;
        bool isLabelled = false;
        for (const Polyline& line : axes.trace(contour.lines)) {
            const auto isClear = [&](QPointF at) {
                return inner.contains(at) && std::ranges::none_of(obstacles, [&](QPointF other) {
                           return (other - at).manhattanLength() < 2 * half + 0.5 * em;
                       });
            };
            std::vector<Polyline> parts{line};
            const qsizetype size = line.size();
            for (qsizetype tried = 0; tried < 24 && !isLabelled; ++tried) {
                const qsizetype middle = (size * (7 + 5 * tried) / 24) % size;
                qsizetype before = middle;
                qsizetype after = middle;
                while (before > 0 && lengthOf(line[before] - line[middle]) < half)
                    --before;
                while (after + 1 < size && lengthOf(line[after] - line[middle]) < half)
                    ++after;
                const QPointF chord = line[after] - line[before];
                const QPointF at = (line[after] + line[before]) / 2;
                if (lengthOf(chord) < 1.9 * half || lengthOf(at - line[middle]) > 3 || !isClear(at))
                    continue;
                canvas.text(contour.level.label, at, {0.5, 0.5}, inkAt(at),
                            qRadiansToDegrees(std::atan(chord.y() / chord.x())), scale);
                obstacles.push_back(at);
                parts = {line.mid(0, before + 1), line.mid(after)};
                const QPointF toEnd =
                    chord * half / lengthOf(chord); // on a coarse grid the chord is far longer
                parts[0].append(at - toEnd);
                parts[1].prepend(at + toEnd);
                isLabelled = true;
            }
            canvas.lines(parts, {faded(inkAt(line[size / 2]), 0.45), 0.8});
        }
    }
}

} // namespace wganscape
