#include "core/landscape/ball_bounds.h"
#include "tests/core/loss/random_line_scenes.h"

namespace wganscape::fixtures {
namespace {

bool isLength(const std::string& loss) {
    return loss == "w1" || loss == "w2" || loss == "energy";
}

/// A law as atoms: the middles of thin slices, even in z so that the tails have their share.
Atoms sliced(const Measure& measure, int slices) {
    const auto* law = std::get_if<Law>(&measure);
    if (law == nullptr)
        return std::get<Atoms>(measure);
    std::vector<double> points;
    std::vector<double> weights;
    for (const Component& part : law->components()) {
        const bool isNormal = part.shape == Component::Shape::Normal;
        for (int k = 0; k < slices; ++k) {
            const double t = (isNormal ? 12 : 1) * (2 * (k + 0.5) / slices - 1);
            points.push_back(part.centre[0] + part.spread[0] * t);
            weights.push_back(part.weight * (isNormal ? 24 * std::exp(-t * t / 2) / std::sqrt(twoPi) : 1));
        }
    }
    return onLine(points, weights);
}

/// Both sets of atoms moved to the numbers of bins that hold equal shares of the two together.
std::array<Atoms, 2> binned(const std::array<Atoms, 2>& sides, int bins) {
    std::vector<std::pair<double, double>> all;
    for (const Atoms& side : sides)
        for (int k = 0; k < side.size(); ++k)
            all.emplace_back(side.points()(0, k), side.masses()[k] / 2);
    std::ranges::sort(all);
    std::vector<double> borders;
    for (double mass = 0; const auto& [x, more] : all) {
        mass += more;
        if (mass > 1.0 / bins) {
            borders.insert(borders.end(), {std::nextafter(x, -infinity), x}); // an atom gets a bin of its own
            mass = 0;
        }
    }
    std::ranges::sort(borders);
    const auto binOf = [&](double x) {
        return static_cast<double>(std::ranges::lower_bound(borders, x) - borders.begin());
    };
    const auto moved = [&](const Atoms& side) {
        return Atoms(side.points().unaryExpr(binOf), side.weights());
    };
    return {moved(sides[0]), moved(sides[1])};
}

/// How the tests of one loss on one scene came out.
struct Tally {
    int values = 0;
    int gradients = 0;
    int kinks = 0;
    int withoutValue = 0;
    int withoutSlopes = 0;
};

class Trial {
public:
    Trial(const LineScene& scene, const std::string& name)
        : scene_(scene), name_(name), loss_(makeLoss(scene.problem({name}))),
          sample_(loss_->sample(scene.theta)), size_(1 + sample_.value),
          steepness_(size_ + sample_.gradient.norm()) {}

    void run(Tally& tally) {
        CAPTURE(name_, sample_.value, sample_.gradient[0], sample_.gradient[1], sample_.differentiable);
        ++(std::isnan(sample_.value) ? tally.withoutValue : tally.values);
        if (std::isnan(sample_.value))
            return;
        checkScaledBy(-1);
        checkScaledBy(scene_.isRound ? 0x1p560 : 1e-170);
        if (!scene_.isRound)
            checkAgainstAtoms();
        if (std::isinf(sample_.value))
            return;
        ++(sample_.differentiable  ? tally.gradients
           : sample_.isKnownKink() ? tally.kinks
                                   : tally.withoutSlopes);
        if (sample_.whyNoSlopes == nullptr)
            checkSlopes();
        if (name_ == "w1")
            checkBounds();
    }

private:
    void checkScaledBy(double factor) const {
        CAPTURE(factor);
        const double unit = isLength(name_) ? std::abs(factor) : 1;
        const Sample other =
            makeLoss(scene_.scaled(factor).problem({name_, {{"bandwidth", std::abs(factor)}}}))
                ->sample(scene_.theta);
        if (std::isinf(sample_.value) && !std::isnan(other.value))
            CHECK(other.value == infinity);
        else if (!std::isnan(other.value) || factor == -1)
            CHECK(other.value / unit == within(sample_.value, 1e-8 * size_));
        if (sample_.differentiable && other.differentiable)
            CHECK((other.gradient / unit - sample_.gradient).norm() < 1e-6 * steepness_);
    }

    void checkAgainstAtoms() const {
        const int slices = name_ == "mmd" ? 1'000 : 20'000;
        const auto imageOf = [&](const Measure& measure, const std::string& formula) {
            const Atoms atoms = sliced(measure, slices);
            return Atoms(generate(generatorOf({formula}), scene_.theta, atoms.points()), atoms.weights());
        };
        const std::array sides{imageOf(scene_.latent, scene_.formula),
                               imageOf(scene_.target, scene_.targetFormula)};
        if (name_ == "tv" || name_ == "js" || name_ == "kl") {
            // Binning can only lower these. Bins that one law leaves empty make kl infinite, so js stands in.
            const auto [generated, target] = binned(sides, 60);
            const double coarse =
                distanceBetween(generated, target, Metric::Euclidean, {name_ == "kl" ? "js" : name_});
            CHECK(sample_.value > (name_ == "kl" ? 2 * coarse : coarse) - 0.02);
            CHECK((name_ == "kl" || sample_.value < coarse + 0.06));
        } else {
            CHECK(distanceBetween(sides[0], sides[1], Metric::Euclidean, {name_}) ==
                  within(sample_.value, (name_ == "mmd" ? 1e-2 : 3e-3) * size_));
        }
    }

    /// A difference must come near the slope at some step: long ones see other kinks, and short ones
    /// rounding.
    void checkSlopes() {
        for (const Theta& direction : {Theta(1, 0), Theta(0, 1), Theta(-0.6, -0.8)}) {
            loss_->at(scene_.theta);
            const double slope = loss_->slope(direction);
            const auto valueAt = [&](double step) {
                return loss_->sample(scene_.theta + step * direction).value;
            };
            const auto quotient = [&](double step) { return (valueAt(step) - sample_.value) / step; };
            CAPTURE(direction[0], direction[1], slope);
            if (std::isinf(slope)) {
                const auto steepness = [&](double step) { return signOf(slope) * quotient(step); };
                CHECK(!(std::max(steepness(1e-8), steepness(1e-4)) <
                        std::min(steepness(1e-6), steepness(1e-3))));
                continue;
            }
            if (std::isnan(slope)) // at a kink, some slopes may be out of reach
                continue;
            // Where things coincide, the quotient may converge as slowly as a root of the step. Against a
            // target with a fold, the values of kl are only just within their accuracy.
            const double tolerance = (scene_.isRound  ? 1e-2
                                      : name_ == "kl" ? 1e-4
                                                      : 1e-6) *
                                     (size_ + std::abs(slope));
            double miss = infinity;
            for (double step = 1e-4; step > 1e-9 && miss > tolerance; step /= 10) {
                const double found =
                    scene_.isRound ? quotient(step / 10) : (valueAt(step) - valueAt(-step)) / (2 * step);
                miss = std::isnan(found) ? 0 : std::min(miss, std::abs(found - slope));
            }
            CHECK(miss <= tolerance);
        }
    }

    void checkBounds() {
        constexpr double radius = 0.2;
        const BallBounds bounds = ballBounds(*scene_.problem({}), scene_.theta, radius);
        for (int k = 0; k < 5; ++k) {
            const Sample there = loss_->sample(scene_.theta + radius * heading(k * twoPi / 5));
            CHECK(!(std::abs(there.value - sample_.value) > bounds.continuity + 1e-8 * size_));
            CHECK(!(there.differentiable && there.gradient.norm() > bounds.lipschitz * (1 + 1e-6)));
        }
    }

    const LineScene& scene_;
    std::string name_;
    std::unique_ptr<Loss> loss_;
    Sample sample_;
    double size_;
    double steepness_;
};

void tryScenes(int count) {
    Tally tally;
    for (int seed = 0; seed < count; ++seed) {
        const LineScene scene = randomLineScene(seed);
        INFO("scene " << seed << ": " << scene.describe());
        for (const char* name : {"w1", "w2", "energy", "mmd", "tv", "kolmogorov", "js", "kl"})
            Trial(scene, name).run(tally);
    }
    CAPTURE(tally.values, tally.gradients, tally.kinks, tally.withoutValue, tally.withoutSlopes);
    // Giving up is allowed, but not as a way to pass.
    CHECK(tally.withoutValue + tally.withoutSlopes < tally.values / 50);
}

TEST_CASE("Random continuous laws agree with differences, mirror images, atoms and bounds", "[long]") {
    tryScenes(120);
}

TEST_CASE("Thousands of random continuous laws do too", "[.thorough]") {
    tryScenes(3000);
}

} // namespace
} // namespace wganscape::fixtures
