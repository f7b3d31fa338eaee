#include "toolkits/components/addons.hpp"

#include <fmt/format.h>

#include "toolkits/toolkit/version_files.hpp"

namespace cudaenv {
namespace {

std::string addon_folder_stem(const Component& library, const Version& series) {
    return fmt::format("{}-cuda{}-", library.name, addon_cuda(series).str());
}

}  // namespace

fs::path addon_folder(const Host& host, const Component& library, const Version& version,
                      const Version& series) {
    return host.managed_folder() / (addon_folder_stem(library, series) + version.str());
}

bool is_addon_folder_name(std::string_view name) {
    // By its form alone, so that a shim need not read the table of components.
    const auto versions = split_views(after(name, "-cuda"), '-');
    return versions.size() == 2 &&
           all_of(versions, [](std::string_view it) { return Version::parse(it).has_value(); });
}

std::optional<InstalledLibrary> find_installed_addon(const Host& host, const AddonRange& range,
                                                     const Version& series) {
    const auto stem = addon_folder_stem(*range.library, series);
    std::vector<InstalledLibrary> found;
    for (const auto& name : host.managed_names(stem)) {
        if (const auto version = Version::parse(name.substr(stem.size()));
            version && range.contains(*version))
            found.push_back({range.library, *version, host.managed_folder() / name});
    }
    const auto rank = [](const InstalledLibrary& it) {
        return std::pair(!path_exists(it.folder / unlinkable_marker), it.version);
    };
    const auto best = std::max_element(found.begin(), found.end(),
                                       [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return best != found.end() ? std::optional(std::move(*best)) : std::nullopt;
}

std::optional<Version> addon_version_in(const fs::path& include, const Component& library) {
    constexpr std::size_t header_start = std::size_t{16} * 1024;
    for (const auto& name : library.version_headers) {
        const auto header = read_head(include / name, header_start).value_or("");
        const auto number = [&](std::size_t index) {
            return defined_number(header, library.version_macros.at(index));
        };
        if (number(0)) return Version{*number(0), number(1).value_or(0), number(2).value_or(0)};
    }
    return std::nullopt;
}

bool has_own_addon(const Toolkit& toolkit, const WantedAddon& wanted) {
    const auto own = addon_version_in(toolkit.layout.includes.front(), *wanted.library);
    return own && own->starts_with(wanted.version);
}

}  // namespace cudaenv
