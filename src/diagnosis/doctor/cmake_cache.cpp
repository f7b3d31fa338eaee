#include "diagnosis/doctor/cmake_cache.hpp"

namespace cudaenv::doctor {

std::vector<CacheEntry> read_cmake_cache(const fs::path& tree) {
    constexpr std::size_t largest_cache = std::size_t{64} * 1024 * 1024;
    std::vector<CacheEntry> entries;
    const auto text = read_head(tree / "CMakeCache.txt", largest_cache).value_or("");
    for (const auto line : lines_of(text)) {
        const auto key = before(line, "=");
        const auto colon = key.rfind(':');
        if (starts_with(line, "#") || starts_with(line, "//") || colon == std::string_view::npos) continue;
        entries.push_back({std::string(key.substr(0, colon)), std::string(key.substr(colon + 1)),
                           std::string(after(line, "="))});
    }
    return entries;
}

}  // namespace cudaenv::doctor
