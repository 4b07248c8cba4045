#include "app/commands.h"
#include "core/scene/files.h"
#include "core/scene/results.h"
#include "core/training/dirac_gan.h"

namespace wganscape {

void addDiracCommand(CLI::App& program) {
    Command command(program, "dirac", "The path of the Dirac-GAN, as CSV", "--variant wgan-gp --alternating");
    const std::string& variant = command.option("--variant", "V", "gan (usual), wgan, wgan-gp or r1");
    const std::string& theta = command.option("--theta", "T", "Where the generator starts (1)");
    const std::string& psi = command.option("--psi", "P", "The critic's first slope (1)");
    const std::string& rate = command.option("--rate", "R", "Of both players (0.2)");
    const std::string& steps = command.option("--steps", "N", "How many (500)");
    const bool& alternating = command.flag("--alternating", "Step the generator, and then the critic");
    command.run([&] {
        const DiracGan game{
            static_cast<DiracGan::Variant>(
                variant.empty() ? 0 : indexOfName(lowerCase(variant), diracVariantNames(), "variant")),
            numberOption(rate, "--rate", DiracGan().rate, 1e-300), alternating};
        const int count = integerOption(steps, "--steps", 500, 0, 10'000'000);
        const std::vector<Theta> path =
            game.path({numberOption(theta, "--theta", 1), numberOption(psi, "--psi", 1)}, count);
        if (std::ssize(path) <= count)
            note("the run diverged at step " + std::to_string(path.size()) + "; try a lower rate");
        Csv csv({"step", "theta", "psi"});
        for (std::size_t k = 0; k < path.size(); ++k)
            (csv << std::to_string(k)).add(path[k], 2);
        print(csv.text());
    });
}

} // namespace wganscape
