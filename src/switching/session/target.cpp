#include "switching/session/target.hpp"

#include "core/platform/process.hpp"
#include "switching/session/library_policy.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {
namespace {

/// After `project(x CXX CUDA)`, CMake takes the nvcc beside the C++ compiler before the one on PATH. Debian
/// has both in /usr/bin, and so does a conda environment in its `bin`.
bool has_nvcc_beside_compiler(const Host& host) {
    if (host.os().host_compiler != OsConventions::Compiler::gcc) return false;
    const auto has_nvcc = [&](std::string_view command) {
        const std::string name(before(trim(command), " "));
        const auto program = name.empty()          ? std::nullopt
                             : contains(name, "/") ? std::optional<fs::path>(name)
                                                   : find_on_path(host.env, name);
        // ccache's own link runs the nvcc on PATH.
        return program && !contains(program->string(), "/ccache/") &&
               is_program(program->parent_path() / "nvcc");
    };
    const auto cxx = host.env.text("CXX");
    return has_nvcc(cxx.empty() ? "c++" : cxx) || has_nvcc(host.env.text("CC"));
}

}  // namespace

ActivationTarget make_target(const Host& host, const Config& config, const Selection& selection,
                             Workload workload) {
    const auto& toolkit = selection.found->toolkit;
    ActivationTarget target;
    target.toolkit_root = toolkit_root_of(host, toolkit, selection.joined).string();
    if (const auto separator = host.env.rules().list_separator(); is_one_of(separator, target.toolkit_root)) {
        throw Error("PATH cannot hold " + target.toolkit_root + ", which has a `" + separator + "` in it",
                    {"rename that folder"});
    }
    target.folder = toolkit.folder().string();
    target.version = selection.name();
    auto loader_path = workload == Workload::compile_tool
                           ? LoaderPath{library_path_mode(host, config, selection) != LibraryPath::never}
                           : loader_path_for(host, config, selection, target.toolkit_root);
    target.add_libraries = loader_path.has_toolkit;
    target.library_folders = std::move(loader_path.other_folders);
    if (const auto& architectures = selection.choice.pin.architectures; !architectures.empty()) {
        target.defaults = {{"TORCH_CUDA_ARCH_LIST", pytorch_text(architectures)},
                           {"CUDAARCHS", cmake_text(architectures)}};
    }
    if (workload == Workload::any && has_nvcc_beside_compiler(host))
        target.defaults["CUDACXX"] = target.toolkit_root + "/bin/nvcc";
    return target;
}

}  // namespace cudaenv
