#include "ui/views/marks/mass_marks.h"
#include "ui/views/marks/strokes.h"
#include "ui/views/plots/data_space_plot.h"

namespace wganscape {
namespace {

/// Data space of two or more dimensions: the critic, both clouds, and the plan between them.
class PlanePlot : public DataSpacePlot {
public:
    using DataSpacePlot::DataSpacePlot;

    void paint(const Canvas& canvas, const QRectF& room, const ProbedPoint& probed) override {
        const Style& style = canvas.style;

        const Frozen& frozen = probed.probe.frozen;
        const Atoms& target = probed.problem->targetAtoms();
        shown_ = probed.coordinates();
        aspect_ = probed.isToScale ? Axes::Aspect::Equal : Axes::Aspect::Free;
        const auto& sides = probed.probe.sides;
        const bool plansCompete =
            inputs_.shows(Layer::Plan) && !sides.empty() &&
            !std::ranges::is_permutation(sides[0].plan, sides[1].plan, [](const Move& a, const Move& b) {
                return a.source == b.source && a.target == b.target;
            });
        const Atoms& latent = probed.problem->latentAtoms();
        const int count = std::max(target.size(), latent.size());
        const Moves moves = inputs_.shows(Layer::Plan)
                                ? movesOf(plansCompete ? sides[0].plan : frozen.plan, probed)
                                : Moves();
        const Stroke plan = planStroke(style, count);
        const Stroke rival{style.upper, 1.6, Qt::DashLine};
        const Stroke corner{faded(style.ridge, 0.35), 0, Qt::SolidLine, Marker::Disc};
        std::vector<LegendEntry> legend{{Label::math("data $μ$"), dataStroke(style)},
                                        {Label::math("generated $P_θ$"), generatedStroke(style)}};
        if (!moves.empty())
            legend.push_back({Label::plain(moves.size() > mostMoves ? "part of the plan" : "plan"), plan});
        if (plansCompete)
            legend.push_back({Label::plain("rival"), rival});
        const bool showsCorners = !frozen.cornerAtoms.empty() && frozen.cornerAtoms.size() <= mostCorners;
        if (showsCorners)
            legend.push_back({Label::plain("on a corner"), corner});
        legend.push_back(MassScale::legend(!moves.empty()));
        if (!probed.isToScale)
            legend.push_back(remark(Label::plain("unequal scales")));
        if (target.dimension() > 2)
            legend.push_back(
                remark(Label::plain(QString("2 of %1 coordinates").arg(target.dimension())) +
                       Label::math(probed.critic.isEmpty() ? "" : ", $f$ at the mean of the rest")));

        QRectF below = paintLegend(canvas, room, legend);
        const Axes window{probed.window[0], probed.window[1], inputs_.coordinates.labelOf(shown_[0]),
                          inputs_.coordinates.labelOf(shown_[1])};
        const Cloud data = cloudOf(target.points(), target.masses());
        const Cloud generated = cloudOf(frozen.positions, latent.masses());
        // Generated atoms count singly, so that the scale stays when they meet.
        const std::array heaviest{data.front().mass, latent.masses().maxCoeff()};
        const auto scale = [&] {
            return MassScale(std::min(axes_.area.width(), axes_.area.height()), heaviest, count);
        };
        const auto paintClouds = [&] {
            if (generated.front().mass > data.front().mass) { // the smaller marks go on top
                paintCloud(canvas, generated, scale(), generatedStroke(style));
                paintCloud(canvas, data, scale(), dataStroke(style));
            } else {
                paintCloud(canvas, data, scale(), dataStroke(style));
                paintCloud(canvas, generated, scale(), generatedStroke(style));
            }
            axes_.paintFrame(canvas);
        };
        if (!probed.learned.isEmpty()) { // it takes the second half of the room
            const QPointF half = std::min(below.width() / 2 - 7 * em, below.height() - 3 * em) >
                                         std::min(below.width() - 7 * em, below.height() / 2 - 3 * em)
                                     ? QPointF((below.width() + em / 2) / 2, 0)
                                     : QPointF(0, below.height() / 2);
            axes_ = window;
            paintCritic(canvas, below.adjusted(half.x(), half.y(), 0, 0), probed.learned,
                        Label::math(probed.isDiscriminator ? "discriminator $D$" : "learned $f$"), "learned");
            paintClouds();
            below.adjust(0, 0, -half.x(), -half.y());
        }
        axes_ = window;
        if (probed.critic.isEmpty()) {
            axes_.fit(below, aspect_);
            axes_.paintGrid(canvas);
        } else {
            paintCritic(canvas, below, probed.critic,
                        Label::math(!probed.learned.isEmpty()       ? "optimal $f$"
                                    : probed.outlook.showsRawCritic ? "raw dual $f$"
                                                                    : "critic $f$"),
                        "optimal");
        }
        if (plansCompete)
            paintMoves(canvas, movesOf(sides[1].plan, probed), scale(), rival);
        paintMoves(canvas, moves, scale(), plan);
        for (std::size_t k = 0; k < frozen.cornerAtoms.size() && showsCorners; ++k) {
            const int atom = frozen.cornerAtoms[k];
            canvas.marker(axes_.map(pointOf(frozen.positions, atom)),
                          1.3 * scale().radiusOf(latent.masses()[atom]) + 4, corner);
        }
        paintClouds();
    }

    [[nodiscard]] const Axes* axes() const override { return &axes_; }

private:
    // More of either would cover the picture.
    static constexpr std::size_t mostMoves = 3000;
    static constexpr std::size_t mostCorners = 24;

    [[nodiscard]] QPointF pointOf(const Points& points, int index) const {
        return {points(shown_[0], index), points(shown_[1], index)};
    }

    void paintCritic(const Canvas& canvas, const QRectF& room, const ScalarField& critic, const Label& name,
                     const std::string& scaleName) {
        // The colours span what is in view, which depends on the room left beside the colour bar.
        // That in turn depends on the width of the bar's numbers, which the window alone foretells.
        const auto rangeOver = [&](const Range& x, const Range& y) {
            std::vector<double> values;
            for (const double up : evenSteps(y, 64))
                for (const double across : evenSteps(x, 64))
                    values.push_back(critic.at({across, up}));
            return padded(rangeOf(values), 0.02);
        };
        Axes trial = axes_;
        trial.colourBar = {&canvas.style.critic, rangeOver(axes_.x, axes_.y), name};
        trial.fit(room, aspect_);
        const Range range = canvas.steady(scaleName, rangeOver(trial.x, trial.y));
        axes_.colourBar = {&canvas.style.critic, range, name};
        axes_.fit(room, aspect_);
        paintHeat(canvas, axes_, critic);
        if (inputs_.shows(Layer::Contours))
            for (const Tick& level : ticksIn(range, 12))
                canvas.lines(axes_.trace(linesThrough(levelSet(critic, level.value))),
                             {faded(canvas.style.faint, 0.4), 0.7});
        if (!inputs_.shows(Layer::CriticField))
            return;
        // The gradient is a vector in data space, so it is stretched as the plan's lines are.
        const QPointF unit = axes_.area.topRight() - axes_.area.bottomLeft();
        const QPointF across(axes_.x.width() / 200, 0);
        const QPointF up(0, axes_.y.width() / 200);
        axes_.overLattice(1.6 * em, [&](QPointF place) {
            const QPointF at = axes_.unmap(place);
            const QPointF rise((critic.at(xyOf(at + across)) - critic.at(xyOf(at - across))) / across.x() *
                                   unit.x() / across.x(),
                               (critic.at(xyOf(at + up)) - critic.at(xyOf(at - up))) / up.y() * unit.y() /
                                   up.y());
            const QPointF half = rise * (0.4 * em / lengthOf(rise));
            canvas.arrow(place - half, place + half, faded(canvas.style.faint, 0.9), 0.9);
        });
    }

    [[nodiscard]] Cloud cloudOf(const Points& points, const Eigen::VectorXd& masses) const {
        Cloud cloud;
        for (int i = 0; i < points.cols(); ++i)
            cloud.push_back({pointOf(points, i), masses[i]});
        return merged(std::move(cloud));
    }

    [[nodiscard]] Moves movesOf(const Plan& plan, const ProbedPoint& probed) const {
        Moves moves;
        for (const Move& move : plan)
            moves.push_back({{pointOf(probed.probe.frozen.positions, move.source),
                              pointOf(probed.problem->targetAtoms().points(), move.target)},
                             move.mass});
        return merged(std::move(moves));
    }

    void paintMoves(const Canvas& canvas, const Moves& moves, const MassScale& scale,
                    const Stroke& stroke) const {
        for (const auto& [line, mass] : thinned(moves, mostMoves))
            canvas.lines(axes_.trace({Polyline({line.p1(), line.p2()})}), scale.lineOf(mass, stroke));
    }

    void paintCloud(const Canvas& canvas, const Cloud& cloud, const MassScale& scale,
                    const Stroke& stroke) const {
        for (const auto& [point, mass] : cloud)
            if (const QPointF at = axes_.map(point); axes_.shows(at))
                scale.paintMark(canvas, at, mass, stroke);
    }

    Axes::Aspect aspect_ = Axes::Aspect::Equal;
    Axes axes_;
    std::array<int, 2> shown_{};
};

} // namespace

std::unique_ptr<Plot> makePlanePlot(DataSpacePlot::InputsFrom inputsFrom) {
    return std::make_unique<PlanePlot>(inputsFrom);
}

} // namespace wganscape
