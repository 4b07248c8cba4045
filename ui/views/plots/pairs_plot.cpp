#include "core/results/pair_maps.h"
#include "ui/figure/field.h"
#include "ui/views/marks/labels.h"
#include "ui/views/marks/strokes.h"
#include "ui/views/view.h"

namespace wganscape {
namespace {

struct PairsInputs {
    Shared<PairMaps> pairs;
    std::vector<std::string> axes; ///< the scene's
    bool showsContours = false;

    bool operator==(const PairsInputs&) const = default;
};

PairsInputs pairsOfScene(Reader& reader) {
    return {reader.get<PairsProducer>(), reader.scene().axes, reader.scene().view.shows(Layer::Contours)};
}

/// A triangle of maps on one colour scale: a column for each parameter but the last, and a row for each but
/// the first.
class PairsPlot : public PlotOf<PairsInputs> {
public:
    using PlotOf::PlotOf;

    void paintOverlay(const Canvas& canvas, const QRectF& room) override {
        cells_.clear();
        if (!inputs_.pairs)
            return;
        const PairMaps& pairs = *inputs_.pairs;
        const std::size_t nodes = pairs.maps.front().heights.xs.size();
        const QRectF below = paintLegend(
            canvas, room,
            {{Label::math("$θ_0$"), thetaStroke()},
             remark(Label::plain(QString("%1 × %1 nodes each; kinks are not marked").arg(nodes)))});
        const ColourBar bar{&canvas.style.heights, canvas.steady("height", pairs.heightRange),
                            lossLabel(pairs.loss)};
        const QRectF area = below.adjusted(3.7 * em, em / 2, -4.6 * em, -2.4 * em);
        const auto lines = static_cast<double>(pairs.parameters.size() - 1);
        const double gap = std::min(0.45 * em, area.height() / lines / 8);
        const QSizeF pitch((area.width() + gap) / lines, (area.height() + gap) / lines);
        if (pitch.width() <= 2 * gap || pitch.height() <= 2 * gap)
            return;
        paintColourBar(canvas, bar, area);

        for (const PairMaps::Map& map : pairs.maps) {
            const Parameter& across = pairs.parameters[map.across];
            const Parameter& up = pairs.parameters[map.up];
            const Axes axes{
                across.range,
                up.range,
                {},
                {},
                bar,
                QRectF(area.topLeft() + QPointF(map.across * pitch.width(), (map.up - 1) * pitch.height()),
                       pitch - QSizeF(gap, gap))};
            cells_.push_back({axes.area, {across.name, up.name}});
            paintMap(canvas, axes, map.heights, {across.value, up.value});
            if (canvas.showsHandles && std::ranges::is_permutation(cells_.back().names, inputs_.axes))
                canvas.lines({Polyline(axes.area)}, {canvas.style.ink, 2.2});
            if (map.across == 0)
                paintSide(canvas, axes, up.name, Qt::Vertical);
            if (map.up == lines)
                paintSide(canvas, axes, across.name, Qt::Horizontal);
        }
    }

    [[nodiscard]] std::vector<std::string> pairAt(QPointF place) const override {
        const auto found =
            std::ranges::find_if(cells_, [&](const Cell& cell) { return cell.area.contains(place); });
        return found != cells_.end() ? found->names : std::vector<std::string>();
    }

private:
    void paintMap(const Canvas& canvas, const Axes& axes, const ScalarField& heights, QPointF theta) const {
        paintHeat(canvas, axes, heights);
        for (const Tick& level :
             inputs_.showsContours ? ticksIn(axes.colourBar->range, 10) : std::vector<Tick>())
            canvas.lines(axes.trace(linesThrough(levelSet(heights, level.value))),
                         {faded(Qt::white, 0.4), 0.6});
        canvas.lines({Polyline(axes.area)}, {canvas.style.faint, 0.6});
        if (axes.shows(axes.map(theta)))
            canvas.marker(axes.map(theta), std::clamp(axes.area.height() / 16, 2.0, 4.5), thetaStroke());
    }

    /// The ticks and the name of an outer axis.
    static void paintSide(const Canvas& canvas, const Axes& axes, const std::string& name,
                          Qt::Orientation way) {
        constexpr double numberScale = 0.75;
        const bool isLevel = way == Qt::Horizontal;
        const QRectF& area = axes.area;
        const QPointF outwards = isLevel ? QPointF(0, 1) : QPointF(-1, 0);
        const double count = std::max(2.0, isLevel ? area.width() / (2.2 * em) : area.height() / (1.5 * em));
        for (const Tick& tick : ticksIn(isLevel ? axes.x : axes.y, count)) {
            const QPointF at = isLevel ? axes.map(tick.value, axes.y.low) : axes.map(axes.x.low, tick.value);
            canvas.line(at, at + 3 * outwards, {canvas.style.faint, 0.8});
            // At an end of the axis a number is set inwards, so that it stays beside its own map.
            const double share =
                isLevel ? (at.x() - area.left()) / area.width() : (at.y() - area.top()) / area.height();
            const double anchor = share < 0.1 ? 0.1 : share > 0.9 ? 0.9 : 0.5;
            canvas.text(tick.label, at + 4 * outwards, isLevel ? QPointF(anchor, 0) : QPointF(1, anchor),
                        canvas.style.ink, 0, numberScale);
        }
        const Label label = Label::name(name);
        const double scale =
            std::min(1.0, (isLevel ? area.width() : area.height()) / std::max(1.0, label.width()));
        if (isLevel)
            canvas.text(label, {area.center().x(), area.bottom() + 1.15 * em}, {0.5, 0}, canvas.style.ink, 0,
                        scale);
        else
            canvas.text(label, {area.left() - 2.5 * em, area.center().y()}, {0.5, 1}, canvas.style.ink, -90,
                        scale);
    }

    struct Cell {
        QRectF area;
        std::vector<std::string> names;
    };
    std::vector<Cell> cells_;
};

} // namespace

View pairsView() {
    return {.name = "pairs",
            .title = QObject::tr("Every pair"),
            .handles = View::Handles::Pair,
            .layers = {Layer::Contours},
            .needsRoom = true,
            .makePlot = [](Reader&) { return std::make_unique<PairsPlot>(pairsOfScene); }};
}

} // namespace wganscape
