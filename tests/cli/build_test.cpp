#include "support/cloned.hpp"

namespace cudaenv::test {
namespace {

/// The tools are fakes that report how they were called.
class Building : public Cloned {
public:
    Building() {
        pin("12.4");
        for (const auto* tool : {"make", "cmake", "meson", "tool"}) fake_program(bin / tool);
    }

    const fs::path toolkit = fake_system_toolkit(*this, "12.4");

    /// With forward slashes and no quotes, as on every system.
    std::string planned(Strings arguments = {}) const {
        arguments.insert(arguments.begin(), {"build", "--dry-run"});
        return replace_all(replace_all(replace_all(cudaenv(arguments).transcript(), "\\", "/"), "'", ""),
                           "\"", "");
    }
};

TEST_F(Building, PipBuildsEachExtensionWithoutIsolationOrDependencies) {
    extension("ops");
    extension("submodules/knn");
    project_venv("12.4");
    EXPECT_THAT(planned({"--arch", "a100,9.0+PTX"}),
                Says("exit 0", "set TORCH_CUDA_ARCH_LIST=8.0;9.0+PTX", "set MAX_JOBS=", "run .venv/",
                     "-m pip install -v --no-build-isolation --no-deps ./ops", "./submodules/knn"));
    EXPECT_THAT(planned({"--arch", "80", "submodules/knn"}),
                AllOf(HasSubstr("./submodules/knn"), Not(HasSubstr("./ops"))));
}

TEST_F(Building, TheArchitecturesComeFromTheOptionTheUserThePinOrTheGpus) {
    extension();
    project_venv("12.4");
    EXPECT_TRUE(fails(cudaenv({"build"}), {"has no GPU", "cudaenv build --arch 8.0"}));
    driver("550.144.03", "8.9");
    EXPECT_THAT(planned(), HasSubstr("TORCH_CUDA_ARCH_LIST=8.9\n"));
    pin("12.4\narch=7.5\n");
    EXPECT_THAT(planned(), HasSubstr("TORCH_CUDA_ARCH_LIST=7.5\n"));
    env.set("TORCH_CUDA_ARCH_LIST", "7.0");
    EXPECT_THAT(planned(), AllOf(HasSubstr("pip install"), Not(HasSubstr("TORCH_CUDA_ARCH_LIST"))));
    const auto ran = cudaenv({"build", "--arch", "h100", "--", "tool"});
    EXPECT_EQ(Report(ran.out).env.get("TORCH_CUDA_ARCH_LIST"), "9.0");
    EXPECT_EQ(pin_file(), "12.4\narch=7.5\n");
}

TEST_F(Building, AnNvccOnPathThatCannotCompileDoesNotStopIt) {
    makefile();
    fake_conda_package(base / "conda", "cuda-nvcc-tools-12.9.86-he02047a_2");
    prepend_path(fake_program(base / "conda/bin/nvcc").parent_path());
    EXPECT_THAT(finding("toolkit-runtime-only"),
                AllOf(HasSubstr("cudaenv exec"), Not(HasSubstr("cudaenv local"))));
    EXPECT_TRUE(succeeds(cudaenv({"sync"})));
    const auto ran = cudaenv({"build", "--", "tool"});
    EXPECT_TRUE(succeeds(ran));
    EXPECT_EQ(Report(ran.out).env.get("CUDA_HOME"), toolkit.string());
}

TEST_F(Building, ItInstallsIntoASystemPythonOnlyIfThatIsNamed) {
    extension();
    pin("12.4\narch=8.0\n");
    EXPECT_TRUE(fails(cudaenv({"build"}), {"no Python environment yet", "pip install torch==", "+cu124"}));
    torch("2.5.1", "'12.4'");
    EXPECT_TRUE(fails(cudaenv({"build"}), {"only if you name it", "cudaenv build --python"}));
    EXPECT_THAT(planned({"--python", "python"}), HasSubstr("-m ensurepip"));
    fake_program(bin / "uv");
    EXPECT_THAT(planned({"--python", "python"}),
                Says("the build needs setuptools", "uv pip install --python"));
}

TEST_F(Building, MissingRequirementsStopItWithTheirCommand) {
    extension();
    file("pyproject.toml",
         "[build-system]\nrequires = ['setuptools', 'torch', 'Cython>=3', 'pywin32; os_name == \"nt\"']\n");
    project_venv("12.4", {"pip-24.0", "setuptools-68.0.0"});
    EXPECT_THAT(planned({"--arch", "80"}), Says("exit 1", "-m pip install Cython>=3 wheel`"));
}

TEST_F(Building, CudaIsTurnedOnWhereItIsOffByDefault) {
    file(
        "CMakeLists.txt",
        "project(app CXX)\noption(APP_CUDA \"Use CUDA\" OFF)\nif(APP_CUDA)\n  enable_language(CUDA)\n  add_library(app app.cu)\nendif()\n");
    file("app.cu", "__global__ void kernel() {}\n");
    EXPECT_THAT(planned({"--arch", "8.6"}),
                Says("run cmake -S . -B build",
                     "-DCMAKE_BUILD_TYPE=Release -DAPP_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES:STRING=86",
                     "run cmake --build build"));
}

TEST_F(Building, AMakefilesOwnVariablesAreOverridden) {
    makefile("TOOLS ?= /usr/local/cuda-9.0\nARCH = -gencode arch=compute_30,code=sm_30\n");
    EXPECT_TRUE(fails(cudaenv({"build"}), {"--arch"}));
    EXPECT_THAT(planned({"--arch", "80"}), Says("run make -j", "ARCH=-gencode=arch=compute_80,code=sm_80",
                                                "TOOLS=" + toolkit.generic_string()));
    EXPECT_THAT(planned({"--", "make", "ARCH=mine"}), HasSubstr("run make ARCH=mine TOOLS="));
}

TEST_F(Building, AMakefilesListThatFollowsTheToolkitIsReplacedToo) {
    makefile(
        "ifeq ($(shell nvcc --version | grep -c 13.0),1)\nARCH ?= -gencode=arch=compute_75,code=sm_75\n"
        "else\nARCH ?= -gencode=arch=compute_60,code=sm_60\nendif\n");
    EXPECT_THAT(planned(), AllOf(HasSubstr("run make"), Not(HasSubstr("ARCH="))));
    EXPECT_THAT(planned({"--arch", "80"}), HasSubstr("ARCH=-gencode=arch=compute_80,code=sm_80"));
}

TEST_F(Building, AStaleCMakeTreeIsClearedOnlyWithConsentAndKeepsItsOptions) {
    cmake_project();
    const auto old = fake_system_toolkit(*this, "11.8").generic_string();
    const std::string options =
        "APP_FAST:BOOL=ON\nCUDA_ARCH_BIN:STRING=8.0\nCMAKE_GENERATOR:INTERNAL=Ninja\n";
    const auto cache = options + "CMAKE_CUDA_COMPILER:FILEPATH=" + old + "/bin/" +
                       native_rules().program("nvcc") + "\nNCCL_LIBRARY:FILEPATH=" + old +
                       "/lib64/libnccl.so\nHAVE_THING:INTERNAL=1\n";
    file("build/CMakeCache.txt", cache);
    file("build/notes.txt", "mine");
    EXPECT_TRUE(
        fails(cudaenv({"build", "--arch", "80"}), {"clear what CMake knows", "of CUDA 11.8", "--yes"}));
    EXPECT_EQ(read_file(project / "build/CMakeCache.txt"), cache);
    cudaenv({"build", "--arch", "80", "--yes"});
    EXPECT_EQ(read_file(project / "build/CMakeCache.txt"), options);
    EXPECT_EQ(read_file(project / "build/notes.txt"), "mine");
}

TEST_F(Building, SetuptoolsTreeOfAnotherToolkitIsStale) {
    extension();
    project_venv("12.4");
    const auto nvcc = [&](const fs::path& folder) {
        file("build/temp.any/build.ninja",
             "cxx = c++\nnvcc = " + (folder / "bin" / native_rules().program("nvcc")).string() + "\n");
    };
    nvcc(toolkit);
    EXPECT_THAT(planned({"--arch", "80"}), Not(HasSubstr("clear")));
    nvcc(fake_system_toolkit(*this, "12.1"));
    EXPECT_THAT(planned({"--arch", "80"}), HasSubstr("clear temp.* and lib.*"));
}

TEST_F(Building, AFailedBuildRepeatsTheWarningsAboutTheProject) {
    extension(".", "os.environ['TORCH_CUDA_ARCH_LIST'] = '3.7;7.5'\n");
    project_venv("12.4");
    const auto failed = cudaenv({"build", "--arch", "80", "--", "tool", "--exit", "1"});
    EXPECT_THAT(std::string(after(failed.err, "the build failed")), Says("hard-coded-arch", "setup.py:4"));
}

TEST_F(Building, ACommandRunsInItsFolderWithTheToolkitAndKeepsItsExitCode) {
    make_folders(project / "part");
    const auto ran =
        cudaenv({"build", "part", "--", "tool", "--to", "report", "--exit", "7", "--yes", "a b"});
    EXPECT_TRUE(fails(ran, {"run tool --to report", "failed with exit code 7"}, 7));
    const Report report(read_file(project / "part/report"));
    EXPECT_EQ(report.env.get("CUDA_HOME"), toolkit.string());
    EXPECT_EQ(report.arguments.back(), "a b");
    EXPECT_TRUE(fails(cudaenv({"build", "--", "absent"}), {"command not found"}, 127));
    EXPECT_TRUE(fails(cudaenv({"build", "--"}), {"a command must follow"}, 2));
    EXPECT_TRUE(fails(cudaenv({"build", "make"}), {"make is not a folder", "cudaenv build -- make"}));
}

TEST_F(Building, AnotherCloneGetsItsOwnPin) {
    makefile();
    remove_file(project / ".cuda-version");
    cwd = home;
    EXPECT_THAT(planned({"project"}), Says("project/.cuda-version", "run make"));
    EXPECT_TRUE(fails(cudaenv({"build"}), {"found no CUDA code", "cudaenv build -- make"}));
}

TEST_F(Building, ABuildThatMadeNoCudaCodeFails) {
    makefile();
    EXPECT_THAT(cudaenv({"build"}).transcript(), Says("exit 1", "extension-no-gpu-code"));
    file("app.ptx", "");
    EXPECT_THAT(cudaenv({"build"}).transcript(), Says("exit 0", "built with CUDA 12.4"));
}

TEST_F(Building, CodeThatCompilesAtFirstImportHasNothingToBuild) {
    file("ops/fused.py",
         "from torch.utils.cpp_extension import load\nops = load(name='fused', sources=['fused.cu'])\n");
    file("ops/fused.cu", "__global__ void kernel() {}\n");
    project_venv("12.4");
    EXPECT_TRUE(fails(cudaenv({"build"}),
                      {"ops/fused.py:2 compiles when it is first used", "cudaenv exec python"}, 0));
}

TEST_F(Building, APartWithAnotherPinIsLeftOutWithAWarning) {
    const auto other = fake_system_toolkit(*this, "12.6");
    for (const std::string part : {"plain", "same", "other"}) {
        file(part + "/Makefile", "app: app.cu\n\tnvcc app.cu -o app\n");
        file(part + "/app.cu", "__global__ void kernel() {}\n");
    }
    file("same/.cuda-version", "12.4\n");
    file("other/.cuda-version", "12.6\n");
    EXPECT_THAT(planned(), AllOf(Says("make -C plain", "make -C same", "other has a pin of its own",
                                      "cudaenv build other"),
                                 Not(HasSubstr("make -C other"))));
    EXPECT_EQ(Report(cudaenv({"build", "other"}).out).env.get("CUDA_HOME"), other.string());
}

TEST_F(Building, OneOfManySamplesGetsOnlyItsOwnBuildAndComponents) {
    for (int i = 0; i < 120; ++i)
        file("sample" + std::to_string(i) + "/Makefile", "app: app.cu\n\tnvcc app.cu -lcufft\n");
    file("sample_last/Makefile", "app: app.cu\n\tnvcc app.cu\n");
    const auto is_alone = Not(AnyOf(HasSubstr("sample0"), HasSubstr("cufft"), HasSubstr("first 100")));
    EXPECT_THAT(planned({"sample_last"}), AllOf(HasSubstr("run make -C sample_last"), is_alone));
    cwd = project / "sample_last";
    EXPECT_THAT(planned(), AllOf(HasSubstr("run make -j"), is_alone));
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).transcript(), AllOf(HasSubstr("exit 0"), is_alone));
}

TEST_F(Building, AnUnknownNameInThePinIsAWarningBeforeAnyBuild) {
    makefile();
    pin("12.4\narch=a1000x\n");
    for (const auto& command : {Strings{"build", "--dry-run"}, Strings{"exec", "tool"}, Strings{"env"}})
        EXPECT_THAT(cudaenv(command).err, HasSubstr("the GPU a1000x is unknown")) << command.front();
}

TEST_F(Building, TheCommandThatRemainsKeepsTheArchitectures) {
    extension();
    EXPECT_TRUE(
        fails(cudaenv({"build", "--arch", "h100"}), {"no Python environment", "cudaenv build --arch 9.0"}));
}

TEST_F(Building, AMakefileThatNamesNoGpuGetsThemThroughNvccsOwnVariable) {
    makefile();
    EXPECT_THAT(planned({"--arch", "h100"}),
                HasSubstr("set NVCC_APPEND_FLAGS=-gencode=arch=compute_90,code=sm_90\n"));
    EXPECT_THAT(planned({"--arch", "h100", "--", "make", "app"}), HasSubstr("set NVCC_APPEND_FLAGS="));
    EXPECT_THAT(planned({"--arch", "h100", "--", "make", "ARCH=-arch=sm_80"}),
                Not(HasSubstr("NVCC_APPEND_FLAGS")));
    EXPECT_THAT(planned(), Not(HasSubstr("NVCC_APPEND_FLAGS")));
    makefile("app.ptx: app.cu\n\tnvcc -ptx app.cu\n");
    EXPECT_THAT(planned({"--arch", "h100"}), HasSubstr("set NVCC_APPEND_FLAGS="));
    EXPECT_THAT(planned({"--arch", "a100,h100"}),
                AllOf(HasSubstr("run make"), Not(HasSubstr("NVCC_APPEND_FLAGS"))));
    makefile("ARCH = -arch=sm_$(shell ./detect)\n");
    EXPECT_THAT(planned({"--arch", "h100"}),
                AllOf(HasSubstr("run make"), Not(HasSubstr("NVCC_APPEND_FLAGS"))));
}

TEST_F(Building, AMakefileThatOnlyCallsOthersIsTheBuild) {
    file("kernels/Makefile", "app: app.cu\n\t${NVCC} -I${TOOLS}/include app.cu -o app\n");
    file("kernels/app.cu", "__global__ void kernel() {}\n");
    for (const std::string call : {"make --directory kernels", "cd kernels && make"}) {
        file("Makefile", "TOOLS = /opt/cuda\nexport TOOLS\nall:\n\t" + call + "\n");
        EXPECT_THAT(planned(), AllOf(Says("run make -j", "TOOLS="), Not(HasSubstr("-C kernels")))) << call;
    }
}

TEST_F(Building, ASetupThatLooksForAGpuIsToldToBuildForCudaAnyway) {
    extension(
        ".",
        "with_cuda = torch.cuda.is_available()\nif os.getenv('FORCE_CUDA', '0') == '1':\n    with_cuda = True\n");
    project_venv("12.4");
    EXPECT_THAT(planned({"--arch", "80"}), HasSubstr("set FORCE_CUDA=1\n"));
}

TEST_F(Building, OnlyTheOldFindCudaNeedsNvccsOwnVariable) {
    cmake_project();
    EXPECT_THAT(planned({"--arch", "80"}),
                AllOf(HasSubstr("run cmake"), Not(HasSubstr("NVCC_APPEND_FLAGS"))));
    file("CMakeLists.txt", "project(app)\nfind_package(CUDA REQUIRED)\ncuda_add_executable(app app.cu)\n");
    EXPECT_THAT(planned({"--arch", "80"}), HasSubstr("set NVCC_APPEND_FLAGS=-gencode=arch=compute_80"));
}

TEST_F(Building, AVariableOfTheProjectsOwnGetsTheToolkit) {
    extension(".", "top = os.environ.get('CUDA_ROOT', '/usr/local/cuda')\nos.getenv('CUDA_ROOTS')\n");
    project_venv("12.4");
    const Report report(cudaenv({"build", "--arch", "80", "--", "tool"}).out);
    EXPECT_EQ(report.env.get("CUDA_ROOT"), toolkit.string());
    EXPECT_EQ(report.env.get("CUDA_ROOTS"), std::nullopt);
}

TEST_F(Building, AVariableForAnAddOnThatIsNeededGetsTheToolkitUnlessTheUserHasSetIt) {
    mirror.add_cudnn("9.1.0", 12);
    makefile("FLAGS = -I$(CUDNN_ROOT)/include -I$(CUDSS_ROOT)/include\n", "#include <cudnn.h>\n");
    const auto built = [&] { return Report(cudaenv({"build", "--yes", "--", "tool"}).out).env; };
    const auto given = built();
    EXPECT_TRUE(is_file(fs::path(given.text("CUDNN_ROOT")) / "include/cudnn.h"));
    EXPECT_FALSE(given.get("CUDSS_ROOT"));
    env.set("CUDNN_ROOT", "mine");
    EXPECT_EQ(built().text("CUDNN_ROOT"), "mine");
}

TEST_F(Building, APackageThatSetupImportsIsAskedForAndOneForRunningIsNot) {
    file("setup.py",
         "import numpy\ntry:\n    import psutil\nexcept ImportError:\n    pass\nsetup(sources=['ops.cu'])\n");
    file("ops.cu", "__global__ void kernel() {}\n");
    file("requirements.txt", "jax\n");
    project_venv("12.4");
    EXPECT_THAT(planned({"--arch", "80"}), HasSubstr("the build needs numpy, which"));
    project_venv("12.4", {"numpy-2.1.0"});
    EXPECT_THAT(planned({"--arch", "80"}), Says("exit 0", "pip install -v --no-build-isolation"));
}

}  // namespace
}  // namespace cudaenv::test
