// How the density and the edges of a Pushforward move with θ.

#include "core/transport/pushforward.h"

#include "core/support/job.h"

#include <algorithm>

namespace wganscape {

Pushforward::Local Pushforward::passing(const Range& place) {
    Local local;
    for (const Piece& piece : pieces_) {
        const auto endsHere = [&](int end, double x) {
            return piece.isEdge[end] && x >= place.low && x <= place.high;
        };
        if (piece.covers(place.high) && !endsHere(0, piece.start) && !endsHere(1, piece.end))
            addShare(piece, place.high, local);
    }
    return local;
}

Pushforward::Density Pushforward::density(double x, const Theta& velocity) {
    throwIfStopped(stop);
    Density total;
    for (const Piece& piece : pieces_)
        if (piece.covers(x)) {
            const double t = preimage(piece, x);
            const double share = shareOfDensity(piece, t);
            total.value += share;
            total.growth += share * growthAt(piece, t, velocity);
        }
    total.growth /= total.value;
    return total;
}

// The density is ρ(z)/|∂G/∂z|, at the z that G takes to the moving place.
Theta Pushforward::growthAt(const Piece& piece, double t, const Theta& velocity) {
    const Jet& jet = evaluator_.output(0);
    if (isFixed_ && velocity.isZero(0))
        return Theta::Zero();
    const Jet& slope = evaluator_.outputByLatent();
    const Theta drift = (velocity - jet.byTheta) / slope.value;
    const double score =
        piece.component->shape == Component::Shape::Normal ? -t / piece.component->spread[0] : 0;
    return score * drift - (slope.byLatent * drift + slope.byTheta) / slope.value;
}

const std::vector<Pushforward::Edge>& Pushforward::edges() {
    if (edges_)
        return *edges_;
    const double farthest = standardMesh(Component::Shape::Normal).back();
    std::vector<Edge> edges;
    for (const Piece& piece : pieces_)
        for (const int end : {0, 1})
            if (piece.isEdge[end] && std::abs(end == 0 ? piece.first : piece.last) < farthest)
                edges.push_back(edgeAt(piece, end));
    for (const Atom& atom : atoms_)
        if (atom.origin.mass > 1e-14)
            edges.push_back({atom.position(), atom.velocity});
    std::ranges::sort(edges, {}, &Edge::position);
    return edges_.emplace(std::move(edges));
}

Pushforward::Edge Pushforward::edgeAt(const Piece& piece, int end) {
    const double t = end == 0 ? piece.first : piece.last;
    const double spread = piece.component->spread[0];
    const double outward = end == 0 ? -1 : 1;
    const auto jetAt = [&](double at) { return run(piece.latentAt(at)); };
    Edge edge{end == 0 ? piece.start : piece.end, jetAt(t).byTheta, true};
    if (std::abs(t) == standardMesh(piece.component->shape).back())
        return edge;
    // The piece ends within a sliver of a corner or a fold of G.
    constexpr double sliver = 1e-10;
    const Jet outside = jetAt(t + outward * sliver);
    const std::uint64_t branchesOutside = evaluator_.branches();
    const Jet inside = jetAt(t - outward * sliver);
    if (evaluator_.branches() != branchesOutside && inside.byLatent != outside.byLatent) {
        const Theta drift = (outside.byTheta - inside.byTheta) / (inside.byLatent - outside.byLatent);
        edge.velocity = inside.byTheta + inside.byLatent * drift;
        const bool liesBelow = (end == 1) == (piece.start < piece.end);
        edge.inflow[liesBelow ? 0 : 1] = outward * piece.densityAt(t) / spread * drift;
    } else if (const Jet& slope = evaluator_.outputByLatent();
               std::abs(slope.value) < 1e-4 * spread * std::abs(slope.byLatent)) {
        edge.velocity =
            inside.byTheta - slope.byTheta * slope.value / slope.byLatent; // a Newton step to the fold
    }
    return edge;
}

} // namespace wganscape
