#include "install/catalog.hpp"

#include <fmt/format.h>

#include "core/compat/cuda_releases.hpp"
#include "install/arrange.hpp"

namespace cudaenv::install {
namespace {

/// The driver, and the services that go with it.
bool is_driver_part(std::string_view name) {
    constexpr std::string_view parts[] = {"nvidia_",  "driver_", "cuda_compat", "fabricmanager", "libnvidia_",
                                          "libnvsdm", "imex",    "nvlsm",       "mft",           "collectx"};
    return any_of(parts, [&](std::string_view part) { return starts_with(name, part); });
}

/// The Nsight applications and Visual Studio's add-ins are programs of their own, and only come by name.
bool is_toolkit_part(std::string_view name) {
    return (starts_with(name, "cuda_") || starts_with(name, "lib")) && !is_driver_part(name) &&
           name != "cuda_nsight";
}

/// The X.Y.Z of the manifests that a listing names, ascending.
std::vector<Version> versions_in_listing(std::string_view listing) {
    std::vector<Version> versions;
    for (auto rest = after(listing, "redistrib_"); !rest.empty(); rest = after(rest, "redistrib_")) {
        const auto version = Version::leading(rest);
        if (version && version->size() >= 3 && starts_with(rest, version->str() + ".json"))
            add_once(versions, *version);
    }
    std::sort(versions.begin(), versions.end());
    return versions;
}

std::string manifest_path(const std::string& product, const Version& version) {
    return fmt::format("{}/redist/redistrib_{}.json", product, version.str());
}

std::optional<Release> fetch_release(const Host& host, const Mirror& mirror, const std::string& product,
                                     const Version& version, int cuda_major) {
    const auto path = manifest_path(product, version);
    const auto text = mirror.read(path);
    if (!text) return std::nullopt;
    const auto parse = [&](const std::string& platform) {
        return parse_manifest(*text, path, platform, fmt::format("cuda{}", cuda_major));
    };
    // From CUDA 13 Jetson takes the build for Arm servers.
    Release release{
        version, parse(host.platform == "linux-aarch64" && cuda_major >= 13 ? "linux-sbsa" : host.platform)};
    for (auto& entry : release.archives)
        entry.second.address = mirror.address_of(product + "/redist/" + entry.second.address);
    return release;
}

/// `hint`, and the other source if that can have this release.
Strings or_from_conda(const Version& version, std::string hint) {
    Strings hints{std::move(hint)};
    if (version >= Version{12}) hints.emplace_back("or add `--from conda`, to take it from conda-forge");
    return hints;
}

/// "cublas" for libcublas, and "nvrtc" for cuda_nvrtc.
const Archive& component_named(const Release& release, const std::string& name) {
    for (const auto* prefix : {"", "cuda_", "lib"}) {
        const auto found = release.archives.find(prefix + replace_all(lower(name), "-", "_"));
        if (found == release.archives.end()) continue;
        if (is_driver_part(found->first))
            throw Error(name + " belongs to the driver, which cudaenv never installs");
        return found->second;
    }
    Strings names{"gcc"};
    append(names, names_of(all_components()));
    for (const auto& entry : release.archives) {
        if (!is_driver_part(entry.first)) add_once(names, entry.first);
    }
    const auto meant = similar_words(name, names);
    throw Error(fmt::format("CUDA {} has no component {} for this platform", release.version.str(), name),
                {did_you_mean(meant, "there are " + format_list(names))});
}

}  // namespace

bool needs_runfile(const Version& release) {
    // There are manifests before this, but they hold no toolkit.
    return release < Version{11, 4, 2};
}

ReleaseList offered_releases(const Host& host, const Mirror& mirror) {
    auto listed = versions_in_listing(mirror.listing("cuda/redist").value_or(""));
    remove_where(listed, needs_runfile);
    ReleaseList offering{{}, listed.empty()};
    if (starts_with(host.platform, "linux-") && host.platform != "linux-aarch64") {
        for (const auto& runfile : runfiles_for(processor_name()))
            offering.releases.push_back(runfile.release);
    }
    for (const auto& release : cuda_releases()) {
        if (offering.from_table && release.has_archives) listed.push_back(release.release);
    }
    append(offering.releases, listed);
    return offering;
}

std::vector<Version> releases_for(const Host& host, const Mirror& mirror, const Spec& spec) {
    const auto offering = offered_releases(host, mirror);
    const auto is_meant = [&](const Version& release) {
        const auto has_that_nvcc = [&](const CudaRelease& it) {
            return it.release == release && spec.version.size() == 3 && it.nvcc == spec.version;
        };
        return release.starts_with(spec.version) || any_of(cuda_releases(), has_that_nvcc);
    };
    std::vector<Version> meant;
    std::copy_if(offering.releases.rbegin(), offering.releases.rend(), std::back_inserter(meant), is_meant);
    // A release newer than the table may be there all the same.
    if (meant.empty() && offering.from_table && spec.version.size() > 1 &&
        spec.version > cuda_releases().back().release) {
        meant.push_back({spec.version[0], spec.version[1], spec.version[2]});
    }
    if (!meant.empty()) return meant;
    const bool too_old = host.is_windows() && spec.version < Version{11, 4, 2};
    throw Error(
        fmt::format("there is no CUDA {} to install for {}", spec.str(), host.platform),
        or_from_conda(
            spec.version,
            too_old
                ? "before 11.4.2 Windows has only NVIDIA's own installer; cudaenv finds what that installs"
                : "`cudaenv install --list` shows what there is"));
}

Archive runfile_archive(const Mirror& mirror, const Version& release) {
    const auto runfiles = runfiles_for(processor_name());
    const auto& runfile = *find_first(runfiles, [&](const Runfile& it) { return it.release == release; });
    Archive archive{"runfile", release.str(), mirror.address_like(runfile.url), runfile.sha256};
    archive.format = Archive::Format::runfile;
    return archive;
}

Release fetch_cuda_release(const Host& host, const Mirror& mirror, const std::vector<Version>& candidates) {
    bool has_manifest = false;
    for (const auto& version : candidates) {
        auto release = needs_runfile(version)
                           ? std::nullopt
                           : fetch_release(host, mirror, "cuda", version, version.major_number());
        if (release && release->archives.count("cuda_nvcc") != 0) return std::move(*release);
        has_manifest = has_manifest || release;
    }
    if (has_manifest)
        throw Error(fmt::format("CUDA {} has no compiler for {}", candidates.front().str(), host.platform),
                    {"`cudaenv install --list` shows other versions"});
    throw Error(
        "the mirror has no " + manifest_path("cuda", candidates.front()) + ", or refuses it",
        or_from_conda(candidates.front(),
                      "a mirror is a copy of NVIDIA's /compute folder, so it must contain cuda/redist"));
}

Archive find_addon_archive(const Host& host, const Mirror& mirror, const AddonRange& range,
                           const Version& series) {
    const auto& library = *range.library;
    const auto& wanted = range.prefix;
    const auto cuda_major = series.major_number();
    auto versions = versions_in_listing(mirror.listing(library.redist_folder + "/redist").value_or(""));
    if (versions.empty()) versions = known_addon_releases(library, series);
    if (wanted.size() >= 3) add_once(versions, Version{wanted[0], wanted[1], wanted[2]});
    std::sort(versions.begin(), versions.end());
    for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
        if (!range.contains(*version) && !wanted.starts_with(*version)) continue;
        const auto release = fetch_release(host, mirror, library.redist_folder, *version, cuda_major);
        if (!release || release->archives.count(library.archives.front()) == 0) continue;
        const auto& archive = release->archives.at(library.archives.front());
        if (const auto exact = Version::parse(archive.version); exact && range.contains(*exact))
            return archive;
    }
    throw Error(
        fmt::format("the mirror has no {} for CUDA {} on {}", range.title(), cuda_major, host.platform),
        {wanted.size() == 0 ? "try --from conda"
                            : "leave out the version to get the newest that there is, or try --from conda"});
}

ChosenArchives choose_archives(const Release& release, const Order& order) {
    std::map<std::string, Archive> chosen;
    ChosenArchives result;
    const auto take = [&](const std::string& name) {
        const auto found = release.archives.find(name);
        if (found != release.archives.end()) chosen.insert(*found);
        return found != release.archives.end();
    };
    auto components = order.required;
    append(components, order.usual);
    for (const auto* component : components) {
        const auto names = component->archives_for(release.version);
        if (std::count_if(names.begin(), names.end(), take) > 0) {
            result.components.push_back(component);
        } else if (is_one_of(component, order.required)) {
            throw Error(
                fmt::format("CUDA {} lacks {} on this platform", release.version.str(), component->title),
                {"try another version, or --from conda"});
        }
    }
    // CMake's Visual Studio generator cannot use a compiler without it.
    if (is_one_of(find_component("nvcc"), components)) take(visual_studio_integration);
    for (const auto& name : order.packages) take(component_named(release, name).component);
    for (const auto& entry : release.archives) {
        if (order.tools == Order::Tools::all && is_toolkit_part(entry.first)) chosen.insert(entry);
    }
    for (const auto& entry : chosen) result.archives.push_back(entry.second);
    return result;
}

}  // namespace cudaenv::install
