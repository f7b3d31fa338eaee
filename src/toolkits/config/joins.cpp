#include "toolkits/config/joins.hpp"

#include <fmt/format.h>

#include "core/platform/user_files.hpp"
#include "toolkits/config/pin.hpp"

// The record has the form of a pin.
namespace cudaenv {
namespace {

constexpr const char* joins_stem = ".with-";

fs::path joins_file(const Host& host, const Version& series) {
    return host.managed_folder() / (joins_stem + series.str());
}

}  // namespace

void Joins::set_addon(const WantedAddon& addon) {
    remove_where(addons, [&](const WantedAddon& it) { return it.library == addon.library; });
    addons.push_back(addon);
}

std::vector<Version> series_with_joins(const Host& host) {
    std::vector<Version> all;
    for (const auto& name : host.managed_names(joins_stem)) {
        if (const auto series = Version::parse(after(name, joins_stem))) all.push_back(*series);
    }
    return all;
}

Joins read_joins(const Host& host, const Version& series) {
    const auto record = host.has_own_settings() ? read_pin(joins_file(host, series)) : std::nullopt;
    return record ? Joins{record->addons, record->gcc} : Joins{};
}

void update_joins(const Host& host, const Version& series, const std::function<void(Joins&)>& edit) {
    const EditLock lock(joins_file(host, series));
    auto joins = read_joins(host, series);
    edit(joins);
    std::string keys;
    for (const auto& [library, version] : joins.addons)
        keys += fmt::format("{}={}\n", library->name, version.str());
    if (joins.gcc) keys += fmt::format("gcc={}\n", *joins.gcc);
    if (keys.empty()) return remove_file(joins_file(host, series));
    write_user_file(joins_file(host, series), series.str() + "\n" + keys);
}

}  // namespace cudaenv
