#include "core/compat/components.hpp"

#include <map>
#include <mutex>

#include "core/compat/table.hpp"
#include "embedded/tables.hpp"

namespace cudaenv {
namespace {

/// Each row is read once, on first use. A shim needs only those that the pin names, and reading them all
/// would be a third of its work.
const Component* component_in(const TableRow& row) {
    static std::map<std::string, Component> known;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const auto [place, is_new] = known.try_emplace(row.text("name"));
    auto& it = place->second;
    if (!is_new) return &it;
    it.name = place->first;
    it.title = row.text("title");
    it.profile = parse_profile(row.text("profile"));
    it.since = row.version("since");
    it.platform = row.text("platform");
    it.needs = row.list("needs");
    it.spellings = row.list("spellings");
    it.headers = row.list("headers");
    it.libraries = row.list("libraries");
    it.cmake_targets = row.list("cmake");
    it.archives = row.list("archives");
    it.conda_packages = row.list("conda");
    it.older_conda_package = row.text("older_conda");
    it.redist_folder = row.text("redist");
    it.version_headers = row.list("version_header");
    it.version_macros = row.list("version_macros");
    it.licence = row.text("licence");
    return &it;
}

template <typename Predicate>
const Component* first_component(Predicate is_wanted) {
    const auto* found = find_first(all_components(), [&](const Component* it) { return is_wanted(*it); });
    return found != nullptr ? *found : nullptr;
}

bool matches_pattern(std::string_view name, std::string_view pattern) {
    if (ends_with(pattern, "?")) pattern.remove_suffix(1);
    return ends_with(pattern, "*") ? starts_with(name, pattern.substr(0, pattern.size() - 1))
                                   : name == pattern;
}

bool matches_any(std::string_view name, const Strings& patterns) {
    return any_of(patterns, [&](const std::string& pattern) { return matches_pattern(name, pattern); });
}

const Component* first_component_with(Strings Component::*patterns, std::string_view name) {
    return first_component([&](const Component& it) { return matches_any(name, it.*patterns); });
}

/// "cufft" for libcufft.so.11, libcufft_static.a and cufft64_11.dll.
std::string_view library_stem(std::string_view name) {
    if (starts_with(name, "lib") && contains(name, ".")) name.remove_prefix(3);
    for (const auto* end : {".", "_static", "64_"}) name = before(name, end);
    return name;
}

std::string_view without_bound(std::string_view package) {
    return package.substr(0, package.find_first_of("<>"));
}

Strings packages_for(const Strings& packages, const Version& cuda) {
    Strings names;
    for (const auto& package : packages) {
        const auto end = Version::parse(after(package, "<"));
        const auto start = Version::parse(after(package, ">="));
        if ((!end || cuda < *end) && (!start || cuda >= *start)) names.emplace_back(without_bound(package));
    }
    return names;
}

/// The part of a name that its spellings share: "nvrtc" for cuda_nvrtc, libnvrtc and cuda-nvrtc-dev.
std::string bare_name(std::string_view spelling) {
    auto name = replace_all(lower(spelling), "-", "_");
    for (const std::string_view prefix : {"cuda_", "lib"}) {
        if (starts_with(name, prefix)) name.erase(0, prefix.size());
    }
    if (ends_with(name, "_dev")) name.resize(name.size() - 4);
    return name;
}

}  // namespace

std::optional<Profile> parse_profile(std::string_view name) {
    if (name == "compiler") return Profile::compiler;
    if (name == "build") return Profile::build;
    return name == "full" ? std::optional(Profile::full) : std::nullopt;
}

bool Component::exists_on(std::string_view host_platform) const {
    return starts_with(host_platform, platform);
}

std::string Component::main_header() const {
    return headers.empty() ? "" : headers.front();
}

std::string Component::main_library() const {
    return libraries.empty() || ends_with(libraries.front(), "?") ? "" : libraries.front();
}

bool Component::has_file(std::string_view file_name) const {
    return matches_any(file_name, headers) || matches_any(library_stem(file_name), libraries);
}

Strings Component::archives_for(const Version& cuda) const {
    return packages_for(archives, cuda);
}

Strings Component::conda_packages_for(const Version& cuda) const {
    return packages_for(conda_packages, cuda);
}

const Components& all_components() {
    static const auto components = [] {
        Components all;
        for (const auto& row : TableRow::parse(embedded::components_tsv)) all.push_back(component_in(row));
        return all;
    }();
    return components;
}

Components addon_libraries() {
    auto addons = all_components();
    remove_where(addons, [](const Component* it) { return !it->is_addon(); });
    return addons;
}

Components components_of(Profile profile) {
    auto members = all_components();
    remove_where(members, [&](const Component* it) { return it->is_addon() || it->profile > profile; });
    return members;
}

Components with_needs(Components components) {
    for (std::size_t i = 0; i < components.size(); ++i) {
        for (const auto& name : components[i]->needs) add_once(components, find_component(name));
    }
    return components;
}

Components available_in(Components components, const Version& cuda, std::string_view host_platform) {
    remove_where(components,
                 [&](const Component* it) { return !it->exists_on(host_platform) || !it->exists_in(cuda); });
    return components;
}

std::string format_titles(const Components& components) {
    Strings titles;
    for (const auto* component : components) titles.push_back(component->title);
    return format_list(titles);
}

Strings similar_components(std::string_view name) {
    return similar_words(bare_name(name), names_of(all_components()));
}

Strings names_of(const Components& components) {
    Strings names;
    for (const auto* component : components) names.push_back(component->name);
    return names;
}

const Component* find_component(std::string_view name) {
    const auto bare = bare_name(name);
    if (const auto rows = TableRow::parse(embedded::components_tsv, bare); !rows.empty())
        return component_in(rows.front());
    // A package that serves it in only some releases, as cuda_nvprof does, holds other things too.
    const auto is_it = [&](const std::string& spelling) {
        return !contains(spelling, "<") && bare_name(without_bound(spelling)) == bare;
    };
    return first_component([&](const Component& it) {
        return any_of(it.spellings, is_it) || any_of(it.archives, is_it) || any_of(it.conda_packages, is_it);
    });
}

const Component* component_of_header(std::string_view header) {
    return first_component_with(&Component::headers, header);
}

const Component* component_of_library(std::string_view library) {
    return first_component_with(&Component::libraries, library_stem(library));
}

const Component* component_of_cmake_target(std::string_view target) {
    return first_component_with(&Component::cmake_targets, before(after(target, "CUDA::"), "_static"));
}

const WantedAddon* find_addon(const WantedAddons& addons, const Component& library) {
    return find_first(addons, [&](const WantedAddon& it) { return it.library == &library; });
}

}  // namespace cudaenv
