#pragma once

#include "core/generator/enclosure.h"
#include "core/generator/evaluator.h"
#include "core/measure/measure.h"
#include "core/transport/critic.h"

#include <optional>
#include <stop_token>

namespace wganscape {

/// The law of Gθ(z) on the line, for a latent measure on the line. Use one per thread.
///
/// Interval arithmetic cuts the latent line into pieces on which G rises, falls or is constant, so G need not
/// be monotone. A constant piece, like a latent atom, becomes an atom.
class Pushforward {
public:
    /// Both must outlive it. With the circle's metric, the law is wrapped onto one turn.
    Pushforward(const Generator& generator, const Measure& latent, Metric metric = Metric::Euclidean);

    /// On the circle, positions lie in this turn. No round angle is at its ends.
    [[nodiscard]] Range turn() const { return {seam * period_, seam * period_ + period_}; }

    /// Throws Undefined where the generator is, or where the law has no mean.
    void moveTo(const Theta& theta);

    /// A run of one component's standard variable t, from `first` to `last`. A latent atom has no component.
    struct Piece {
        const Component* component = nullptr;
        double first = 0;
        double last = 0;
        double mass = 0;
        double start = 0;           ///< G at `first`
        double end = 0;             ///< G at `last`
        double shift = 0;           ///< the whole turns taken off G, here and in `start` and `end`
        std::array<Tails, 2> tails; ///< of the standard variable, at `first` and `last`
        /// Whether G turns, bends or stops at `first`, and at `last`. At other ends the next piece goes on.
        std::array<bool, 2> isEdge{};
        enum class Fold { None, First, Last } fold = Fold::None; ///< the end at which G levels off

        [[nodiscard]] double latentAt(double t) const {
            return component != nullptr ? component->centre[0] + component->spread[0] * t : first;
        }
        [[nodiscard]] double densityAt(double t) const {
            return component->weight * standardDensity(component->shape, t);
        }
        [[nodiscard]] double massBetween(double low, double high) const;
        /// Whether its image goes on just above x.
        [[nodiscard]] bool covers(double x) const { return (start <= x) != (end <= x); }
        /// Sets `tails` and `mass`.
        void weigh();
    };
    struct Atom {
        Piece origin;
        Theta velocity = Theta::Zero(); ///< averaged over the piece
        bool splits = false;            ///< its parts move differently, or it is at a corner of the generator
        double noise = 0;
        Tails beside; ///< the mass of the atoms before it, and of those after

        [[nodiscard]] double position() const { return origin.start; }
        /// Whether a velocity is more than is left of one where a formula such as tanh has saturated.
        [[nodiscard]] bool feels(const Theta& rate) const { return rate.lpNorm<1>() > 1e3 * noise; }
    };
    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
    [[nodiscard]] const std::vector<Atom>& atoms() const { return atoms_; }

    /// The atoms and the ends of the pieces, in order. Between two of them the density is smooth.
    [[nodiscard]] const std::vector<double>& landmarks() const { return landmarks_; }

    /// A positive share of the continuous part sits on a corner of the generator.
    [[nodiscard]] bool hasCorner() const { return hasCorner_; }
    /// Changes when the generator passes a corner, or turns round, for much of the latent mass.
    [[nodiscard]] std::uint64_t shape() const { return shape_; }

    enum class Side { Below, Above };
    struct Local {
        Tails tails;
        double density = 0;
        Theta flux = Theta::Zero(); ///< density times velocity, which is −∇θ of the mass below
    };
    /// The limit as the point is neared from one side.
    [[nodiscard]] Local at(double x, Side side = Side::Above);

    struct Density {
        double value = 0;
        Theta growth = Theta::Zero(); ///< ∇θ of its logarithm, at a place that moves with θ
    };
    [[nodiscard]] double density(double x);
    [[nodiscard]] Density density(double x, const Theta& velocity);
    /// The growth of the part of that density which comes from t. The last run must have been there.
    [[nodiscard]] Theta growthAt(const Piece& piece, double t, const Theta& velocity);

    /// An atom, or a place where the density jumps or blows up.
    struct Edge {
        double position = 0;
        Theta velocity = Theta::Zero();
        bool isSteep = false;
        /// ∇θ of the mass of the pieces that end here from below, and from above, as a corner of G moves in
        /// z.
        std::array<Theta, 2> inflow{Theta::Zero(), Theta::Zero()};
    };
    /// In order. The ends of a normal law's mesh are none, nor are atoms of negligible mass.
    [[nodiscard]] const std::vector<Edge>& edges();

    /// The density and flux of the pieces that go on through a place, which rounding may have made a range.
    [[nodiscard]] Local passing(const Range& place);

    struct Quantile {
        double position = 0;
        Theta velocity = Theta::Zero();
    };
    [[nodiscard]] Quantile quantile(const Tails& share);

    /// The least x with at least `share` of the mass at or below it.
    [[nodiscard]] double quantile(double share) { return quantile(Tails{share, 1 - share}).position; }

    struct Mean {
        double value = 0;
        Theta gradient = Theta::Zero(); ///< of the continuous part only
    };
    /// ∫f dPθ, and its gradient with f held fixed.
    [[nodiscard]] Mean mean(const LineCritic& critic);

    [[nodiscard]] const Jet& run(double latent);

    /// Searches along the line throw Cancelled once this is triggered.
    std::stop_token stop;

private:
    static constexpr double seam = -0.4978963; ///< in turns

    /// A landmark with the mass beside it, and the piece that alone reaches from the landmark before.
    struct Level {
        double position = 0;
        Tails before;
        Tails after;
        const Piece* onlyPiece = nullptr;
    };

    void cut(const Component& component);
    void addPiece(Piece piece, bool isFlat);
    void addTurns(const Piece& piece);
    void addAtom(const Piece& piece);
    void addShare(const Piece& piece, double x, Local& local);
    [[nodiscard]] double shareOfDensity(const Piece& piece, double t) const;
    [[nodiscard]] Edge edgeAt(const Piece& piece, int end);
    [[nodiscard]] const std::vector<Level>& levels();
    [[nodiscard]] double preimage(const Piece& piece, double x);

    const Measure* latent_;
    double period_; ///< 0 on the line
    Evaluator evaluator_;
    Encloser encloser_;
    bool isFixed_; ///< G does not depend on θ
    Theta theta_ = Theta::Zero();
    std::vector<Piece> pieces_;
    std::vector<Atom> atoms_;
    std::vector<double> landmarks_;
    std::optional<std::vector<Edge>> edges_; ///< found when first asked for, as are the levels
    std::vector<Level> levels_;
    bool hasCorner_ = false;
    std::uint64_t shape_ = 0;
};

/// Where a component's standard variable is cut before all else, ends included. The mass beyond is
/// negligible.
[[nodiscard]] std::span<const double> standardMesh(Component::Shape shape);

} // namespace wganscape
