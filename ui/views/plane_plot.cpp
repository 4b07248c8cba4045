#include "ui/views/plot.h"

namespace wganscape {
namespace {

/// Data space of two or more dimensions: the critic, both clouds, and the plan between them.
class PlanePlot : public Plot {
public:
    void paintOverlay(const Canvas& canvas, const QRectF& room, const Snapshot& snapshot) override {
        if (!hasSpot(canvas, room, snapshot))
            return;
        const Spot& spot = *snapshot.spot;
        const Style& style = canvas.style;
        const ViewSettings& view = snapshot.scene.view;
        const Frozen& frozen = spot.probe.frozen;
        const Atoms& target = spot.problem->targetAtoms();
        shown_ = shownCoordinates(snapshot.scene, target.dimension());
        const auto nameOf = [&](int k) {
            const std::vector<std::string>& names = snapshot.model.coordinateNames;
            return Label::name(k < std::ssize(names) ? names[k] : "x" + std::to_string(k + 1));
        };
        const auto& sides = spot.probe.sides;
        const bool plansCompete =
            view.shows(Layer::Plan) && !sides.empty() &&
            !std::ranges::is_permutation(sides[0].plan, sides[1].plan, [](const Move& a, const Move& b) {
                return a.source == b.source && a.target == b.target;
            });
        const Stroke plan{faded(style.ink, frozen.plan.size() > 60 ? 0.3 : 0.7),
                          frozen.plan.size() > 60 ? 0.7 : 1.2};
        const Stroke rival{style.upper, 1.6, Qt::DashLine};
        const Stroke corner{faded(style.ridge, 0.35), 0, Qt::SolidLine, Marker::Disc};
        std::vector<LegendEntry> legend{{Label::math("data $μ$"), dataStroke(style)},
                                        {Label::math("generated $P_θ$"), generatedStroke(style)}};
        if (view.shows(Layer::Plan) && !frozen.plan.empty())
            legend.push_back({Label::plain("plan"), plan});
        if (plansCompete)
            legend.push_back({Label::plain("rival"), rival});
        const bool showsCorners = !frozen.cornerAtoms.empty() && frozen.cornerAtoms.size() <= 24;
        if (showsCorners)
            legend.push_back({Label::plain("on a corner"), corner});

        QRectF below = paintLegend(canvas, paintCaption(canvas, room, spot), legend);
        const Axes window{spot.window[0], spot.window[1], nameOf(shown_[0]), nameOf(shown_[1])};
        const auto paintClouds = [&] {
            paintCloud(canvas, target.points(), target.masses(), dataStroke(style));
            paintCloud(canvas, frozen.positions, spot.problem->latentAtoms().masses(),
                       generatedStroke(style));
            axes_.paintFrame(canvas);
        };
        if (!spot.learned.isEmpty()) { // it takes the second half of the room
            const QPointF half = std::min(below.width() / 2 - 7 * em, below.height() - 3 * em) >
                                         std::min(below.width() - 7 * em, below.height() / 2 - 3 * em)
                                     ? QPointF((below.width() + em / 2) / 2, 0)
                                     : QPointF(0, below.height() / 2);
            axes_ = window;
            paintCritic(canvas, below.adjusted(half.x(), half.y(), 0, 0), spot.learned,
                        Label::math("learned $f$"), view);
            paintClouds();
            below.adjust(0, 0, -half.x(), -half.y());
        }
        axes_ = window;
        if (spot.critic.isEmpty()) {
            axes_.fit(below, Axes::Aspect::Equal);
            axes_.paintGrid(canvas);
        } else {
            paintCritic(canvas, below, spot.critic,
                        Label::math(!spot.learned.isEmpty()        ? "optimal $f$"
                                    : view.shows(Layer::RawCritic) ? "raw dual $f$"
                                                                   : "critic $f$"),
                        view);
        }
        if (plansCompete)
            paintPlan(canvas, sides[1].plan, frozen.positions, target.points(), rival);
        if (view.shows(Layer::Plan))
            paintPlan(canvas, plansCompete ? sides[0].plan : frozen.plan, frozen.positions, target.points(),
                      plan);
        for (std::size_t k = 0; k < frozen.cornerAtoms.size() && showsCorners; ++k)
            canvas.marker(axes_.map(pointOf(frozen.positions, frozen.cornerAtoms[k])), 9, corner);
        paintClouds();
    }

    [[nodiscard]] const Axes* axes() const override { return &axes_; }

private:
    [[nodiscard]] QPointF pointOf(const Points& points, int index) const {
        return {points(shown_[0], index), points(shown_[1], index)};
    }

    void paintCritic(const Canvas& canvas, const QRectF& room, const ScalarField& critic, const Label& name,
                     const ViewSettings& view) {
        // The colours span what is in view, which depends on the room left beside the colour bar.
        const Axes given = axes_;
        Range range = padded(rangeOf(critic.values), 0);
        for (int pass = 0; pass < 2; ++pass) {
            axes_ = given;
            axes_.colourBar = {&canvas.style.critic, range, name};
            axes_.fit(room, Axes::Aspect::Equal);
            std::vector<double> inView;
            for (const double y : evenSteps(axes_.y, 24))
                for (const double x : evenSteps(axes_.x, 24))
                    inView.push_back(critic.at({x, y}));
            range = pass == 0 ? padded(rangeOf(inView), 0.02) : range;
        }
        paintHeat(canvas, axes_, critic);
        if (view.shows(Layer::Contours))
            for (const Tick& level : ticksIn(range, 12))
                canvas.lines(axes_.trace(levelSet(critic, level.value)),
                             {faded(canvas.style.faint, 0.4), 0.7});
        if (!view.shows(Layer::CriticField))
            return;
        const double step = axes_.x.width() / 200;
        for (const double y : evenSteps(padded(axes_.y, -0.05), qRound(axes_.area.height() / (1.6 * em))))
            for (const double x :
                 evenSteps(padded(axes_.x, -0.05), qRound(axes_.area.width() / (1.6 * em)))) {
                const QPointF rise(critic.at({x + step, y}) - critic.at({x - step, y}),
                                   critic.at({x, y - step}) - critic.at({x, y + step}));
                const QPointF half = rise * (0.4 * em / lengthOf(rise));
                canvas.arrow(axes_.map(x, y) - half, axes_.map(x, y) + half, faded(canvas.style.faint, 0.9),
                             0.9);
            }
    }

    void paintPlan(const Canvas& canvas, const Plan& plan, const Points& sources, const Points& targets,
                   const Stroke& stroke) const {
        std::vector<Polyline> rays;
        for (std::size_t k = 0; k < plan.size(); k += 1 + plan.size() / 3000)
            rays.push_back(Polyline({pointOf(sources, plan[k].source), pointOf(targets, plan[k].target)}));
        canvas.lines(axes_.trace(rays), stroke);
    }

    /// The area of a marker follows its mass.
    void paintCloud(const Canvas& canvas, const Points& points, const Eigen::VectorXd& masses,
                    Stroke stroke) const {
        const auto count = static_cast<double>(points.cols());
        const double radius =
            std::clamp(std::min(axes_.area.width(), axes_.area.height()) / 6 / std::sqrt(count), 1.1, 5.0);
        if (radius < 3)
            stroke.halo = QColor();
        for (int i = 0; i < points.cols(); ++i)
            if (const QPointF at = axes_.map(pointOf(points, i)); axes_.shows(at))
                canvas.marker(at, radius * std::clamp(std::sqrt(masses[i] * count), 0.4, 2.2), stroke);
    }

    Axes axes_;
    std::array<int, 2> shown_{};
};

} // namespace

std::unique_ptr<Plot> makePlanePlot() {
    return std::make_unique<PlanePlot>();
}

} // namespace wganscape
