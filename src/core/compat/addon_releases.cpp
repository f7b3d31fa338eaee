#include "core/compat/addon_releases.hpp"

#include "core/compat/table.hpp"
#include "embedded/tables.hpp"

namespace cudaenv {
namespace {

struct AddonRelease {
    Version version;
    std::vector<Version> cuda;
    int oldest_gpu;
    bool has_manifest;

    [[nodiscard]] bool serves(const AddonTarget& target) const {
        return any_of(cuda, [&](const Version& it) { return target.series.starts_with(it); }) &&
               oldest_gpu <= target.oldest_gpu.value_or(oldest_gpu);
    }
};

std::vector<AddonRelease> releases_of(const Component& library) {
    std::vector<AddonRelease> releases;
    for (const auto& row : TableRow::parse(embedded::addon_releases_tsv, library.name)) {
        releases.push_back({row.version("version").value(), row.versions("cuda"), row.number("sm_min"),
                            row.text("manifest") == "yes"});
    }
    return releases;
}

}  // namespace

std::string AddonRange::title() const {
    const bool is_limited =
        newest && prefix.size() < 2 && (prefix.size() == 0 || newest->starts_with(prefix));
    return library->title + (prefix.size() > 0 ? " " + prefix.str() : "") +
           (is_limited ? " (" + newest->str() + " at most)" : "");
}

std::optional<Version> last_release_for(const Component& library, const AddonTarget& target) {
    const auto releases = releases_of(library);
    const auto last = std::find_if(releases.rbegin(), releases.rend(),
                                   [&](const AddonRelease& it) { return it.serves(target); });
    if (last == releases.rbegin()) return std::nullopt;
    if (last != releases.rend()) return last->version.series();
    return target.oldest_gpu ? last_release_for(library, {target.series}) : std::nullopt;
}

AddonRange addon_range(const WantedAddon& wanted, const AddonTarget& target) {
    auto newest = last_release_for(*wanted.library, target);
    if (newest && wanted.version.series() > *newest)
        newest = last_release_for(*wanted.library, {target.series});
    return {wanted.library, wanted.version, newest};
}

bool has_manifests(const AddonRange& range) {
    if (range.library->redist_folder.empty()) return false;
    const auto releases = releases_of(*range.library);
    const auto* first = find_first(releases, [](const AddonRelease& it) { return it.has_manifest; });
    if (first == nullptr || first == &releases.front() || range.contains(first->version)) return true;
    return range.prefix > first->version;
}

std::vector<Version> known_addon_releases(const Component& library, const Version& series) {
    std::vector<Version> versions;
    for (const auto& release : releases_of(library)) {
        if (release.has_manifest && release.serves({series})) versions.push_back(release.version);
    }
    return versions;
}

Version addon_cuda(const Version& series) {
    return series < Version{10, 2} ? series.series() : Version{series.major_number()};
}

}  // namespace cudaenv
