#pragma once

#include "core/platform/files.hpp"

namespace cudaenv::doctor {

/// A line `NAME:TYPE=VALUE` of CMakeCache.txt.
struct CacheEntry {
    std::string name;
    std::string type;
    std::string value;
};

/// Of the build tree `tree`. Empty if it has none.
std::vector<CacheEntry> read_cmake_cache(const fs::path& tree);

}  // namespace cudaenv::doctor
