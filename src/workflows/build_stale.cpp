#include "workflows/build_stale.hpp"

#include <fmt/format.h>

#include "diagnosis/binary/search.hpp"
#include "diagnosis/doctor/obstacles.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "toolkits/discovery/identify.hpp"
#include "workflows/build_result.hpp"
#include "workflows/cmake_cache.hpp"

namespace cudaenv {
namespace {

constexpr std::size_t largest_build_file = std::size_t{8} * 1024 * 1024;

std::string staleness_of_binary(const doctor::Facts& facts, const fs::path& file,
                                const Architectures& architectures) {
    const auto binary = binary::read_binary(file);
    const auto name = file.filename().string();
    if (const auto cuda = cuda_that_built(binary); cuda && !facts.in_use->series().starts_with(*cuda))
        return fmt::format("{} was compiled by CUDA {}", name, cuda->str());
    for (const auto& it : architectures) {
        if (!binary.gpu_code.empty() && support_for(binary.gpu_code, it.sm) == binary::GpuSupport::none)
            return fmt::format("{} has no code for sm_{}", name, it.sm);
    }
    return "";
}

/// `recorded` is the path of the nvcc that a tree's files name.
std::string staleness_of_nvcc(const Host& host, const doctor::Facts& facts, const fs::path& recorded) {
    if (!recorded.is_absolute() || recorded.stem() != "nvcc") return "";
    const auto toolkit = toolkit_of_nvcc(host, recorded);
    const bool is_current = toolkit && toolkit->folder() == facts.in_use->toolkit.folder() &&
                            !doctor::is_earlier_root(recorded.parent_path().parent_path(), *facts.in_use);
    return is_current ? "" : "it was set up for " + recorded.string();
}

/// setuptools does not compile at all while an extension is newer than its sources.
std::string staleness_for_setuptools(const Host& host, const doctor::Facts& facts, const fs::path& tree,
                                     const Architectures& architectures) {
    for (const auto& file : glob(tree, "temp.*/build.ninja")) {
        const auto text = read_head(file, largest_build_file).value_or("");
        const fs::path nvcc = std::string(trim(before(after(text, "\nnvcc = "), "\n")));
        if (auto cause = staleness_of_nvcc(host, facts, nvcc); !cause.empty()) return cause;
    }
    const auto torch =
        facts.torch() != nullptr ? info_of(facts.torch()->framework.imported.folder) : std::nullopt;
    for (const auto& folder : glob(tree, "lib.*")) {
        for (const auto& file : binary::libraries_under(folder).files) {
            if (auto cause = staleness_of_binary(facts, file, architectures); !cause.empty()) return cause;
            const auto info = info_of(file);
            if (torch && info && info->modified < torch->modified && binary::links_torch(file))
                return file.filename().string() + " is older than this PyTorch";
        }
    }
    const auto* known = find_first(facts.stale_builds, [&](const doctor::StaleBuild& it) {
        return it.tool == doctor::StaleBuild::Tool::setuptools && same_file(it.folder, tree);
    });
    return known != nullptr ? known->cause : "";
}

std::string staleness_for_meson(const doctor::Facts& facts, const fs::path& tree) {
    // Only its log names the compiler's version in every release of Meson.
    const auto log = read_head(tree / "meson-logs" / "meson-log.txt", largest_build_file).value_or("");
    const auto line = before(after(log, "Cuda compiler for the host machine:"), "\n");
    const auto version = Version::leading(after(line, "(nvcc "));
    return version && version->series() != facts.in_use->series()
               ? "it was set up for CUDA " + version->series().str()
               : "";
}

}  // namespace

Steps plan_clearing(const Host& host, const doctor::Facts& facts, const project::Build& build,
                    const Architectures& architectures) {
    using Tool = project::Build::Tool;
    const auto tree = build_tree_of(facts, build);
    const auto step_if = [&](const std::string& cause, const std::string& what,
                             const std::function<void()>& clear) {
        if (cause.empty()) return Steps{};
        return Steps{Step(fmt::format("clear {} in {}, since {}", what, tree.string(), cause),
                          [clear](Notices&) { clear(); })};
    };
    if (build.tool == Tool::cmake) {
        return step_if(doctor::staleness_of_cache(host, tree, *facts.in_use), "what CMake knows of CUDA",
                       [&host, tree] { forget_cuda_in_cmake_cache(host, tree); });
    }
    // Meson does it, as part of the build.
    if (build.tool == Tool::meson)
        return step_if(staleness_for_meson(facts, tree), "all but the options", [] {});
    if (build.tool != Tool::pip) return {};
    const auto asked = architecture_lines(facts, build).empty() ? architectures : Architectures();
    return step_if(staleness_for_setuptools(host, facts, tree, asked), "temp.* and lib.*", [tree] {
        for (const auto* pattern : {"temp.*", "lib.*"}) {
            for (const auto& folder : glob(tree, pattern)) remove_tree(folder);
        }
    });
}

std::string staleness_for_make(const doctor::Facts& facts, const fs::path& folder,
                               const Architectures& architectures) {
    for (const auto& file : build_products_under(folder)) {
        if (auto cause = staleness_of_binary(facts, file, architectures); !cause.empty()) return cause;
    }
    return "";
}

}  // namespace cudaenv
