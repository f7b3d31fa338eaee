#pragma once

#include "switching/resolver/selection.hpp"

namespace cudaenv {

/// What goes on LD_LIBRARY_PATH.
struct LoaderPath {
    bool has_toolkit = false;
    Strings other_folders = {};
};

/// The pin's `library_path`, else the one in the settings; `never` on a system with no such variable.
LibraryPath library_path_mode(const Host& host, const Config& config, const Selection& selection);

/// Under `auto` the toolkit's libraries go there, unless the Python environment in play has NVIDIA's wheels:
/// the variable would outrank those and break `import torch`. Then only what was joined goes there, behind
/// the folder of each wheel that has a library of the same name.
LoaderPath loader_path_for(const Host& host, const Config& config, const Selection& selection,
                           const fs::path& toolkit_root);

}  // namespace cudaenv
