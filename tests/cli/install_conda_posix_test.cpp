#include "support/installing.hpp"

// install --from conda, where the real one cannot be made to misbehave. tests/real has the real one.
namespace cudaenv::test {
namespace {

class InstallingFromConda : public Installing {
public:
    InstallingFromConda() {
        fake_system_toolkit(*this, "12.4");
        make_folders(packages / "conda-meta");
        // It solves everything, and every environment is the folder `packages`, in hard links as from a
        // cache.
        write_file(bin / "micromamba",
                   "#!/bin/sh\necho \"$*\" >>~/asked\necho {}\ncase \"$*\" in *--dry-run*) exit;; esac\n" +
                       real_program("cp").string() + " -al " + packages.string() + " \"$6\"\n");
        make_executable(bin / "micromamba");
    }

    const fs::path packages = base / "packages";
};

TEST_F(InstallingFromConda, APackageThatGivesNoHeaderIsAFailure) {
    write_file(packages / "lib/libnccl.so", "");
    write_file(packages / "lib/libnvrtc.so", "");
    EXPECT_TRUE(refuses({"no nccl.h"}, {"12.4", "--from", "conda", "--with", "nccl"}));
    EXPECT_TRUE(refuses({"NVRTC", "nvrtc.h"}, {"12.4", "--from", "conda", "--with", "cuda_nvrtc"}));
}

TEST_F(InstallingFromConda, ARefusalNamesWhatWasAskedForAndNotTheLastFallback) {
    write_file(bin / "micromamba", "#!/bin/sh\nexit 1\n");
    EXPECT_TRUE(refuses({"cannot install cuda-version=12.4 cusparselt-dev"},
                        {"12.4", "--from", "conda", "--with", "cusparselt"}));
}

TEST_F(InstallingFromConda, ALibraryThatTheSystemsCompilerCannotLinkGetsAWarning) {
    write_file(packages / "include/nccl.h", "#define NCCL_MAJOR 2\n#define NCCL_MINOR 32\n");
    write_file(packages / "lib/libnccl.so", "");
    write_file(bin / "g++", "#!/bin/sh\ncase \"$*\" in *nccl*) echo undefined CXXABI >&2; exit 1;; esac\n");
    make_executable(bin / "g++");
    EXPECT_TRUE(fails(install({"12.4", "--with", "nccl"}),
                      {"cannot link programs with NCCL 2.32.0", "undefined CXXABI"}, 0));
}

TEST_F(InstallingFromConda, OneProjectsUnlinkableLibraryDoesNotReachAnother) {
    write_file(packages / "include/nccl.h", "#define NCCL_MAJOR 2\n#define NCCL_MINOR 26\n");
    write_file(packages / "lib/libnccl.so", "");
    pin("12.4\nwith=nccl");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_THAT(read_file(home / "asked"), HasSubstr("cuda-version=12.4 nccl"));

    remove_file(packages / "include/nccl.h");
    write_file(packages / "include/nccl.h", "#define NCCL_MAJOR 2\n#define NCCL_MINOR 32\n");
    write_file(bin / "g++", "#!/bin/sh\ncase \"$*\" in *nccl*) exit 1;; esac\n");
    make_executable(bin / "g++");
    pin("12.4\nnccl=2.32");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_THAT(read_file(cuda_home() / "include/nccl.h"), HasSubstr("MINOR 32"));
    pin("12.4\nwith=nccl");
    EXPECT_THAT(read_file(cuda_home() / "include/nccl.h"), HasSubstr("MINOR 26"));
    EXPECT_THAT(install({}).err, HasSubstr("NCCL 2.26.0 is here already; `nccl=2.26` in the pin"));
}

TEST_F(InstallingFromConda, AVersionOfFourNumbersCountsOnceItIsInstalled) {
    write_file(packages / "include/nccl.h",
               "#define NCCL_MAJOR 2\n#define NCCL_MINOR 26\n#define NCCL_PATCH 5\n");
    write_file(packages / "lib/libnccl.so", "");
    pin("12.4\nnccl=2.26.5.1");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_TRUE(is_file(cuda_home() / "include/nccl.h"));
}

TEST_F(InstallingFromConda, AGccGivesProgramsOnlyItsOwnLibraries) {
    fake_conda_package(packages, "gxx_impl_linux-64-11.4.0-0");
    fake_gcc(packages / "bin", "11.4.0", "", processor_name() + "-conda-linux-gnu-");
    for (const auto* name : {"libstdc++.so.6", "libgomp.so.1", "libz.so.1"})
        write_file(packages / "lib" / name, "");
    ASSERT_TRUE(succeeds(install({"12.4", "--with", "gcc=11"})));
    EXPECT_THAT(names_in(managed / "gcc-11/runtime"), ElementsAre("libgomp.so.1", "libstdc++.so.6"));
}

TEST_F(InstallingFromConda, APinThatTheToolkitCannotServeGetsWarningsBeforeAnyDownload) {
    pin("12.4\ngcc=99\narch=5090");
    EXPECT_THAT(install({"--dry-run"}).transcript(),
                Says("exit 0", "sm_120, which CUDA 12.4 cannot", "pin CUDA 12.8",
                     "CUDA 12.4 does not work with gcc 99"));
    pin("12.4\narch=5090");
    EXPECT_THAT(finding("hard-coded-arch"), HasSubstr("arch= asks for sm_120"));
}

TEST_F(InstallingFromConda, AGccThatIsNewerThanTheSystemsLibraryComesOnlyByNumberAndWithAWarning) {
    fake_conda_package(packages, "gxx_impl_linux-64-13.4.0-0");
    fake_gcc(packages / "bin", "13.4.0", "", processor_name() + "-conda-linux-gnu-");
    write_file(base / "libstdc++.so.6.0.30", "");
    fake_program(bin / "g++", (base / "libstdc++.so.6.0.30").string());
    EXPECT_THAT(install({"12.4", "--with", "gcc", "--dry-run"}).transcript(), HasSubstr("gcc 12 or older"));
    EXPECT_TRUE(
        fails(install({"12.4", "--with", "gcc=13"}), {"GLIBCXX", "`cudaenv install 12.4 --with gcc=12`"}, 0));
    ASSERT_TRUE(succeeds(cudaenv({"uninstall", "gcc", "--yes"})));
    pin("12.4\ngcc=13");
    EXPECT_TRUE(fails(install({}), {"GLIBCXX", "write gcc=12 in the pin"}, 0));
}

TEST_F(InstallingFromConda, UninstallCountsOnlyWhatCondasCacheDoesNotKeep) {
    fake_conda_toolkit(packages, "12.6.85");
    write_file(glob(packages, "targets/*").front() / "lib/stubs/libcuda.so", std::string(3'000'000, 'x'));
    write_file(glob(packages, "targets/*").front() / "include/thrust/version.h", "");
    ASSERT_TRUE(succeeds(install({"12.6", "--from", "conda", "--profile", "compiler"})));
    const auto said = cudaenv({"uninstall", "12.6", "--yes"}).err;
    EXPECT_THAT(said, testing::ContainsRegex("freed [0-9.]+ (bytes|B|kB)\n"));
    EXPECT_THAT(said, Says("MB of these files", "micromamba clean --all"));
}

}  // namespace
}  // namespace cudaenv::test
