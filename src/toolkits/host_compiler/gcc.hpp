#pragma once

#include "toolkits/toolkit/toolkit.hpp"

// Finding a gcc for nvcc.
namespace cudaenv {

/// A gcc and its g++.
struct HostCompiler {
    fs::path gcc;
    fs::path gxx;
    int major_number = 0;
    Strings flags = {};  ///< that it needs whenever nvcc runs it
};

/// What `compiler -dumpversion` says. Runs it once, then answers from the cache; a wrapper is always asked.
std::optional<Version> compiler_version(const Host& host, const fs::path& compiler);

/// The gcc that nvcc runs when it is told nothing.
std::optional<fs::path> default_gcc(const Host& host);

/// After `project(x CXX CUDA)`, CMake takes the nvcc beside the C++ compiler before the one on PATH. Debian
/// has both in /usr/bin, and so does a conda environment in its `bin`.
std::optional<fs::path> nvcc_beside_compiler(const Host& host);

/// An installed pair of this major version.
std::optional<HostCompiler> find_gcc(const Host& host, int major_number);
std::optional<HostCompiler> newest_gcc_up_to(const Host& host, int limit);

/// The pair that `toolkit` needs in place of the default gcc. Nothing if the default fits, or if none does.
std::optional<HostCompiler> replacement_gcc(const Host& host, const Toolkit& toolkit);

/// Where `install --with gcc` keeps one, and the one that is there.
fs::path gcc_folder(const Host& host, int major_number);
std::optional<HostCompiler> managed_gcc(const Host& host, int major_number);

}  // namespace cudaenv
