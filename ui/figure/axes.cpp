#include "ui/figure/axes.h"

namespace wganscape {
namespace {

constexpr double tickLength = 4;
constexpr double tickScale = 0.9;
constexpr double tickSpacing = 3.4 * em; ///< the least, along a level axis
constexpr double barWidth = 10;
constexpr double barGap = 8;

double widest(const std::vector<Tick>& ticks) {
    double width = 0;
    for (const Tick& tick : ticks)
        width = std::max(width, tickScale * tick.label.width());
    return width;
}

std::vector<Tick> upright(const Range& range, double height) {
    return ticksIn(range, height / (2.4 * em));
}

std::vector<Tick> level(const Range& range, double width) {
    return ticksIn(range, width / std::max(tickSpacing, widest(ticksIn(range, 8)) + em));
}

std::vector<Tick> ticksAlongX(const Axes& axes) {

    return level(axes.x, axes.countsAlongX ? std::min(axes.area.width(), tickSpacing * axes.x.width())
                                           : axes.area.width());
}

/// An axis label shrinks rather than run past its axis.
double scaleToFit(const Label& label, double room) {
    return std::min(1.0, room / std::max(1.0, label.width()));
}

} // namespace

void paintColourBar(const Canvas& canvas, const ColourBar& bar, const QRectF& beside) {
    const QRectF strip(beside.right() + barGap, beside.top(), barWidth, beside.height());
    QImage ramp = canvas.rasterFor(strip);
    for (int row = 0; row < ramp.height(); ++row)
        std::fill_n(reinterpret_cast<QRgb*>(ramp.scanLine(row)), ramp.width(),
                    (*bar.colours)(1 - (row + 0.5) / ramp.height()));
    canvas.image(strip, ramp);
    canvas.lines({Polyline(strip)}, {canvas.style.faint, 0.8});
    paintRightScale(canvas, bar.range, bar.label, strip);
}

void paintRightScale(const Canvas& canvas, const Range& range, const Label& label, const QRectF& beside) {
    const std::vector<Tick> ticks = upright(range, beside.height());
    for (const Tick& tick : ticks) {
        const QPointF at(beside.right(),
                         beside.bottom() - (tick.value - range.low) / range.width() * beside.height());
        canvas.line(at, at + QPointF(3, 0), {canvas.style.faint, 0.8});
        canvas.text(tick.label, at + QPointF(5, 0), {0, 0.5}, canvas.style.ink, 0, tickScale);
    }
    canvas.text(label, {beside.right() + 8 + widest(ticks), beside.center().y()}, {0.5, 0}, canvas.style.ink,
                -90, scaleToFit(label, beside.height()));
}

Label tickLabel(double value, const RoundValues& among) {
    const double size = among.range.magnitude();
    if (size >= 1e6 || size <= 1e-4) // written out, it would be mostly zeros
        return Label::plain(formatNumber(value, 2 + static_cast<int>(std::log10(size / among.step))));
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(among.step) + 1e-9)));
    return Label::plain(QString::number(value, 'f', decimals).replace('-', u'−'));
}

std::vector<Tick> ticksIn(const Range& range, double count) {
    const RoundValues round = roundValuesIn(range, count);
    std::vector<Tick> ticks;
    ticks.reserve(round.values.size());
    for (const double value : round.values)
        ticks.push_back({value, tickLabel(value, round)});
    return ticks;
}

LegendEntry remark(const Label& words) {
    return {words, {Qt::transparent, 0}};
}

QRectF paintLegend(const Canvas& canvas, QRectF area, const std::vector<LegendEntry>& entries,
                   const std::string& name) {
    const QRectF room = area;
    constexpr double rowHeight = 1.2 * em;
    constexpr double gap = 0.7 * em;
    const auto swatchOf = [](const LegendEntry& entry) {
        return entry.stroke.width > 0 ? 1.2 * em : entry.stroke.marker != Marker::None ? 0.65 * em : -4;
    };
    const auto widthOf = [&](const LegendEntry& entry) {
        return swatchOf(entry) + 4 + tickScale * entry.label.width();
    };
    const auto isKey = [&](const LegendEntry& entry) { return swatchOf(entry) > 0; };
    const bool hasKeys = std::ranges::any_of(entries, isKey); // beside which remarks recede
    area.setLeft(area.left() + canvas.legendIndent);
    for (auto first = entries.begin(); first != entries.end(); area.setTop(area.top() + rowHeight)) {
        double width = widthOf(*first);
        auto last = first + 1;
        for (; last != entries.end() && width + gap + widthOf(*last) <= area.width(); ++last)
            width += gap + widthOf(*last);
        for (QPointF at(area.center().x() - std::min(width, area.width()) / 2, area.top() + rowHeight / 2);
             first != last; ++first) {
            const QPointF end = at + QPointF(swatchOf(*first), 0);
            if (first->stroke.width > 0)
                canvas.line(at, end, first->stroke);
            canvas.marker((at + end) / 2, 3.8, first->stroke);
            canvas.text(first->label, end + QPointF(4, 0), {0, 0.5},
                        hasKeys && !isKey(*first) ? canvas.style.faint : canvas.style.ink, 0,
                        std::min(tickScale, scaleToFit(first->label, area.width() - 1.5 * em)));
            at.rx() += widthOf(*first) + gap;
        }
    }
    return room.adjusted(0, canvas.steady(name, area.top() - room.top()), 0, 0);
}

void stack(std::vector<Axes>& rows, const QRectF& room, const std::vector<double>& shares) {
    constexpr double numbers = 1.85 * em;
    const double perShare = (room.height() - numbers) / std::reduce(shares.begin(), shares.end());
    double left = room.left() + 3.5 * em; // room for most numbers, so that the edge seldom moves in a drag
    QRectF cell = room;
    for (std::size_t k = 0; k < rows.size(); ++k) {
        if (k + 1 < rows.size())
            rows[k].xLabel = {};
        cell.setBottom(k + 1 < rows.size() ? cell.top() + shares[k] * perShare : room.bottom());
        rows[k].fit(cell);
        left = std::max(left, rows[k].area.left());
        cell.moveTop(cell.bottom());
    }
    for (Axes& axes : rows)
        axes.area.setLeft(std::min(left, axes.area.right() - em));
}

void Axes::fit(const QRectF& room, Aspect aspect) {
    const Range givenX = x;
    const Range givenY = y;
    area = room.adjusted(0, em / 2, 0, xLabel.isEmpty() ? -em / 2 : -2.35 * em);
    area.setHeight(std::max(area.height(), em));
    for (int pass = 0; pass < 2; ++pass) { // the margins depend on the ticks, and those on the ranges
        const double left = 1.25 * em + widest(upright(y, area.height())) + tickLength + 3;
        const double right =
            colourBar ? barGap + barWidth + 8 + widest(upright(colourBar->range, area.height())) + 1.1 * em
                      : std::max(em / 2, widest(level(x, room.width())) / 2);
        area = {room.left() + left, area.top(), std::max(room.width() - left - right, em), area.height()};
        if (aspect == Aspect::Equal) {
            const double perUnit =
                std::max(givenX.width() / area.width(), givenY.width() / area.height()) / 2;
            x = {givenX.middle() - perUnit * area.width(), givenX.middle() + perUnit * area.width()};
            y = {givenY.middle() - perUnit * area.height(), givenY.middle() + perUnit * area.height()};
        }
    }
}

void Axes::overLattice(double spacing, const std::function<void(QPointF)>& visit) const {
    const int columns = std::max(1, qRound(area.width() / spacing));
    const int rows = std::max(1, qRound(area.height() / spacing));
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            visit(area.topLeft() +
                  QPointF((column + 0.5) * area.width() / columns, (row + 0.5) * area.height() / rows));
}

void Axes::paintGrid(const Canvas& canvas) const {
    std::vector<Polyline> grid;
    for (const Tick& tick : ticksAlongX(*this))
        grid.push_back(Polyline({map(tick.value, y.low), map(tick.value, y.high)}));
    for (const Tick& tick : upright(y, area.height()))
        grid.push_back(Polyline({map(x.low, tick.value), map(x.high, tick.value)}));
    canvas.lines(grid, {canvas.style.rule, 0.7});
}

void Axes::paintFrame(const Canvas& canvas) const {
    const Style& style = canvas.style;
    if (canvas.frames != nullptr)
        canvas.frames->push_back(*this);
    std::vector<Polyline> rules{Polyline(area)};
    for (const Tick& tick : ticksAlongX(*this)) {
        const QPointF at = map(tick.value, y.low);
        rules.push_back(Polyline({at, at + QPointF(0, tickLength)}));
        if (!xLabel.isEmpty())
            canvas.text(tick.label, at + QPointF(0, tickLength + 1), {0.5, 0}, style.ink, 0, tickScale);
    }
    const std::vector<Tick> ticks = upright(y, area.height());
    for (const Tick& tick : ticks) {
        const QPointF at = map(x.low, tick.value);
        rules.push_back(Polyline({at, at - QPointF(tickLength, 0)}));
        canvas.text(tick.label, at - QPointF(tickLength + 2, 0), {1, 0.5}, style.ink, 0, tickScale);
    }
    canvas.lines(rules, {style.faint, 0.8});
    canvas.text(xLabel, {area.center().x(), area.bottom() + 1.2 * em}, {0.5, 0}, style.ink, 0,
                scaleToFit(xLabel, area.width()));
    canvas.text(yLabel, {area.left() - tickLength - 6 - widest(ticks), area.center().y()}, {0.5, 1},
                style.ink, -90, scaleToFit(yLabel, area.height() + em));
    if (colourBar)
        paintColourBar(canvas, *colourBar, area);
}

std::vector<Polyline> Axes::trace(const std::vector<Polyline>& polylines) const {
    std::vector<Polyline> parts;
    for (Polyline polyline : polylines) {
        for (QPointF& point : polyline)
            point = map(point);
        std::ranges::move(clipped(polyline, area.adjusted(-0.01, -0.01, 0.01, 0.01)),
                          std::back_inserter(parts));
    }
    return parts;
}

} // namespace wganscape
