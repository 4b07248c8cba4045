#include "app/commands/commands.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <sstream>

namespace wganscape {
namespace {

int run(int argc, char** argv) {
    CLI::App program("Exact loss landscapes of Wasserstein GANs. Without a command, opens the window.",
                     "wganscape");
    program.set_version_flag("--version", "wganscape " WGANSCAPE_VERSION);
    program.require_subcommand(0, 1);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
    program.get_formatter()->enable_footer_formatting(false); // it would run the examples together
#endif
    program.footer("Examples:\n"
                   "  wganscape swap\n"
                   "  wganscape grid scene.toml --size 64x64 --out grid.csv\n"
                   "  wganscape distance a.csv b.csv\n"
                   "  wganscape figure swap --view surface,map --width 170mm --out swap.pdf");
    for (const auto add :
         {addGridCommand, addProbeCommand, addKinksCommand, addCriticCommand, addDistanceCommand,
          addFigureCommands, addFitCommand, addPlaneCommand, addTrainCommand, addNetworkCommand,
          addMinibatchCommand, addDiracCommand, addListCommands})
        add(program);
    std::string scene;
    std::string at;
    std::string lesson;
    program
        .add_option("SCENE", scene, "A scene, lesson, table or ONNX file, or the name of a built-in scene")
        ->type_name("");
    program.add_option("--at", at, "Set parameters")->type_name("a=1,b=2");
    program.add_option("--lesson", lesson, "Start this lesson: a file, or the name of a built-in one")
        ->type_name("NAME");
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        program.exit(request, text);
        print(text.str());
        return 0;
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + "; see --help");
    }
    return program.get_subcommands().empty() ? runWindow(scene, itemsOf(at), lesson) : 0;
}

} // namespace

} // namespace wganscape

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // so that a write past the limit on file size fails with a message
#endif
    try {
        return wganscape::run(argc, argv);
    } catch (const wganscape::InputError& error) {
        wganscape::note(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        wganscape::note("out of memory; try fewer samples or a smaller grid");
    } catch (const std::exception& error) {
        wganscape::note(error.what());
    }
    return 1;
}
