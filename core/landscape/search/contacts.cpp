#include "core/landscape/search/contacts.h"

#include "core/generator/program/program.h"
#include "core/landscape/search/meetings.h"
#include "core/laws/cells.h"
#include "core/loss/catalogue.h"
#include "core/support/analysis.h"
#include "core/support/job.h"
#include "core/support/unreachable.h"

#include <cassert>

namespace wganscape {
namespace {

/// An atom is on a target if it misses by less than this share of its move over one step.
constexpr double meetsWithin = 1e-6;

/// Two neighbouring steps between which `holds` stops being true, as it is at `low` and is not at `high`.
template <class Predicate>
Range bisect(double low, double high, const Predicate& holds) {
    constexpr int mostHalvings = 60; // more than a double has bits; only a root at 0 gets this far
    for (int halving = 0; halving < mostHalvings; ++halving) {
        const double middle = std::midpoint(low, high);
        if (middle == low || middle == high)
            break;
        (holds(middle) ? low : high) = middle;
    }
    return {low, high};
}

/// Follows generated atoms along a line, one at a time, past the targets.
class AtomWalk {
public:
    AtomWalk(const Problem& problem, const SteppedLine& line)
        : problem_(problem), target_(problem.targetAtoms()), line_(line),
          evaluator_(problem.generator.evaluator()), order_(byFirstCoordinate(target_)) {}

    void follow(int atom) {
        atom_ = atom;
        for (std::size_t k = 0; k < line_.steps.size(); ++k) {
            std::swap(from_, to_);
            moveTo(line_.steps[k], to_);
            if (k == 0 || from_.position.hasNaN() || to_.position.hasNaN())
                continue;
            if (from_.velocity.dot(to_.velocity) < 0) { // it turns round, and may touch a target as it does
                const auto goesOn = [&](double t) {
                    return moveTo(t, here_).velocity.dot(from_.velocity) > 0;
                };
                moveTo(bisect(from_.step, to_.step, goesOn).high, turn_);
                pass(from_, turn_);
                pass(turn_, to_);
            } else {
                pass(from_, to_);
            }
        }
    }

    std::vector<Contact> found;

private:
    struct State {
        double step = 0;
        Eigen::VectorXd position; ///< NaN where the generator is undefined
        Eigen::VectorXd velocity; ///< along the line
        Theta normal = Theta::Zero();
    };

    const State& moveTo(double step, State& state) {
        state.step = step;
        state.position.setConstant(problem_.dimension(), notANumber);
        state.velocity.setZero(problem_.dimension());
        state.normal.setZero();
        try {
            evaluator_->moveTo(line_.at(step));
            evaluator_->run(pointAt(problem_.latentAtoms().points(), atom_));
        } catch (const Undefined&) {
            return state;
        }
        for (int k = 0; k < problem_.dimension(); ++k) {
            const Jet& jet = evaluator_->output(k);
            state.position[k] = jet.value;
            state.velocity[k] = jet.byTheta.dot(line_.direction);
            if (jet.byTheta.squaredNorm() > state.normal.squaredNorm() && jet.byTheta.allFinite())
                state.normal = jet.byTheta;
        }
        return state;
    }

    /// Tries the targets near the stretch between two states.
    void pass(const State& from, const State& to) {
        chord_ = to.position - from.position;
        const double length = chord_.norm();
        if (!(length > 0))
            return;
        constexpr double mostBulge = 0.5; // of the chord: in space the path may curve away from it
        const double margin = length * (chord_.size() == 1 ? meetsWithin : mostBulge);
        const auto first = [&](int j) { return target_.points()(0, j); };
        const double low = std::min(from.position[0], to.position[0]) - margin;
        const double high = std::max(from.position[0], to.position[0]) + margin;
        const bool isCircle = problem_.metric == Metric::Circle;
        const double period = problem_.metric.period;
        for (auto j = isCircle ? order_.begin() : std::ranges::lower_bound(order_, low, {}, first);
             j != order_.end() && (isCircle || first(*j) <= high); ++j) {
            goal_ = target_.points().col(*j);
            if (isCircle)
                goal_[0] = wrapped(goal_[0], std::midpoint(low, high) - period / 2, period);
            if ((goal_ - (from.position + to.position) / 2).norm() <= length / 2 + margin)
                meet(from, to, *j);
        }
    }

    void meet(const State& from, const State& to, int target) {
        const auto excess = [&](const State& state) { return (state.position - goal_).dot(chord_); };
        const double before = excess(from);
        const double after = excess(to);
        double step = std::abs(before) < std::abs(after) ? from.step : to.step;
        if (before == 0 || after == 0) { // it may rest on the target, and V jumps as it comes or goes
            const auto isAsAtFirst = [&](double t) {
                return (excess(moveTo(t, here_)) == 0) == (before == 0);
            };
            const Range change = bisect(from.step, to.step, isAsAtFirst);
            step = before == 0 ? change.low : change.high;
        } else if (before < 0 && after > 0) {
            const auto withRate = [&](double t) {
                const double gap = excess(moveTo(t, here_));
                const double rate = here_.velocity.dot(chord_);
                return std::pair(std::abs(gap) > roundoff / 4 * std::abs(rate * t) ? gap : 0, rate);
            };
            step = findRoot(withRate, from.step, to.step,
                            std::lerp(from.step, to.step, before / (before - after)));
        }
        if (!((moveTo(step, here_).position - goal_).norm() <= meetsWithin * chord_.norm()))
            return;
        const double rest = -excess(here_) / here_.velocity.dot(chord_);
        constexpr double lastBits = 1e-9; // of a step: a longer correction would be more than rounding
        const bool isTiny = std::abs(rest) < lastBits * (to.step - from.step);
        // Equal masses are told apart by the pair, so that keeping the heaviest keeps whole curves.
        constexpr std::uint64_t marks = 1'000'000;
        constexpr double markSpacing = 1e-9; // so that no mass changes by over a thousandth
        const double mark = 1 + markSpacing * static_cast<double>(scramble(scramble(atom_) + target) % marks);
        found.push_back({step, line_.at(step) + (isTiny ? rest : 0) * line_.direction, here_.normal,
                         mark * std::min(problem_.latentAtoms().masses()[atom_], target_.masses()[target])});
    }

    const Problem& problem_;
    const Atoms& target_;
    const SteppedLine& line_;
    std::unique_ptr<Evaluator> evaluator_;
    std::vector<int> order_;
    int atom_ = 0;
    State from_, to_, turn_, here_;
    Eigen::VectorXd chord_, goal_;
};

std::vector<Contact> atomContacts(const Problem& problem, const SteppedLine& line,
                                  const std::stop_token& stop) {
    AtomWalk walk(problem, line);
    for (int atom = 0; atom < problem.latentAtoms().size(); ++atom) {
        throwIfStopped(stop);
        walk.follow(atom);
    }
    std::ranges::sort(walk.found, {}, &Contact::step);
    constexpr double sameShare = 1e-11; // of the line: one root, as two pairs round it
    const double sameWithin = sameShare * (line.steps.back() - line.steps.front());
    std::vector<Contact> merged;
    for (const Contact& contact : walk.found)
        if (merged.empty() || contact.step - merged.back().step > sameWithin)
            merged.push_back(contact);
        else
            merged.back().mass += contact.mass;
    return merged;
}

/// With a continuous law, contacts are where the order of the two laws' atoms and edges changes.
std::vector<Contact> lawContacts(const Problem& problem, const SteppedLine& line,
                                 const std::stop_token& stop) {
    Pushforward target(problem.targetMap, problem.target);
    Pushforward generated(problem.generator, problem.latent);
    target.moveTo(Theta::Zero());
    const bool feelsEdges = descriptionOf(problem.loss).jumpsAtEdges && !target.pieces().empty();
    if (!feelsEdges && target.atoms().empty())
        return {};
    const auto orderAt = [&](double step) -> std::uint64_t {
        throwIfStopped(stop);
        try {
            generated.moveTo(line.at(step));
        } catch (const Undefined&) {
            return 0;
        }
        std::uint64_t order = feelsEdges ? partitionLine(generated, target).order : 1;
        if (target.atoms().empty())
            return order;
        for (const Pushforward::Atom& atom : generated.atoms()) {
            const auto [low, high] =
                std::ranges::equal_range(target.atoms(), atom.position(), {}, &Pushforward::Atom::position);
            order = scramble(order + (low - target.atoms().begin()) + (high - target.atoms().begin()));
        }
        return order + generated.shape(); // which changes as the law collapses to an atom
    };
    std::vector<Contact> contacts;
    std::uint64_t order = orderAt(line.steps.front());
    for (std::size_t k = 1; k < line.steps.size(); ++k) {
        const std::uint64_t last = orderAt(line.steps[k]);
        for (double step = line.steps[k - 1]; order != last && contacts.size() < mostLawContacts;
             order = orderAt(step)) {
            step = bisect(step, line.steps[k], [&](double t) { return orderAt(t) == order; }).high;
            contacts.push_back({step, line.at(step)});
            // Of a step: beyond where rounding makes the order flicker.
            constexpr double pastContact = 1e-8;
            step = std::min(step + pastContact * (line.steps[k] - line.steps[k - 1]), line.steps[k]);
        }
    }
    return contacts;
}

Atoms heaviest(const Atoms& atoms, int most) {
    if (atoms.size() <= most)
        return atoms;
    std::vector<int> order = byFirstCoordinate(atoms);
    const auto mass = [&](int atom) { return atoms.masses()[atom]; };
    std::ranges::stable_sort(order, std::greater(), mass);
    const auto equals = std::ranges::equal_range(order, mass(order[most - 1]), std::greater(), mass);
    std::vector<int> kept(order.begin(), equals.begin());
    const auto left = most - std::ssize(kept);
    for (int k = 0; k < left; ++k)
        kept.push_back(equals[k * (std::ssize(equals) - 1) / std::max<std::ptrdiff_t>(1, left - 1)]);
    return Atoms(atoms.points()(Eigen::indexing::all, kept), atoms.weights()(kept));
}

/// Each pair of atoms as one atom of twice the dimension.
Atoms pairsOf(const Atoms& atoms, bool isOrdered) {
    const int count = atoms.size();
    Points points(2 * atoms.dimension(), isOrdered ? count * count : count * (count - 1) / 2);
    Eigen::VectorXd weights(points.cols());
    for (int i = 0, next = 0; i < count; ++i)
        for (int k = isOrdered ? 0 : i + 1; k < count; ++k, ++next) {
            points.col(next) << atoms.points().col(i), atoms.points().col(k);
            weights[next] = atoms.masses()[i] + atoms.masses()[k];
        }
    return Atoms(std::move(points), std::move(weights));
}

/// (G(z), G(z′)) as a generator in (z, z′), for a G with one coordinate.
class PairGenerator : public Generator {
public:
    PairGenerator(std::shared_ptr<const Generator> single, int latentDimension)
        : single_(std::move(single)), latentDimension_(latentDimension) {
        assert(single_->dimension() == 1);
    }

    [[nodiscard]] int parameterCount() const override { return single_->parameterCount(); }
    [[nodiscard]] int dimension() const override { return 2; }

    [[nodiscard]] Points positions(const ParameterVector& parameters, const Points& pairs) const override {
        return paired(single_->positions(parameters, unpaired(pairs)));
    }
    [[nodiscard]] Points velocities(const ParameterVector& parameters, const Points& pairs,
                                    const ParameterVector& direction) const override {
        return paired(single_->velocities(parameters, unpaired(pairs), direction));
    }
    [[nodiscard]] ParameterVector pullBack(const ParameterVector& parameters, const Points& pairs,
                                           const Points& cotangents) const override {
        return single_->pullBack(parameters, unpaired(pairs), unpaired(cotangents));
    }

    [[nodiscard]] std::shared_ptr<const Program> programOn(const Plane& plane) const override {
        const std::shared_ptr<const Program> single = single_->programOn(plane);
        if (!single)
            return nullptr;
        auto both = std::make_shared<Program>();
        for (const int offset : {0, latentDimension_}) {
            const auto input = [&](const Program::Step& step) {
                return step.op == Op::Latent ? both->latent(step.left + offset) : both->parameter(step.left);
            };
            both->addOutput(both->append(*single, input).front());
        }
        return both;
    }

private:
    static Points unpaired(const Points& pairs) { return pairs.reshaped(pairs.rows() / 2, 2 * pairs.cols()); }
    static Points paired(const Points& points) {
        return points.reshaped(2 * points.rows(), points.cols() / 2);
    }

    std::shared_ptr<const Generator> single_;
    int latentDimension_;
};

/// A problem in the plane in which an atom lands on a target where two do in `problem`, which is on the line.
std::optional<Problem> pairedProblem(const Problem& problem) {
    constexpr int most = mostPairedAtoms;
    const Atoms* target = atomsIn(problem.target);
    const bool isLaw = atomsIn(problem.latent) == nullptr;
    const Atoms latent = visitMeasure(
        problem.latent, [](const Atoms& atoms) { return heaviest(atoms, most); },
        [](const Law& law) { return law.sample(2, 0); });
    if (target == nullptr || latent.size() < 2)
        return std::nullopt;
    // A continuous law has an atom only where it collapses, which takes any two of its points to one target.
    Atoms some = heaviest(*target, isLaw ? most * most : most);
    if (problem.metric == Metric::Circle) { // a turn either way
        const Eigen::RowVectorXd angles = some.points();
        Points turns(1, 3 * some.size());
        turns << angles.array() - problem.metric.period, angles, angles.array() + problem.metric.period;
        some = Atoms(std::move(turns), some.weights().replicate(3, 1));
    }
    return Problem{
        .target = isLaw ? Atoms(some.points().replicate(2, 1), some.weights()) : pairsOf(some, true),
        .latent = pairsOf(latent, false),
        .generator = {std::make_shared<const PairGenerator>(problem.generator.whole(), latent.dimension()),
                      problem.generator.plane()}};
}

} // namespace

std::vector<Contact> contactsAlong(const Problem& problem, const SteppedLine& line,
                                   const std::stop_token& stop) {
    assert(!line.steps.empty() && std::ranges::is_sorted(line.steps));
    switch (problem.kind()) {
    case ProblemKind::Atoms:
    case ProblemKind::Series: return atomContacts(problem, line, stop);
    case ProblemKind::LawOnLine: return lawContacts(problem, line, stop);
    }
    unreachable();
}

std::vector<Contact> isolatedContacts(const Problem& problem, const Grid& window,
                                      const std::stop_token& stop) {
    const std::optional<Problem> paired = problem.dimension() == 1 ? pairedProblem(problem) : std::nullopt;
    std::vector<Contact> contacts;
    for (const Meeting& meeting : findMeetings(paired ? *paired : problem, window, 0, everyAtom, stop))
        contacts.push_back({.at = meeting.at, .mass = meeting.mostJump});
    return contacts;
}

Problem withHeaviestAtoms(const Problem& problem, int most) {
    if (!problem.holdsAtoms())
        return problem;
    return {.target = heaviest(problem.targetAtoms(), most),
            .latent = heaviest(problem.latentAtoms(), most),
            .generator = problem.generator,
            .metric = problem.metric};
}

} // namespace wganscape
