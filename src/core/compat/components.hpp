#pragma once

#include "core/base/text.hpp"
#include "core/base/version.hpp"

// The table of toolkit components (cuFFT, the driver stub) and add-on libraries (cuDNN), from
// data/components.tsv.
namespace cudaenv {

/// How much of a toolkit to install. Each holds all that the ones before it hold.
enum class Profile { compiler, build, full };
std::optional<Profile> parse_profile(std::string_view name);

struct Component {
    std::string name;                ///< as a pin writes it
    std::string title;               ///< as people write it
    std::optional<Profile> profile;  ///< the smallest that has it; nothing for an add-on
    std::optional<Version> since;
    std::string platform;
    Strings needs;
    Strings spellings;
    Strings headers;
    Strings libraries;
    Strings cmake_targets;
    Strings archives;
    Strings conda_packages;

    // Only for add-ons.
    std::string older_conda_package;  ///< as in "cusparselt<0.8"; empty if its package was never split
    std::string redist_folder;        ///< empty if NVIDIA has no manifests for it
    Strings version_headers;
    Strings version_macros;
    std::string licence;

    /// An add-on library is released apart from CUDA, and has versions of its own.
    [[nodiscard]] bool is_addon() const { return !profile; }
    /// NVIDIA has no archives of it, so conda-forge compiles it, with a gcc of its own.
    [[nodiscard]] bool is_compiled_by_conda() const { return archives.empty(); }
    /// Programs get its library from the driver; the toolkit has only a stub to link with.
    [[nodiscard]] bool comes_with_driver() const {
        return name == "driver_stub" || name == "nvml" || name == "opencl";
    }
    [[nodiscard]] bool exists_on(std::string_view host_platform) const;
    [[nodiscard]] bool exists_in(const Version& cuda) const { return !since || cuda >= *since; }

    /// The header and the library by which an installed copy is recognised. Either may be empty.
    [[nodiscard]] std::string main_header() const;
    [[nodiscard]] std::string main_library() const;
    /// Whether a file with this name, in `include`, `lib` or `bin`, is one of its own.
    [[nodiscard]] bool has_file(std::string_view file_name) const;

    [[nodiscard]] Strings archives_for(const Version& cuda) const;
    [[nodiscard]] Strings conda_packages_for(const Version& cuda) const;
};

/// Pointers into the table, which lives as long as the program.
using Components = std::vector<const Component*>;

const Components& all_components();
Components addon_libraries();
Components components_of(Profile profile);
/// `components`, and then all that they need.
Components with_needs(Components components);
/// Those of `components` that exist in this release and on this platform.
Components available_in(Components components, const Version& cuda, std::string_view host_platform);
Strings names_of(const Components& components);
/// "cuFFT and NCCL"
std::string format_titles(const Components& components);
/// The names that `name` could be a typing mistake for.
Strings similar_components(std::string_view name);

/// By any of its spellings, in any letter case. Null if there is none, as for the three below.
const Component* find_component(std::string_view name);
/// `header` is as #include writes it.
const Component* component_of_header(std::string_view header);
/// `library` is a name as -l writes it, or a file name such as libcufft.so.11 or cufft64_11.dll.
const Component* component_of_library(std::string_view library);
/// `target` is as CMake writes it, such as CUDA::cufft_static.
const Component* component_of_cmake_target(std::string_view target);

/// A library with the versions that would do: those that start with `version`. An empty version is any.
struct WantedAddon {
    const Component* library = nullptr;
    Version version;

    friend bool operator==(const WantedAddon& a, const WantedAddon& b) {
        return a.library == b.library && a.version == b.version;
    }
};
using WantedAddons = std::vector<WantedAddon>;

const WantedAddon* find_addon(const WantedAddons& addons, const Component& library);

}  // namespace cudaenv
