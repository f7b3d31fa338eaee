#include "switching/session/library_policy.hpp"

#include "core/home/store.hpp"
#include "core/platform/process.hpp"

namespace cudaenv {
namespace {

/// The `nvidia` folders of these Pythons' packages.
Paths wheels_under(const fs::path& lib, const Strings& pythons) {
    Paths folders;
    for (const auto& python : pythons) {
        for (const auto* packages : {"/site-packages/nvidia", "/dist-packages/nvidia"}) {
            if (auto folder = lib.string() + "/" + python + packages; is_folder(folder))
                folders.emplace_back(folder);
        }
    }
    return folders;
}

Paths wheels_of_prefix(const Host& host, const fs::path& prefix) {
    return wheels_under(prefix / "lib", cached_names_in(host, prefix / "lib", "python"));
}

Paths wheels_of_interpreter(const Host& host, const fs::path& python) {
    const auto prefix = python.parent_path().parent_path();
    if (prefix.filename() != "usr") return wheels_of_prefix(host, prefix);
    // The system's pip installs in /usr/local, as in most containers. And a link names the one folder
    // of /usr/lib that is in play, which saves listing it.
    const auto version = link_target_of(python).string();
    auto folders = wheels_of_prefix(host, prefix / "local");
    append(folders, starts_with(version, "python3.") ? wheels_under(prefix / "lib", {version, "python3"})
                                                     : wheels_of_prefix(host, prefix));
    return folders;
}

Paths python_prefixes(const Host& host, const Origin& origin) {
    Paths prefixes;
    for (const auto* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
        if (auto prefix = host.path_in(variable)) prefixes.push_back(std::move(*prefix));
    }
    if (origin.kind == Origin::Kind::pin) prefixes.push_back(origin.file.parent_path() / ".venv");
    if (!host.home.empty()) prefixes.push_back(host.home / ".local");
    return prefixes;
}

/// Those of the first Python environment that has any.
Paths wheels_in_play(const Host& host, const Origin& origin) {
    for (const auto& prefix : python_prefixes(host, origin)) {
        if (auto folders = wheels_of_prefix(host, prefix); !folders.empty()) return folders;
    }
    const auto python = find_on_path(host.env, "python3");
    return python ? wheels_of_interpreter(host, *python) : Paths();
}

/// The wheels' folders that hold a library with one of these names.
Strings wheel_folders_with(const Paths& wheels, const Strings& libraries) {
    Strings folders;
    for (const auto& nvidia : wheels) {
        auto packages = glob(nvidia, "*");
        // The wheels of cuTENSOR and of early cuSPARSELt are beside that folder.
        for (const auto* addon : addon_libraries()) packages.push_back(nvidia.parent_path() / addon->name);
        for (const auto& package : packages) {
            const auto folder = package / "lib";
            if (any_of(names_in(folder, "lib"),
                       [&](const std::string& it) { return is_one_of(it, libraries); }))
                folders.push_back(folder.string());
        }
    }
    return folders;
}

}  // namespace

LibraryPath library_path_mode(const Host& host, const Config& config, const Selection& selection) {
    if (std::string_view(host.os().library_path_variable).empty()) return LibraryPath::never;
    return selection.choice.pin.library_path.value_or(config.library_path);
}

LoaderPath loader_path_for(const Host& host, const Config& config, const Selection& selection,
                           const fs::path& toolkit_root) {
    const auto mode = library_path_mode(host, config, selection);
    if (mode != LibraryPath::automatic) return {mode == LibraryPath::always};
    const auto wheels = wheels_in_play(host, selection.choice.origin);
    if (wheels.empty()) return {true};
    const auto joined = toolkit_root / joined_libraries_folder;
    const auto libraries = names_in(joined);
    if (libraries.empty()) return {};
    auto folders = wheel_folders_with(wheels, libraries);
    folders.push_back(joined.string());
    return {false, folders};
}

}  // namespace cudaenv
