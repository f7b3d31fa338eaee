#pragma once

#include "core/compat/addon_releases.hpp"
#include "toolkits/toolkit/toolkit.hpp"

// Add-on libraries are kept apart from the toolkits, so that they also serve one that the user cannot write
// to.
namespace cudaenv {

/// A library that cudaenv installed in a folder of its own.
struct InstalledLibrary {
    const Component* component = nullptr;
    Version version;
    fs::path folder;
};

/// Where `install` keeps this version of `library`, built for `series`.
fs::path addon_folder(const Host& host, const Component& library, const Version& version,
                      const Version& series);
bool is_addon_folder_name(std::string_view name);

/// A file in the folder of a library that the system's compiler could not link when it was installed.
constexpr const char* unlinkable_marker = ".cannot-be-linked";

/// The newest in `range` that `install` made for `series`. One that cannot be linked comes last.
std::optional<InstalledLibrary> find_installed_addon(const Host& host, const AddonRange& range,
                                                     const Version& series);

/// The version of the `library` whose headers are in `include`.
std::optional<Version> addon_version_in(const fs::path& include, const Component& library);

/// Whether the toolkit itself holds such a version, as container images and conda environments often do.
bool has_own_addon(const Toolkit& toolkit, const WantedAddon& wanted);

}  // namespace cudaenv
