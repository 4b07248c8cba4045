#include "app/commands.h"
namespace wganscape {
void addFigureCommands(CLI::App&) {}
int runWindow(const std::string&, const std::string&, const std::string&) {
    return 0;
}
} // namespace wganscape
