#include "core/home/host.hpp"

#include <boost/filesystem/operations.hpp>

#include "core/base/error.hpp"

namespace cudaenv {
namespace {

constexpr int most_links_followed = 40;

std::string platform_of(const Host& host) {
    const auto processor = processor_name();
    const bool arm_server = processor == "aarch64" && !path_exists(host.system_path("/etc/nv_tegra_release"));
    return host.os().platform_prefix + (arm_server ? "sbsa" : processor);
}

/// Follows `path` from `folder`, or from `sysroot` if it is absolute; and so too the links on the way.
std::optional<fs::path> resolve_inside(const fs::path& sysroot, fs::path folder, const fs::path& path,
                                       int& links_left) {
    if (path.is_absolute()) folder = sysroot;
    for (const auto& name : split(path.string().substr(is_inside(path, sysroot) ? sysroot.size() : 0), '/')) {
        if (name == ".." && folder != sysroot) folder = folder.parent_path();
        if (name.empty() || name == "." || name == "..") continue;
        const auto info = link_info_of(folder / name);
        if (info && info->kind != FileInfo::Kind::link) {
            folder /= name;
            continue;
        }
        auto resolved = info && --links_left >= 0
                            ? resolve_inside(sysroot, folder, link_target_of(folder / name), links_left)
                            : std::nullopt;
        if (!resolved) return std::nullopt;
        folder = std::move(*resolved);
    }
    return folder;
}

}  // namespace

Host::Host(Environment environment) : env(std::move(environment)) {
    const auto folder_in = [&](std::string_view variable) {
        const auto value = env.text(variable);
        return value.empty() ? fs::path() : absolute_path(value);
    };
    sysroot = folder_in("CUDAENV_SYSROOT");
    if (sysroot == "/") sysroot.clear();
    home = path_in(os().home_variable).value_or("");
    // A quoted `~/` is not expanded by the shell, and would make a folder called `~` in every project.
    const auto chosen_root = env.text("CUDAENV_ROOT");
    cudaenv_root = starts_with(chosen_root, "~/") && !home.empty() ? home / chosen_root.substr(2)
                                                                   : folder_in("CUDAENV_ROOT");
    if (const auto data = path_in(os().data_variable); data && cudaenv_root.empty())
        cudaenv_root = *data / os().root_name;
    platform = platform_of(*this);
}

fs::path Host::system_path(const std::string& fixed) const {
    return sysroot.empty()
               ? fs::path(fixed)
               : fs::path(sysroot.string() + fixed.substr(fixed.find_first_of("/\\"))).make_preferred();
}

std::optional<fs::path> Host::real_path(const fs::path& path) const {
    if (!is_windows() && !sysroot.empty() && is_inside(path, sysroot)) {
        int links_left = most_links_followed;
        return resolve_inside(sysroot, sysroot, path, links_left);
    }
    ErrorCode error;
    auto real = fs::canonical(path, path.root_path(), error);
    return error ? std::nullopt : std::optional(real.make_preferred());
}

std::optional<fs::path> Host::path_in(std::string_view variable) const {
    const auto value = env.text(variable);
    if (!env.rules().is_absolute(value)) return std::nullopt;
    return fs::path(env.rules().normalize(value)).make_preferred();
}

fs::path Host::in_root(const fs::path& relative) const {
    if (cudaenv_root.empty()) {
        throw Error("cannot tell where to keep settings: the home folder is not set",
                    {"set HOME or CUDAENV_ROOT"});
    }
    return cudaenv_root / relative;
}

bool Host::has_own_settings() const {
    if (cudaenv_root.empty()) return false;
    return !is_inside(cudaenv_root, home) || !is_permission_error(status_of(home / ".", Links::follow).error);
}

fs::path Host::managed_folder() const {
    return cudaenv_root.empty() ? cudaenv_root : require_managed_folder();
}

Strings Host::managed_names(std::string_view prefix) const {
    if (cudaenv_root.empty()) return {};
    auto names = managed_listing ? *managed_listing : names_in(managed_folder());
    remove_where(names, [&](const std::string& name) { return !starts_with(name, prefix); });
    return names;
}

fs::path Host::site_folder() const {
    return is_windows() ? shared_software_folder() / "cudaenv" : system_path("/etc/cudaenv");
}

fs::path Host::shared_software_folder() const {
    return is_windows() ? path_in("PROGRAMDATA").value_or(system_path("C:\\ProgramData"))
                        : system_path("/opt");
}

fs::path Host::temporary_folder() const {
    for (const auto* variable : {"TMPDIR", "TEMP", "TMP"}) {
        if (auto folder = path_in(variable); folder && is_folder(*folder)) return *folder;
    }
    return os().temporary_folder;
}

}  // namespace cudaenv
