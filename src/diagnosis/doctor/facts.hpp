#pragma once

#include "diagnosis/advice/hardware.hpp"
#include "diagnosis/doctor/packages.hpp"
#include "diagnosis/project/project.hpp"
#include "diagnosis/python/frameworks.hpp"
#include "switching/resolver/selection.hpp"
#include "toolkits/host_compiler/host_limits.hpp"

// What the probes found. The checks read only this.
namespace cudaenv::doctor {

/// A libcuda.so.1 on the loader's path.
struct DriverLibrary {
    fs::path folder;
    std::optional<Version> version;
};

/// A folder of stub libraries that the loader's configuration lists.
struct ListedStubs {
    fs::path folder;
    fs::path list;
};

/// The cuDNN that a framework would load.
struct LoadedCudnn {
    fs::path folder;
    Version version;
    std::optional<Version> needed;  ///< the oldest X.Y that the framework takes
    bool is_from_wheel = false;
    bool hides_own_copy = false;
};

/// Which toolkit one consumer would take, and why.
struct ToolkitLookup {
    std::string reason;
    std::optional<fs::path> toolkit_root;  ///< as the consumer sees it
    std::optional<Toolkit> toolkit;        ///< what is behind that
    OptionalString selector = {};          ///< the variable, if one that only this consumer reads decided

    [[nodiscard]] bool usable() const { return toolkit && toolkit->usable(); }
    [[nodiscard]] bool is(const Toolkit& other) const {
        return usable() && toolkit->folder() == other.folder();
    }
    /// "CUDA 12.4", or "no toolkit"
    [[nodiscard]] std::string title() const {
        return usable() ? "CUDA " + toolkit->series->str() : "no toolkit";
    }
    /// "12.4 (reason)"
    [[nodiscard]] std::string str() const;
};

struct HomeVariable {
    std::string name;
    std::string value;
    ToolkitLookup lookup;
    std::string defect;      ///< empty if it is one toolkit's folder
    std::string correction;  ///< what was probably meant
    std::string set_at;      ///< "file:line" in an rc file, if found
};

struct Compiler {
    enum class Family { gcc, clang, msvc };

    Family family;
    fs::path program;  ///< for MSVC, the toolset's folder
    Version version;
    std::string forced_by = {};               ///< the variable; empty if nvcc takes it by itself
    std::optional<Version> oldest_cuda = {};  ///< what MSVC's own headers demand

    [[nodiscard]] std::string name() const;
    /// What the toolkit's limits are compared with: the major version, or `_MSC_VER`.
    [[nodiscard]] int level() const {
        return family == Family::msvc ? 1900 + version.minor_number() : version.major_number();
    }
};

/// A compiler that a variable gives nvcc.
struct ForcedCommand {
    std::string variable;
    std::string command;
};

struct TrialBuild {
    bool compiled = false;
    std::string first_error;
    std::optional<bool> ran;  ///< nothing without a GPU
    std::string run_output;
};

struct VisualStudioFacts {
    /// What this shell has of Microsoft's compiler.
    enum class Prompt { plain, for_32_bits, ready };

    Prompt prompt = Prompt::plain;
    /// The versions of CUDA whose build customisation is in the Visual Studio that builds would use.
    std::vector<Version> integrated;
    /// The toolkit, if it holds that customisation itself, where CMake can take it from.
    std::optional<fs::path> standalone_toolkit;
};

/// The toolkit that builds here would use.
struct ToolkitFacts {
    Toolkit toolkit;
    fs::path toolkit_root;  ///< where its nvcc would be run from
    HostLimits limits;
    Strings missing_math_headers;
    std::vector<int> architectures;  ///< empty if unknown
    std::optional<Version> nvcc_series;
    std::optional<Version> header_series;
    std::vector<Compiler> compilers;     ///< the one that nvcc takes, then those of CC, CXX and CUDAHOSTCXX
    std::vector<Compiler> alternatives;  ///< others that are installed
    std::optional<Version> glibc;        ///< of the C headers that its compiler uses
    std::optional<TrialBuild> trial;
    std::optional<ForcedCommand> absent_compiler;
    std::optional<Compiler> default_cxx = {};             ///< what PyTorch takes when CXX is not set
    fs::path fitting_cxx = {};                            ///< what CXX could be; empty if nothing here fits
    bool headers_suit_glibc = false;                      ///< the view, or the user, has corrected them
    std::optional<VisualStudioFacts> visual_studio = {};  ///< only on Windows

    [[nodiscard]] const Version& series() const { return *toolkit.series; }
};

struct MissingLibrary {
    std::string name;  ///< as the loader is asked for it, such as libcudnn.so.8
    const Component* component;
    int major_number;  ///< of the component
};

struct FrameworkFacts {
    explicit FrameworkFacts(Framework installed) : framework(std::move(installed)) {}

    Framework framework;
    bool from_conda = false;
    bool brings_runtime = false;  ///< its environment has a libcudart for it
    bool in_stray_place = false;  ///< the user's site-packages, or PYTHONPATH
    Strings cpu_packages;         ///< conda packages that force a CPU build
    std::vector<MissingLibrary> missing_libraries;
    std::optional<binary::GpuCode> gpu_code;  ///< of PyTorch, if its libraries can be read
    std::optional<LoadedCudnn> cudnn;
};

struct ShadowedLibrary {
    std::string name;
    fs::path wheel_folder;
    std::string entry;  ///< of LD_LIBRARY_PATH
};

struct StaleBuild {
    enum class Tool { cmake, setuptools };

    Tool tool;
    fs::path folder;
    std::string cause;
};

/// An environment whose own nvcc `pixi run` or `conda run` puts first on PATH, where no hook can see it.
struct RunEnvironment {
    Strings command;  ///< the words that run a program in it
    Toolkit toolkit;
};

/// Windows: an nvcc on the machine's Path that defeats the global choice.
struct MachineShadow {
    Version chosen;
    fs::path nvcc;
};

struct ProjectFacts {
    project::Project files;
    project::Decision cuda;
    /// The names of the switches that are on: the user's, and those without which a build has no CUDA code.
    Strings switches;
    /// What this machine has at each toolkit folder that a build file names.
    std::map<std::string, ToolkitLookup> named_toolkits;

    /// The folders of builds that a pin of their own gives another version. Here they count as optional.
    Paths pinned_apart;

    /// The framework that the files ask for; of several builds of it, one for the CUDA that they decide on.
    [[nodiscard]] const project::FrameworkRequirement* framework() const;
    /// Those that are not optional.
    [[nodiscard]] std::vector<const project::Build*> builds() const;
};

struct Facts {
    Environment env{OsRules::posix()};  ///< as it is
    std::string platform;
    std::string init_line;  ///< empty if the hook is active

    std::optional<Choice> choice;
    std::optional<Selection> selection;
    std::optional<Error> choice_error;
    bool choice_is_missing = false;  ///< rather than unreadable
    Strings warnings;
    Strings failed_probes;

    std::vector<DiscoveredToolkit> toolkits;
    ToolkitLookup shell, pytorch, cmake;
    std::optional<ToolkitLookup> msbuild;  ///< only on Windows
    bool nvcc_is_shim = false;
    bool has_ccache = false;
    std::vector<HomeVariable> homes;
    std::optional<ToolkitFacts> in_use;
    std::optional<MachineShadow> machine_shadow;
    std::optional<int> oldest_gcc;  ///< the major of the oldest that is installed

    std::optional<ProjectFacts> project;
    Components missing_components;  ///< of those that are needed, in the toolkit in use
    std::vector<RunEnvironment> run_environments;

    DriverFacts driver;
    std::vector<DriverLibrary> driver_libraries;  ///< the loader takes the first
    std::optional<ListedStubs> listed_stubs;
    Paths loader_folders;

    std::optional<Python> python;
    std::vector<FrameworkFacts> frameworks;
    std::vector<Package> extensions;  ///< the packages that are compiled against PyTorch
    std::vector<ShadowedLibrary> shadowed_libraries;
    std::vector<StaleBuild> stale_builds;

    /// Null under `system`, and if the choice cannot be met.
    [[nodiscard]] const Toolkit* chosen_toolkit() const {
        return selection && selection->found ? &selection->found->toolkit : nullptr;
    }
    [[nodiscard]] bool has_chosen_toolkit() const { return chosen_toolkit() != nullptr; }
    /// Whether the choice is for this project or shell, and not only a default.
    [[nodiscard]] bool is_pinned() const { return choice && choice->origin.is_explicit(); }
    /// The project's builds that are not optional.
    [[nodiscard]] std::vector<const project::Build*> builds() const {
        return project ? project->builds() : std::vector<const project::Build*>();
    }
    [[nodiscard]] const FrameworkFacts* torch() const {
        return find_first(frameworks,
                          [](const FrameworkFacts& it) { return it.framework.id == FrameworkId::pytorch; });
    }
    /// The CUDA version of PyTorch, if that is a CUDA build.
    [[nodiscard]] std::optional<Version> torch_cuda() const {
        return torch() != nullptr ? torch()->framework.build().cuda : std::nullopt;
    }
    /// That of PyTorch, or else of the first framework that has one.
    [[nodiscard]] std::optional<Version> framework_cuda() const {
        const auto* first = find_first(
            frameworks, [](const FrameworkFacts& it) { return it.framework.build().cuda.has_value(); });
        return first != nullptr ? first->framework.build().cuda : std::nullopt;
    }
    [[nodiscard]] bool has_toolkit(const Version& series) const {
        return any_of(toolkits, [&](const DiscoveredToolkit& it) {
            return it.toolkit.usable() && it.toolkit.series->starts_with(series);
        });
    }
};

}  // namespace cudaenv::doctor
