#include "core/generator/batch.h"

#include "core/generator/calculus.h"

namespace wganscape {
namespace {

/// Inlined, so that a constant `op` leaves a loop that the compiler can vectorise.
[[gnu::always_inline]] inline void apply(Op op, const Batch::Jets& left, const Batch::Jets& right,
                                         Batch::Jets& __restrict result) {
    for (int k = 0; k < Batch::size; ++k) {
        const auto local = calculus::differentiate<calculus::OnNumbers>(op, left.value[k], right.value[k]);
        result.value[k] = local.value;
        result.byA[k] = local.byLeft * left.byA[k] + local.byRight * right.byA[k];
        result.byB[k] = local.byLeft * left.byB[k] + local.byRight * right.byB[k];
    }
}

} // namespace

void Batch::fill(int step, double value, const Theta& byTheta) {
    jets_[step].value = value;
    jets_[step].byA = byTheta[0];
    jets_[step].byB = byTheta[1];
}

bool Batch::run(const Generator& generator, std::span<const int> steps, const Points& latent, int first) {
    double total = 0;
    for (const int index : steps) {
        const Generator::Step& step = generator.steps()[index];
        Jets& jets = jets_[index];
        switch (step.op) {
        case Op::Latent: jets.value = latent.row(step.left).segment<size>(first); continue;
        case Op::Add: apply(Op::Add, jets_[step.left], jets_[step.right], jets); break;
        case Op::Subtract: apply(Op::Subtract, jets_[step.left], jets_[step.right], jets); break;
        case Op::Multiply: apply(Op::Multiply, jets_[step.left], jets_[step.right], jets); break;
        default: apply(step.op, jets_[step.left], jets_[step.right], jets);
        }
        total += (jets.value + jets.byA + jets.byB).sum();
    }
    return std::isfinite(total);
}

} // namespace wganscape
