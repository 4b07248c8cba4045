#include "core/training/run_spec.h"

#include "core/training/network_gan.h"

namespace wganscape {
namespace {

/// `field` gives the setting's place in constant and in mutable settings alike.
template <class Field>
RunNumber numberAt(const Field& field, RunNumber number) {
    using Value = std::remove_cvref_t<decltype(field(std::declval<TrainingSettings&>()))>;
    number.isWhole = std::is_integral_v<Value>;
    number.get = [field](const TrainingSettings& settings) { return static_cast<double>(field(settings)); };
    number.set = [field](TrainingSettings& settings, double value) {
        field(settings) = static_cast<Value>(value);
    };
    return number;
}

TrainingSettings overridden(TrainingSettings settings, const RunSpec& spec) {
    settings.critic.name = spec.critic;
    if (spec.optimiser)
        settings.optimiser = {*spec.optimiser, settings.optimiser.rate};
    settings.anneals = spec.anneals.value_or(settings.anneals && !spec.numbers.contains("rate"));
    for (const RunNumber& number : runNumbers())
        if (const auto given = spec.numbers.find(number.key); given != spec.numbers.end())
            number.set(settings, given->second);
    return settings;
}

} // namespace

const std::vector<RunNumber>& runNumbers() {
    static const std::vector<RunNumber> numbers = [] {
        constexpr double tiny = 1e-300;
        constexpr double huge = 1e300;
        const std::vector<std::string> all = criticNames();
        const std::vector<std::string> networks(all.begin() + 1, all.end());
        std::vector<RunNumber> list;
        const auto add = [&](const auto& field, RunNumber number, const std::vector<std::string>& critics) {
            list.emplace_back(numberAt(field, std::move(number))).critics = critics;
        };
        add([](auto& run) -> auto& { return run.optimiser.rate; },
            {"rate", "Rate", "The generator's rate", tiny, huge}, all);
        add([](auto& run) -> auto& { return run.steps; }, {"steps", "Steps", "Generator steps", 0, 1e7}, all);
        add([](auto& run) -> auto& { return run.seed; },
            {"seed", "Seed", "Seed of the weights and the batches", 0, std::numeric_limits<int>::max()},
            networks);
        add([](auto& run) -> auto& { return run.critic.batch; },
            {"batch", "Batch", "Points a side in each step", 1, 16'384}, networks);
        add([](auto& run) -> auto& { return run.critic.optimiser.rate; },
            {"critic_rate", "Critic rate", "The critic's rate", tiny, huge}, networks);
        add([](auto& run) -> auto& { return run.critic.steps; },
            {"critic_steps", "Critic steps", "Critic steps per generator step", 1, 1e6}, networks);
        add([](auto& run) -> auto& { return run.critic.width; },
            {"width", "Critic width", "Units in each hidden layer of the critic", 2, 1024}, networks);
        add([](auto& run) -> auto& { return run.critic.depth; },
            {"depth", "Critic depth", "Hidden layers of the critic", 1, 8}, networks);
        add([](auto& run) -> auto& { return run.critic.warmUp; },
            {"warm_up", "Warm-up", "Critic steps before the generator's first", 0, 1e7}, networks);
        add([](auto& run) -> auto& { return run.critic.penalty; },
            {"penalty", "Penalty λ", "The weight of the penalty of gp and lp", 0, huge}, {"gp", "lp"});
        add([](auto& run) -> auto& { return run.critic.clip; },
            {"clip", "Clip", "The bound on each weight of clip", tiny, huge}, {"clip"});
        return list;
    }();
    return numbers;
}

TrainingSettings RunSpec::forAxes(const Problem& problem, std::optional<double> span) const {
    const int steps = overridden({}, *this).steps;
    return overridden(isPublished ? publishedTraining(problem, critic)
                                  : usualTraining(problem, critic, steps, span),
                      *this);
}

TrainingSettings RunSpec::forRace(const Problem& problem, double span,
                                  const std::optional<Freedom>& freedom) const {
    if (!movesAll || !freedom)
        return forAxes(problem, span);
    TrainingSettings settings =
        forAxes(problem, freedom->spansAt(problem.generator.plane().origin).maxCoeff());
    settings.freedom = freedom;
    return settings;
}

TrainingSettings RunSpec::forNetwork() const {
    return overridden(usualNetworkTraining(), *this);
}

} // namespace wganscape
