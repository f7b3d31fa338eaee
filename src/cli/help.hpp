#pragma once

#include "cli/command.hpp"

// The command table as text.
namespace cudaenv::cli {

std::string usage_of(const Command& command);
std::string help_for(const Command& command);
std::string general_help();

/// docs/commands.md
std::string markdown_reference();
/// cudaenv(1)
std::string manual_page();

}  // namespace cudaenv::cli
