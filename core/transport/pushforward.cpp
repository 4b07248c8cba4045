#include "core/transport/pushforward.h"

#include "core/support/analysis.h"
#include "core/support/job.h"

#include <algorithm>
#include <utility>

namespace wganscape {

std::span<const double> standardMesh(Component::Shape shape) {
    // The uniform law stops a hair short of its ends, where formulas such as log(z) have no value.
    static constexpr std::array uniform{-1 + 0x1p-52, -0.5, 0.0, 0.5, 1 - 0x1p-52};
    static constexpr std::array normal{-12.0, -7.0, -4.0, -2.0, -1.0, 0.0, 1.0, 2.0, 4.0, 7.0, 12.0};
    return shape == Component::Shape::Uniform ? std::span<const double>(uniform) : normal;
}

double Pushforward::Piece::massBetween(double low, double high) const {
    return component->weight *
           excessOf(standardTails(component->shape, high), standardTails(component->shape, low));
}

void Pushforward::Piece::weigh() {
    tails = {standardTails(component->shape, first), standardTails(component->shape, last)};
    mass = component->weight * excessOf(tails[1], tails[0]);
}

Pushforward::Pushforward(const Generator& generator, const Measure& latent, Metric metric)
    : latent_(&latent), period_(metric == Metric::Circle ? metric.period : 0), evaluator_(generator),
      encloser_(generator), isFixed_(generator.steps()[generator.outputs()[0]].degree == 0) {}

const Jet& Pushforward::run(double latent) {
    evaluator_.run({&latent, 1});
    return evaluator_.output(0);
}

void Pushforward::moveTo(const Theta& theta) {
    theta_ = theta;
    evaluator_.moveTo(theta);
    pieces_.clear();
    atoms_.clear();
    edges_.reset();
    levels_.clear();
    hasCorner_ = false;
    shape_ = 0;
    if (const auto* atoms = std::get_if<Atoms>(latent_))
        for (int i = 0; i < atoms->size(); ++i)
            addAtom({.first = atoms->points()(0, i), .mass = atoms->masses()[i]});
    else
        for (const Component& component : std::get<Law>(*latent_).components())
            component.spread[0] > 0 ? cut(component)
                                    : addAtom({.first = component.centre[0], .mass = component.weight});

    std::ranges::sort(pieces_, std::greater(), &Piece::mass);
    std::ranges::sort(atoms_, {}, &Atom::position);
    for (std::size_t k = 1; k < atoms_.size(); ++k) {
        atoms_[k].beside.below = atoms_[k - 1].beside.below + atoms_[k - 1].origin.mass;
        const Atom& after = atoms_[atoms_.size() - k];
        atoms_[atoms_.size() - k - 1].beside.above = after.beside.above + after.origin.mass;
    }
    landmarks_.clear();
    if (period_ > 0)
        landmarks_ = {turn().low, turn().high};
    for (const Atom& atom : atoms_)
        landmarks_.push_back(atom.position());
    for (const Piece& piece : pieces_)
        landmarks_.insert(landmarks_.end(), {piece.start, piece.end});
    std::ranges::sort(landmarks_);
}

void Pushforward::cut(const Component& component) {
    const std::span<const double> mesh = standardMesh(component.shape);
    const Piece whole{&component};
    const auto valueAt = [&](double t) { return run(whole.latentAt(t)).value; };
    const Theta usual{valueAt(mesh[1] / 3), valueAt(-mesh[1] / 3)};
    const double spread = (usual.array() - valueAt(mesh[1] / 7)).abs().maxCoeff();
    const auto requireLight = [&](double t, double mass, double tolerance) {
        if (mass * std::abs(valueAt(t)) > tolerance * (1 + usual.lpNorm<1>()))
            throw Undefined("the formula gives a law whose tails are too heavy to integrate");
    };
    for (const double end : {mesh.front(), mesh.back()})
        requireLight(end, standardTails(component.shape, mesh.front()).below, 1e-12);

    constexpr int mixed = 2;
    double runStart = mesh.front();
    int runTrend = mixed;
    const auto closeRun = [&](double end) {
        const double start = runStart;
        for (const double next : mesh)
            if (const double last = std::min(next, end); last > runStart) {
                const double first = std::exchange(runStart, last);
                addPiece({.component = &component,
                          .first = first,
                          .last = last,
                          .isEdge = {first == start, last == end}},
                         runTrend == 0);
            }
    };
    std::vector<Range> pending{{mesh.front(), mesh.back()}};
    for (int boxes = 0; !pending.empty(); ++boxes) {
        if (boxes > 200'000)
            throw Undefined("the formula turns too often in z to be integrated exactly; set samples");
        const Range t = pending.back();
        pending.pop_back();
        const Range z{whole.latentAt(t.low), whole.latentAt(t.high)};
        const Range rate =
            encloser_.over({{{theta_[0], theta_[0]}, {theta_[1], theta_[1]}}}, {&z, 1})[0].byLatent;
        const bool isSmooth = encloser_.corners() == 0 || rate.width() == 0;
        const bool isMonotone = isSmooth && (rate.low >= 0 || rate.high <= 0) && rate.magnitude() < infinity;
        if (rate.magnitude() == infinity) // finds where G is undefined, or has a pole
            requireLight(std::lerp(t.low, t.high, 0.382),
                         t.width() > 1e-12 ? 0 : whole.massBetween(t.low, t.high), 1e-9);
        const bool isLevel = isSmooth && t.width() < 1e-5 && rate.magnitude() * z.width() < 1e-12 * spread;
        if (!isMonotone && !isLevel && t.width() > 1e-12) {
            pending.insert(pending.end(), {{t.middle(), t.high}, {t.low, t.middle()}});
        } else if (const int trend = isMonotone ? signOf(rate.low + rate.high) : mixed; trend != runTrend) {
            if (runTrend != mixed) // a sliver around a fold or corner joins the run after it
                closeRun(t.low);
            runTrend = trend;
        }
    }
    closeRun(mesh.back());
}

void Pushforward::addPiece(Piece piece, bool isFlat) {
    piece.weigh();
    const Jet start = run(piece.latentAt(piece.first));
    const Jet end = run(piece.latentAt(piece.last));
    piece.start = start.value;
    piece.end = end.value;
    if (const Theta rates = Theta(start.byLatent, end.byLatent).cwiseAbs();
        rates.minCoeff() < 1e-4 * rates.maxCoeff())
        piece.fold = rates[0] < rates[1] ? Piece::Fold::First : Piece::Fold::Last;
    const bool rises = run(piece.latentAt(std::midpoint(piece.first, piece.last))).byLatent > 0;
    hasCorner_ |= evaluator_.atCorner() && piece.mass > 1e-10;
    shape_ = scramble(shape_ + evaluator_.branches() + (rises ? 1 : 0));
    if (isFlat || std::abs(piece.end - piece.start) <= roundoff * std::abs(piece.start))
        addAtom(piece);
    else if (period_ > 0)
        addTurns(piece);
    else
        pieces_.push_back(piece);
}

/// Cuts a piece wherever it crosses the seam.
void Pushforward::addTurns(const Piece& piece) {
    const auto turnOf = [&](double x) { return std::floor((x - turn().low) / period_); };
    const double firstTurn = turnOf(piece.start);
    const double turns = std::abs(turnOf(piece.end) - firstTurn);
    if (turns > 0 && piece.mass < 1e-11) // a far tail can wind round without end, and weighs nothing
        return addAtom(piece);
    if (turns > 2000)
        throw Undefined("the formula winds round the circle too often to be integrated exactly; set samples");
    const bool rises = piece.start < piece.end;
    Piece part = piece;
    for (int k = 0; k <= turns; ++k) {
        part.shift = period_ * (firstTurn + (rises ? k : -k));
        const double exit = rises ? turn().high : turn().low;
        part.start = k == 0  ? std::clamp(piece.start - part.shift, turn().low, turn().high)
                     : rises ? turn().low
                             : turn().high;
        part.end = k == turns ? std::clamp(piece.end - part.shift, turn().low, turn().high) : exit;
        part.last = k == turns ? piece.last : preimage(piece, exit + part.shift);
        part.weigh();
        if (part.start != part.end)
            pieces_.push_back(part);
        part.first = part.last;
    }
}

void Pushforward::addAtom(const Piece& piece) {
    throwIfStopped(stop);
    const Jet middle = run(piece.latentAt(std::midpoint(piece.first, piece.last)));
    Atom atom{piece, middle.byTheta, evaluator_.atCorner()};
    atom.origin.start = atom.origin.end =
        period_ > 0 ? wrapped(middle.value, turn().low, period_) : middle.value;
    atom.noise =
        roundoff * (std::abs(middle.value) + period_ + middle.byTheta.cwiseProduct(theta_).cwiseAbs().sum());
    shape_ = scramble(shape_ + evaluator_.branches());
    if (piece.component != nullptr && piece.mass > 0) {
        const auto velocity = [&](double t) -> Eigen::Array2d {
            const Theta own = run(piece.latentAt(t)).byTheta;
            atom.splits |= atom.feels(own - middle.byTheta);
            return piece.densityAt(t) * own;
        };
        atom.velocity = Quadrature<2>().add(velocity, piece.first, piece.last) / piece.mass;
    }
    atoms_.push_back(atom);
}

double Pushforward::preimage(const Piece& piece, double x) {
    const auto excess = [&](double t) {
        const Jet& jet = run(piece.latentAt(t));
        const double slope = jet.byLatent * piece.component->spread[0];
        const double gap = jet.value - piece.shift - x;
        const double noise =
            roundoff * (std::abs(x + piece.shift) + (std::isfinite(slope) ? std::abs(slope * t) : 0));
        return std::pair(std::abs(gap) <= noise / 2 ? 0 : gap, slope);
    };
    // Beside a fold, rounding hides t from any search. The guess takes G for a parabola there.
    const bool isFromLast = piece.fold == Piece::Fold::Last;
    const double share = (isFromLast ? piece.end - x : x - piece.start) / (piece.end - piece.start);
    const double way =
        (piece.fold == Piece::Fold::None ? share : std::sqrt(share)) * (piece.last - piece.first);
    const double guess = share == 1   ? (isFromLast ? piece.first : piece.last)
                         : isFromLast ? std::max(piece.first, piece.last - way)
                                      : std::min(piece.last, piece.first + way);
    if (excess(guess).first == 0 || share == 0 || share == 1) // callers read the derivative there
        return guess;
    return piece.start < piece.end ? findRoot(excess, piece.first, piece.last, guess)
                                   : findRoot(excess, piece.last, piece.first, guess);
}

Pushforward::Local Pushforward::at(double x, Side side) {
    throwIfStopped(stop);
    const auto isBelow = [&](double position) { return side == Side::Above ? position <= x : position < x; };
    Local local;
    const auto next = std::ranges::partition_point(atoms_, isBelow, &Atom::position);
    if (next != atoms_.begin())
        local.tails.below = next[-1].beside.below + next[-1].origin.mass;
    if (next != atoms_.end())
        local.tails.above = next->beside.above + next->origin.mass;
    for (const Piece& piece : pieces_) {
        if (isBelow(piece.start) == isBelow(piece.end))
            (isBelow(piece.start) ? local.tails.below : local.tails.above) += piece.mass;
        else
            addShare(piece, x, local);
    }
    return local;
}

void Pushforward::addShare(const Piece& piece, double x, Local& local) {
    const double t = preimage(piece, x);
    const Tails tails = standardTails(piece.component->shape, t);
    const double before = piece.component->weight * excessOf(tails, piece.tails[0]);
    const double after = piece.component->weight * excessOf(piece.tails[1], tails);
    local.tails.below += piece.start < piece.end ? before : after;
    local.tails.above += piece.start < piece.end ? after : before;
    const double density = shareOfDensity(piece, t);
    local.density += density;
    if (std::isfinite(density))
        local.flux += density * evaluator_.output(0).byTheta;
}

/// The last run must have been at t.
double Pushforward::shareOfDensity(const Piece& piece, double t) const {
    return piece.densityAt(t) / std::abs(evaluator_.output(0).byLatent * piece.component->spread[0]);
}

double Pushforward::density(double x) {
    double total = 0;
    for (const Piece& piece : pieces_)
        if (piece.covers(x))
            total += shareOfDensity(piece, preimage(piece, x));
    return total;
}

Pushforward::Mean Pushforward::mean(const LineCritic& critic) {
    Quadrature<3> quadrature;
    const std::vector<double>& knots = critic.knots();
    for (const Piece& piece : pieces_) {
        const auto [low, high] = std::minmax(piece.start, piece.end);
        quadrature.floor[0] = roundoff * piece.mass * (std::max(-low, high) + std::abs(piece.shift));
        double from = low;
        double fromT = preimage(piece, low);
        for (auto knot = std::ranges::upper_bound(knots, low); from < high; ++knot) {
            const double to = knot == knots.end() ? high : std::min(*knot, high);
            const double toT = preimage(piece, to);
            const double base = critic.valueAt(from);
            const double slope = critic.slopeAbove(from);
            const auto integrand = [&](double t) -> Eigen::Array3d {
                const Jet& jet = run(piece.latentAt(t));
                return piece.densityAt(t) * Eigen::Array3d(base + slope * (jet.value - piece.shift - from),
                                                           slope * jet.byTheta[0], slope * jet.byTheta[1]);
            };
            quadrature.add(integrand, std::min(fromT, toT), std::max(fromT, toT));
            from = to;
            fromT = toT;
            if (knot == knots.end())
                break;
        }
    }
    Mean result{quadrature.sum[0], quadrature.sum.tail<2>()};
    for (const Atom& atom : atoms_)
        result.value += atom.origin.mass * critic.valueAt(atom.position());
    return result;
}

} // namespace wganscape
