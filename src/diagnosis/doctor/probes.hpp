#pragma once

#include "diagnosis/doctor/facts.hpp"
#include "switching/session/session.hpp"

// Probes look and never change. One that hangs, crashes or answers rubbish goes into `failed_probes`.
namespace cudaenv::doctor {

enum class TrialCompile { skip, run };

struct ProbeOptions {
    OptionalString python;  ///< the interpreter that the user named
    TrialCompile trial = TrialCompile::skip;
    std::optional<ProjectFacts> project = {};  ///< if the caller has read it already
};

/// Runs them all, and leaves nothing behind: views that resolving needs go to a temporary folder.
Facts gather_facts(Session session, const ProbeOptions& options);

DriverFacts probe_driver(const Host& host, Strings& failed_probes);
/// One line of `nvidia-smi --query-gpu=name,driver_version[,compute_cap]`. False if it is not one.
bool parse_gpu_line(std::string_view line, DriverFacts& driver);

void probe_lookups(Session& session, Facts& facts);
/// The project's pixi environments, and the one that `conda run` has started doctor in.
void probe_run_environments(const Session& session, Facts& facts);
ToolkitFacts probe_toolkit(const Host& host, const Facts& facts, const Toolkit& toolkit,
                           const fs::path& toolkit_root);
void probe_python(const Host& host, const OptionalString& chosen, Facts& facts);
/// PyTorch's own GPU code, and the packages that are compiled against it.
void probe_extensions(Facts& facts);
/// `folders` are in the order that the loader searches them for this framework.
std::optional<LoadedCudnn> probe_cudnn(const Host& host, const FrameworkCopy& framework,
                                       const Paths& folders);
/// The folder of the project that the working folder is in.
std::optional<fs::path> project_folder(const Host& host);
/// `command` is the user's build command, whose words may turn switches on. `place` is the folder to
/// build, if that is not the working folder.
std::optional<ProjectFacts> probe_project(const Host& host, const Strings& command = {},
                                          const std::optional<fs::path>& place = {});
/// What the project and the frameworks need of the machine, once all else is known.
void probe_needs(const Host& host, Facts& facts);
void probe_builds(const Host& host, Facts& facts);
/// Why the CMakeCache.txt in `tree` is stale; empty if it is not.
std::string staleness_of_cache(const Host& host, const fs::path& tree, const ToolkitFacts& current);
/// Whether `toolkit_root` shows the toolkit in use, but with other components or another gcc than it has now.
bool is_earlier_root(const fs::path& toolkit_root, const ToolkitFacts& current);

ToolkitLookup lookup_root(const Host& host, std::string reason, const fs::path& toolkit_root);

// Each operating system has its own version of these four.

/// The host compilers that nvcc would take in `env`, and the others that would fit.
void probe_compilers(const Host& host, const Environment& env, ToolkitFacts& in_use);
/// `env`, in which nvcc can find its host compiler as it does under PyTorch and CMake.
Environment with_host_compiler(Environment env, const ToolkitFacts& in_use);
/// What PyTorch takes when no variable and no nvcc on PATH says otherwise.
ToolkitLookup lookup_by_default(const Host& host);
/// On Linux, what the loader would find. On Windows, MSBuild's toolkit and the machine's Path.
void probe_operating_system(Session& session, Facts& facts);

/// The CUDA version that compiled the GPU code in an object file.
std::optional<Version> cuda_of_object(std::string_view bytes);

/// Compiles and links a small program in a temporary folder, and runs it if there is a GPU.
TrialBuild trial_build(const Host& host, const fs::path& nvcc, const Environment& env,
                       const std::vector<Gpu>& gpus);

}  // namespace cudaenv::doctor
