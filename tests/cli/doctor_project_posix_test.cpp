#include "support/cloned.hpp"

namespace cudaenv::test {
namespace {

TEST_F(Cloned, AHealthyProjectHasNoFindings) {
    makefile("CUDA_HOME ?= /usr/local/cuda\nARCH = -arch=sm_80\n", "#include <cublas_v2.h>\n");
    file("README.md", "Tested with CUDA 12.4.\n");
    write_file(use("12.4") / "lib64/libcublas.so", "");
    driver("550.144.03", "8.6");
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Cloned, DoctorNamesEachObstacleWithItsLineAndStillExitsWith0) {
    makefile("TOOLS ?= /usr/local/cuda\nARCH = -gencode arch=compute_30,code=sm_30\n",
             "#include <cufft.h>\ntexture<float> image;\n");
    file(".gitmodules", "[submodule \"glm\"]\n\tpath = third_party/glm\n");
    make_folders(project / "third_party/glm");
    fake_system_toolkit(*this, "13.0");
    set_system_default(*this, "13.0");
    use("12.4");
    const std::pair<const char*, Strings> expected[] = {
        {"hard-coded-toolkit", {"Makefile:1 names /usr/local/cuda, which is CUDA 13.0", "cudaenv build"}},
        {"hard-coded-arch", {"Makefile:2 asks for sm_30", "cudaenv build --arch"}},
        {"component-missing", {"app.cu:1 uses cuFFT", "cudaenv sync"}},
        {"source-outdated", {"app.cu:2 uses texture references", "11.8", "cudaTextureObject_t"}},
        {"submodule-empty", {".gitmodules:2", "submodule update --init"}}};
    for (const auto& [code, parts] : expected) {
        const auto text = finding(code);
        for (const auto& part : parts) EXPECT_THAT(text, HasSubstr(part));
    }
    EXPECT_TRUE(succeeds(cudaenv({"doctor", "--no-compile"})));
    use("13.0");
    EXPECT_EQ(finding("hard-coded-toolkit"), "");
}

TEST_F(Cloned, AnotherDeclaredCudaIsAWarningAndUnderAPinANote) {
    file("environment.yml", "dependencies:\n  - cudatoolkit=12.1\n");
    prepend_path(fake_system_toolkit(*this, "12.4") / "bin");
    EXPECT_THAT(faults(), ElementsAre("warning project-mismatch"));
    EXPECT_THAT(finding("project-mismatch"),
                Says("environment.yml:2", "cudaenv install 12.1 && cudaenv local 12.1"));
    use("12.4");
    EXPECT_THAT(faults(), IsEmpty());
    EXPECT_THAT(finding("project-mismatch"), HasSubstr("environment.yml:2"));
}

TEST_F(Cloned, ArchitecturesThatMissThisGpuAreNamed) {
    makefile("ARCH = -gencode arch=compute_70,code=sm_70\n");
    use("12.4");
    driver("550.144.03", "8.6");
    EXPECT_THAT(finding("hard-coded-arch"), Says("Makefile:1", "does not run on sm_86"));
}

TEST_F(Cloned, AnOldArchitectureInSetupPyIsALineToEditAndNoReasonToChangeToolkit) {
    extension(".", "os.environ['TORCH_CUDA_ARCH_LIST'] = '3.7+PTX;5.0'\n");
    torch("2.6.0", "'12.6'");
    use("12.6");
    EXPECT_THAT(finding("hard-coded-arch"), HasSubstr("in setup.py:4, delete the line"));
    file("log", "nvcc fatal   : Unsupported gpu architecture 'compute_37'\n");
    EXPECT_THAT(cudaenv({"explain", "log"}).out,
                AllOf(HasSubstr("in setup.py:4, delete the line"), Not(HasSubstr("cudaenv install"))));
}

TEST_F(Cloned, AnRtx4090WithTorchFor117GetsAdviceThatEnds) {
    for (const auto* name : {"gcc.says", "g++.says"}) write_file(bin / name, "11.3.0\n");
    driver("570.86.10", "8.9");
    torch("2.0.1", "'11.7'");
    use("11.7");
    EXPECT_THAT(finding("gpu-unsupported"),
                AllOf(Says("cudaenv local 11.8", "8.6+PTX"), Not(HasSubstr("local 12"))));
    file("log", "nvcc fatal   : Unsupported gpu architecture 'compute_89'\n");
    EXPECT_THAT(cudaenv({"explain", "log"}).out,
                AllOf(Says("cudaenv local 11.8", "sync --arch 8.6+PTX"), Not(HasSubstr("local 12"))));
    pin("11.7\narch=8.6+PTX\n");
    EXPECT_THAT(faults(), IsEmpty());
    use("11.8");
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Cloned, AnArchitectureThatPyTorchDoesNotKnowNeedsANewerPyTorch) {
    torch("2.5.1", "'12.4'");
    use("12.4");
    file("log", "ValueError: Unknown CUDA arch (12.0+PTX) or GPU not supported\n");
    EXPECT_THAT(cudaenv({"explain", "log"}).out, HasSubstr("fix: python -m pip install torch==2.7.1+cu128"));
}

TEST_F(Cloned, OnlySomeWheelsForCuda128RunOnAV100) {
    driver("570.86.10", "7.0");
    use("12.8");
    torch("2.7.1+cu128", "'12.8'");
    EXPECT_THAT(finding("gpu-unsupported"), Says("no code for", "torch==2.7.1+cu126"));
    torch("2.8.0+cu128", "'12.8'");
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Cloned, DoctorAndSyncAgreeOnAFrameworkThatIsOnlyDeclared) {
    extension();
    file("requirements.txt", "torch==2.0.1+cu118\n");
    driver("580.65.06", "12.0");
    fake_gcc(bin, "11.4.0");
    use("11.8");
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).err, HasSubstr("can work is CUDA 12.8 with PyTorch 2.7"));
    EXPECT_THAT(finding("gpu-unsupported"), AllOf(HasSubstr("cudaenv local 12.8"), Not(HasSubstr("PTX"))));
    pin("11.8\narch=9.0+PTX");
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).err, HasSubstr("can work is CUDA 12.8 with PyTorch 2.7"));
    use("12.8");
    EXPECT_THAT(finding("project-mismatch"), AllOf(HasSubstr("keep 12.8"), Not(HasSubstr("local 11.8"))));
}

TEST_F(Cloned, AGpuBeyondTheTablesIsNotCalledFine) {
    use("11.8");
    driver("990.1", "19.0");
    EXPECT_THAT(finding("gpu-unsupported"),
                Says("sm_190", "tables do not say", "cudaenv sync --arch 9.0+PTX"));
    EXPECT_THAT(cudaenv({"match", "torch"}).err, HasSubstr("may not run on it"));
    pin("11.8\narch=9.0+PTX");
    EXPECT_EQ(finding("gpu-unsupported"), "");
}

TEST_F(Cloned, ADriverOfTheRightBranchIsToldTheWholeVersion) {
    use("12.4");
    driver("550.40.07");
    EXPECT_THAT(finding("driver-minor-compat"), HasSubstr("upgrade the driver to 550.54."));
}

}  // namespace
}  // namespace cudaenv::test
