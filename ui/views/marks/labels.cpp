#include "ui/views/marks/labels.h"
#include "ui/views/landscape_inputs.h"

#include "core/loss/catalogue.h"

#include <QRegularExpression>

namespace wganscape {
namespace {

/// Without a last part in brackets, as in "length (cm)", or a last word that is a common unit, as in
/// "mass_g".
std::string withoutUnit(const std::string& name) {
    static const QRegularExpression unit(
        R"((?<=\S)([ _]+\([^()]*\)|[ _]*\[[^\]\d][^\]]*\]|)"
        R"([ _.(]+([nuµmck]?m|[mk]?g|ml|ft|lbs?|ms|secs?|seconds|minutes|hours|days|years|k?hz|deg|usd|eur|pct|%)\)?)$)",
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromStdString(name).remove(unit).toStdString();
}

} // namespace

Label lossLabel(const LossChoice& loss) {
    return Label::math(QString::fromStdString(descriptionOf(loss).title));
}

Label labelOf(const Quantity& quantity) {
    if (!quantity.batches)
        return lossLabel(quantity.loss);
    const MinibatchSettings& batches = *quantity.batches;
    return Label::plain(quantity.isExact
                            ? QString("mean over all batches of %1").arg(batches.batch)
                            : QString("mean of %1 batches of %2").arg(batches.draws).arg(batches.batch));
}

CoordinateNames CoordinateNames::of(const Scene& scene, const Model& model) {
    const Source& target = scene.target;
    return {model.coordinateNames, model.problem->dimension(),
            target.form == Source::Form::File && target.standardize && target.formula.empty()};
}

Label CoordinateNames::labelOf(int coordinate) const {
    const bool isNamed = coordinate < std::ssize(names) && !names[coordinate].empty();
    std::string name = isNamed          ? names[coordinate]
                       : dimension == 1 ? "x"
                                        : "x" + std::to_string(coordinate + 1);
    if (!isStandardised)
        return Label::name(name);
    // What tells two columns apart is no unit.
    if (std::ranges::count(names, withoutUnit(name), withoutUnit) == 1)
        name = withoutUnit(name);
    return Label::name(name) + Label::plain(", standardised");
}

Label axisLabel(const LandscapeBase& base, int axis) {
    Label name = Label::name(base.axes[axis]);
    const std::optional<double> share = base.varianceShares[axis];
    if (!share)
        return name;
    const double percent = 100 * *share;
    constexpr double leastShown = 0.001;
    const QString amount = percent < leastShown ? "under " + QString::number(leastShown)
                                                : QString::number(percent, 'g', percent < 10 ? 2 : 3);
    return name + Label::plain(" (" + amount + "% of variance)");
}

} // namespace wganscape
