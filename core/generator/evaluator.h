#pragma once

#include "core/generator/batch.h"
#include "core/measure/metric.h"

namespace wganscape {

/// How atoms leave their positions along θ + t·direction: by `velocity · t^order` for small t > 0.
struct Departure {
    Points velocity;  ///< NaN where the generator is undefined on that side
    double order = 1; ///< below 1 if some atom leaves infinitely fast; only the fastest then count
};

/// Runs a generator, which must outlive it. Use one evaluator per thread.
///
/// Every call throws Undefined, with the reason, if a step has no finite value.
class Evaluator {
public:
    explicit Evaluator(const Generator& generator);

    /// Sets θ, and runs the steps that do not depend on z.
    void moveTo(const Theta& theta);

    /// Runs the rest for one latent point. Read the result with output(), atCorner() and branches().
    void run(Point latent);
    [[nodiscard]] const Jet& output(int coordinate) const { return jets_[generator_->outputs()[coordinate]]; }
    [[nodiscard]] bool atCorner() const { return own_.corner; }
    [[nodiscard]] std::uint64_t branches() const { return own_.branches + scramble(shared_.branches); }

    /// The first output's derivative by the first latent coordinate at the last run, with its own
    /// derivatives.
    [[nodiscard]] const Jet& outputByLatent();

    void map(const Points& latent, Image& image);

    /// Exact one-sided derivatives, corners included.
    [[nodiscard]] Departure depart(const Points& latent, const Theta& direction);

private:
    struct Path {
        bool corner = false;
        std::uint64_t branches = 0;
    };

    void mapOneByOne(const Points& latent, Image& image);
    void execute(const std::vector<int>& steps, Point latent, Path& path);
    [[nodiscard]] bool tied(const Jet& left, const Jet& right) const;

    const Generator* generator_;
    std::vector<int> sharedSteps_;
    std::vector<int> latentSteps_;
    std::vector<Jet> jets_;
    Batch batch_;
    Theta theta_ = Theta::Zero();
    Path shared_;
    Path own_;
    std::vector<Jet> byLatent_;
};

/// The positions alone.
[[nodiscard]] Points generate(const Generator& generator, const Theta& theta, const Points& latent);

} // namespace wganscape
