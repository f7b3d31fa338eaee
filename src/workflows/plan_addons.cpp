#include "workflows/plan_addons.hpp"

#include <fmt/format.h>

#include "install/arrange.hpp"
#include "toolkits/host_compiler/cxx_library.hpp"

namespace cudaenv {
namespace {

using install::Staging;

void join_addon(const Host& host, const Version& series, const WantedAddon& addon) {
    update_joins(host, series, [&](Joins& joins) { joins.set_addon(addon); });
}

/// It is no error, since a conda environment brings a newer libstdc++ of its own.
Notices try_linking(const Host& host, const fs::path& tree, const Component& library,
                    const Version& version) {
    const auto failure = link_failure(host, tree / "lib" / ("lib" + library.main_library() + ".so"));
    if (!failure) return {};
    write_atomically(tree / unlinkable_marker, *failure + "\n");
    return {Notice::warning(
        fmt::format("this system's g++ cannot link programs with {} {}, which a newer gcc compiled",
                    library.title, version.str()),
        {*failure,
         fmt::format("ask for an older one, as in `{}=X.Y`, or build with a newer g++", library.name)})};
}

/// A `version` that the record leaves empty is taken from the headers.
Publish addon_publisher(const Host& host, const Version& series, const InstallRecord& planned,
                        JoinScope scope) {
    return [&host, series, planned, scope](const Staging&, const fs::path& tree, Notices& notices) {
        const auto& library = *find_component(planned.product);
        install::keep_libraries_for(host, tree, series);
        const auto in_headers = addon_version_in(tree / "include", library);
        if (!in_headers)
            throw Error("what was unpacked has no " + library.version_headers.front() +
                        ", so nothing was installed");
        // These two folders are what a view takes its files from.
        auto layout = classic_layout(host, tree);
        layout.libraries = {tree / host.os().archive_libraries};
        require_components_in(layout, {&library});

        auto record = planned;
        if (record.version.size() == 0) record.version = *in_headers;
        if (library.is_compiled_by_conda()) append(notices, try_linking(host, tree, library, record.version));
        record.write(tree);
        Staging::publish(tree, addon_folder(host, library, record.version, series));
        if (scope == JoinScope::every_project) join_addon(host, series, {&library, record.version});
    };
}

Step download_addon(const Supplier& from, const Version& series, const AddonRange& range, JoinScope scope) {
    const auto& host = from.host;
    const auto& library = *range.library;
    // conda-forge's builds for Windows have another layout, which views do not know.
    if ((from.source == InstallSource::conda || !has_manifests(range)) && !host.is_windows()) {
        // The headers give only three numbers, and a pin that has a fourth must find the folder.
        const auto version = range.prefix.size() > 3 ? range.prefix : Version{};
        try {
            return conda_step(
                host, install::plan_conda_addon(host, range, series),
                addon_publisher(host, series, {library.name, version, InstallSource::conda}, scope));
        } catch (const install::CondaRefusal& error) {
            if (!has_manifests(range)) throw;
            throw error.with_hint(try_nvidia);
        }
    }
    const auto archive = install::find_addon_archive(host, from.mirror, range, series);
    const InstallRecord record{library.name, *Version::parse(archive.version), InstallSource::archives};
    return archive_step(
        from, fmt::format("install {} {} for CUDA {}", library.title, archive.version, series.major_number()),
        {archive}, addon_publisher(host, series, record, scope));
}

}  // namespace

Steps plan_addon(const Supplier& from, const Version& series, const AddonRange& range, JoinScope scope) {
    const auto& host = from.host;
    const auto joins = read_joins(host, series);
    // A pin would take a newer copy that is here for other GPUs, unless this one is joined.
    const auto taken = addon_for(host, addon_range({range.library, range.prefix}, {series}), series, joins);
    if (taken && !range.contains(taken->version)) scope = JoinScope::every_project;

    const auto present = find_installed_addon(host, range, series);
    if (!present) {
        auto step = download_addon(from, series, range, scope);
        step.licence = range.library->licence;
        return {step};
    }
    const WantedAddon exact{range.library, present->version};
    if (scope == JoinScope::pin_only || is_one_of(exact, joins.addons)) return {};
    return {{fmt::format("use {} {} with CUDA {}", range.library->title, exact.version.str(), series.str()),
             [&host, series, exact](Notices&) { join_addon(host, series, exact); }}};
}

}  // namespace cudaenv
