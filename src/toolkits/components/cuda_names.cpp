#include "toolkits/components/cuda_names.hpp"

#include "core/compat/components.hpp"

namespace cudaenv {
namespace {

// clang-format off
constexpr std::string_view header_prefixes[] = {
    "builtin_types.h", "cccl", "channel_descriptor.h", "common_functions.h", "cooperative_groups", "cuComplex.h",
    "cublas", "cuda", "cufft", "cufile", "cupti", "curand", "cusolver", "cusparse", "device_atomic_",
    "device_double_", "device_functions", "device_launch_", "device_types.h", "driver_functions.h",
    "driver_types.h", "fatBinaryCtl.h", "fatbinary", "generated_cuda", "generated_nvtx", "host_config.h",
    "host_defines.h", "library_types.h", "math_constants.h", "math_functions", "mma.h", "npp", "nvFatbin.h",
    "nvJitLink.h", "nvPTXCompiler.h", "nvToolsExt", "nv_decode.h", "nvblas.h", "nvfunctional", "nvgraph.h", "nvjpeg.h",
    "nvml.h", "nvperf", "nvrtc.h", "nvtx3", "nvvm.h", "sm_2", "sm_3", "sm_6", "surface_functions", "surface_indirect_",
    "surface_types.h", "texture_fetch_", "texture_indirect_", "texture_types.h", "vector_functions.h",
    "vector_types.h"};
constexpr std::string_view header_folders[] = {"crt", "cub", "nv", "thrust"};
constexpr std::string_view library_prefixes[] = {
    "accinj64", "cublas", "cudadevrt", "cudart", "cufft", "cufile", "cufilt", "cuinj64", "culibos", "cupti",
    "curand", "cusolver", "cusparse", "lapack_static", "metis_static", "npp", "nvJitLink", "nvToolsExt", "nvblas",
    "nvfatbin", "nvgraph", "nvjpeg", "nvperf", "nvptxcompiler", "nvrtc", "nvvm"};
// clang-format on

bool is_addon_file(std::string_view name) {
    return any_of(all_components(),
                  [&](const Component* it) { return it->is_addon() && it->has_file(name); });
}

}  // namespace

bool is_cuda_tool(std::string_view name) {
    return is_one_of(name, compile_tools) || is_one_of(name, inspection_tools);
}

bool is_cuda_header(std::string_view name) {
    return is_one_of(name, header_folders) || is_addon_file(name) ||
           any_of(header_prefixes, [&](auto it) { return starts_with(name, it); });
}

bool is_cuda_library(std::string_view name) {
    // The stubs, and Windows's cuda.lib, only serve the linker.
    if (name == "stubs" || name == "cuda.lib" || is_addon_file(name)) return true;
    if (starts_with(name, "lib")) name.remove_prefix(3);
    return any_of(library_prefixes, [&](auto it) { return starts_with(name, it); });
}

}  // namespace cudaenv
