#pragma once

#include "diagnosis/project/builds.hpp"
#include "diagnosis/project/declared_file.hpp"

namespace cudaenv::project {

/// The builds of the nearest folder, from `part` upward, that can be built by itself.
/// Also adds to `declarations` the lower bounds that their files set.
std::vector<Build> find_builds(Tree& tree, std::string_view part, const Strings& submodules,
                               Declarations& declarations);

}  // namespace cudaenv::project
