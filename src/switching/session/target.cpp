#include "switching/session/target.hpp"

#include "switching/session/library_policy.hpp"
#include "toolkits/host_compiler/gcc.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {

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
    if (workload == Workload::any && nvcc_beside_compiler(host))
        target.defaults["CUDACXX"] = target.toolkit_root + "/bin/nvcc";
    return target;
}

}  // namespace cudaenv
