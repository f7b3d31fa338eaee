#include "support/mirror.hpp"
#include "support/real_machine.hpp"

// From a fresh clone to a program, with the real tools.
namespace cudaenv::test {
namespace {

class RealClone : public RealMachine {
public:
    void SetUp() override {
        RealMachine::SetUp();
        make_folders(project / ".git");
        write_file(project / "README.md", "Tested with CUDA 12.4.\n");
    }

    std::string build_and_run(const std::string& built_program) const {
        const auto built = cudaenv({"build", "--yes", "--arch", "8.0"});
        if (built.status != 0 || !contains(after(built.err, "built with"), "sm_80"))
            return built.transcript();
        return run(project / built_program).line();
    }
};

TEST_F(RealClone, AMakefileWithItsOwnToolkitAndAnOldArchitectureBuilds) {
    write_file(
        project / "Makefile",
        "TOOLS ?= /usr/local/cuda\nARCH = -gencode arch=compute_30,code=sm_30\n"
        "app: k.o\n\t$(TOOLS)/bin/nvcc $(ARCH) k.o -o app\nk.o: k.cu\n\t$(TOOLS)/bin/nvcc $(ARCH) -c k.cu\n");
    EXPECT_EQ(build_and_run("app"), built_by("12.4"));
    pin("12.9");
    EXPECT_EQ(build_and_run("app"), built_by("12.9"));
}

TEST_F(RealClone, AMakefileThatLinksTheDriverBuildsOnAMachineWithoutOne) {
    write_file(project / "Makefile",
               "app: k.cu\n\tnvcc -c k.cu\n\tg++ k.o -L$(CUDA_HOME)/lib64 -lcudart -lcuda -o app\n");
    pin("13.0");
    EXPECT_TRUE(succeeds(cudaenv({"build", "--yes"})));
    EXPECT_TRUE(is_file(project / "app"));
}

TEST_F(RealClone, TheLinkerFindsTheToolkitThoughTheProjectNamesNoFolder) {
    write_file(project / "app.c",
               "#include <cuda_runtime_api.h>\n#include <stdio.h>\n"
               "int main(void) { printf(\"%d %s\\n\", CUDART_VERSION, cudaGetErrorName(cudaSuccess)); }\n");
    const auto said_by = [&](const std::string& built_program) {
        EXPECT_TRUE(succeeds(cudaenv({"build", "--yes", "--arch", "8.0"})));
        return cudaenv({"exec", (project / built_program).string()}).line();
    };
    write_file(project / "Makefile", "app: app.c\n\tgcc -I$(CUDA_HOME)/include app.c -lcudart -o app\n");
    EXPECT_EQ(said_by("app"), "12040 cudaSuccess");
    write_file(
        project / "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(app C CUDA)\nadd_executable(app app.c)\n"
        "include_directories(${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})\ntarget_link_libraries(app cudart)\n");
    EXPECT_EQ(said_by("build/app"), "12040 cudaSuccess");
}

TEST_F(RealClone, CMakeFollowsANewPinAndKeepsItsOptions) {
    write_file(
        project / "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(app LANGUAGES CUDA)\nset(NAME app CACHE STRING \"\")\nadd_executable(${NAME} k.cu)\n");
    ASSERT_TRUE(succeeds(sh("cudaenv exec --cuda 12.9 cmake -B build -DNAME=mine && cmake --build build")));
    EXPECT_EQ(build_and_run("build/mine"), built_by("12.4"));
}

TEST_F(RealClone, MesonFollowsANewPinAndKeepsItsOptions) {
    NEEDS_PROGRAM("meson");
    write_file(project / "meson.build", "project('app', 'cuda')\nexecutable(get_option('name'), 'k.cu')\n");
    write_file(project / "meson_options.txt", "option('name', type: 'string', value: 'app')\n");
    ASSERT_TRUE(succeeds(sh("cudaenv exec --cuda 12.9 meson setup build -Dname=mine")));
    EXPECT_THAT(cudaenv({"build", "--dry-run", "--arch", "8.0"}).out, HasSubstr("set up for CUDA 12.9"));
    EXPECT_EQ(build_and_run("build/mine"), built_by("12.4"));
    EXPECT_THAT(std::string(after(cudaenv({"build", "--arch", "7.5"}).err, "built with")),
                HasSubstr("sm_75"));
}

TEST_F(RealClone, APyTorchExtensionThatLooksForAGpuBuildsWithoutOne) {
    const auto torch = real_part("torch-12.6");
    if (torch.empty()) GTEST_SKIP() << "needs PyTorch, which CI fetches when the disk has room";
    // The nearest real toolkit. This extension includes no math headers, so the mirror's will do.
    pin("12.9");
    const FakeMirror mirror(*this);
    mirror.add_cuda("12.9.1");
    env.set("CUDAENV_MIRROR", mirror.folder.string());
    ASSERT_TRUE(succeeds(
        run(torch / "bin/python", {"-m", "venv", "--without-pip", "--system-site-packages", ".venv"})));
    write_file(project / "ops/setup.py", R"(import os, torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
extensions = []
if torch.cuda.is_available() or "TORCH_CUDA_ARCH_LIST" in os.environ:
    extensions.append(CUDAExtension("ops", ["ops.cu"]))
setup(name="ops", version="1", py_modules=[], ext_modules=extensions, cmdclass={"build_ext": BuildExtension})
)");
    write_file(project / "ops/ops.cu", R"(#include <Python.h>
#include <c10/cuda/CUDAStream.h>
__global__ void kernel() {}
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "ops"};
PyMODINIT_FUNC PyInit_ops() {
    PyObject* module = PyModule_Create(&definition);
    PyModule_AddIntConstant(module, "nvcc", __CUDACC_VER_MAJOR__ * 10 + __CUDACC_VER_MINOR__);
    return module;
}
)");
    EXPECT_TRUE(fails(cudaenv({"build", "--yes"}), {"--arch"}));
    EXPECT_THAT(cudaenv({"build", "--yes", "--arch", "8.0"}).transcript(),
                AllOf(StartsWith("exit 0"), HasSubstr("built with CUDA 12.9, for sm_80")));
    EXPECT_EQ(sh("cd; project/.venv/bin/python -c 'import torch, ops; print(ops.nvcc)'").line(), "129");
}

}  // namespace
}  // namespace cudaenv::test
