#include "ui/views/marks/kink_marks.h"

#include "ui/views/marks/labels.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/strokes.h"

namespace wganscape {
namespace {

constexpr int densityNodes = 20; ///< coarse, so that the stipple shows regions and not single kinks
/// Marks have so few weights that a curve keeps one for a stretch, and its dashes are not broken up.
constexpr double weightSteps = 4;
constexpr double inkOfJumpPoint = 0.2; ///< as long a curve would cover as much
/// Small kinks that turn the gradient by this many typical slopes across the window are stippled by half.
constexpr double halfStippled = 5;
constexpr double faintestStipple = 0.02; ///< under which a few stray dots would need a legend

/// Jump per unit length that a kink adds to the lattice node nearest to it.
void addToDensity(ScalarField& density, const Grid& grid, const KinkVertex& from, const KinkVertex& to) {
    const Theta cell = grid.span() / (densityNodes - 1);
    const Eigen::Array2i node =
        (to.at - grid.low()).cwiseQuotient(cell).array().round().cast<int>().max(0).min(densityNodes - 1);
    density.values[node[1] * densityNodes + node[0]] +=
        to.jump * (to.at - from.at).lpNorm<1>() / 2 / cell.prod();
}

} // namespace

KinkMarks::KinkMarks(const LandscapeBase& base) {
    const Landscape& landscape = *base.map->landscape;
    if (base.trueMap)
        landmarks = {{base.trueMap->lowest,
                      Label::plain("lowest node of ") + labelOf(base.trueMap->landscape->quantity), true},
                     {base.map->lowest, Label::plain("of the mean")}};
    if (!base.kinks) {
        for (int k = 0; k < std::ssize(landscape.nodes) && base.shows(Layer::Kinks) && !base.map->isStepped();
             ++k)
            if (landscape.nodes[k].isKnownKink())
                nodes.push_back(landscape.theta(k % landscape.columns(), k / landscape.columns()));
        return;
    }
    const TracedKinks& kinks = *base.kinks;
    const Grid& grid = landscape.grid;
    if (base.shows(Layer::Kinks))
        jumps = kinks.jumps;
    for (const Jump& jump : jumps) {
        jumpInk += jump.at.size() == 1 ? inkOfJumpPoint : 0;
        for (std::size_t k = 1; k < jump.at.size(); ++k)
            jumpInk += (jump.at[k] - jump.at[k - 1]).cwiseQuotient(grid.span()).norm();
    }
    threshold = kinks.leastDrawn(base.minJump);
    const double largest = std::max(kinks.largestJump, base.map->typicalSlope / 2);
    const auto markOf = [&](const Kink& kink, const KinkVertex& vertex) {
        return Mark{kink.kind, kink.origin == Kink::Origin::Sampling,
                    std::round(weightSteps * std::sqrt(std::min(1.0, vertex.jump / largest))) / weightSteps};
    };
    ScalarField smaller{evenSteps(grid.range[0], densityNodes), evenSteps(grid.range[1], densityNodes),
                        std::vector<double>(std::size_t{densityNodes} * densityNodes)};
    for (const Kink& curve : kinks.curves) {
        bool isOpen = false;
        for (std::size_t k = 1; k < curve.vertices.size(); ++k) {
            const KinkVertex& from = curve.vertices[k - 1];
            const KinkVertex& to = curve.vertices[k];
            const bool isShown = std::min(from.jump, to.jump) >= threshold;
            if (!isShown) {
                addToDensity(smaller, grid, from, to);
            } else if (const Mark mark = markOf(curve, to); base.shows(Layer::Kinks)) {
                if (!isOpen || mark.weight != curves.back().weight)
                    curves.emplace_back(mark).vertices = {from};
                curves.back().vertices.push_back(to);
            }
            isOpen = isShown;
        }
    }
    for (std::size_t k = 0; k < kinks.points.size() && base.shows(Layer::Kinks); ++k)
        if (const Kink& point = kinks.points[k]; point.vertices[0].jump >= threshold) {
            Mark& mark = points.emplace_back(markOf(point, point.vertices[0]));
            mark.vertices = point.vertices;
            mark.value = kinks.pointValues.empty() ? notANumber : kinks.pointValues[k];
        }

    const ScalarField unresolved{evenSteps(grid.range[0], static_cast<int>(kinks.density.rows())),
                                 evenSteps(grid.range[1], static_cast<int>(kinks.density.cols())),
                                 {kinks.density.data(), kinks.density.data() + kinks.density.size()}};
    for (std::size_t k = 0; k < smaller.values.size(); ++k) {
        const double below =
            unresolved.isEmpty()
                ? 0
                : unresolved.at({smaller.xs[k % densityNodes], smaller.ys[k / densityNodes]});
        const double bend =
            (smaller.values[k] + below) * std::sqrt(grid.span().prod()) / base.map->typicalSlope;
        smaller.values[k] = bend / (bend + halfStippled);
    }
    if (base.shows(Layer::Density) && grid.axes() == 2 && rangeOf(smaller.values).high > faintestStipple)
        density = std::move(smaller);
}

Stroke KinkMarks::Mark::stroke(const Style& style) const {
    const bool isRidge = kind == Kink::Kind::Ridge;
    const bool isDarkLine = isRidge && style.ridge.lightness() < 60;
    Stroke stroke{kind == Kink::Kind::Valley ? style.valley : style.ridge, 0.9 + 1.5 * weight,
                  kind == Kink::Kind::Valley ? Qt::DashLine : Qt::SolidLine, Marker::None,
                  isRidge && !isDarkLine ? QColor()
                  : isDarkLine           ? style.valley
                                         : faded(markOutline, 0.45)};
    if (vertices.size() == 1) {
        // All are filled: on a curve, an open mark is a limit that is not attained.
        stroke = kind == Kink::Kind::Valley
                     ? Stroke{style.ink, 0, Qt::SolidLine, Marker::Nabla}
                     : Stroke{style.ridge, 0, Qt::SolidLine, isRidge ? Marker::Triangle : Marker::Diamond,
                              style.valley};
    }
    if (isFromSampling)
        stroke.colour = QColor::fromHslF(stroke.colour.hslHueF(), stroke.colour.hslSaturationF(), 0.78F);
    return stroke;
}

Stroke KinkMarks::jumpStroke(const Style& style) const {
    const double weight = std::clamp(12 / jumpInk, 0.3, 1.0);
    return {faded(style.jump, 0.3 + 0.7 * weight), 1.8 * weight, Qt::SolidLine, Marker::Disc,
            weight == 1 ? faded(Qt::white, 0.8) : QColor()};
}

Stroke KinkMarks::Landmark::stroke(const Style& style) const {
    return isTrue ? Stroke{Qt::white, 0, Qt::SolidLine, Marker::Square, markOutline}
                  : Stroke{style.cone, 0, Qt::SolidLine, Marker::Triangle, markOutline};
}

std::vector<LegendEntry> KinkMarks::legend(const LandscapeBase& base, const Style& style,
                                           bool isStippled) const {
    std::map<std::pair<bool, Kink::Kind>, LegendEntry> kinds;
    for (const std::vector<Mark>* group : {&points, &curves})
        for (const Mark& mark : *group) {
            const Mark model{mark.kind, mark.isFromSampling, 0.75,
                             std::vector<KinkVertex>(std::min<std::size_t>(mark.vertices.size(), 2))};
            kinds[{mark.isFromSampling, mark.isFromSampling ? Kink::Kind::Ridge : mark.kind}] = {
                Label::plain(mark.isFromSampling ? "from sampling" : nameOf(mark.kind)), model.stroke(style)};
        }
    std::vector<LegendEntry> entries{{Label::math("$θ_0$"), thetaStroke()}};
    for (const auto& [key, entry] : kinds)
        entries.push_back(entry);
    if (!nodes.empty())
        entries.push_back({Label::plain("kink at a node"), {style.ridge, 0, Qt::SolidLine, Marker::Disc}});
    if (!jumps.empty() && base.axes.size() == 2) {
        const bool hasCurves =
            std::ranges::any_of(jumps, [](const Jump& jump) { return jump.at.size() > 1; });
        entries.push_back(
            {Label::plain("value jumps"),
             {style.jump, hasCurves ? 1.8 : 0, Qt::SolidLine, hasCurves ? Marker::None : Marker::Disc}});
    }
    if (isStippled)
        entries.push_back(
            {Label::plain("kinks under " + formatNumber(threshold, 2)), {style.ridge, 1.6, Qt::DotLine}});
    for (const Landmark& landmark : landmarks)
        entries.push_back({landmark.label, landmark.stroke(style)});
    if (const double error = base.map->largestError; error > 0)
        entries.push_back(remark(Label::plain("standard error up to " + formatNumber(error, 2))));
    if (base.pathStride > 1)
        entries.push_back({Label::plain(QString("path, 1 step in %1").arg(base.pathStride)), pathStroke()});
    std::ranges::copy(raceLegend(base.runTitles, style), std::back_inserter(entries));
    std::ranges::copy(pathLegend(base.pathKeys, style), std::back_inserter(entries));
    const Landscape& landscape = *base.map->landscape;
    const Stroke blank{style.blank, 0, Qt::SolidLine, Marker::Square, style.faint};
    for (const auto& [reason, count] : landscape.undefined)
        entries.push_back({Label::plain("undefined: " + QString::fromStdString(reason)), blank});
    int count = 0;
    for (const auto& [reason, nodesWithout] : landscape.withoutSlopes)
        count += nodesWithout;
    if (count > 0)
        entries.push_back(remark(
            Label::plain(QString("no gradient known at %1 node%2").arg(count).arg(count == 1 ? "" : "s"))));
    if (landscape.grid.axes() == 2 &&
        std::ranges::any_of(landscape.nodes, [](const Sample& node) { return std::isinf(node.value); }))
        entries.push_back(
            {Label::plain("infinite"), {style.blank, 0, Qt::SolidLine, Marker::Hatched, style.faint}});
    if (base.map->lacksContours && base.shows(Layer::Contours))
        entries.push_back(remark(Label::plain("too coarse for some contours")));
    if (base.kinks && base.shows(Layer::Kinks)) {
        // The entry for the stipple states the size that was reached.
        const std::optional<double> wanted = isStippled ? threshold : base.minJump;
        for (const Caveat& caveat : base.kinks->caveats(wanted))
            entries.push_back(remark(Label::plain(QString::fromStdString(caveat.brief))));
    }
    return entries;
}

} // namespace wganscape
