#include "workflows/plan_toolkit.hpp"

#include <fmt/format.h>

#include "core/compat/cuda_releases.hpp"
#include "install/download.hpp"
#include "install/progress.hpp"
#include "install/runfile.hpp"
#include "toolkits/components/presence.hpp"
#include "toolkits/toolkit/version_files.hpp"
#include "workflows/component_steps.hpp"

namespace cudaenv {
namespace {

using install::Staging;

Toolkit require_usable(const Host& host, const fs::path& tree) {
    const auto toolkit = inspect_toolkit(host, tree);
    if (!toolkit || !toolkit->usable()) {
        throw Error("what was unpacked is not a usable toolkit (" +
                    (toolkit ? toolkit->defect : "it is a view") + "), so nothing was installed");
    }
    return *toolkit;
}

Destination toolkit_destination(const Host& host, const Version& version, InstallSource source) {
    return {
        host.require_managed_folder() / (version.str() + (source == InstallSource::conda ? "-conda" : "")),
        {toolkit_product, version, source},
        "CUDA " + version.str(),
        [&host](const fs::path& tree) { return require_usable(host, tree); }};
}

/// The record for what came from a runfile, with the release that its files show if that is not known.
InstallRecord runfile_record(const Host& host, const fs::path& tree, const std::optional<Version>& release) {
    const auto toolkit = require_usable(host, tree);
    InstallRecord record{toolkit_product, release.value_or(*toolkit.full_version(host)),
                         InstallSource::runfile};
    if (const auto build = exact_versions(host, toolkit.layout).build)
        record.packages["cuda_nvcc"] = build->str();
    return record;
}

void publish_runfile(const Host& host, const fs::path& tree, const InstallRecord& record, Notices& notices) {
    record.write(tree);
    if (!Staging::publish(tree, host.managed_folder() / record.version.str()))
        notices.push_back(
            Notice::info("CUDA " + record.version.str() + " is already installed, and stays as it is"));
}

Step from_runfile(const Supplier& from, const Version& release) {
    return runfile_step(
        from, fmt::format("install CUDA {} from NVIDIA's runfile, without its driver", release.str()),
        release, [&host = from.host, release](const Staging&, const fs::path& tree, Notices& notices) {
            publish_runfile(host, tree, runfile_record(host, tree, release), notices);
        });
}

/// For conda, which needs an X.Y to pin its packages to.
Version concrete_version(const Spec& spec) {
    if (!spec.is_floating()) return spec.version;
    auto all = known_series();
    remove_where(all, [&](const Version& series) { return !series.starts_with(spec.version); });
    if (all.empty()) throw Error("there is no CUDA " + spec.str(), {"name a version, such as 12.6"});
    return all.back();
}

/// Without these a profile is of no use, so a source must have them.
Components core_of(Profile profile) {
    Components core{find_component("nvcc"), find_component("cudart")};
    for (const auto* name : {"cublas", "cusparse", "cusolver"}) {
        if (profile > Profile::compiler) core.push_back(find_component(name));
    }
    return core;
}

}  // namespace

install::Order order_for(const Host& host, const Version& series, const ToolkitNeeds& needs,
                         const Toolkit* present) {
    const auto lacking = [&](const Components& components) {
        return present != nullptr ? missing_components(host, *present, components)
                                  : available_in(components, series, host.platform);
    };
    auto required = needs.profile ? core_of(*needs.profile) : Components();
    for (const auto* component : needs.components) add_once(required, component);
    auto usual = needs.profile ? components_of(*needs.profile) : Components();
    for (const auto* component : required) add_once(usual, component);
    for (const auto* component : needs.dependencies) add_once(usual, component);

    install::Order order{lacking(required), lacking(with_needs(lacking(usual))), needs.packages};
    remove_where(order.usual, [&](const Component* it) { return is_one_of(it, order.required); });
    if (needs.profile == Profile::full) order.tools = install::Order::Tools::all;
    return order;
}

EnvironmentPlan plan_addition(const Supplier& from, const InstalledItem& own, const ToolkitNeeds& needs) {
    const auto& host = from.host;
    const auto& record = own.record;
    const auto toolkit = inspect_toolkit(host, own.folder);
    if (!toolkit || !toolkit->usable()) {
        throw Error(fmt::format("{} is damaged ({})", own.folder.string(),
                                toolkit ? toolkit->defect : "it is a view"),
                    {"run `cudaenv uninstall " + record.version.str() + "`, and then this again"});
    }
    const auto order = order_for(host, *toolkit->series, needs, &*toolkit);
    if (record.source == InstallSource::runfile || order.empty()) return {record.version.series(), {}, {}};
    // conda's folder is named for what was asked, which may be an X.Y.
    const auto version = Version::leading(own.folder.filename().string()).value_or(record.version);
    auto destination = toolkit_destination(host, version, record.source);
    destination.record.is_partial = record.is_partial && !needs.profile;
    if (record.source == InstallSource::conda) return plan_from_conda(host, version, order, destination);
    return plan_from_archives(from, install::fetch_cuda_release(host, from.mirror, {record.version}), order,
                              destination);
}

EnvironmentPlan plan_toolkit(const Supplier& from, const Spec& spec, const ToolkitNeeds& needs,
                             Profile new_toolkit) {
    const auto& host = from.host;
    const bool wants_conda = from.source == InstallSource::conda;
    const auto own_toolkit = [&](const Version& version) {
        auto own = installed_items(host, toolkit_product, version);
        remove_where(own, [&](const InstalledItem& it) {
            return wants_conda && it.record.source != InstallSource::conda;
        });
        return own.empty() ? std::nullopt : std::optional(own.back());
    };
    if (const auto own = spec.is_floating() ? std::nullopt : own_toolkit(spec.version))
        return plan_addition(from, *own, needs);

    auto all = needs;
    all.profile = needs.profile.value_or(new_toolkit);
    const auto order = [&](const Version& version) {
        return order_for(host, version.series(), all, nullptr);
    };
    const auto destination = [&](const Version& version) {
        auto place = toolkit_destination(host, version, from.source);
        place.record.is_partial = !needs.profile && new_toolkit < Profile::build;
        return place;
    };
    if (wants_conda) {
        const auto version = concrete_version(spec);
        if (const auto own = own_toolkit(version)) return plan_addition(from, *own, needs);
        return plan_from_conda(host, version, order(version), destination(version));
    }
    const auto candidates = install::releases_for(host, from.mirror, spec);
    const auto& newest = candidates.front();
    if (install::needs_runfile(newest))
        return {newest.series(), own_toolkit(newest) ? Steps() : Steps{from_runfile(from, newest)}, {}};
    const auto release = install::fetch_cuda_release(host, from.mirror, candidates);
    if (const auto own = own_toolkit(release.version)) return plan_addition(from, *own, needs);
    return plan_from_archives(from, release, order(release.version), destination(release.version));
}

Step plan_local_runfile(const Host& host, const fs::path& runfile, const std::optional<Spec>& spec) {
    if (host.is_windows()) throw Error("runfiles are for Linux");
    if (!is_file(runfile)) throw Error(runfile.string() + " is not a file");
    install::require_runfile(runfile);
    Step step("install the toolkit in " + runfile.string() + ", without its driver", [&host, runfile, spec](
                                                                                         Notices& notices) {
        const auto digest = install::sha256_of(runfile);
        const auto runfiles = runfiles_for(processor_name());
        const auto* known = find_first(runfiles, [&](const Runfile& it) { return it.sha256 == digest; });
        if (known == nullptr)
            notices.push_back(
                Notice::warning("its SHA-256 is not that of a runfile that cudaenv knows: " + digest));
        const Staging staging(host);
        const auto tree = staging.path() / "tree";
        install::unpack_runfile(host, runfile, tree);
        const auto record =
            runfile_record(host, tree, known != nullptr ? std::optional(known->release) : std::nullopt);
        if (spec && !record.is_version(spec->version)) {
            throw Error(fmt::format("the runfile holds CUDA {}, not {}", record.version.str(), spec->str()),
                        {"leave out the version, or give its runfile"});
        }
        publish_runfile(host, tree, record, notices);
    });
    const auto size = info_of(runfile)->size;
    step.rows = {{runfile.filename().string(), install::format_size(size)}};
    step.space_needed = size * 3;
    step.licence = cuda_licence;
    return step;
}

}  // namespace cudaenv
