#include "core/scene/problem_spec.h"

#include "core/support/error.h"
#include "core/support/limits.h"

#include <algorithm>
#include <utility>

namespace wganscape {

const std::vector<std::string>& lawNames() {
    static const std::vector<std::string> names{
        "normal", "uniform", "mixture", "eight_gaussians", "twenty_five_gaussians", "swiss_roll"};
    return names;
}

const Parameter& ProblemSpec::parameter(std::string_view name) const {
    std::vector<std::string> names;
    std::ranges::transform(parameters, std::back_inserter(names), &Parameter::name);
    return parameters[indexOfName(name, names, "parameter")];
}

Parameter& ProblemSpec::parameter(std::string_view name) {
    return parameters[&std::as_const(*this).parameter(name) - parameters.data()];
}

void ProblemSpec::setPeriod(double period) {
    metric = withPeriod(metric, period);
    statesRadians = period == twoPi;
}

Theta ProblemSpec::theta() const {
    return {parameter(axes[0]).value, axes.size() > 1 ? parameter(axes[1]).value : 0};
}

void ProblemSpec::setTheta(const Theta& theta) {
    for (int axis = 0; axis < std::ssize(axes); ++axis)
        parameter(axes[axis]).value = theta[axis];
}

bool ProblemSpec::hasParameter(std::string_view name) const {
    return std::ranges::count(parameters, name, &Parameter::name) > 0;
}

std::vector<std::string> ProblemSpec::files() const {
    std::vector<std::string> paths{target.file, latent.file, generatorFile ? generatorFile->path : ""};
    std::ranges::transform(checkpoints, std::back_inserter(paths), &NetworkFile::path);
    for (const Parameter& each : parameters)
        paths.push_back(each.direction ? each.direction->file.path : "");
    std::erase(paths, "");
    return paths;
}

bool ProblemSpec::isAxis(const Parameter& parameter) const {
    return std::ranges::find(axes, parameter.name) != axes.end();
}

Theta ProblemSpec::span() const {
    return {parameter(axes[0]).range.width(), axes.size() > 1 ? parameter(axes[1]).range.width() : 1};
}

ProblemSpec ProblemSpec::canonical() const {
    ProblemSpec spec = *this;
    for (Parameter& each : spec.parameters) {
        each.isFixed = false;
        if (isAxis(each))
            each.value = 0;
        else
            each.range = {};
    }
    return spec;
}

Metric withPeriod(Metric metric, double period) {
    if (metric != Metric::Circle)
        throw InputError("a period needs the metric circle, not " + metricNames()[metric.kind]);
    if (Limits::positive().clamp(period) != period)
        throw InputError("the period must be above zero, from 1e-300 to 1e300");
    return {Metric::Circle, period};
}

} // namespace wganscape
