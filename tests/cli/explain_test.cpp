#include "diagnosis/explain/explain.hpp"

#include "core/base/encoding.hpp"
#include "support/dice.hpp"
#include "support/examined.hpp"

// The errors that can be caused without a GPU or Windows are caused for real under tests/real.
namespace cudaenv::test {
namespace {

class Explain : public Examined {
public:
    Result explain(const std::string& log) const {
        write_file(base / "build.log", log);
        return cudaenv({"explain", (base / "build.log").string()});
    }

    const std::string mismatch =
        "RuntimeError: The detected CUDA version (13.0) mismatches the version that was used to compile\nPyTorch (12.4). Please make sure to use the same CUDA versions.\n";
};

TEST_F(Explain, KnowsEachKindAndOnlyThatKind) {
    const std::map<std::string, std::pair<std::string, std::string>> cases = {
        {"torch-mismatch", {mismatch, "cudaenv install 12.4 && cudaenv local 12.4"}},
        {"apex-mismatch",
         {"Cuda extensions are being compiled with a version of Cuda that does not match the version used to compile Pytorch binaries.  Pytorch binaries were compiled with Cuda 10.0.130.",
          "cudaenv local 10.0"}},
        {"unsupported-compiler",
         {"#error -- unsupported GNU version! gcc versions later than 12 are not supported!", "up to 12"}},
        {"unsupported-visual-studio",
         {"host_config.h(143): fatal error C1189: #error:  -- unsupported Microsoft Visual Studio version!",
          "vcvarsall"}},
        {"unsupported-architecture",
         {"nvcc fatal   : Unsupported gpu architecture 'compute_120'", "12.8 and later"}},
        {"no-kernel-image",
         {"CUDA error: no kernel image is available for execution on the device", "no code for this GPU"}},
        {"newer-ptx", {"the provided PTX was compiled with an unsupported toolchain.", "-arch=native"}},
        {"old-driver", {"CUDA driver version is insufficient for CUDA runtime version", "no driver at all"}},
        {"missing-runtime",
         {"OSError: libcudart.so.10.1: cannot open shared object file: No such file or directory",
          "cudaenv local 10.1"}},
        {"missing-cudnn", {"dlerror: libcudnn.so.8: cannot open shared object file", "--with cudnn=8"}},
        {"shadowed-nvjitlink",
         {"libcusparse.so.12: undefined symbol: __nvJitLinkComplete_12_4, version libnvJitLink.so.12",
          "library_path=never"}},
        {"new-glibc",
         {"mathcalls.h(79): error: exception specification is incompatible with that of previous function \"cospi\"",
          "corrects the header"}},
        {"no-cuda-home", {"OSError: CUDA_HOME environment variable is not set.", "found no toolkit"}},
        {"no-nvcc",
         {"error: [Errno 2] No such file or directory: ':/usr/local/cuda/bin/nvcc'", "found no nvcc"}},
        {"cpu-torch", {"AssertionError: Torch not compiled with CUDA enabled", "no toolkit can help"}},
        {"cpu-mxnet",
         {"MXNetError: src/storage/storage.cc:119: Compile with USE_CUDA=1 to enable GPU usage",
          "pip uninstall mxnet"}},
        {"no-libdevice", {"INTERNAL: libdevice not found at ./libdevice.10.bc", "XLA_FLAGS"}},
        {"no-arch-list",
         {"    arch_list[-1] += '+PTX'\nIndexError: list index out of range", "TORCH_CUDA_ARCH_LIST"}},
        {"mixed-precision", {"RuntimeError: expected scalar type Float but found Half", "not the cause"}},
        {"missing-header",
         {"CUDAContextLight.h:7:10: fatal error: cusparse.h: No such file or directory", "cudaenv sync"}},
        {"mixed-toolkit",
         {"#error \"CUDA compiler and CUDA toolkit headers are incompatible\"", "different releases"}},
        {"wrong-driver-library", {"Error 34: CUDA driver is a stub library", "cudaenv doctor"}}};
    for (const auto& [name, sample] : cases) {
        const auto said = explain(sample.first).out;
        EXPECT_THAT(replace_all(said, "\n  ", " "), AllOf(StartsWith(name + " "), HasSubstr(sample.second)));
        EXPECT_THAT(std::string(after(said, "fix:")), Not(HasSubstr("fix:"))) << "a second symptom";
    }
}

TEST_F(Explain, KnowsTheirOtherForms) {
    const std::map<std::string, std::string> cases = {
        {"('The detected CUDA version (%s) mismatches the version that was used to compilePyTorch (%s). Please make sure to use the same CUDA versions.', '13.0', '12.8')",
         "cudaenv local 12.8"},
        {"The current installed version of g++ (13.2.0) is greater than the maximum required version by CUDA 12.1.",
         "unsupported-compiler"},
        {"symbol __nvJitLinkAddData_12_1, version libnvJitLink.so.12 not defined in file",
         "shadowed-nvjitlink"},
        {"libcublasLt.so.11: cannot open shared object file", "libcublasLt.so.11, of CUDA 11"},
        {"libcuda.so.1: cannot open shared object file", "old-driver"},
        {"fatal error: cudnn.h: No such file or directory", "missing-cudnn"},
        {"fatal error: cuda.h: No such file or directory", "missing-header"},
        {"ld: cannot find -lcudart", "missing-header"}};
    for (const auto& [log, said] : cases) EXPECT_THAT(explain(log).out, HasSubstr(said));
}

TEST_F(Explain, KeepsThePinAndSeesThatABuildUsedAnotherToolkit) {
    pin("12.4");
    EXPECT_THAT(explain("sh: nvcc: not found").out, HasSubstr("fix: cudaenv sync\n"));
    use("12.4");
    EXPECT_THAT(
        replace_all(explain("unsupported GNU version! gcc versions later than 7 are").out, "\n  ", " "),
        HasSubstr("did not use CUDA 12.4"));
}

TEST_F(Explain, OtherFailuresAreNotCudas) {
    EXPECT_TRUE(fails(explain("libGL.so.1: cannot open shared object file\nValueError: no such model\n"),
                      {"nothing in this log"}));
    EXPECT_TRUE(fails(explain("cat: No such file or directory: a.txt\n/usr/local/cuda/bin/nvcc -c a.cu\n"),
                      {"nothing in this log"}));
    EXPECT_TRUE(fails(cudaenv({"explain"}), {"nothing in this log"}));
    EXPECT_TRUE(fails(cudaenv({"explain", "absent.log"}), {"cannot read absent.log"}));
}

TEST_F(Explain, PutsTheRootCauseFirstAndQuotesItsLine) {
    const auto said = explain("building\n" + mismatch + "NameError: name '_C' is not defined\n").out;
    EXPECT_THAT(said, StartsWith("torch-mismatch\n  line 2: RuntimeError: The detected CUDA version (13.0)"));
    EXPECT_THAT(said, HasSubstr("\nextension-without-cuda\n  line 4: NameError"));
}

TEST_F(Explain, ShowsTheFirstErrorOfALogThatItDoesNotKnow) {
    EXPECT_TRUE(
        fails(explain("error: subprocess-exited-with-error\nmodel.cpp:7:3: error: 'x' was not declared\n"),
              {"nothing in this log", "line 2: model.cpp:7:3: error: 'x'"}));
}

TEST_F(Explain, TeeCopiesTheLogAndAlwaysSucceeds) {
    const std::pair<std::string, std::string> cases[] = {{"\x1b[1m\xff" + mismatch, "torch-mismatch"},
                                                         {"KeyError: 'x'", "line 1: KeyError"},
                                                         {"all is well\n", ""}};
    for (const auto& [log, said] : cases) {
        write_file(base / "build.log", log);
        const auto result = cudaenv({"explain", "--tee", (base / "build.log").string()});
        EXPECT_TRUE(succeeds(result));
        EXPECT_EQ(result.out, log);
        EXPECT_TRUE(said.empty() ? result.err.empty() : contains(result.err, said)) << result.err;
    }
}

TEST_F(Explain, JoinsTheLogWithThisMachine) {
    fake_system_toolkit(*this, "12.4");
    EXPECT_THAT(explain(mismatch).out, Says("took CUDA 13.0", "fix: cudaenv local 12.4\n"));
}

TEST_F(Explain, DoesNotAdviseTheToolkitThatIsAlreadyChosen) {
    use("12.4");
    for (const std::string& log :
         {mismatch, std::string("nvcc fatal : Unsupported gpu architecture 'compute_89'"),
          std::string("libcudart.so.12: cannot open shared object file")}) {
        EXPECT_THAT(explain(log).out, AllOf(HasSubstr("cudaenv exec"), Not(HasSubstr("cudaenv local"))));
    }
}

TEST_F(Explain, ANewGlibcNeedsNoDownload) {
    fake_system_toolkit(*this, "12.4");
    EXPECT_THAT(
        explain("error: exception specification is incompatible with that of previous function \"rsqrt\"")
            .out,
        AllOf(HasSubstr("fix: cudaenv local 12.4\n"), Not(HasSubstr("cudaenv install"))));
}

TEST_F(Explain, AnErrorThatDoctorFindsHereGivesTheFix) {
    const std::string log = "libnvvm.so: cannot open shared object file";
    const auto toolkit = fake_system_toolkit(*this, "12.4");
    EXPECT_THAT(explain(log).out, Not(HasSubstr("Here,")));
    env.set("CUDA_HOME", (toolkit / "bin").string());
    const auto said = explain(log).out;
    EXPECT_THAT(said, HasSubstr("Here,"));
    EXPECT_THAT(finding("cuda-home-invalid"), HasSubstr(std::string(before(after(said, "fix: "), "\n"))));
}

TEST_F(Explain, ReadsColoursWrappedLinesAndOtherEncodings) {
    std::string wrapped;
    for (std::size_t at = 0; at < mismatch.size(); at += 17)
        wrapped += "\x1b[1;31m" + mismatch.substr(at, 17) + "\x1b[0m\r\n      ";
    for (const auto& log :
         {wrapped, "\xb4\xed\xce\xf3" + mismatch, Document{wrapped, Encoding::utf16_little}.encode(),
          Document{mismatch, Encoding::utf16_big}.encode()}) {
        EXPECT_THAT(explain(log).out, HasSubstr("cudaenv local 12.4"));
    }
}

TEST_F(Explain, FindsAnErrorHoweverTheLogIsCutIntoPieces) {
    Dice dice(7);
    for (int round = 0; round < 100; ++round) {
        const auto log = dice.bytes(3000) + "\n\n" + mismatch + dice.bytes(1000);
        doctor::LogScanner scanner;
        for (std::size_t at = 0, size = 0; at < log.size(); at += size)
            scanner.feed(std::string_view(log).substr(at, size = 1 + dice.below(500)));
        const auto explanations = doctor::explain_log(scanner.finish(), {});
        ASSERT_EQ(explanations.size(), 1U);
        EXPECT_THAT(explanations[0].message, HasSubstr("built for CUDA 12.4"));
    }
}

TEST_F(Explain, TeeSucceedsEvenWithoutALog) {
    EXPECT_TRUE(fails(cudaenv({"explain", "--tee", "absent.log"}), {"cannot read absent.log"}, 0));
}

TEST_F(Explain, OneFixGivesBothTheToolkitAndItsMissingComponent) {
    // Not in the system's folder, where PyTorch on Windows takes a toolkit without being told.
    ASSERT_TRUE(succeeds(cudaenv({"register", fake_toolkit(base / "toolkit", "12.4").string()})));
    EXPECT_THAT(explain("fatal error: cufft.h: No such file or directory").out,
                HasSubstr("fix: cudaenv install 12.4 --with cufft && cudaenv local 12.4\n"));
}

}  // namespace
}  // namespace cudaenv::test
