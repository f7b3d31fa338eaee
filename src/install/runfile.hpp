#pragma once

#include "platform/host.hpp"

namespace cudaenv::install {

/// Unpacks the toolkit in one of NVIDIA's runfiles as `tree`. Nothing in the runfile is run, so the
/// driver and /usr/local/cuda cannot be touched.
void unpack_runfile(const Host& host, const fs::path& runfile, const fs::path& tree);

}  // namespace cudaenv::install
