#include "core/loss/catalogue.h"
#include "ui/charts/chart.h"
#include "ui/views/marks/strokes.h"
#include "ui/views/plots/data_space_plot.h"

namespace wganscape {
namespace {

constexpr double headroom = 1.15; ///< over the highest density or mass

/// The area between two CDFs that were sampled at the same places.
double areaBetween(const XyPoints& first, const XyPoints& second) {
    double area = 0;
    for (std::size_t k = 1; k < first.size(); ++k)
        area += (first[k].x() - first[k - 1].x()) / 2 *
                (std::abs(first[k].y() - second[k].y()) + std::abs(first[k - 1].y() - second[k - 1].y()));
    return area;
}

/// Data on a line: the two laws, their CDFs with the area between them, and the critic.
class LinePlot : public DataSpacePlot {
public:
    using DataSpacePlot::DataSpacePlot;

    void paint(const Canvas& canvas, const QRectF& room, const ProbedPoint& point) override {
        const Style& style = canvas.style;
        const auto& [data, generated] = point.profiles;
        const bool hasCritic = !point.critic.values.empty();
        const bool hasLearned = !point.learned.values.empty(); // two critics need the room of the CDFs
        const bool showsArea = descriptionOf(point.problem->loss).hasTheorem && !hasLearned;
        const Stroke optimal{style.lower, 1.8};

        std::vector<LegendEntry> legend{{Label::math("data $μ$"), keyOf(point, 0, style)},
                                        {Label::math("generated $P_θ$"), keyOf(point, 1, style)}};
        if (showsArea)
            legend.push_back({areaLabel(point), {between(style), 0, Qt::SolidLine, Marker::Square}});
        if (hasLearned)
            legend.insert(legend.end(),
                          {{Label::math("optimal $f$"), optimal},
                           {Label::math(point.isDiscriminator ? "discriminator $D$" : "learned $f$"),
                            learnedStroke(style)}});
        QRectF below = paintLegend(canvas, room, legend);

        // Masses and densities differ in unit, so beside a density the masses have a scale of their own.
        const double density = canvas.steady("density", densityTop(point.profiles));
        const double mass = canvas.steady("mass", std::max(heaviestStem(data), heaviestStem(generated)));
        if (density > 0 && mass > 0)
            below.setRight(below.right() - 2.4 * em);
        std::vector<Axes> rows;
        std::vector<double> shares;
        const auto addRow = [&](const Range& range, const Label& label, double share) {
            rows.push_back({point.window[0], range, inputs_.coordinates.labelOf(0), label});
            shares.push_back(share);
        };
        addRow({0, headroom * (density > 0 ? density : mass)}, Label::plain(density > 0 ? "density" : "mass"),
               1.4);
        if (!hasLearned)
            addRow({-0.06, 1.06}, Label::plain("CDF"), 1);
        if (hasCritic)
            addRow(canvas.steady("critic",
                                 padded(rangeOf(point.learned.values, rangeOf(point.critic.values)), 0.1)),
                   Label::math("critic $f$"), hasLearned ? 2 : 1);
        stack(rows, below, shares);
        for (const Axes& axes : rows)
            axes.paintGrid(canvas);

        laws_ = rows[0];
        paintDensities(canvas, point);
        Axes masses = laws_;
        masses.y.high = headroom * mass;
        for (int side = 0; side < 2; ++side)
            paintAtoms(canvas, masses, point.profiles[side], side);
        laws_.paintFrame(canvas);
        if (density > 0 && mass > 0)
            paintRightScale(canvas, masses.y, Label::plain("mass"), masses.area);

        if (!hasLearned) {
            const Axes& cdfs = rows[1];
            const Polyline ofData = lineThrough(data.cdf);
            const Polyline ofGenerated = lineThrough(generated.cdf);
            std::vector<Band> area;
            if (showsArea)
                area.push_back({ofData, ofGenerated, between(style)});
            charts_[1].paint(canvas, cdfs, {{ofData, lineOf(0, style)}, {ofGenerated, lineOf(1, style)}},
                             area);
            cdfs.paintFrame(canvas);
        }
        if (!hasCritic)
            return;
        const Axes& critic = rows.back();
        charts_[2].paint(canvas, critic,
                         {{polylineOf(point.critic.xs, point.critic.values), optimal},
                          {polylineOf(point.learned.xs, point.learned.values), learnedStroke(style)}});
        critic.paintFrame(canvas);
    }

    [[nodiscard]] const Axes* axes() const override { return &laws_; }

private:
    static QColor between(const Style& style) { return faded(style.faint, 0.3); }

    static Stroke lineOf(int side, const Style& style) {
        return side == 0 ? Stroke{style.data, 1.6} : Stroke{style.generated, 1.8, Qt::DashLine};
    }

    static Stroke markOf(int side, const Style& style) {
        return side == 0 ? dataStroke(style) : generatedStroke(style);
    }

    static Stroke keyOf(const ProbedPoint& point, int side, const Style& style) {
        Stroke key = lineOf(side, style);
        if (point.profiles[side].showsMasses())
            key.marker = markOf(side, style).marker;
        return key;
    }

    static double heaviestStem(const Profile& profile) {
        return profile.showsMasses() ? profile.heaviestAtom() : 0;
    }

    /// Long tails can leave much of the area outside the window.
    static Label areaLabel(const ProbedPoint& point) {
        const double share =
            areaBetween(point.profiles[0].cdf, point.profiles[1].cdf) / point.probe.sample.value;
        const bool isCut = share < 0.97 && point.probe.sample.value > 1e-3 * point.window[0].width();
        return Label::math(isCut ? QString("area = $V$, %1% in view").arg(qRound(100 * share))
                                 : "area = $V$");
    }

    /// Only the data is filled: two tints would mix to the grey of the area that is V.
    void paintDensities(const Canvas& canvas, const ProbedPoint& point) {
        std::vector<Curve> curves;
        std::vector<Band> fills;
        for (int side = 0; side < 2; ++side)
            for (const XyPoints* outline : {&point.profiles[side].density, &point.profiles[side].histogram}) {
                if (outline->empty())
                    continue;
                curves.push_back({lineThrough(*outline), lineOf(side, canvas.style)});
                if (side == 0)
                    fills.push_back(
                        {Polyline(QList<QPointF>{{outline->front().x(), 0}, {outline->back().x(), 0}}),
                         lineThrough(*outline),
                         faded(canvas.style.data, canvas.style.data.saturation() > 0 ? 0.22 : 0.06)});
            }
        charts_[0].paint(canvas, laws_, curves, fills);
    }

    /// A few as stems as high as their masses; a crowd, which the histogram weighs, as ticks along an edge.
    static void paintAtoms(const Canvas& canvas, const Axes& masses, const Profile& profile, int side) {
        constexpr std::size_t mostTicks = 500; // more would merge into a bar
        const Stroke mark = markOf(side, canvas.style);
        for (const Xy& atom : profile.atoms) {
            const QPointF foot = masses.map(atom.x(), 0);
            if (atom.x() < masses.x.low || atom.x() > masses.x.high)
                continue;
            if (profile.showsMasses()) {
                canvas.line(foot, masses.map(pointOf(atom)), {mark.colour, 1});
                canvas.marker(masses.map(pointOf(atom)), 3.6, mark);
            } else if (profile.atoms.size() <= mostTicks) {
                const double from = side == 0 ? masses.area.bottom() - 4 : masses.area.top();
                canvas.line({foot.x(), from}, {foot.x(), from + 4}, {faded(mark.colour, 0.7), 0.6});
            }
        }
    }

    Axes laws_;
    std::array<ChartPainter, 3> charts_;
};

} // namespace

std::unique_ptr<Plot> makeLinePlot(DataSpacePlot::InputsFrom inputsFrom) {
    return std::make_unique<LinePlot>(inputsFrom);
}

} // namespace wganscape
