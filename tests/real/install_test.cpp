#include "support/http_server.hpp"
#include "support/real_machine.hpp"

namespace cudaenv::test {
namespace {

using RealInstall = RealMachine;

TEST_F(RealInstall, AnUnprivilegedUserInstallsFromAMirrorAndCompiles) {
    NEEDS(!real_part("mirror").empty(), "the mirror that tests/run.sh packs");
    configure("");
    const HttpServer server(real_part("mirror"));
    if (is_administrator()) become_user(60001);
    ASSERT_TRUE(
        succeeds(cudaenv({"install", "13.0", "--profile", "compiler", "--mirror", server.url(), "--yes"})));
    ASSERT_TRUE(succeeds(cudaenv({"local", "13.0"})));
    EXPECT_TRUE(is_inside(cudaenv({"prefix"}).line(), root / "versions"));
    ASSERT_TRUE(succeeds(shim("nvcc", {"k.cu"})));
    EXPECT_EQ(run(project / "a.out").line(), built_by("13.0"));
}

TEST_F(RealInstall, FromCondaWithAGccOfItsOwn) {
    NEEDS_PROGRAM("micromamba");
    configure("");
    reach_conda_forge();
    ASSERT_TRUE(succeeds(cudaenv(
        {"install", "12.4", "--from", "conda", "--profile", "compiler", "--with", "gcc=13", "--yes"})));
    pin("12.4");
    EXPECT_EQ(hooked("nvcc k.cu && ./a.out"), built_by("12.4"));
    write_file(
        project / "g.cu",
        "#include <iostream>\nint main() { std::cout << __GNUC__ << ' ' << (__GLIBC_MINOR__ <= 28); }");
    EXPECT_EQ(hooked("nvcc g.cu && ./a.out"), "13 1") << "<iostream> needs the libstdc++ of gcc 13";
    EXPECT_EQ(json_of({"versions", "--json"}).size(), 1U);
    EXPECT_TRUE(fails(cudaenv({"install", "12.7", "--from", "conda", "--yes"}),
                      {"micromamba cannot install cuda-version=12.7"}));

    // Until here the machine had no C headers, so the gcc used its own.
    make_folders(sysroot / "usr/include");
    make_link("/usr/include/features.h", sysroot / "usr/include/features.h");
    write_file(project / "host.cpp", R"(#include <cstdlib>
#include <memory>
long parse(const char* text) { return *std::make_shared<long>(std::strtol(text, nullptr, 10)); }
)");
    write_file(project / "mixed.cu", R"(#include <Python.h>
#include <zlib.h>
long parse(const char* text);
int main() {
    printf("gcc %d, Python %d, zlib %s, %ld", __GNUC__, PY_MAJOR_VERSION,
           strcmp(zlibVersion(), ZLIB_VERSION) == 0 ? "as its header" : zlibVersion(), parse("42"));
}
)");
    write_file(project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.18)
project(mixed CXX CUDA)
add_executable(mixed mixed.cu host.cpp)
target_link_libraries(mixed z)
)");
    const auto* expected = "gcc 13, Python 3, zlib as its header, 42";
    env.set("CPATH", glob("/usr/include", "python3*").at(0).string());
    EXPECT_EQ(hooked("g++ -c host.cpp; nvcc -c mixed.cu; nvcc *.o -lz -lcuda; nvcc *.o -lz; ./a.out"),
              expected);
    // CMake would prefer this nvcc, which lies beside the C++ compiler as Debian's does.
    allow({"c++"});
    fake_program(bin / "nvcc", "crash");
    EXPECT_EQ(hooked("cmake -B build; cmake --build build; build/mixed"), expected);
}

TEST_F(RealInstall, APinBringsComponentsFromCondaToAToolkitThatOthersOwn) {
    NEEDS_PROGRAM("micromamba");
    reach_conda_forge();
    pin("12.4\nwith=driver_stub, profiler_api, curand, nvrtc, nccl\n");
    const auto installing = cudaenv({"install", "--from", "conda", "--yes"});
    ASSERT_TRUE(succeeds(installing));
    EXPECT_THAT(installing.err, Not(HasSubstr("warning")));
    write_file(project / "parts.cu", R"(#include <cstdio>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <curand.h>
#include <nccl.h>
#include <nvrtc.h>
void* linked[] = {(void*)cuInit, (void*)cudaProfilerStart};
int main() {
    int curand, major, minor, nccl;
    curandGetVersion(&curand), nvrtcVersion(&major, &minor), ncclGetVersion(&nccl);
    std::printf("cuRAND %d, NVRTC %d.%d, NCCL %d", curand, major, minor, nccl == NCCL_VERSION_CODE);
}
)");
    write_file(project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.18)
project(parts CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(parts parts.cu)
target_link_libraries(parts CUDA::cuda_driver CUDA::curand CUDA::nvrtc nccl)
)");
    // With no driver here, the stub stands in for it.
    make_link(cuda_home() / "lib64/stubs/libcuda.so", base / "tmp/libcuda.so.1");
    env.set("LD_LIBRARY_PATH", (base / "tmp").string());
    EXPECT_EQ(hooked("cmake -B build; cmake --build build; build/parts"), "cuRAND 10305, NVRTC 12.4, NCCL 1");
    EXPECT_TRUE(is_file(cuda_home() / "include/curand_mtgp32_kernel.h")) << "clang++ -x cuda includes it";
    EXPECT_TRUE(same_file(cuda_home() / "bin/nvcc", real_part("cuda-12.4") / "bin/nvcc"));
}

TEST_F(RealInstall, CondaTakesTheSameNamesAndProfilesAsTheArchives) {
    NEEDS_PROGRAM("micromamba");
    reach_conda_forge();
    configure("from = 'conda'");
    EXPECT_THAT(cudaenv({"install", "12.4", "--with", "cufft", "--dry-run"}).out,
                Says("cuda-driver-dev", "cuda-profiler-api", "libcurand-dev", "cuda-nvrtc-dev",
                     "cuda-nvtx-dev", "libcublas-dev", "libcufft-dev"));
    EXPECT_TRUE(fails(cudaenv({"install", "12.4", "--with", "cuftt", "--dry-run"}), {"did you mean cufft?"}));
    // From 0.8 the package of that name has no header.
    EXPECT_THAT(cudaenv({"install", "12.4", "--with", "cusparselt=0.7", "--dry-run"}).out,
                HasSubstr("cusparselt[version='0.7.*,<0.8']"));
    configure("");
    fake_system_toolkit(*this, "10.1");
    for (const auto* wanted : {"cudnn", "cudnn=7"}) {
        EXPECT_THAT(cudaenv({"install", "10.1", "--with", wanted, "--dry-run"}).transcript(),
                    Says("exit 0", "(7.6 at most) from conda-forge", "cudatoolkit=10.1"));
    }
}

}  // namespace
}  // namespace cudaenv::test
