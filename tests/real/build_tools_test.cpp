#include "support/live_shell.hpp"
#include "support/real_machine.hpp"

namespace cudaenv::test {
namespace {

class BuildTools : public RealMachine, public testing::WithParamInterface<std::string> {
public:
    void SetUp() override {
        RealMachine::SetUp();
        if (IsSkipped() || HasFatalFailure()) return;
        pin(GetParam());
        add_stale_variables(real_part(GetParam() == "13.0" ? "cuda-12.4" : "cuda-13.0"));
    }

    void write_cmake_project(const std::string& body) const {
        write_file(project / "CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.20)\nset(CMAKE_CUDA_ARCHITECTURES 80)\n" + body);
    }
};

TEST_P(BuildTools, PlainNvccAlsoWithRdc) {
    EXPECT_EQ(hooked("nvcc k.cu && ./a.out"), built_by(GetParam()));
    EXPECT_EQ(hooked("nvcc -rdc=true -cudart shared k.cu -o b.out && ./b.out"), built_by(GetParam()));
}

TEST_P(BuildTools, CMakeWithTheCudaLanguageAndFindCUDAToolkit) {
    write_cmake_project("project(k CXX CUDA)\nfind_package(CUDAToolkit " + GetParam() +
                        " EXACT REQUIRED)\nadd_executable(k k.cu)\ntarget_link_libraries(k CUDA::cudart)\n");
    // Each way of building takes half of the versions, since a configure is slow.
    const std::string build =
        GetParam() == "12.0" || GetParam() == "13.0" ? "build" : (base / "out").string();
    EXPECT_EQ(hooked("cmake -S . -B " + build + " && cmake --build " + build + " && " + build + "/k"),
              built_by(GetParam()));
}

TEST_P(BuildTools, CMakeWithLegacyFindCUDA) {
    write_cmake_project("project(k CXX)\nfind_package(CUDA " + GetParam() +
                        " EXACT REQUIRED)\ncuda_add_executable(k k.cu)\n");
    const std::string build =
        GetParam() == "12.0" || GetParam() == "13.0" ? (base / "out").string() : "build";
    EXPECT_EQ(hooked("cmake -S . -B " + build + " && cmake --build " + build + " && " + build + "/k"),
              built_by(GetParam()));
    EXPECT_THAT(hooked("cudaenv doctor --no-compile | tr '\\n' ' '"),
                AllOf(HasSubstr("CMake takes"), Not(HasSubstr("stale-build"))));
}

TEST_P(BuildTools, Meson) {
    NEEDS_PROGRAM("meson");
    write_file(project / "meson.build",
               "project('k', 'cpp', 'cuda')\nexecutable('k', 'k.cu', dependencies: dependency('cuda'))\n");
    EXPECT_EQ(hooked("meson setup build && ninja -C build && build/k"), built_by(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Real, BuildTools, testing::Values("12.0", "12.4", "12.9", "13.0"),
                         [](const auto& it) { return replace_all(it.param, ".", "_"); });

TEST_F(RealMachine, CMakeTakesThePinThoughItsPrefixPathLeadsToAnotherNvcc) {
    pin("13.0");
    env.set("CMAKE_PREFIX_PATH", real_part("cuda-12.4").string());
    write_file(
        project / "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(k CXX)\nfind_package(CUDAToolkit 13.0 EXACT REQUIRED)\n");
    EXPECT_THAT(hooked("cmake -S . -B build"), StartsWith("-- Build files have been written"));
}

TEST_F(RealMachine, CMakeTakesThePinsCompilerAndRuntimeWhateverItsSearchPathsLeadTo) {
    pin("13.0");
    const auto other = real_part("cuda-12.4");
    // A conda environment that has a framework's runtime, and no compiler.
    make_folders(base / "runtime/lib");
    make_link(other / "lib/libcudart.so", base / "runtime/lib/libcudart.so");
    write_file(project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(k CXX)
find_package(CUDAToolkit REQUIRED)
get_filename_component(runtime ${CUDA_cudart_LIBRARY} REALPATH)
file(WRITE found "${CUDAToolkit_VERSION} ${runtime}")
)");
    for (const auto& [name, folder] :
         {std::pair("CMAKE_PREFIX_PATH", base / "runtime"), std::pair("CMAKE_PROGRAM_PATH", other / "bin"),
          std::pair("CMAKE_LIBRARY_PATH", other / "lib")}) {
        env.set(name, folder.string());
        EXPECT_THAT(hooked("cmake -S . -B build"), StartsWith("-- Build files have been written"));
        EXPECT_THAT(read_file(project / "found"), AllOf(StartsWith("13.0"), HasSubstr("libcudart.so.13")))
            << name;
        env.set(name, std::nullopt);
        remove_tree(project / "build");
    }
}

TEST_F(RealMachine, TheShimCompilesAndLinksFromASubfolder) {
    ASSERT_TRUE(succeeds(cudaenv({"local", "13.0"})));
    make_folders(cwd = project / "src");
    ASSERT_TRUE(succeeds(shim("nvcc", {"../k.cu"})));
    EXPECT_EQ(run(cwd / "a.out").line(), built_by("13.0"));
}

TEST_F(RealMachine, CcacheNeverReturnsTheOtherToolkitsObject) {
    NEEDS_PROGRAM("ccache");
    add_stale_variables(real_part("cuda-12.0"));
    for (const std::string version : {"12.4", "13.0", "12.9", "12.4"}) {
        EXPECT_EQ(
            hooked("cudaenv local " + version + " && ccache nvcc -c k.cu -o k.o && nvcc k.o && ./a.out"),
            built_by(version));
    }
    EXPECT_THAT(run(real_program("ccache"), {"--print-stats"}).out, HasSubstr("cache_miss\t3"));
}

TEST_F(RealMachine, AnOldToolkitCompilesBesideAGccThatItRefuses) {
    NEEDS(!real_part("gcc-14").empty() && !real_program("g++-11").empty(), "gcc 14 and gcc 11");
    prepend_path(real_part("gcc-14") / "bin");
    ASSERT_THAT(run(real_part("cuda-12.0") / "bin/nvcc", {"k.cu"}).err, HasSubstr("unsupported GNU version"));
    add_stale_variables(real_part("cuda-13.0"));
    pin("12.0");
    EXPECT_EQ(hooked("nvcc k.cu && ./a.out"), built_by("12.0"));
    EXPECT_THAT(hooked("gcc -dumpversion"), StartsWith("14"));
    write_file(project / "g.cu", "#include <cstdio>\nint main() { std::printf(\"%d\", __GNUC__); }");
    EXPECT_EQ(hooked("nvcc -ccbin g++-11 g.cu && ./a.out"), "11");
    pin("13.0\ngcc=11");
    EXPECT_EQ(hooked("nvcc g.cu && ./a.out"), "11");
}

class RealShell : public RealMachine, public testing::WithParamInterface<std::string> {};

TEST_P(RealShell, CompilesOnTheLineThatSwitches) {
    NEEDS_PROGRAM(GetParam());
    pin("12.4");
    cwd = home;
    LiveShell shell(*this, GetParam());
    shell.init();
    EXPECT_EQ(shell.type("cd project && nvcc k.cu && ./a.out"), built_by("12.4"));
    EXPECT_EQ(shell.type("cudaenv local 13.0 && nvcc k.cu && ./a.out"), built_by("13.0"));
}

INSTANTIATE_TEST_SUITE_P(Real, RealShell, testing::Values("bash", "zsh", "fish", "tcsh", "pwsh"),
                         [](const auto& it) { return it.param; });

}  // namespace
}  // namespace cudaenv::test
