#include "core/loss/problem.h"

#include "core/loss/catalogue.h"

#include <algorithm>
#include <cassert>

namespace wganscape {

double LossChoice::setting(const std::string& key) const {
    const auto given = settings.find(key);
    return given != settings.end() ? given->second : lossSetting(key).usual;
}

bool LossChoice::operator==(const LossChoice& other) const {
    return name == other.name && std::ranges::all_of(lossSettings(), [&](const LossSetting& each) {
               return setting(each.key) == other.setting(each.key);
           });
}

ProblemKind Problem::kind() const {
    if (series)
        return ProblemKind::Series;
    if (holdsAtoms())
        return ProblemKind::Atoms;
    assert(dimension() == 1 && "a law in more dimensions is sampled before it reaches a problem");
    return ProblemKind::LawOnLine;
}

SharedProblem problemOn(Problem problem, Plane plane, int axes, const Theta& span) {
    problem.generator = {problem.generator.whole(), std::move(plane)};
    problem.axes = axes;
    problem.span = span;
    return std::make_shared<const Problem>(std::move(problem));
}

SharedProblem problemOnAxes(const Problem& problem, const ParameterVector& parameters,
                            const std::vector<int>& axes, const ParameterVector& spans) {
    return problemOn(problem, Plane::ofAxes(parameters, axes), static_cast<int>(axes.size()),
                     thetaOfAxes(spans, axes, 1));
}

SharedProblem problemThrough(const Problem& problem, const ParameterVector& parameters) {
    Plane plane = problem.generator.plane();
    plane.origin = parameters - plane.along(plane.shadowOf(parameters));
    return problemOn(problem, std::move(plane), problem.axes, problem.span);
}

Theta thetaOfAxes(const ParameterVector& vector, const std::vector<int>& axes, double otherwise) {
    return {vector[axes.front()], axes.size() > 1 ? vector[axes[1]] : otherwise};
}

} // namespace wganscape
