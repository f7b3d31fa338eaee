#include "workflows/cmake_cache.hpp"

#include <fmt/format.h>

#include "diagnosis/doctor/cmake_cache.hpp"
#include "toolkits/discovery/identify.hpp"

namespace cudaenv {
namespace {

bool lies_in_toolkit(const Host& host, fs::path path) {
    for (; path.is_absolute() && path.has_relative_path(); path = path.parent_path()) {
        // /usr may be a toolkit, but holds much else.
        const auto toolkit =
            is_file(path / "bin" / host.env.rules().program("nvcc")) ? toolkit_at(host, path) : std::nullopt;
        if (toolkit && (!toolkit->layout.shares_tools || path_exists(path / view_marker))) return true;
    }
    return false;
}

bool is_worth_keeping(const Host& host, const doctor::CacheEntry& entry) {
    // It may name the old toolkit, and CMake refuses to change it. `generator_options` gives it again.
    if (entry.name == "CMAKE_GENERATOR_TOOLSET") return false;
    if (entry.type == "INTERNAL" || entry.type == "STATIC")
        return contains(entry.name, "_GENERATOR") || entry.name == "CMAKE_HOME_DIRECTORY";
    const bool is_about_cuda =
        starts_with(lower(entry.name), "cuda") || starts_with(entry.name, "CMAKE_CUDA_");
    const bool is_path = ends_with(entry.type, "PATH") || fs::path(entry.value).is_absolute();
    if ((is_about_cuda && is_path) || entry.name == "CUDA_VERSION") return false;
    // CMake's own default, which the next toolkit may have dropped.
    if (entry.name == "CMAKE_CUDA_ARCHITECTURES") return entry.type == "UNINITIALIZED";
    return !lies_in_toolkit(host, entry.value);
}

}  // namespace

void forget_cuda_in_cmake_cache(const Host& host, const fs::path& tree) {
    std::string kept;
    for (const auto& entry : doctor::read_cmake_cache(tree)) {
        if (is_worth_keeping(host, entry))
            kept += fmt::format("{}:{}={}\n", entry.name, entry.type, entry.value);
    }
    remove_tree(tree / "CMakeFiles");
    write_atomically(tree / "CMakeCache.txt", kept);
}

}  // namespace cudaenv
