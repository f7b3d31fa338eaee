#include "workflows/plan_supplement.hpp"

#include <fmt/format.h>

#include "core/compat/cuda_releases.hpp"
#include "workflows/component_steps.hpp"

namespace cudaenv {
namespace {

/// A toolkit that does not name its release, or has numbers of its own as on a Jetson, gets the last of its
/// X.Y.
Version release_of(const Version& full_version) {
    const auto* known = find_first(cuda_releases(), [&](const CudaRelease& it) {
        return full_version.size() > 2 && (it.release == full_version || it.nvcc == full_version);
    });
    if (known != nullptr) return known->release;
    return newest_release_of(full_version.series()) != nullptr ? full_version.series() : full_version;
}

/// Releases before 11.4.2 come only whole.
Step supplement_from_runfile(const Supplier& from, const Version& release, const Components& components,
                             const Destination& destination) {
    return runfile_step(
        from, fmt::format("install {} from NVIDIA's runfile, without its driver", destination.title), release,
        [destination, components](const install::Staging& staging, const fs::path& tree, Notices&) {
            require_components_in(destination.toolkit_with(tree).layout, components);
            auto record = destination.record;
            record.source = InstallSource::runfile;
            record.write(tree);
            staging.replace(tree, destination.folder);
        });
}

}  // namespace

EnvironmentPlan plan_supplement(const Supplier& from, const Toolkit& toolkit, const ToolkitNeeds& needs) {
    const auto& host = from.host;
    const auto& series = *toolkit.series;
    const auto order = order_for(host, series, needs, &toolkit);
    if (order.empty()) return {series, {}, {}};

    const auto version = *toolkit.full_version(host);
    const auto toolkit_with = [&host, toolkit](const fs::path& tree) {
        auto joined = toolkit;
        add_supplement(host, joined.layout, tree);
        return joined;
    };
    const Destination destination{supplement_folder(host, version, from.source),
                                  {supplement_product, version},
                                  fmt::format("the components for CUDA {}", version.str()),
                                  toolkit_with};
    if (from.source == InstallSource::conda)
        return plan_from_conda(host, release_of(version), order, destination);

    const auto releases = install::releases_for(host, from.mirror, Spec::of(release_of(version)));
    if (!install::needs_runfile(releases.front()))
        return plan_from_archives(from, install::fetch_cuda_release(host, from.mirror, releases), order,
                                  destination);
    if (order.required.empty() && is_folder(destination.folder)) return {series, {}, {}};
    return {series, {supplement_from_runfile(from, releases.front(), order.required, destination)}, {}};
}

}  // namespace cudaenv
