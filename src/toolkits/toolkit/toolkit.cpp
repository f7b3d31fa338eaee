#include "toolkits/toolkit/toolkit.hpp"

#include "core/platform/trace.hpp"
#include "toolkits/toolkit/version_files.hpp"

namespace cudaenv {
namespace {

std::string defect_of(const Toolkit& toolkit) {
    if (!toolkit.has_nvcc) {
        if (is_file(toolkit.layout.nvcc)) return "its nvcc is not executable";
        return is_folder(toolkit.folder()) ? std::string(toolkit.layout.without_nvcc)
                                           : "the folder does not exist";
    }
    // Without its own headers nvcc fails, or worse, takes another toolkit's from /usr/include.
    const auto has = [&](const char* header) { return toolkit.has_header(header); };
    if (!has("cuda_runtime.h") && !has("cuda.h") && !has("cuda_runtime_api.h")) {
        return "nvcc without its headers: cuda_runtime.h is missing";
    }
    return toolkit.series ? "" : "no file gives its version";
}

std::string supplement_name(const Version& version) {
    return supplement_product + ("-" + version.str());
}

void add_supplements(const Host& host, Toolkit& toolkit) {
    // Most people have none, and then this one question is all that a shim pays.
    if (host.managed_names(supplement_name(*toolkit.series)).empty()) return;
    const auto release = *toolkit.full_version(host);
    for (const auto source : {InstallSource::archives, InstallSource::conda}) {
        if (const auto folder = supplement_folder(host, release, source); is_folder(folder))
            add_supplement(host, toolkit.layout, folder);
    }
}

}  // namespace

fs::path supplement_folder(const Host& host, const Version& full_version, InstallSource source) {
    return host.require_managed_folder() /
           (supplement_name(full_version) + (source == InstallSource::conda ? "-conda" : ""));
}

bool Toolkit::has_header(const std::string& name) const {
    return any_of(layout.includes, [&](const fs::path& include) { return is_file(include / name); });
}

bool Toolkit::has_tool(const Host& host, std::string_view name) const {
    return is_program(layout.tools / host.env.rules().program(name));
}

Strings Toolkit::missing_math_headers() const {
    Strings missing;
    for (const auto* header : {"cublas_v2.h", "cusparse.h", "cusolverDn.h"}) {
        if (!has_header(header)) missing.emplace_back(header);
    }
    return missing;
}

std::optional<Version> Toolkit::full_version(const Host& host) const {
    const auto exact = exact_versions(host, layout);
    for (const auto& version : {exact.release, exact.build}) {
        if (version && version->series() == series) return version;
    }
    return series;
}

std::optional<Toolkit> inspect_toolkit(const Host& host, const fs::path& folder,
                                       const std::optional<Version>& wanted) {
    const auto is_other = [&](const Version& series) {
        if (wanted && series != wanted) trace("not {}: it is CUDA {}", folder.string(), series.str());
        return wanted && series != wanted;
    };
    // The version first: it lets the shim pass over another toolkit in a few system calls.
    auto series = stated_series(folder);
    if (series && is_other(*series)) return std::nullopt;
    if (path_exists(folder / view_marker)) return std::nullopt;

    auto layout = layout_of(host, folder);
    const bool has_nvcc = is_program(layout.nvcc);
    if (!series && (has_nvcc || !wanted)) series = inferred_series(host, layout);
    if (series && is_other(*series)) return std::nullopt;

    Toolkit toolkit{std::move(layout), series, {}, has_nvcc};
    toolkit.defect = defect_of(toolkit);
    if (toolkit.usable()) add_supplements(host, toolkit);
    return toolkit;
}

}  // namespace cudaenv
