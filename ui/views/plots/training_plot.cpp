#include "ui/charts/chart.h"
#include "ui/views/marks/labels.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/view.h"

namespace wganscape {
namespace {

/// Step by step, what each run's critic believes beside the truth.
class TrainingPlot : public PlotOf<Shared<Race>> {
public:
    using PlotOf::PlotOf;

    void paintOverlay(const Canvas& canvas, const QRectF& room) override {
        const Race* race = inputs_.get();
        if (race == nullptr)
            return;
        const Style& style = canvas.style;
        std::vector<LegendEntry> legend;
        std::array<std::vector<Curve>, 3> rows;
        // Beside a discriminator, which has no Lipschitz constant, the last row shows how the gradient
        // vanishes.
        const bool showsGradient = std::ranges::any_of(race->runs, &Race::Run::isDiscriminator);
        for (int k = 0; k < std::ssize(race->runs); ++k) {
            const Race::Run& run = race->runs[k];
            const Stroke stroke = runStroke(style, k);
            // These curves are noisy, so all but the shown run's recede.
            const bool recedes = k != race->inputs.shown && race->shown().isLearned;
            const Stroke thin{faded(stroke.colour, recedes ? 0.35 : 1), 1.1, stroke.dash, stroke.marker};
            const char* fate = run.failure.empty() ? "" : run.path.empty() ? ": refused" : ": diverged";
            legend.push_back({Label::plain(QString::fromStdString(run.title + fate)), stroke});
            const auto curveOf = [&](double TrainingStep::* member) {
                Polyline points;
                for (const std::size_t step : visibleSteps(run.path.size()))
                    points << QPointF(static_cast<double>(step), run.path[step].*member);
                return points;
            };
            rows[0].push_back({curveOf(&TrainingStep::value), stroke});
            if (!run.isLearned || run.path.empty())
                continue;
            rows[0].push_back({curveOf(&TrainingStep::estimate), estimateStroke(stroke.colour)});
            rows[1].push_back({curveOf(&TrainingStep::cosine), thin});
            rows[2].push_back(
                {curveOf(showsGradient ? &TrainingStep::gradientNorm : &TrainingStep::lipschitz), thin});
            for (QPointF& point : rows[2].back().points)
                point.setY(showsGradient ? std::log10(point.y()) : point.y());
        }
        const bool isLearned = !rows[1].empty();
        if (isLearned)
            legend.push_back({Label::plain(showsGradient ? "estimate (of JS, for gan)" : "estimate"),
                              estimateStroke(style.faint)});

        const std::array labels{lossLabel(race->inputs.problem->loss), Label::plain("cosine"),
                                showsGradient ? Label::math("log$_1_0$ ‖gradient‖")
                                              : Label::plain("Lipschitz")};
        const std::array<Range, 3> least{{{0, 0}, {-1, 1}, showsGradient ? Range{-1, 0} : Range{0, 1}}};
        const std::vector<double> shares = isLearned ? std::vector{1.6, 1.0, 1.0} : std::vector{1.0};
        std::vector<Axes> frames;
        for (std::size_t row = 0; row < shares.size(); ++row) {
            Range heights = least[row];
            for (const Curve& curve : rows[row])
                heights = rangeOf(heightsOf(curve.points), heights);
            if (row == 0 &&
                showsGradient) // a discriminator that is fooled for a moment estimates far below zero
                heights.low = std::max(heights.low, -heights.high / 4);
            frames.push_back({{0, std::max(1.0, static_cast<double>(race->lastStep))},
                              canvas.steady("row " + std::to_string(row), padded(heights, 0.08)),
                              Label::plain("generator step"),
                              labels[row]});
        }
        stack(frames, paintLegend(canvas, room, legend), shares);
        for (std::size_t row = 0; row < frames.size(); ++row) {
            const Axes& axes = frames[row];
            axes.paintGrid(canvas);
            if (row == 1 || (row == 2 && !showsGradient)) // where the optimal critic is
                canvas.line(axes.map(0, 1), axes.map(axes.x.high, 1), {style.faint, 0.9, Qt::DashLine});
            charts_[row].paint(canvas, axes, rows[row]);
            axes.paintFrame(canvas);
            for (const Curve& curve : rows[row])
                if (!curve.points.isEmpty() && axes.shows(axes.map(curve.points.back())))
                    canvas.marker(axes.map(curve.points.back()), 2.8, curve.stroke);
        }
    }

private:
    static Stroke estimateStroke(const QColor& colour) { return {faded(colour, 0.7), 0.9}; }

    std::array<ChartPainter, 3> charts_;
};

} // namespace

View trainingView() {
    return {.name = "training",
            .title = QObject::tr("Training curves"),
            .subject = View::Subject::Race,
            .makePlot = [](Reader&) { return std::make_unique<TrainingPlot>(resultOf<RaceProducer>); }};
}

} // namespace wganscape
