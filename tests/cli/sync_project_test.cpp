#include "support/cloned.hpp"

namespace cudaenv::test {
namespace {

constexpr const char* old_environment =
    "name: splat\ndependencies:\n  - python=3.8\n  - pytorch=1.11.0\n  - cudatoolkit=11.3\n";

TEST_F(Cloned, SyncPinsWhatTheFilesAskForAndSaysHowToMakeTheEnvironment) {
    extension();
    file("environment.yml", "name: splat\ndependencies:\n  - pytorch=2.5.1\n  - pytorch-cuda=12.4\n");
    file("Dockerfile", "FROM nvidia/cuda:11.8.0-devel-ubuntu22.04\n");
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).out, Says("install CUDA 12.4.1", "pin CUDA 12.4"));
    EXPECT_FALSE(path_exists(managed) || path_exists(project / ".cuda-version"));
    const auto synced = cudaenv({"sync", "--yes"});
    EXPECT_TRUE(fails(
        synced,
        {"environment.yml:4 asks for CUDA 12.4", "Dockerfile:1 asks for CUDA 11.8", "compiles and links",
         "conda env create -n splat -f environment.yml\n  conda activate splat\n  cudaenv build --arch 8.0"},
        0));
    EXPECT_EQ(pin_file(), "12.4\n");
    EXPECT_THAT(synced.err, HasSubstr("CONDA_OVERRIDE_CUDA"));
    driver("550.144.03");
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).err,
                AllOf(HasSubstr("env create"), Not(HasSubstr("CONDA_OVERRIDE_CUDA"))));
}

TEST_F(Cloned, LocalAutoNamesAFileThatItCouldNotRead) {
    file("environment.yml", "dependencies: [cudatoolkit=11.3\n");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"name no version", "hint: environment.yml:"}));
}

TEST_F(Cloned, SyncGivesTheCommandsOfTheProjectsOwnTool) {
    struct Row {
        std::string file, text;
        Strings commands;
    };
    const Row rows[] = {
        {"requirements.txt",
         "torch==2.4.1+cu124\ntqdm\n",
         {"conda create -n project -c conda-forge python=3.12", "pip install torch==2.4.1+cu124 --index-url",
          "-r requirements.txt torch==2.4.1"}},
        {"uv.lock",
         "version = 1\n[[package]]\nname = \"torch\"\nversion = \"2.5.1+cu124\"\n",
         {"uv sync", "uv run --no-sync cudaenv build"}},
        {"environment.yml",
         "name: a; rm -rf b\ndependencies:\n  - cuda-version=12.4\n",
         {"env create -n project -f", "pip install torch==2.6.0+cu124"}},
    };
    extension();
    fake_system_toolkit(*this, "12.4");
    for (const auto& row : rows) {
        file(row.file, row.text);
        const auto said = cudaenv({"sync", "--dry-run"}).err;
        for (const auto& command : row.commands) EXPECT_THAT(said, HasSubstr(command));
        remove_file(project / row.file);
    }
}

TEST_F(Cloned, SyncDownloadsOnlyWhatAProjectWithNoFrameworkUses) {
    makefile("", "#include <cufft.h>\n#ifdef WITH_DNN\n#include <cudnn.h>\n#endif\n");
    file("README.md", "Tested with CUDA 12.4.\n");
    const auto synced = cudaenv({"sync", "--yes", "--arch", "a100,8.6+PTX"});
    EXPECT_TRUE(fails(synced,
                      {"app.cu:1 uses cuFFT", "optional parts, such as app.cu:3, use cudnn",
                       "write with=cufft", "run:\n  cudaenv build\n"},
                      0));
    EXPECT_THAT(synced.err, Not(HasSubstr("libcusolver")));
    EXPECT_EQ(pin_file(), "12.4\narch=8.0, 8.6+PTX\nwith=cufft\n");
    EXPECT_TRUE(is_file(cuda_home() / "include/cufft.h"));
    const auto before = snapshot(home);
    EXPECT_TRUE(succeeds(cudaenv({"sync", "--arch", "8.0,8.6+PTX"})));
    EXPECT_EQ(snapshot(home), before);
    ASSERT_TRUE(succeeds(install()));
    EXPECT_TRUE(is_file(cuda_home() / "include/cusolverDn.h"));
}

TEST_F(Cloned, SyncTakesTheToolkitInUseWhereNothingNamesAVersion) {
    makefile();
    fake_system_toolkit(*this, "12.6");
    prepend_path(fake_system_toolkit(*this, "12.1") / "bin");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"name no version"}));
    EXPECT_TRUE(fails(cudaenv({"sync", "--yes"}), {"CUDA 12.1 is in use here"}, 0));
    EXPECT_TRUE(fails(cudaenv({"sync", "--arch", "voodoo2"}), {"does not know voodoo2"}, 2));
}

TEST_F(Cloned, AConflictIsListedAndNothingIsPinned) {
    file("environment.yml", old_environment);
    file("requirements.txt", "torch==2.7.0+cu126\n");
    for (const auto& command : {Strings{"sync", "--yes"}, Strings{"local", "--auto"}})
        EXPECT_TRUE(fails(cudaenv(command),
                          {"environment.yml:5", "requirements.txt:1", "`cudaenv local 11.3 --force`"}));
    EXPECT_FALSE(path_exists(project / ".cuda-version"));
    EXPECT_TRUE(succeeds(cudaenv({"local", "-f", "11.3"})));
}

TEST_F(Cloned, TheProjectsVenvDecidesAndIsNotRun) {
    file("environment.yml", old_environment);
    torch("2.1.0", "'12.1'");
    project_venv("12.4");
    const auto interpreter =
        glob(project / ".venv", native_rules().is_windows() ? "Scripts/python*" : "bin/python*").at(0);
    write_file(interpreter.string() + ".says", "");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}),
                      {"built for CUDA 12.4", "environment.yml:5 asks for CUDA 11.3", "pinned 12.4"}, 0));
    EXPECT_FALSE(path_exists(interpreter.string() + ".calls"));
    env.set("CONDA_PREFIX", venv.string());
    env.set("CONDA_DEFAULT_ENV", "base");
    EXPECT_THAT(cudaenv({"local", "--auto"}).err, HasSubstr("pinned 12.4"));
    env.set("CONDA_DEFAULT_ENV", "work");
    EXPECT_THAT(cudaenv({"local", "--auto"}).err, HasSubstr("pinned 12.1"));
}

TEST_F(Cloned, LocalWarnsOfAStaleTreeAndOfAnotherPyTorch) {
    const auto nvcc = fake_system_toolkit(*this, "11.8") / "bin" / native_rules().program("nvcc");
    fake_system_toolkit(*this, "12.4");
    file("build/CMakeCache.txt", "CMAKE_CUDA_COMPILER:FILEPATH=" + nvcc.generic_string() + "\n");
    torch("2.5.1", "'11.8'");
    EXPECT_TRUE(fails(cudaenv({"local", "12.4"}),
                      {"built for CUDA 11.8, so it refuses", "will keep using the old toolkit"}, 0));
    EXPECT_THAT(cudaenv({"local", "11.8"}).err,
                AllOf(Not(HasSubstr("PyTorch")), Not(HasSubstr("old toolkit"))));
}

TEST_F(Cloned, FrameworksOfOneMajorShareAToolkit) {
    torch("2.7.1+cu128", "'12.8'");
    write_file(site / "onnxruntime/capi/build_and_package_info.py",
               "package_name = 'onnxruntime-gpu'\n__version__ = '1.20.1'\ncuda_version = '12.2'\n");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"pinned 12.8"}, 0));
}

TEST_F(Cloned, SyncBringsWhatTensorFlowLoads) {
    mirror.add_cudnn("8.9.7", 12);
    mirror.add_component("12.4.1", "libcurand", {{"include/curand.h", ""}, library_entry("curand")});
    write_file(
        site / "tensorflow/python/platform/build_info.py",
        "build_info = OrderedDict([('cuda_version', '12.4'), ('cudnn_version', '8'), ('is_cuda_build', True)])\n");
    python({site});
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).transcript(),
                Says("libcufft", "cuDNN 8.9.7", "write cudnn=8", "write with=cufft"));
}

TEST_F(Cloned, SyncSaysBeforeAnyDownloadThatTheGpuIsTooNew) {
    extension();
    file("ops.cu", "#include <THC/THC.h>\n");
    file("environment.yml", replace_all(old_environment, "1.11.0", "1.10.2"));
    fake_system_toolkit(*this, "11.3");
    fake_system_toolkit(*this, "12.8");
    fake_gcc(bin, "10.4.0", "-10");
    driver("580.95.05", "8.9");
    const auto on_4090 = cudaenv({"sync", "--dry-run"});
    EXPECT_THAT(on_4090.transcript(), Says("compiles for 8.6+PTX", "pin CUDA 11.3", "env create"));
    driver("580.95.05", "12.0");
    const auto on_5090 = cudaenv({"sync", "--dry-run"});
    EXPECT_THAT(on_5090.transcript(), AllOf(Says("CUDA 12.8 with PyTorch 2.7", "ops.cu:1 uses THC/THC.h",
                                                 "pin CUDA 12.8", "+cu128"),
                                            Not(HasSubstr("env create"))));
}

TEST_F(Cloned, OfTheBuildsThatAReadmeListsItTakesOneForTheChosenCuda) {
    extension();
    fake_system_toolkit(*this, "12.4");
    file("README.md",
         "- PyTorch `2.3.1+cu118`\n- PyTorch `2.4.1+cu124`\n\n"
         "    pip install torch --index-url https://example.org/whl/cu124\n");
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).transcript(), Says("pin CUDA 12.4", "torch==2.4.1+cu124"));
}

}  // namespace
}  // namespace cudaenv::test
