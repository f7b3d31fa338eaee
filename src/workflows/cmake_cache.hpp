#pragma once

#include "core/home/host.hpp"

namespace cudaenv {

/// Makes CMake look for CUDA again. The user's options and the generator stay.
void forget_cuda_in_cmake_cache(const Host& host, const fs::path& tree);

}  // namespace cudaenv
