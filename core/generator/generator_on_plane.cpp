#include "core/generator/generator_on_plane.h"

#include "core/generator/bounds/program_encloser.h"
#include "core/generator/bounds/regroup.h"
#include "core/generator/program/formula_generator.h"
#include "core/generator/program/program_evaluator.h"
#include "core/generator/smooth_evaluator.h"

#include <fmt/format.h>

namespace wganscape {

GeneratorOnPlane::GeneratorOnPlane(std::shared_ptr<const Generator> generator, Plane plane)
    : generator_(std::move(generator)), plane_(std::make_shared<const Plane>(std::move(plane))) {
    const int count = generator_->parameterCount();
    if (plane_->origin.size() != count || plane_->directions.rows() != count)
        throw InputError(fmt::format("the generator has {} parameters, but the plane's origin has {} and its "
                                     "directions {}",
                                     count, plane_->origin.size(), plane_->directions.rows()));
    program_ = generator_->programOn(*plane_);
    knowsCorners_ = program_ || generator_->isSmooth() || generator_->evaluatorOn(*plane_);
}

GeneratorOnPlane GeneratorOnPlane::identity(int dimension) {
    return formulaOnPlane(Program::identity(dimension), {});
}

int GeneratorOnPlane::operationsPerPoint() const {
    return program_ ? static_cast<int>(program_->steps().size()) : generator_->operationsPerPoint();
}

bool GeneratorOnPlane::isAffineInTheta() const {
    return program_ && program_->isAffineInParameters();
}

std::unique_ptr<Evaluator> GeneratorOnPlane::evaluator() const {
    if (program_)
        return std::make_unique<ProgramEvaluator>(*program_);
    if (std::unique_ptr<Evaluator> own = generator_->evaluatorOn(*plane_))
        return own;
    return std::make_unique<SmoothEvaluator>(*generator_, *plane_);
}

void GeneratorOnPlane::requireCorners(std::string_view feature) const {
    if (!knowsCorners_)
        throw InputError(
            fmt::format("{} needs a generator that is smooth or says where its corners are", feature));
}

std::unique_ptr<Encloser> GeneratorOnPlane::encloser() const {
    if (program_)
        return std::make_unique<ProgramEncloser>(std::make_shared<const Program>(regrouped(*program_)));
    if (std::unique_ptr<Encloser> own = generator_->encloserOn(*plane_))
        return own;
    throw InputError("the bounds on a ball need a generator that has interval bounds, as a formula does");
}

Points generate(const GeneratorOnPlane& generator, const Theta& theta, const Points& latent) {
    return generator.evaluator()->positionsAt(theta, latent);
}

} // namespace wganscape
