#pragma once

#include "core/home/host.hpp"

// Commands and paths as the user would type them.
namespace cudaenv {

/// `words` as one line to paste.
std::string format_command(const Host& host, const Strings& words);

/// `path` from the working folder if it lies below it, and never with a leading dash.
std::string short_path(const fs::path& path);

}  // namespace cudaenv
