#pragma once

#include <atomic>

#include "install/manifest.hpp"
#include "install/transfer.hpp"

namespace cudaenv::install {

/// Brings `file` to the whole of `archive`: resumes from what it holds, and retries. Throws unless the
/// result has the right SHA-256; a file with a wrong one is deleted. `received` follows the file's size.
void download(const Mirror& mirror, const Archive& archive, const fs::path& file,
              std::atomic<std::uint64_t>& received, const std::atomic<bool>& cancelled);

std::string sha256_of(const fs::path& file);

}  // namespace cudaenv::install
