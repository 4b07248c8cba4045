#include "core/transport/basis.h"

#include <algorithm>

namespace wganscape {

Basis::Basis(const ExactMasses& masses, const std::vector<int>& sourceOrder,
             const std::vector<int>& targetOrder)
    : sources_(static_cast<int>(sourceOrder.size())), links_(sourceOrder.size() + targetOrder.size()),
      order_{sourceOrder.front()}, position_(links_.size()), sourcePath_(links_.size()),
      targetPath_(links_.size()), moved_(links_.size()) {
    std::visit(
        [&]<class Integer>(const IntegerMasses<Integer>& exact) {
            Flows<Integer> flows{std::vector<Integer>(links_.size()), exact.total};
            matchInOrder(exact, sourceOrder, targetOrder, [&](int source, int target, const Integer& mass) {
                target += sources_;
                const int added = parent(target) < 0 ? target : source;
                links_[added].parent = source + target - added;
                flows.onArc[added] = mass;
                position_[added] = nodes();
                order_.push_back(added); // a staircase grows in preorder
            });
            flows_ = std::move(flows);
        },
        masses);
    for (int at = nodes() - 1; at > 0; --at)
        links_[parent(order_[at])].size += links_[order_[at]].size;
}

Basis::Moved Basis::pivot(int source, int target) {
    return std::visit([&](auto& flows) { return pivotWith(flows.onArc, source, target); }, flows_);
}

template <class Integer>
Basis::Moved Basis::pivotWith(std::vector<Integer>& flow, int source, int target) {
    // The two paths up to the common ancestor. Both alternate sides, and flow falls at their even places.
    int sourceSteps = 0;
    int join = source;
    for (const int goal = position_[target];
         static_cast<unsigned>(goal - position_[join]) >= static_cast<unsigned>(links_[join].size);
         join = parent(join))
        sourcePath_[sourceSteps++] = join;
    int targetSteps = 0;
    for (int node = target; node != join; node = parent(node))
        targetPath_[targetSteps++] = node;

    // Of the arcs that empty first, the first on the way round from the ancestor leaves.
    const auto emptiest = [&](const std::vector<int>& path, int steps, auto isBetter) {
        int best = 0;
        for (int at = 2; at < steps; at += 2)
            best = isBetter(flow[path[at]], flow[path[best]]) ? at : best;
        return best;
    };
    const int onSourcePath = emptiest(sourcePath_, sourceSteps, std::less_equal());
    const int onTargetPath = emptiest(targetPath_, targetSteps, std::less());
    const bool holdsSource = targetSteps == 0 || (sourceSteps > 0 && flow[sourcePath_[onSourcePath]] <=
                                                                         flow[targetPath_[onTargetPath]]);
    std::span<const int> inner(sourcePath_.data(), sourceSteps);
    std::span<const int> outer(targetPath_.data(), targetSteps);
    if (!holdsSource)
        std::swap(inner, outer);
    const std::span<const int> stem = inner.first((holdsSource ? onSourcePath : onTargetPath) + 1);

    Integer carried = flow[stem.back()];
    if (carried != 0)
        for (const std::span<const int> path : {inner, outer}) {
            Integer change = carried;
            for (const int node : path)
                flow[node] += change = -change;
        }
    for (const int node : stem) // each arc of the stem passes to its other end
        std::swap(carried, flow[node]);

    const int size = links_[stem.back()].size;
    for (const int node : inner.subspan(stem.size()))
        links_[node].size -= size;
    for (const int node : outer)
        links_[node].size += size;
    return {regraft(stem, holdsSource ? target : source), holdsSource};
}

/// Cuts the subtree at the end of `stem`, roots it at the start of `stem`, and hangs it from `newParent`.
std::span<const int> Basis::regraft(std::span<const int> stem, int newParent) {
    const int start = position_[stem.back()];
    const int size = links_[stem.back()].size;
    const int after = position_[newParent] + 1;
    const auto at = [&](int position) { return order_.begin() + position; };

    auto out = moved_.begin();
    int doneBegin = position_[stem.front()];
    int doneEnd = doneBegin;
    for (const int node : stem) {
        const int begin = position_[node];
        const int end = begin + links_[node].size;
        out = std::copy(at(doneEnd), at(end), std::copy(at(begin), at(doneBegin), out));
        links_[node] = {newParent, size - (doneEnd - doneBegin)};
        newParent = node;
        doneBegin = begin;
        doneEnd = end;
    }

    const int newStart = after <= start ? after : after - size;
    if (after <= start)
        std::copy_backward(at(after), at(start), at(start + size));
    else
        std::copy(at(start + size), at(after), at(start));
    std::copy(moved_.begin(), out, at(newStart));
    for (int position = std::min(start, newStart), end = std::max(start, newStart) + size; position < end;
         ++position)
        position_[order_[position]] = position;
    return {moved_.begin(), out};
}

void Basis::writePlan(Plan& plan) const {
    plan.clear();
    std::visit(
        [&](const auto& flows) {
            for (const int node : descending())
                if (flows.onArc[node] != 0) {
                    const auto [source, target] = arc(node);
                    plan.push_back({source, target - sources_, fraction(flows.onArc[node], flows.total)});
                }
        },
        flows_);
}

} // namespace wganscape
