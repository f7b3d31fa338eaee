#pragma once

#include <string_view>

// The variables by which build tools choose a toolkit. Activation retargets those that name one, and never
// introduces any.
namespace cudaenv {

struct Selector {
    enum class Kind {
        folders,  ///< a toolkit or a folder in one, or a list of these
        command   ///< nvcc, perhaps with options
    };

    std::string_view name;
    Kind kind;
};

constexpr Selector toolkit_selectors[] = {
    {"CUDA_ROOT", Selector::Kind::folders},
    {"CUDAToolkit_ROOT", Selector::Kind::folders},
    {"CUDA_BIN_PATH", Selector::Kind::folders},
    {"CUDA_DIR", Selector::Kind::folders},
    {"CUDADIR", Selector::Kind::folders},
    {"CUDA_INSTALL_PATH", Selector::Kind::folders},
    {"CUDA_TOOLKIT_ROOT", Selector::Kind::folders},
    {"CUDA_TOOLKIT_ROOT_DIR", Selector::Kind::folders},
    {"CUDA_TOOLKIT_PATH", Selector::Kind::folders},
    {"CUDA_LIBRARY_PATH", Selector::Kind::folders},
    {"CUDA_LIB_PATH", Selector::Kind::folders},
    {"CUDA_INC_PATH", Selector::Kind::folders},
    {"NVHPC_CUDA_HOME", Selector::Kind::folders},
    {"CUDACXX", Selector::Kind::command},
    {"CUDA_NVCC_EXECUTABLE", Selector::Kind::command},
    {"NVCC", Selector::Kind::command},
    {"PYTORCH_NVCC", Selector::Kind::command},
};

/// A list that CMake searches before it looks on PATH or in the toolkit. Its folders may hold other things
/// too, as a conda environment does, so they stay, and the chosen toolkit goes in front of them.
struct CMakeSearchPath {
    std::string_view name;
    std::string_view subfolder;  ///< the part of a toolkit that belongs in this list
    std::string_view signs;      ///< the files by which an entry leads to CUDA, with spaces between them
};

constexpr CMakeSearchPath cmake_search_paths[] = {
    {"CMAKE_PREFIX_PATH", "", "bin/nvcc nvcc bin/nvcc.exe nvcc.exe lib/libcudart.so lib64/libcudart.so"},
    {"CMAKE_PROGRAM_PATH", "bin", "nvcc nvcc.exe"},
    {"CMAKE_LIBRARY_PATH", "lib64", "libcudart.so"},
    {"CMAKE_INCLUDE_PATH", "include", "cuda_runtime.h"},
};

constexpr std::string_view xla_flags_variable = "XLA_FLAGS";

}  // namespace cudaenv
