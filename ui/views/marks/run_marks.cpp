#include "ui/views/marks/run_marks.h"

#include "ui/views/marks/strokes.h"

namespace wganscape {

Stroke runStroke(const Style& style, int run) {
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    constexpr std::array markers{Marker::Disc, Marker::Square, Marker::Triangle, Marker::Diamond};
    const bool isGrey = style.runs[0].saturation() == 0;
    return {style.runs[run % style.runs.size()], 1.9, dashes[isGrey ? run % dashes.size() : 0],
            markers[run % markers.size()]};
}

std::size_t pathStride(const Annotations& annotations) {
    constexpr std::size_t mostSteps = 10'000; // of all paths together; more take long and show no more
    std::size_t steps = 0;
    for (const auto& path : annotations.drawnPaths())
        steps += path.size() > 2 ? path.size() - 2 : 0; // the ends are always drawn
    return 1 + steps / mostSteps;
}

std::vector<std::size_t> visibleSteps(std::size_t count, std::optional<std::size_t> stride) {
    constexpr std::size_t mostSteps = 2000; // about one for each pixel of a long path
    std::vector<std::size_t> steps;
    for (std::size_t k = 0; k + 1 < count; k += stride.value_or(1 + count / mostSteps))
        steps.push_back(k);
    if (count > 0)
        steps.push_back(count - 1);
    return steps;
}

bool Trail::hasHeights() const {
    return std::ranges::any_of(heights, [](double height) { return !std::isnan(height); });
}

std::vector<Trail> trailsOf(const LandscapeOverlay& overlay, const Style& style) {
    std::vector<Trail> trails;
    trails.reserve(overlay.paths.size());
    for (const std::vector<Theta>& path : overlay.paths)
        trails.push_back({path, pathStroke()});
    for (auto key = overlay.pathKeys.begin(); const Shared<TracedPaths>& paths : overlay.traced)
        for (const TracedPath& path : *paths) {
            Trail& trail = trails.emplace_back(Trail{.stroke = pathStroke(*key++, style),
                                                     .isShadow = !path.isOnPlane,
                                                     .marksEach = path.kind == TracedPath::Kind::Checkpoints,
                                                     .showsWay = true});
            for (const TracedPath::Point& point : path.points) {
                trail.points.push_back(point.shadow);
                trail.heights.push_back(point.value);
            }
        }
    const Race* race = overlay.race.get();
    if (race == nullptr)
        return trails;
    for (int k = 0; k < std::ssize(race->runs); ++k) {
        Trail& trail = trails.emplace_back(Trail{{}, runStroke(style, k)});
        trail.stroke.halo = Qt::white;
        trail.isShadow = race->runs[k].leavesPlane;
        for (const std::size_t step : visibleSteps(race->runs[k].path.size())) {
            trail.points.push_back(race->runs[k].path[step].theta);
            trail.heights.push_back(race->runs[k].path[step].value);
        }
    }
    return trails;
}

void paintTrailMarks(const Canvas& canvas, const Trail& trail, const Polyline& places) {
    const auto isThere = [](QPointF place) { return std::isfinite(place.x() + place.y()); };
    const Stroke& stroke = trail.stroke;
    const QColor rim = stroke.halo.isValid() ? stroke.halo : markOutline;
    if (places.isEmpty())
        return;
    if (trail.showsWay) {
        constexpr double spacing = 4 * em; // between arrowheads
        constexpr double headLength = 0.5 * em;
        double travelled = spacing / 2;
        QPointF behind = places.front(); // far enough back that jitter does not turn the head
        for (qsizetype k = 1; k < places.size(); ++k) {
            const QPointF run = places[k] - behind;
            if (isThere(run) && lengthOf(run) < headLength)
                continue;
            travelled += isThere(run) ? lengthOf(run) : 0;
            if (isThere(run) && travelled >= spacing &&
                (!trail.marksEach || lengthOf(run) > 2 * headLength)) {
                const QPointF ahead = run * (headLength / 2 / lengthOf(run));
                const QPointF aside(-ahead.y(), ahead.x());
                const QPointF middle = behind + run / 2;
                const Polyline head({middle + ahead, middle - ahead + 0.8 * aside,
                                     middle - ahead - 0.8 * aside, middle + ahead});
                canvas.lines({head}, {rim, 1.6});
                canvas.fill(head, stroke.colour);
                travelled = 0;
            }
            behind = places[k];
        }
    }
    for (const QPointF place : trail.marksEach ? places : Polyline())
        if (isThere(place))
            canvas.marker(place, 2.2, {stroke.colour, 0, Qt::SolidLine, Marker::Disc, rim});
    if (trail.showsWay && isThere(places.front()))
        canvas.marker(places.front(), 4.2, {stroke.colour, 0, Qt::SolidLine, Marker::Nabla, rim});
    if (isThere(places.back()))
        canvas.marker(places.back(), trail.marksEach ? 2.2 : 4, stroke);
}

std::vector<PathKey> keysOf(const std::vector<Shared<TracedPaths>>& traced, int firstNumber) {
    std::vector<PathKey> keys;
    for (const Shared<TracedPaths>& paths : traced)
        for (const TracedPath& path : *paths)
            keys.push_back({path.kind, path.name, path.colour,
                            path.kind == TracedPath::Kind::Imported ? firstNumber++ : 0, !path.isOnPlane,
                            path.hasValues()});
    return keys;
}

Stroke pathStroke(const PathKey& key, const Style& style) {
    Stroke stroke = pathStroke();
    stroke.marker = key.kind == TracedPath::Kind::Checkpoints ? Marker::Disc : Marker::Diamond;
    if (key.kind == TracedPath::Kind::Imported) {
        stroke = runStroke(style, key.number);
        stroke.halo = Qt::white;
    }
    if (!key.colour.empty() && stroke.colour.saturation() > 0) // or else the figure is grey
        stroke.colour = QColor(QString::fromStdString(key.colour));
    return stroke;
}

std::vector<LegendEntry> pathLegend(const std::vector<PathKey>& keys, const Style& style) {
    constexpr std::size_t mostEntries = 12; // more would crowd out the picture
    constexpr int longestName = 40;
    std::vector<LegendEntry> legend;
    std::size_t others = 0;
    for (const PathKey& key : keys) {
        if (key.kind == TracedPath::Kind::Ball && &key != &keys.back()) // they look alike
            continue;
        const QString name = QString::fromStdString(key.name);
        if (legend.size() < mostEntries)
            legend.push_back({Label::plain((name.size() > longestName ? name.left(longestName) + "…" : name) +
                                           (key.isShadow ? " (projected)" : "")),
                              pathStroke(key, style)});
        else
            ++others;
    }
    if (others > 0)
        legend.push_back(remark(Label::plain(QString("and %1 more").arg(others))));
    if (!keys.empty())
        legend.push_back({Label::plain("start"), {Qt::white, 0, Qt::SolidLine, Marker::Nabla, markOutline}});
    return legend;
}

std::vector<LegendEntry> raceLegend(const std::vector<std::string>& titles, const Style& style) {
    std::vector<LegendEntry> legend;
    legend.reserve(titles.size());
    for (const std::string& title : titles)
        legend.push_back(
            {Label::plain(QString::fromStdString(title)), runStroke(style, static_cast<int>(legend.size()))});
    return legend;
}

} // namespace wganscape
