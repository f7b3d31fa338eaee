#include "workflows/component_steps.hpp"

#include <fmt/format.h>

#include "install/tree.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {
namespace {

using install::Staging;

/// Looks where a build will look: under CUDA_HOME, which may be a view.
void require_visible(Host host, const Staging& staging, const Toolkit& toolkit,
                     const Components& components) {
    host.scratch = staging.path() / "check";
    auto root = classic_layout(host, toolkit_root_of(host, toolkit, {}));
    root.libraries.push_back(root.folder / "lib");  // where conda has them on Windows
    require_components_in(root, components);
}

/// Makes `tree` visible as the destination, together with whatever is there already.
void publish_merged(const Host& host, const Staging& staging, const fs::path& tree,
                    const Destination& destination, const Components& components) {
    const auto& folder = destination.folder;
    auto record = destination.record;
    // nvcc links from lib64, and the archives have lib.
    if (const auto classic = tree / host.os().toolkit_libraries;
        is_folder(tree / host.os().archive_libraries) && !link_info_of(classic))
        make_link(host.os().archive_libraries, classic);
    const auto take_in = [&packages = record.packages](const fs::path& other) {
        const auto count = packages.size();
        if (auto others = InstallRecord::read(other)) packages.merge(others->packages);
        return packages.size() > count;
    };
    if (!path_exists(folder)) {
        record.write(tree);
        require_visible(host, staging, destination.toolkit_with(tree), components);
        if (Staging::publish(tree, folder)) return;
    }
    if (!InstallRecord::read(folder))
        throw Error(folder.string() + " already exists, and cudaenv did not install it",
                    {"move it elsewhere"});
    // What is swapped out may hold what another install added meanwhile. Then that goes back in too.
    do {
        take_in(folder);
        install::fill_from(tree, folder);
        record.write(tree);
        require_visible(host, staging, destination.toolkit_with(tree), components);
        staging.swap(tree, folder);
    } while (take_in(tree));
}

}  // namespace

EnvironmentPlan plan_from_archives(const Supplier& from, const install::Release& release,
                                   const install::Order& order, const Destination& destination) {
    const auto present = InstallRecord::read(destination.folder);
    auto chosen = install::choose_archives(release, order);
    // The order has only components whose files are missing, whatever the record says.
    remove_where(chosen.archives, [&](const install::Archive& archive) {
        const auto holds = [&](const Component* it) {
            return is_one_of(archive.component, it->archives_for(release.version));
        };
        return present && present->packages.count(archive.component) != 0 &&
               !any_of(chosen.components, holds);
    });
    if (chosen.archives.empty()) return {release.version.series(), {}, {}};

    auto filled = destination;
    for (const auto& archive : chosen.archives) filled.record.packages[archive.component] = archive.version;
    const auto title = fmt::format("{} {} in {}", present ? "add to" : "install", destination.title,
                                   destination.folder.string());
    const auto publish = [&host = from.host, filled, components = chosen.components](
                             const Staging& staging, const fs::path& tree, Notices&) {
        publish_merged(host, staging, tree, filled, components);
    };
    return {release.version.series(), {archive_step(from, title, chosen.archives, publish)}, {}};
}

EnvironmentPlan plan_from_conda(const Host& host, const Version& version, const install::Order& order,
                                const Destination& destination) {
    Strings present;
    for (const auto& entry : InstallRecord::read(destination.folder).value_or(InstallRecord{}).packages)
        present.push_back(entry.first);
    auto chosen = install::choose_packages(host, version, order, present);
    EnvironmentPlan plan{version.series(), {}, {}};
    if (!chosen.left_out.empty()) {
        plan.notices.push_back(Notice::warning(
            fmt::format("conda-forge does not offer {} for CUDA {}, so the toolkit is installed without that",
                        format_titles(chosen.left_out), version.str())));
    }
    if (chosen.components.empty() &&
        all_of(chosen.names, [&](const std::string& it) { return is_one_of(it, present); }))
        return plan;

    chosen.plan.purpose = (present.empty() ? "" : "more of ") + destination.title;
    const auto publish = [&host, chosen, destination](const Staging& staging, const fs::path& tree,
                                                      Notices&) {
        const auto toolkit = destination.toolkit_with(tree);
        require_visible(host, staging, toolkit, chosen.components);
        auto record = destination.record;
        if (record.version.size() < 3) record.version = *toolkit.full_version(host);
        record.source = InstallSource::conda;
        for (const auto& name : chosen.names) record.packages[name] = "";
        record.write(tree);
        staging.replace(tree, destination.folder);
    };
    plan.steps = {conda_step(host, chosen.plan, publish)};
    return plan;
}

}  // namespace cudaenv
