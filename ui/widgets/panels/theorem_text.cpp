#include "ui/widgets/panels/theorem_text.h"
#include "core/loss/catalogue.h"
#include "core/scene/parameter_space.h"
#include "ui/figure/label.h"
#include "ui/widgets/shell/theme.h"
#include <QObject>
#include <QStringList>

namespace wganscape {
namespace {

QString escaped(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

QString inColour(const QString& html, const QColor& colour) {
    return "<span style='color:" + colour.name() + "'>" + html + "</span>";
}

QString section(const QString& title) {
    return "<p style='margin-top:10px; margin-bottom:2px'><b>" + title + "</b></p>";
}

QString row(const QString& name, const QStringList& cells) {
    return "<tr><td>" + name + "</td><td align=right>" + cells.join("</td><td align=right>") + "</td></tr>";
}

QString table(const QString& rows) {
    return "<table width=100% cellspacing=0 cellpadding=1>" + rows + "</table>";
}

QString slopeText(double slope, int digits = 5) {
    constexpr double finest = 1e9; // so that the rounding of a difference does not show beside a slope of 0
    return QString::number(std::round(slope * finest) / finest + 0.0, 'g', digits).replace('-', u'−');
}

QString valueRows(const Probe& probe, const std::optional<SamplingError>& error) {
    QString rows = row("V(θ₀)", {formatNumber(probe.sample.value, 9)});
    if (probe.gap)
        rows += row(QObject::tr("Duality gap"), {formatNumber(*probe.gap, 1)});
    if (error)
        rows += row(error->isExact ? QObject::tr("Sampling error") : QObject::tr("Sampling error (estimate)"),
                    {formatNumber(error->difference, 2)});
    return table(rows);
}

QString gradientRows(const Probe& probe, const Scene& scene) {
    if (probe.sample.whyNoSlopes != nullptr)
        return QObject::tr("Undefined: %1.").arg(escaped(probe.sample.whyNoSlopes));
    const auto cells = [&](const std::optional<Theta>& gradient) {
        QStringList texts;
        for (int axis = 0; axis < std::ssize(scene.axes); ++axis)
            texts << (gradient ? slopeText((*gradient)[axis]) : QObject::tr("none"));
        return texts;
    };
    QStringList heads;
    for (const std::string& axis : scene.axes)
        heads << inColour("∂/∂" + escaped(axis), currentStyle().faint);
    QString html =
        table(row("", heads) +
              row(probe.frozen.upper ? QObject::tr("From the plan") : QObject::tr("Of the loss"),
                  cells(probe.sample.differentiable ? std::optional(probe.sample.gradient) : std::nullopt)) +
              row(QObject::tr("Critic formula"), cells(probe.frozen.criticGradient)) +
              row(QObject::tr("Finite difference"), cells(probe.finiteDifference)));
    if (probe.sides.empty())
        return html;
    QString rows;
    for (const Probe::Side& side : probe.sides) {
        QStringList way;
        for (int axis = 0; axis < std::ssize(scene.axes); ++axis)
            way << formatNumber(side.direction[axis], 2);
        rows += row(QObject::tr("Towards (%1)").arg(way.join(", ")), {formatNumber(side.slope, 5)});
    }
    return html + section(QObject::tr("One-sided slopes at this kink")) + table(rows);
}

QString boundRows(const Neighbourhood& around) {
    const BallBounds& bounds = *around.bounds;
    const QColor faint = currentStyle().faint;
    return section(QObject::tr("Within %1 of θ₀").arg(formatNumber(bounds.radius, 3))) +
           table(row("",
                     {inColour(QObject::tr("bound"), faint), inColour(QObject::tr("on the slice"), faint)}) +
                 row(QObject::tr("Slope"),
                     {formatNumber(bounds.lipschitz), formatNumber(around.steepestInBall)}) +
                 row(QObject::tr("Change in V"),
                     {formatNumber(bounds.continuity), formatNumber(around.changeInBall)}));
}

QString hypothesisRows(const std::vector<Hypothesis>& hypotheses) {
    QString rows;
    for (const Hypothesis& hypothesis : hypotheses) {
        const auto [mark, verdict] =
            hypothesis.holds     ? std::pair(inColour("✓", currentStyle().lower), QString())
            : hypothesis.isKnown ? std::pair(inColour("✗", errorColour()), QObject::tr(": <b>fails</b>"))
                                 : std::pair(QString("?"), QObject::tr(": <b>unknown</b>"));
        rows += "<tr><td>" + mark + "&nbsp;</td><td>" + escaped(hypothesis.claim) + verdict + ".<br>" +
                inColour(escaped(hypothesis.reason), currentStyle().faint) + "</td></tr>";
    }
    return section(QObject::tr("Hypotheses")) + "<table cellspacing=0 cellpadding=2>" + rows + "</table>";
}

QString faintLine(const QString& html) {
    return "<p style='margin-top:0; margin-bottom:2px'>" + inColour(html, currentStyle().faint) + "</p>";
}

/// Says which parameters do not move, with their values.
QString heldLine(const Scene& scene, const std::function<bool(const Parameter&)>& moves) {
    constexpr qsizetype mostListed = 8;
    QStringList held;
    for (const Parameter& parameter : scene.parameters)
        if (!parameter.direction && !moves(parameter))
            held << escaped(parameter.name) + " = " + formatNumber(parameter.value);
    if (held.size() > mostListed)
        held = held.first(mostListed) << QObject::tr("and %1 more").arg(held.size() - mostListed);
    return held.isEmpty() ? QString() : QObject::tr(" Held fixed: %1.").arg(held.join(", "));
}

QString planeLine(const Scene& scene) {
    const auto moves = [&](const Parameter& parameter) {
        return std::ranges::any_of(scene.axes, [&](const std::string& axis) {
            const std::optional<Direction>& direction = scene.parameter(axis).direction;
            return axis == parameter.name || (direction && direction->rates.contains(parameter.name));
        });
    };
    const QString held = heldLine(scene, moves);
    if (planeHoldsAll(scene))
        return held.isEmpty() ? held : faintLine(held.trimmed());
    return faintLine(QObject::tr("Along the axes only; every direction off the plane is held fixed.") + held);
}

/// One row a parameter or, for a network, one for the length of each tensor's part.
QString fullGradientRows(const FullProbe& full, const Scene& scene) {
    if (full.probe.sample.whyNoSlopes != nullptr)
        return QObject::tr("Undefined: %1.").arg(escaped(full.probe.sample.whyNoSlopes));
    const bool isNetwork = scene.generatorFile.has_value();
    const auto differences =
        full.finiteDifference.size() > 0 ? std::optional(full.finiteDifference) : std::nullopt;
    const auto cellsOf = [&](const auto& measure) {
        const auto cell = [&](const std::optional<ParameterVector>& vector) {
            return vector ? "&nbsp;" + slopeText(measure(*vector), 4) : QObject::tr("none");
        };
        return QStringList{cell(full.gradient), cell(full.criticGradient),
                           differences ? cell(differences) : QString()};
    };
    const QColor faint = currentStyle().faint;
    QString rows = row(
        "", {inColour(full.probe.frozen.upper ? QObject::tr("plan") : QObject::tr("loss"), faint),
             inColour(QObject::tr("critic"), faint), inColour("&nbsp;" + QObject::tr("difference"), faint)});
    for (const ParameterGroup& group : freeGroupsOf(scene)) {
        constexpr std::size_t longestName = 18;
        const std::string name = group.name.size() > longestName
                                     ? "…" + group.name.substr(group.name.size() - longestName)
                                     : group.name;
        rows +=
            row((isNetwork ? "" : "∂/∂") + escaped(name), cellsOf([&](const ParameterVector& vector) {
                    return isNetwork ? vector.segment(group.offset, group.size).norm() : vector[group.offset];
                }));
    }
    QStringList lengths = cellsOf([](const ParameterVector& vector) { return vector.stableNorm(); });
    if (std::isfinite(full.differenceAlongGradient))
        lengths.back() = slopeText(full.differenceAlongGradient, 4);
    return table(rows + row("‖∇V‖", lengths));
}

QString fullSideRows(const FullProbe& full, const Scene& scene) {
    QString rows;
    for (std::size_t k = 0; k < full.sideDirections.size(); ++k) {
        constexpr qsizetype mostListed = 3;
        QStringList way;
        for (const ParameterGroup& group : freeGroupsOf(scene))
            if (const double rate = full.sideDirections[k][group.offset]; rate != 0)
                way << escaped(group.name) + " " + formatNumber(rate, 2);
        const bool isPlain = !scene.generatorFile && way.size() <= mostListed;
        rows += row(isPlain  ? QObject::tr("Towards (%1)").arg(way.join(", "))
                    : k == 0 ? QObject::tr("Along one direction")
                             : QObject::tr("The opposite way"),
                    {formatNumber(full.probe.sides[k].slope, 5)});
    }
    return rows.isEmpty() ? rows : section(QObject::tr("One-sided slopes at this kink")) + table(rows);
}

QString undefinedText(const std::string& failure) {
    return QObject::tr("V is undefined at θ₀: %1.").arg(escaped(failure));
}

QString otherLossText() {
    return "<p>" + QObject::tr("The theorem is about W1. Choose the loss w1 to see its hypotheses.") + "</p>";
}

} // namespace

QString theoremInPlane(const Neighbourhood& around, const Scene& scene,
                       const std::optional<SamplingError>& error) {
    if (!around.point->failure.empty())
        return undefinedText(around.point->failure);
    const Probe& probe = around.point->probe;
    return valueRows(probe, error) + section(QObject::tr("Gradient")) + planeLine(scene) +
           gradientRows(probe, scene) +
           (around.bounds ? boundRows(around) + hypothesisRows(around.hypotheses) : otherLossText());
}

QString theoremOverAll(const FullPoint& point, const Scene& scene,
                       const std::optional<SamplingError>& error) {
    if (!point.failure.empty())
        return undefinedText(point.failure);
    Eigen::Index count = 0;
    for (const ParameterGroup& group : freeGroupsOf(scene))
        count += group.size;
    const QString scope =
        scene.generatorFile ? QObject::tr("Over all %1 weights: the length of each tensor’s part.").arg(count)
        : count == 1        ? QObject::tr("Over the one free parameter.")
                            : QObject::tr("Over all %1 free parameters.").arg(count);
    const QString html =
        valueRows(point.full.probe, error) + section(QObject::tr("Gradient")) +
        faintLine(scope +
                  heldLine(scene, [&](const Parameter& parameter) { return isFree(scene, parameter); })) +
        fullGradientRows(point.full, scene) + fullSideRows(point.full, scene);
    if (!point.bounds)
        return descriptionOf(scene.loss).hasTheorem ? html : html + otherLossText();
    return html + section(QObject::tr("Within %1 of θ₀").arg(formatNumber(point.bounds->radius, 3))) +
           table(row(QObject::tr("Bound on the slope"), {formatNumber(point.bounds->lipschitz)}) +
                 row(QObject::tr("Bound on the change in V"), {formatNumber(point.bounds->continuity)})) +
           hypothesisRows(point.hypotheses);
}

} // namespace wganscape
