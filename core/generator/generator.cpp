#include "core/generator/generator.h"
#include "core/generator/program/program.h"

#include "core/generator/encloser.h"
#include "core/generator/evaluator.h"

namespace wganscape {

std::unique_ptr<Evaluator> Generator::evaluatorOn(const Plane& /*plane*/) const {
    return nullptr;
}

std::unique_ptr<Encloser> Generator::encloserOn(const Plane& /*plane*/) const {
    return nullptr;
}

std::shared_ptr<const Program> Generator::programOn(const Plane& plane) const {
    return formula() != nullptr ? std::make_shared<const Program>(formula()->on(plane)) : nullptr;
}

std::optional<Eigen::ArrayXd> Generator::envelopeOver(const ParameterBall& /*ball*/, const Points& /*latent*/,
                                                      const std::stop_token& /*stop*/) const {
    return std::nullopt;
}

Linearisation Generator::linearise(const ParameterVector& parameters, const Points& latent) const {
    return {positions(parameters, latent), [this, &parameters, &latent](const Points& cotangents) {
                return pullBack(parameters, latent, cotangents);
            }};
}

} // namespace wganscape
