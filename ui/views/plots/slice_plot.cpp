#include "core/results/neighbourhood.h"
#include "core/results/run_point.h"
#include "ui/views/marks/labels.h"
#include "ui/views/marks/strokes.h"
#include "ui/views/plots/slice_chart.h"
#include "ui/views/view.h"

namespace wganscape {
namespace {

struct SliceInputs {
    Shared<Neighbourhood> around; ///< θ0, or else
    Shared<RunPoint> run;         ///< where a run has got to
    std::vector<std::string> axes;
    std::size_t pins = 0;
    bool showsCone = false;
    bool showsSandwich = false;

    bool operator==(const SliceInputs&) const = default;
};

SliceInputs sliceAtScenePoint(Reader& reader) {
    const Scene& scene = reader.scene();
    return {reader.get<NeighbourhoodProducer>(),
            nullptr,
            scene.axes,
            scene.annotations.pins.size(),
            scene.view.shows(Layer::Cone),
            scene.view.shows(Layer::Sandwich)};
}

SliceInputs sliceAtRunPoint(Reader& reader) {
    return {.run = reader.get<RunPointProducer>(),
            .axes = reader.scene().axes,
            .showsSandwich = reader.scene().view.shows(Layer::Sandwich)};
}

/// Φ ≤ V ≤ U along a line through θ0 or, where a run is, its critic's Φ beside V and the optimal Φ.
class SlicePlot : public PlotOf<SliceInputs> {
public:
    using PlotOf::PlotOf;

    void paintOverlay(const Canvas& canvas, const QRectF& room) override {
        if (shown() == nullptr)
            return;
        const LossSlice& along = *shown();
        const Style& style = canvas.style;
        const Slice& slice = along.slice;
        if (std::ranges::all_of(slice.value, [](double height) { return std::isnan(height); }))
            return paintNotice(canvas, room, "The loss has no value along this slice.");
        chart_.begin(slice, inputs_.axes);
        if (inputs_.around)
            addConeAndPins(*inputs_.around, style);
        Range heights = chart_.addLoss(lossLabel(along.point->problem->loss), along, style.ink);
        heights = heights.magnitude() > 0 ? padded(heights, 0) : Range{0, 1};

        // Φ and U may run far from V. They widen the range by no more than a share of V's own.
        const Stroke lower{style.lower, 1.7, Qt::DashLine};
        const double floor = std::max(rangeOf(slice.lower, heights).low, heights.low - 0.3 * heights.width());
        if (inputs_.run && !inputs_.run->learned.empty()) {
            const std::vector<double>& score = inputs_.run->learned;
            chart_.add(Label::math("optimal $Φ$"), chart_.curveOf(slice.lower), lower);
            chart_.add(Label::math(inputs_.run->race->shown().isDiscriminator ? "$D$’s estimate of JS"
                                                                              : "learned $Φ$"),
                       chart_.curveOf(score), learnedStroke(style));
            const Range learned = rangeOf(score, heights);
            heights = rangeOf(std::array{std::max(learned.low, heights.low - heights.width() / 2),
                                         std::min(learned.high, heights.high + heights.width() / 2),
                                         score[along.originIndex()], floor});
        } else {
            if (inputs_.showsSandwich) {
                chart_.add(Label::math("$Φ$, critic frozen"), chart_.curveOf(slice.lower), lower);
                chart_.add(Label::math("$U$, plan frozen"), chart_.curveOf(slice.upper),
                           {style.upper, 1.7, Qt::DashDotLine});
                heights = {floor, std::min(rangeOf(slice.upper, heights).high,
                                           heights.high + 0.15 * heights.width())};
            }
            chart_.add(Label::plain("tangent"),
                       vee((slice.steps.back() - slice.steps.front()) / 7, along.slopes[1], along.slopes[0]),
                       {style.faint, 1});
        }
        chart_.paint(canvas, room, heights);
        chart_.markOrigin(canvas, along);
    }

    [[nodiscard]] std::optional<Theta> thetaAt(QPointF place) const override { return chart_.thetaAt(place); }
    [[nodiscard]] std::vector<Theta> jumpPoints() const override { return chart_.jumpPoints(); }

private:
    [[nodiscard]] const LossSlice* shown() const {
        return inputs_.around ? static_cast<const LossSlice*>(inputs_.around.get()) : inputs_.run.get();
    }

    /// Two lines from the point, with these slopes away from it.
    [[nodiscard]] Polyline vee(double reach, double behind, double ahead) const {
        const QPointF origin(chart_.origin(), shown()->point->probe.sample.value);
        return Polyline({origin + reach * QPointF(-1, behind), origin, origin + reach * QPointF(1, ahead)});
    }

    void addConeAndPins(const Neighbourhood& around, const Style& style) {
        if (const auto& bounds = around.bounds;
            inputs_.showsCone && bounds && std::isfinite(bounds->lipschitz))
            chart_.addBand(Label::plain("Lipschitz cone"),
                           vee(bounds->radius, -bounds->lipschitz, -bounds->lipschitz),
                           vee(bounds->radius, bounds->lipschitz, bounds->lipschitz), style.cone);
        const QString name = inputs_.pins > Neighbourhood::mostPinned
                                 ? QString("pinned (%1 of %2)").arg(around.pinned.size()).arg(inputs_.pins)
                                 : "pinned";
        for (const std::vector<double>& pinned : around.pinned)
            chart_.add(&pinned == &around.pinned.front() ? Label::plain(name) : Label(),
                       chart_.curveOf(pinned), {faded(style.lower, 0.6), 1.1});
    }

    SliceChart chart_;
};

} // namespace

View sliceView() {
    return {.name = "slice",
            .title = QObject::tr("Slice"),
            .handles = View::Handles::Position,
            .layers = {Layer::Sandwich, Layer::Cone},
            .isLow = true,
            .showsSlice = true,
            .makePlot = [](Reader&) { return std::make_unique<SlicePlot>(sliceAtScenePoint); }};
}

View learnedSliceView() {
    return {.name = "learned_slice",
            .title = QObject::tr("Learned Φ"),
            .subject = View::Subject::Race,
            .isLow = true,
            .makePlot = [](Reader&) { return std::make_unique<SlicePlot>(sliceAtRunPoint); }};
}

} // namespace wganscape
