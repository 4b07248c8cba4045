// The views of data space: at θ0, where a run has got to, and of the network.
#include "core/results/network_point.h"
#include "core/results/run_point.h"
#include "core/scene/editing.h"
#include "ui/views/plots/data_space_plot.h"
#include "ui/views/view.h"

namespace wganscape {
namespace {

DataSpaceInputs dataSpaceAt(Shared<ProbedPoint> point, QStringList caption, const Reader& reader) {
    return {std::move(point), std::move(caption), CoordinateNames::of(reader.scene(), reader.model()),
            reader.scene().view.layers};
}

DataSpaceInputs atScenePoint(Reader& reader) {
    return dataSpaceAt(reader.get<PointProducer>(), {}, reader);
}

DataSpaceInputs atRunPoint(Reader& reader) {
    const Shared<RunPoint> there = reader.get<RunPointProducer>();
    if (!there)
        return {};
    const Race::Run& run = there->race->shown();
    const TrainingStep& last = run.path.back();
    QStringList caption{
        QString("%1, step %2:").arg(QString::fromStdString(run.title)).arg(run.path.size() - 1),
        "$V$ = " + formatNumber(last.value, 3)};
    if (run.isDiscriminator)
        caption << "estimate of JS " + formatNumber(last.estimate, 3)
                << "gradient " + formatNumber(last.gradientNorm, 2);
    else if (run.isLearned)
        caption << "estimate " + formatNumber(last.estimate, 3)
                << "Lipschitz constant ≥ " + formatNumber(last.lipschitz, 3);
    return dataSpaceAt(there->point, caption, reader);
}

DataSpaceInputs atNetworkPoint(Reader& reader) {
    const Shared<NetworkPoint> there = reader.get<NetworkPointProducer>();
    if (!there)
        return {};
    const NetworkRun& run = *there->run;
    QStringList caption{QString("network against %1, step %2:")
                            .arg(QString::fromStdString(run.inputs.spec.run.critic))
                            .arg(run.step),
                        (there->isExact ? "$V$ = " : "$V$ ≈ ") +
                            formatNumber(there->point->probe.sample.value, 3)};
    if (!run.failure.empty())
        caption << "diverged";
    return dataSpaceAt(there->point, caption, reader);
}

/// The plot for the point that will be drawn, which may be of an earlier problem.
template <DataSpacePlot::InputsFrom inputsFrom>
std::unique_ptr<Plot> makeDataSpacePlot(Reader& reader) {
    const Shared<ProbedPoint> point = inputsFrom(reader).point;
    const Problem& problem = point ? *point->problem : *reader.model().problem;
    if (problem.dimension() > 1)
        return makePlanePlot(inputsFrom);
    return problem.metric == Metric::Circle ? makeRingPlot(inputsFrom) : makeLinePlot(inputsFrom);
}

/// In the plane, the learned critic has a picture of its own.
QSize spanOfTwoCritics(const Scene& scene, int columns) {
    const std::size_t dimension =
        scene.generatorFile ? statedDimension(scene.target) : scene.generator.size();
    return dimension == 1 ? QSize(1, 1) : columns > 1 ? QSize(2, 1) : QSize(1, 2);
}

} // namespace

View criticView() {
    return {.name = "critic",
            .title = QObject::tr("Data and critic"),
            .picture = View::Picture::DataSpace,
            .handles = View::Handles::DataPoints,
            .layers = {Layer::Contours, Layer::Plan, Layer::CriticField, Layer::RawCritic},
            .makePlot = makeDataSpacePlot<atScenePoint>};
}

View learnedView() {
    return {.name = "learned",
            .title = QObject::tr("Optimal and learned critic"),
            .subject = View::Subject::Race,
            .picture = View::Picture::DataSpace,
            .layers = {Layer::Contours, Layer::Plan, Layer::CriticField},
            .span = spanOfTwoCritics,
            .makePlot = makeDataSpacePlot<atRunPoint>};
}

View networkView() {
    return {.name = "network",
            .title = QObject::tr("Network generator"),
            .subject = View::Subject::Network,
            .picture = View::Picture::DataSpace,
            .layers = {Layer::Contours, Layer::Plan, Layer::CriticField},
            .span = spanOfTwoCritics,
            .makePlot = makeDataSpacePlot<atNetworkPoint>};
}

} // namespace wganscape
