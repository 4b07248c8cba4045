#pragma once

#include "app/options.h"

namespace wganscape {

void addGridCommand(CLI::App& program);
void addProbeCommand(CLI::App& program);
void addKinksCommand(CLI::App& program);
void addCriticCommand(CLI::App& program);
void addDistanceCommand(CLI::App& program);
void addFigureCommands(CLI::App& program);
void addTrainCommand(CLI::App& program);
void addNetworkCommand(CLI::App& program);
void addMinibatchCommand(CLI::App& program);
void addDiracCommand(CLI::App& program);
void addListCommands(CLI::App& program);

/// Opens the window, and returns the exit status when it closes.
int runWindow(const std::string& scene, const std::string& at, const std::string& lesson);

} // namespace wganscape
