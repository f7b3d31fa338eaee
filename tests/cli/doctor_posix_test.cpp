#include "diagnosis/advice/finding.hpp"
#include "support/examined.hpp"

// doctor on toolkits, drivers and compilers.
namespace cudaenv::test {
namespace {

using Doctor = Examined;

TEST_F(Doctor, AHealthyWorkstationGetsNoWarningOnOneScreenAndNothingChanges) {
    driver("550.144.03");
    fake_gcc(bin, "12.2.0");
    torch("2.5.1+cu124", "'12.4'");
    use("12.4");
    remove_tree(root);
    const auto before = snapshot(home);
    const auto result = cudaenv({"doctor"});
    EXPECT_TRUE(succeeds(result));
    EXPECT_THAT(result.out,
                AllOf(Says("550.144.03", "sm_80", "gcc 12.2.0", "PyTorch 2.5.1+cu124", "No problems found."),
                      Not(HasSubstr("\x1b"))));
    EXPECT_LE(lines_of(result.out).size(), 24U);
    EXPECT_EQ(snapshot(home), before);
    EXPECT_THAT(names_in(base / "tmp"), IsEmpty());
}

TEST_F(Doctor, ACleanReportSaysHowFarItGoes) {
    use("12.4");
    EXPECT_THAT(replace_all(cudaenv({"doctor", "--no-compile"}).out, "\n", " "),
                Says("Checked: the choice of toolkit", "Not checked: the driver, the GPU", "a trial compile",
                     "`cudaenv explain`"));
}

TEST_F(Doctor, ErrorsComeFirstAndARepeatIsCounted) {
    const auto old = fake_system_toolkit(*this, "11.8");
    use("12.4");
    for (const auto* build : {"a", "b", "c", "d", "e"})
        write_file(project / build / "CMakeCache.txt", "CUDA_TOOLKIT_ROOT_DIR:PATH=" + old.string() + "\n");
    env.set("NVCC_PREPEND_FLAGS", "UNSET -O2");
    const auto report = cudaenv({"doctor", "--no-compile"}).out;
    EXPECT_THAT(std::string(before(report, "warning:")),
                Says("error: nvcc-flags-invalid", "export NVCC_PREPEND_FLAGS=-O2\n"));
    EXPECT_THAT(std::string(after(report, "warning: stale-build (5 times)")),
                AllOf(HasSubstr("and 2 more"), Not(HasSubstr("warning:"))));
}

TEST_F(Doctor, ALoginNodeWithoutAGpuGetsOnlyNotes) {
    fake_program(bin / "nvidia-smi",
                 "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.\n");
    torch("2.5.1", "'12.4'");
    use("12.4");
    EXPECT_THAT(faults(), IsEmpty());
    EXPECT_THAT(finding("no-driver"), HasSubstr("fine for building"));
    EXPECT_THAT(finding("torch-arch-list"), HasSubstr("export TORCH_CUDA_ARCH_LIST="));
    EXPECT_EQ(finding("probe-failed"), "");
}

TEST_F(Doctor, WslGetsNoWarningUntilALinuxDriverIsInstalled) {
    fake_program(sysroot / "usr/lib/wsl/lib/nvidia-smi", "NVIDIA GeForce RTX 4090, 551.61, 8.9\n");
    write_file(sysroot / "usr/lib/wsl/lib/libcuda.so.1", "");
    use("12.4");
    EXPECT_THAT(faults(), IsEmpty());
    EXPECT_THAT(cudaenv({"doctor", "--no-compile"}).out, HasSubstr("through WSL"));
    write_file(sysroot / "usr/lib64/libcuda.so.550.54.14", "");
    make_link("libcuda.so.550.54.14", sysroot / "usr/lib64/libcuda.so.1");
    EXPECT_THAT(faults(), ElementsAre("error wrong-libcuda"));
}

TEST_F(Doctor, TellsAnInvalidPinFromAMissingOne) {
    pin("12,4");
    EXPECT_THAT(faults(), ElementsAre("error pin-invalid"));
    pin("12.4");
    EXPECT_THAT(faults(), ElementsAre("error pin-missing"));
    EXPECT_EQ(cudaenv({"doctor"}).status, 1);
    use("12.4");
    pin("12.4\ncolour=red");
    EXPECT_THAT(faults(), ElementsAre("warning unknown-key"));
}

TEST_F(Doctor, AnInvalidCudaHomeGetsItsRcLineAndTheCorrection) {
    const auto toolkit = fake_system_toolkit(*this, "12.4").string();
    write_file(home / ".bashrc",
               "# CUDA_HOME=x\nexport CUDA_HOME=$CUDA_HOME:/usr/local/cuda\nexport NVHPC_CUDA_HOME=x\n");
    for (const auto& [value, defect] :
         {std::pair(":" + toolkit, "it is a list"), {toolkit + "/bin", "inside a toolkit"}}) {
        env.set("CUDA_HOME", value);
        EXPECT_THAT(finding("cuda-home-invalid"),
                    Says(defect, ".bashrc:2", "export CUDA_HOME=" + toolkit + "\n"));
    }
}

TEST_F(Doctor, SelectorsThatDisagreeAreNamed) {
    prepend_path(fake_system_toolkit(*this, "11.8") / "bin");
    env.set("CUDA_PATH", fake_system_toolkit(*this, "12.6").string());
    env.set("SECRET_TOKEN", "hunter2");
    EXPECT_THAT(faults(), ElementsAre("error selectors-disagree"));
    EXPECT_THAT(finding("selectors-disagree"), Says("nvcc on PATH gives 11.8", "CUDA_PATH gives 12.6"));
    EXPECT_THAT(cudaenv({"doctor", "--json"}).out, Not(HasSubstr("hunter2")));
}

TEST_F(Doctor, JudgesTheDriverAgainstTheToolkit) {
    driver("535.104.05");
    use("11.3");
    EXPECT_THAT(faults(), IsEmpty());
    EXPECT_THAT(cudaenv({"doctor", "--no-compile"}).out,
                HasSubstr("(12.2) is the newest that the driver supports"));
    use("12.8");
    EXPECT_THAT(faults(), ElementsAre("warning driver-minor-compat"));
    use("13.0");
    EXPECT_THAT(faults(), ElementsAre("error driver-too-old"));
    EXPECT_THAT(finding("driver-too-old"), Says("cudaenv local 11.3", "branch 580"));
    use("19.1");
    EXPECT_THAT(faults(), IsEmpty()) << "beyond the tables is unknown, not wrong";
}

TEST_F(Doctor, NewestIsNotAlwaysBestForAGpu) {
    driver("580.65.06", "12.0");
    use("12.6");
    EXPECT_THAT(finding("gpu-unsupported"), Says("sm_120", "12.8 and later"));
    driver("580.65.06", "6.1");
    use("13.0");
    EXPECT_THAT(finding("gpu-unsupported"), Says("sm_61", "8.0 to 12.9", "cudaenv local 12.6"));
}

TEST_F(Doctor, AGccThatIsTooNewIsAFaultOnlyWithNoneThatFits) {
    fake_gcc(bin, "13.2.0");
    use("12.1");
    EXPECT_THAT(finding("host-compiler-unsupported"),
                Says("up to 12", "gcc 13.2.0", "cudaenv install 12.1 --with gcc"));
    fake_gcc(bin, "12.3.0", "-12");
    use("12.1");
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Doctor, SeesACompilerThatAVariableForces) {
    fake_gcc(bin, "12.3.0");
    const auto too_new = fake_gcc(base / "new", "15.1.0").string();
    use("12.8");
    for (const auto& [name, value] : {std::pair("CC", too_new),
                                      {"NVCC_CCBIN", too_new},
                                      {"NVCC_PREPEND_FLAGS", "-O2 -ccbin=" + too_new}}) {
        env.set(name, value);
        EXPECT_THAT(finding("host-compiler-unsupported"),
                    Says(std::string(name) + " forces gcc 15.1.0", contains(value, "-O2")
                                                                       ? "export NVCC_PREPEND_FLAGS=-O2\n"
                                                                       : std::string("unset -v ") + name));
        env.set(name, std::nullopt);
    }
}

TEST_F(Doctor, JudgesOnlyTheCompilerThatNvccWillTake) {
    const auto too_new = fake_gcc(bin, "15.1.0").string();
    use("12.8");
    env.set("NVCC_CCBIN", (base / "gone/g++").string());
    EXPECT_THAT(finding("host-compiler-unsupported"), Says("NVCC_CCBIN forces", "does not run"));
    env.set("NVCC_PREPEND_FLAGS", "-ccbin " + too_new);
    EXPECT_THAT(faults({}), IsEmpty()) << "the trial compiles";
    env.set("NVCC_APPEND_FLAGS", "-ccbin " + fake_gcc(base / "old", "12.3.0").string());
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Doctor, ACompatLibraryCountsAsTheDriverOfItsVersion) {
    driver("550.54.14");
    write_file(base / "compat/libcuda.so.560.35.03", "");
    make_link("libcuda.so.560.35.03", base / "compat/libcuda.so.1");
    env.set("LD_LIBRARY_PATH", (base / "compat").string());
    use("12.6");
    EXPECT_THAT(faults(), IsEmpty());
    use("13.0");
    EXPECT_THAT(faults(), ElementsAre("error driver-too-old"));
}

TEST_F(Doctor, ATrialCompileOverrulesTheGlibcTable) {
    write_file(sysroot / "usr/include/features.h", "#define\t__GLIBC__\t2\n#define\t__GLIBC_MINOR__\t41\n");
    const auto toolkit = use("12.9");
    EXPECT_THAT(faults(), ElementsAre("error glibc-unsupported"));
    EXPECT_THAT(faults({}), IsEmpty());
    write_file(toolkit / "bin/nvcc.says", "crash");
    EXPECT_THAT(faults({}), ElementsAre("error glibc-unsupported", "error compile-failed"));
}

TEST_F(Doctor, NamesTheWrongLibcuda) {
    driver("550.144.03");
    const auto toolkit = use("12.4");
    env.set("LD_LIBRARY_PATH", (toolkit / "lib64/stubs").string());
    EXPECT_THAT(finding("wrong-libcuda"), HasSubstr((toolkit / "lib64/stubs").string()));
    for (const auto& [folder, said] : {std::pair(toolkit / "compat", "is older than driver"),
                                       {base / "old", "the kernel module is 550.144.03"}}) {
        write_file(folder / "libcuda.so.535.54.03", "");
        make_link("libcuda.so.535.54.03", folder / "libcuda.so.1");
        env.set("LD_LIBRARY_PATH", folder.string());
        EXPECT_THAT(finding("wrong-libcuda"), HasSubstr(said));
    }
}

TEST_F(Doctor, SeesAnNvccOverOtherHeaders) {
    const auto toolkit = use("13.0");
    write_file(toolkit / "bin/nvcc",
               read_file(toolkit / "bin/nvcc") + "Cuda compilation tools, release 13.3, V13.3.33\n");
    EXPECT_THAT(finding("toolkit-mixed"), HasSubstr("nvcc 13.3 over the headers of 13.0"));
}

TEST_F(Doctor, ReportsAStaleBuildAndDeletesNothing) {
    const auto old = fake_system_toolkit(*this, "11.8");
    const auto current = use("12.4");
    const auto cache = project / "out/release/CMakeCache.txt";
    write_file(cache, "CMAKE_CUDA_COMPILER:FILEPATH=" + (current / "bin/nvcc").string() + "\n");
    EXPECT_THAT(faults(), IsEmpty());
    write_file(cache, "CMAKE_CUDA_COMPILER:FILEPATH=" + (old / "bin/nvcc").string() + "\n");
    EXPECT_THAT(finding("stale-build"), Says("of CUDA 11.8", "cmake --fresh"));
    cudaenv({"rehash"});
    write_file(cache, "CMAKE_CUDA_COMPILER:FILEPATH=" + (root / "shims/nvcc").string() + "\n");
    EXPECT_THAT(finding("stale-build"), HasSubstr("names a shim"));
    remove_file(cache);
    prepend_path(root / "shims");
    fake_program(bin / "ccache");
    EXPECT_THAT(finding("stale-build"), HasSubstr("ccache would hash"));
}

TEST_F(Doctor, AProbeThatHangsCrashesOrBabblesIsANote) {
    use("12.4");
    for (const auto& [smi, interpreter] : {std::pair("hang", "crash"), {"\xff\x01 rubbish,,\n", "rubbish"}}) {
        fake_program(bin / "nvidia-smi", smi);
        fake_program(bin / "python", interpreter);
        const auto result = cudaenv({"doctor", "--no-compile"});
        EXPECT_TRUE(succeeds(result));
        EXPECT_THAT(result.out, Says("note: probe-failed\n  nvidia-smi", "/bin/python "));
    }
}

TEST_F(Doctor, EveryCodeHasItsCauseAndCureInTheManual) {
    const auto manual = read_file(fs::path(CUDAENV_SOURCE_DIR) / "docs/findings.md");
    const auto codes = doctor::all_finding_codes();
    ASSERT_GT(codes.size(), 24U);
    for (const auto code : codes) EXPECT_THAT(manual, HasSubstr("| `" + std::string(name_of(code)) + "` |"));
}

TEST_F(Doctor, SeesThatNvccFailedEvenIfSigchldIsIgnored) {
    const auto toolkit = use("12.4");
    write_file(toolkit / "bin/nvcc", "#!/bin/sh\necho 'fatal: broken' >&2\nexit 1\n");
    launcher = {real_program("env").string(), "--ignore-signal=CHLD"};
    EXPECT_THAT(faults({}), ElementsAre("error compile-failed"));
    EXPECT_THAT(cudaenv({"doctor"}).out, Not(HasSubstr("compiles and links")));
}

}  // namespace
}  // namespace cudaenv::test
