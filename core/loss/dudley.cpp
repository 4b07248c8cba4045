#include "core/loss/atom_transport.h"
#include "core/loss/other_losses.h"

namespace wganscape {

std::unique_ptr<Loss> makeDudley(const SharedProblem& problem) {
    requireFewAtoms(*problem);
    return makeAtomTransport(problem, Cost::Shape::Capped);
}

} // namespace wganscape
