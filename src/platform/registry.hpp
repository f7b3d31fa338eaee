#pragma once

#include "platform/files.hpp"

// What only Windows has. Elsewhere the answers are empty.
namespace cudaenv {

/// The folders that NVIDIA's installer recorded.
Paths toolkits_in_registry();

/// The roots of the local disks. A network drive could hang.
Paths fixed_drives();

/// Often moved, as by OneDrive.
std::optional<fs::path> documents_folder();

}  // namespace cudaenv
