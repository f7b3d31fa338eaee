#include "toolkits/discovery/sources.hpp"

#include "core/home/store.hpp"
#include "toolkits/components/addons.hpp"
#include "toolkits/discovery/candidate_list.hpp"
#include "toolkits/discovery/os_sources.hpp"
#include "toolkits/discovery/programs.hpp"
#include "toolkits/toolkit/conda_environments.hpp"

namespace cudaenv {
namespace {

Paths wheel_toolkits(const Host& host, const fs::path& prefix) {
    Paths folders;
    for (const auto& nvidia : glob(prefix, std::string(host.os().site_packages) + "/nvidia")) {
        for (const auto& name : names_in(nvidia, "cu")) {
            if (name == "cuda_nvcc" || parse_number(name.substr(2))) folders.push_back(nvidia / name);
        }
    }
    return folders;
}

Candidates registered_candidates(const Host& host, const Config& config) {
    Candidates candidates;
    for (const auto& [name, folder] : config.toolkits)
        candidates.push_back({host.real_path(folder).value_or(folder), true, name});
    for (const auto& folder : config.search_paths) append(candidates, candidates_in(host, folder));
    return candidates;
}

Candidates managed_candidates(const Host& host) {
    auto names = host.managed_names();
    remove_where(names, [](const std::string& name) {
        return name.front() == '.' || starts_with(name, "gcc-") || before(name, "-") == supplement_product ||
               is_addon_folder_name(name);
    });
    CandidateList found(host);
    found.add_named(host.managed_folder(), names);
    return found.candidates();
}

Candidates home_candidates(const Host& host) {
    if (host.home.empty()) return {};
    CandidateList found(host);
    for (const auto* folder : {"", ".local", "local", "opt", "usr/local", "software", "apps", "tools"}) {
        found.add_named(host.home / folder, cached_names_in(host, host.home / folder, "cuda"));
    }
    auto candidates = found.candidates();
    // A clone called cuda-something, or tools, could bring an nvcc of its own.
    remove_where(candidates, [&](const Candidate& it) {
        // A home that is itself a repository, of dotfiles, is the user's own.
        const auto parent = it.folder.parent_path();
        return link_info_of(it.folder / ".git") ||
               (link_info_of(parent / ".git") && !same_file(parent, host.home));
    });
    return candidates;
}

Candidates conda_candidates(const Host& host, SearchFor wanted) {
    CandidateList found(host);
    for (const auto& environment : conda_environments(host)) {
        // People have dozens of environments, and few of them have nvcc.
        if (wanted == SearchFor::everything ||
            link_info_of(environment / host.os().conda_software / "bin" / host.env.rules().program("nvcc")))
            found.add(environment);
        if (const auto nested = environment / "pkgs" / "cuda-toolkit"; is_folder(nested))
            found.add(nested);  // cudatoolkit-dev
    }
    return found.candidates();
}

Candidates pip_candidates(const Host& host) {
    CandidateList found(host);
    for (const auto* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
        if (const auto prefix = host.path_in(variable)) found.add_all(wheel_toolkits(host, *prefix));
    }
    return found.candidates();
}

Candidates environment_candidates(const Host& host) {
    CandidateList found(host);
    for (const auto* variable : {"CUDA_HOME", "CUDA_PATH"}) {
        if (const auto folder = host.path_in(variable)) found.add(*folder);
    }
    for (const auto& nvcc : real_tools_on_path(host, host.env, "nvcc")) {
        if (path_exists(nvcc.parent_path().parent_path() / view_marker)) continue;
        if (const auto folder = toolkit_folder_of(host, nvcc)) found.add(*folder);
    }
    return found.candidates();
}

}  // namespace

std::string_view name_of(ToolkitSource source) {
    constexpr std::string_view names[] = {"registered", "managed", "system", "home",       "hpc",
                                          "conda",      "pip",     "distro", "environment"};
    return names[static_cast<std::size_t>(source)];
}

Candidates candidates_from(ToolkitSource source, const Host& host, const Config& config, SearchFor wanted) {
    switch (source) {
        case ToolkitSource::registered:
            return registered_candidates(host, config);
        case ToolkitSource::managed:
            return managed_candidates(host);
        case ToolkitSource::system:
            return system_candidates(host);
        case ToolkitSource::home:
            return home_candidates(host);
        case ToolkitSource::hpc:
            return hpc_candidates(host);
        case ToolkitSource::conda:
            return conda_candidates(host, wanted);
        case ToolkitSource::pip:
            return pip_candidates(host);
        case ToolkitSource::distro:
            return distro_candidates(host);
        case ToolkitSource::environment:
            return environment_candidates(host);
    }
    return {};
}

Candidates candidates_in(const Host& host, const fs::path& folder) {
    CandidateList found(host);
    found.add(folder);
    if (is_file(folder / "bin" / host.env.rules().program("nvcc")) && !is_folder(folder / "envs"))
        return found.candidates();
    if (!is_folder(folder / "conda-meta")) found.add_children(folder, "");
    found.add_children(folder / "cuda", "");  // one release of the HPC SDK
    found.add_children(folder / "envs", "");
    found.add_all(hpc_sdk_toolkits(folder));
    found.add_all(wheel_toolkits(host, folder));
    return found.candidates();
}

std::optional<fs::path> toolkit_folder_of(const Host& host, const fs::path& nvcc) {
    const auto real = host.real_path(nvcc);
    if (!real) return std::nullopt;
    const auto folder = real->parent_path().parent_path();
    const bool in_conda_library = folder.filename() == host.os().conda_software;
    return layout_of(host, in_conda_library ? folder.parent_path() : folder).folder;
}

}  // namespace cudaenv
