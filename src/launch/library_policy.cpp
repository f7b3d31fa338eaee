#include "launch/library_policy.hpp"

#include "platform/process.hpp"
#include "platform/store.hpp"

namespace cudaenv {
namespace {

Strings python_folders(const Host& host, const fs::path& lib) {
    constexpr std::uint64_t quick_to_list = 16384;
    const auto info = info_of(lib);
    if (!info) return {};
    if (info->size <= quick_to_list) return names_in(lib, "python");
    // A conda environment's lib/ has thousands of entries, and this runs at every prompt.
    return split(*cached(host, "pythons", stamp_of(lib), [&] { return join(names_in(lib, "python"), "/"); }),
                 '/');
}

bool has_nvidia_wheels(const Host& host, const fs::path& prefix) {
    const auto lib = prefix / "lib";
    return any_of(python_folders(host, lib), [&](const std::string& python) {
        return is_folder(lib / python / "site-packages/nvidia") ||
               is_folder(lib / python / "dist-packages/nvidia");
    });
}

Paths python_prefixes(const Host& host, const Origin& origin) {
    Paths prefixes;
    for (const auto* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
        if (auto prefix = host.path_in(variable)) add_once(prefixes, std::move(*prefix));
    }
    if (origin.kind == Origin::Kind::pin) add_once(prefixes, origin.file.parent_path() / ".venv");
    if (!host.home.empty()) prefixes.push_back(host.home / ".local");
    if (const auto python = find_on_path(host.env, "python3")) {
        const auto prefix = python->parent_path().parent_path();
        add_once(prefixes, prefix);
        // The system's pip installs there, as in most containers.
        if (prefix.filename() == "usr") prefixes.push_back(prefix / "local");
    }
    return prefixes;
}

}  // namespace

bool wants_library_path(const Host& host, const Config& config, const Choice& choice) {
    if (host.is_windows()) return false;
    const auto mode = choice.pin.library_path.value_or(config.library_path);
    if (mode != LibraryPath::automatic) return mode == LibraryPath::always;
    return !any_of(python_prefixes(host, choice.origin),
                   [&](const fs::path& prefix) { return has_nvidia_wheels(host, prefix); });
}

}  // namespace cudaenv
