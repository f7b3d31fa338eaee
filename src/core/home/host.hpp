#pragma once

#include "core/env/environment.hpp"
#include "core/platform/files.hpp"
#include "core/platform/system.hpp"

namespace cudaenv {

/// The machine and account that cudaenv works on. Everything above this layer learns them from here.
struct Host {
    explicit Host(Environment environment);

    /// The user's own variables, without cudaenv's edits.
    Environment env;
    fs::path sysroot;       ///< CUDAENV_SYSROOT, or empty
    fs::path home;          ///< empty if unknown
    fs::path cudaenv_root;  ///< CUDAENV_ROOT; empty if neither it nor the home is known
    /// As NVIDIA names it: linux-x86_64, linux-sbsa, linux-aarch64 (Jetson), windows-x86_64.
    std::string platform;
    /// When set, new cache entries and views go here, so that a command leaves nothing behind.
    fs::path scratch;
    /// When set, the names in the managed folder, so that one choice of a toolkit lists it only once.
    std::optional<Strings> managed_listing;

    [[nodiscard]] bool is_windows() const { return env.rules().is_windows(); }
    [[nodiscard]] const OsConventions& os() const { return env.rules().conventions(); }
    /// A fixed path such as /usr/local, inside the sysroot.
    [[nodiscard]] fs::path system_path(const std::string& fixed) const;
    /// `path` without links; nothing if it does not exist. Links in the sysroot resolve inside it.
    [[nodiscard]] std::optional<fs::path> real_path(const fs::path& path) const;
    /// The absolute path in a variable, if it holds one.
    [[nodiscard]] std::optional<fs::path> path_in(std::string_view variable) const;

    /// A path in the root. Throws if there is no root.
    [[nodiscard]] fs::path in_root(const fs::path& relative) const;
    /// Whether settings in the root can exist for this user. They cannot in a home that the user may not
    /// search, as after `sudo -u`. Any other root that cannot be read is an error for whoever reads it.
    [[nodiscard]] bool has_own_settings() const;
    /// Where `install` puts things; empty if there is no root.
    [[nodiscard]] fs::path managed_folder() const;
    /// The same, for writing. Throws if there is no root.
    [[nodiscard]] fs::path require_managed_folder() const { return in_root("versions") / platform; }
    /// The names in it that start with `prefix`.
    [[nodiscard]] Strings managed_names(std::string_view prefix = "") const;
    [[nodiscard]] fs::path site_folder() const;
    /// /opt, or ProgramData: where software for all users goes that the system does not manage.
    [[nodiscard]] fs::path shared_software_folder() const;
    [[nodiscard]] fs::path temporary_folder() const;
};

}  // namespace cudaenv
