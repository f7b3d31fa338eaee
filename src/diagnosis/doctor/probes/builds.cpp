#include <fmt/format.h>

#include "diagnosis/doctor/cmake_cache.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "toolkits/discovery/identify.hpp"
#include "toolkits/discovery/programs.hpp"
#include "toolkits/views/view.hpp"

// Build folders that remember another toolkit.
namespace cudaenv::doctor {
namespace {

constexpr int deepest_cache = 3;
constexpr int deepest_object = 8;
/// Keeps doctor quick when it is run in a home, or beside a data set.
constexpr std::size_t most_entries = 20000;
constexpr std::size_t most_objects = 64;
constexpr std::size_t largest_read = std::size_t{8} * 1024 * 1024;

/// The files at most `depth` folders below `top` whose names end in `suffix`, nearest first.
Paths files_below(const fs::path& top, std::string_view suffix, int depth) {
    Paths files;
    Paths level{top};
    std::size_t seen = 0;
    for (int i = 0; i <= depth; ++i) {
        for (const auto& folder : std::exchange(level, {})) {
            for (const auto& name : seen < most_entries ? names_in(folder) : Strings()) {
                if (ends_with(name, suffix)) files.push_back(folder / name);
                const auto info = i < depth && name.front() != '.' && ++seen < most_entries
                                      ? link_info_of(folder / name)
                                      : std::nullopt;
                if (info && info->kind == FileInfo::Kind::folder) level.push_back(folder / name);
            }
        }
    }
    return files;
}

/// Whether there is a pin on the way down from `top` to `folder`.
bool has_pin_below(const fs::path& top, fs::path folder) {
    for (; folder != top; folder = folder.parent_path()) {
        if (link_info_of(folder / pin_file_name)) return true;
    }
    return false;
}

std::string staleness_of_objects(const fs::path& temporary, const Version& current) {
    // ninja sees that the command has changed; setuptools alone compares only times.
    if (is_file(temporary / "build.ninja")) return "";
    auto objects = files_below(temporary, ".o", deepest_object);
    objects.resize(std::min(objects.size(), most_objects));
    for (const auto& object : objects) {
        const auto cuda = cuda_of_object(read_head(object, largest_read).value_or(""));
        if (cuda && cuda != current)
            return fmt::format("{} was compiled by CUDA {}", object.filename().string(), cuda->str());
    }
    return "";
}

/// The Visual Studio generator keeps nvcc's path only in a file of its own. Gives it as an entry of the
/// cache.
std::vector<CacheEntry> compiler_outside_cache(const fs::path& tree) {
    if (!is_file(tree / "ALL_BUILD.vcxproj")) return {};
    std::vector<CacheEntry> entries;
    for (const auto& file : glob(tree, "CMakeFiles/*/CMakeCUDACompiler.cmake")) {
        const auto text = read_head(file, largest_read).value_or("");
        entries.push_back({"CMAKE_CUDA_COMPILER", "FILEPATH",
                           std::string(before(after(text, "set(CMAKE_CUDA_COMPILER \""), "\""))});
    }
    return entries;
}

/// With conda's layout, FindCUDA takes targets/x86_64-linux for the root of the toolkit.
fs::path root_above(const fs::path& folder) {
    const auto parent = folder.parent_path();
    return parent.filename() == "targets" ? parent.parent_path() : folder;
}

}  // namespace

bool is_earlier_root(const fs::path& toolkit_root, const ToolkitFacts& current) {
    const auto& now = current.toolkit_root;
    if (now.empty()) return false;
    if (!toolkit_behind_view(toolkit_root))
        return is_folder(now / joined_libraries_folder) || compiler_of_view(now).has_value();
    // Another version of cudaenv lays out the same parts in another view, which serves as well.
    const auto had = names_in(toolkit_root / "include");
    const auto has = names_in(now / "include");
    return contents_of_view(toolkit_root) != contents_of_view(now) ||
           !std::includes(had.begin(), had.end(), has.begin(), has.end());
}

std::string staleness_of_cache(const Host& host, const fs::path& tree, const ToolkitFacts& current) {
    auto entries = read_cmake_cache(tree);
    append(entries, compiler_outside_cache(tree));
    for (const auto& entry : entries) {
        const auto& key = entry.name;
        const fs::path value = entry.value;
        const bool is_nvcc = (key == "CMAKE_CUDA_COMPILER" || key == "CUDA_NVCC_EXECUTABLE" ||
                              key == "CUDAToolkit_NVCC_EXECUTABLE") &&
                             value.stem() == "nvcc";
        if ((!is_nvcc && key != "CUDA_TOOLKIT_ROOT_DIR") || !value.is_absolute()) continue;
        if (is_nvcc && is_shim(host, value))
            return "CMakeCache.txt names a shim, behind which CMake cannot see a switch";
        const auto toolkit = is_nvcc ? toolkit_of_nvcc(host, value) : toolkit_at(host, root_above(value));
        if (toolkit && same_file(toolkit->folder(), current.toolkit.folder())) {
            if (!is_nvcc || !is_earlier_root(value.parent_path().parent_path(), current)) continue;
            return fmt::format(
                "CMakeCache.txt names {}, from before this toolkit's components or gcc changed",
                value.string());
        }
        return fmt::format("CMakeCache.txt names {}{}", value.string(),
                           toolkit && toolkit->series ? ", of CUDA " + toolkit->series->str() : "");
    }
    return "";
}

std::optional<Version> cuda_of_object(std::string_view bytes) {
    if (const auto stated = Version::leading(after(bytes, "Cuda compilation tools, release ")))
        return stated->series();
    // Before CUDA 13 the embedded cubin is an ELF file of OS ABI 0x33, with the toolkit in its e_version.
    constexpr std::string_view cubin = "\177ELF\x02\x01\x01\x33";
    constexpr std::size_t version_offset = 20 - cubin.size();
    const auto header = after(bytes, cubin);
    const int number =
        header.size() > version_offset ? static_cast<unsigned char>(header[version_offset]) : 0;
    return number >= 70 ? std::optional(Version{number / 10, number % 10}) : std::nullopt;
}

void probe_builds(const Host& host, Facts& facts) {
    const auto here = working_directory();
    if (!here || !facts.in_use) return;
    for (const auto& cache : files_below(*here, "CMakeCache.txt", deepest_cache)) {
        // Another project's build answers to that project's pin.
        if (has_pin_below(*here, cache.parent_path())) continue;
        auto cause = staleness_of_cache(host, cache.parent_path(), *facts.in_use);
        if (!cause.empty())
            facts.stale_builds.push_back({StaleBuild::Tool::cmake, cache.parent_path(), std::move(cause)});
    }
    for (const auto& temporary : glob(*here, "build/temp.*")) {
        auto cause = staleness_of_objects(temporary, facts.in_use->series());
        if (!cause.empty())
            facts.stale_builds.push_back(
                {StaleBuild::Tool::setuptools, temporary.parent_path(), std::move(cause)});
    }
}

}  // namespace cudaenv::doctor
