#include "core/landscape/bounds/box_encloser.h"
#include "core/generator/bounds/program_encloser.h"
#include "core/generator/bounds/regroup.h"
#include <algorithm>

namespace wganscape {

BoxEncloser::BoxEncloser(const GeneratorOnPlane& generator)
    : isAffine_(generator.isAffineInTheta()), operations_(generator.operationsPerPoint()) {
    pairs_.push_back(generator.encloser());
}

BoxEncloser::BoxEncloser(const Program& formula, const ParameterVector& values,
                         const std::vector<int>& free) {
    const auto count = static_cast<int>(free.size());
    Program ofFree;
    for (const int output : ofFree.append(formula, [&](const Program::Step& step) {
             const auto place = static_cast<int>(std::ranges::find(free, step.left) - free.begin());
             return step.op == Op::Latent ? ofFree.latent(step.left)
                    : place < count       ? ofFree.parameter(place)
                                          : ofFree.constant(values[step.left]);
         }))
        ofFree.addOutput(output);
    isAffine_ = ofFree.isAffineInParameters();

    const Program grouped = regrouped(ofFree);
    const int shift = count > 2 ? count : 0;
    for (int first = 0; first < count; first += 2) {
        auto pair = std::make_shared<Program>();
        for (const int output : pair->append(grouped, [&](const Program::Step& step) {
                 return step.op == Op::Latent        ? pair->latent(shift + step.left)
                        : step.left / 2 == first / 2 ? pair->parameter(step.left - first)
                                                     : pair->latent(step.left);
             }))
            pair->addOutput(output);
        operations_ += static_cast<int>(pair->steps().size());
        pairs_.push_back(std::make_unique<ProgramEncloser>(std::move(pair)));
    }
}

void BoxEncloser::enclose(const Box& box, std::span<const Range> latent, int sides) {
    if (pairs_.size() > 1) {
        inputs_ = box;
        inputs_.insert(inputs_.end(), latent.begin(), latent.end());
        latent = inputs_;
    }
    const auto count = static_cast<int>(box.size());
    for (int first = 0; first < count; first += 2) {
        const std::vector<Enclosure>& outputs = pairs_[first / 2]->over(
            {box[first], first + 1 < count ? box[first + 1] : Range()}, latent, sides);
        positions.resize(outputs.size());
        middle.resize(std::ssize(outputs), count);
        spread.resize(std::ssize(outputs), count);
        for (int k = 0; k < std::ssize(outputs); ++k) {
            if (first == 0 || !std::isfinite(outputs[k].value.magnitude()))
                positions[k] = outputs[k].value;
            for (int column = first; column < std::min(first + 2, count); ++column) {
                middle(k, column) = outputs[k].byTheta[column - first].middle();
                spread(k, column) = outputs[k].byTheta[column - first].width() / 2;
            }
        }
    }
}

} // namespace wganscape
