#pragma once

#include "cli/command.hpp"

namespace cudaenv::cli {

/// What can stand for the last of `words`, which are those after `cudaenv`. Nothing means a file's name.
std::optional<Strings> complete(Session& session, const Strings& words);

}  // namespace cudaenv::cli
