#pragma once

#include <functional>

#include "core/env/environment.hpp"
#include "toolkits/toolkit/path_in_toolkit.hpp"

namespace cudaenv {

/// A toolkit, ready to be activated.
struct ActivationTarget {
    std::string toolkit_root;
    std::string folder;   ///< the toolkit's own, which differs from `toolkit_root` if that is a view
    std::string version;  ///< X.Y
    bool add_libraries = false;
    /// Folders that go on the loader's path in front of the toolkit's own, whether or not those go there.
    Strings library_folders = {};
    /// Variables that get these values unless the user has set them.
    std::map<std::string, std::string> defaults = {};
};

/// All that activation asks of the disk.
struct FileQueries {
    std::function<std::optional<PathInToolkit>(const std::string& entry)> locate_in_toolkit;
    std::function<bool(const std::string& path)> exists;
    std::function<bool(const std::string& a, const std::string& b)> same_folder;
    /// In a sysroot, where links do not lead where the system takes them, the path behind them.
    std::function<std::string(const std::string& path)> resolved = [](const std::string& it) { return it; };

    static FileQueries of(const Host& host);
};

constexpr std::string_view search_path_variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                                      "LIBRARY_PATH", "PKG_CONFIG_PATH"};
constexpr std::string_view flag_variables[] = {"CFLAGS",  "CPPFLAGS",  "CXXFLAGS",
                                               "LDFLAGS", "CUDAFLAGS", "NVCCFLAGS"};

/// The variables that `activate` reads, whatever the target.
Strings variables_read_by_activation();

/// The folders of the toolkit at `toolkit_root` that go on PATH, in order.
Strings program_folders(const std::string& toolkit_root, OsRules rules, const FileQueries& disk);

/// The changes that make `env` use `target` and no other toolkit. `shims`, unless empty, goes on PATH
/// right behind the toolkit. Pure, given `disk`.
Patch activate(const ActivationTarget& target, const Environment& env, const FileQueries& disk,
               const std::string& shims = "");

}  // namespace cudaenv
