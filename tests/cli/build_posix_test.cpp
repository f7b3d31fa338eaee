#include "core/platform/redirect.hpp"
#include "support/binaries.hpp"
#include "support/cloned.hpp"

namespace cudaenv::test {
namespace {

/// The tools are shell scripts.
class BuildingByScript : public Cloned {
public:
    BuildingByScript() {
        pin("12.4");
        allow({"cp", "mkdir", "sleep", "readlink", "ls", "id", "cat"});
    }

    const fs::path toolkit = fake_system_toolkit(*this, "12.4");

    void script(const fs::path& path, const std::string& body) const {
        remove_file(path);
        write_file(path, "#!/bin/sh\n" + body);
        make_executable(path);
    }
    /// A make that produces this library.
    void make_gives(const FakeElf& library) const {
        script(bin / "make", "cp " + library.write(base / "made").string() + " libapp.so\n");
    }
    static FakeElf library_for(unsigned sm, const std::string& runtime = "libcudart.so.12") {
        FakeElf elf;
        elf.sections[".nv_fatbin"] = fatbin_container(machine_code_entry(sm));
        elf.needs = {runtime};
        return elf;
    }
    void another_system_default() const {
        fake_system_toolkit(*this, "13.0");
        set_system_default(*this, "13.0");
    }
};

#define NEEDS_NAMESPACES() \
    if (!can_redirect_path("/usr/local/cuda")) GTEST_SKIP() << "this system forbids mount namespaces"

TEST_F(BuildingByScript, AFailedBuildIsPassedThroughAndExplained) {
    makefile();
    script(bin / "make",
           "echo compiling; echo 'app.cu:1:10: fatal error: cufft.h: No such file or directory' >&2; exit 2");
    const auto built = cudaenv({"build"});
    EXPECT_EQ(built.status, 2);
    EXPECT_EQ(built.out, "compiling\n");
    EXPECT_THAT(built.err, Says("run make -j", "fatal error: cufft.h", "fix: ", "cufft"));
}

TEST_F(BuildingByScript, WhatWasBuiltIsInspected) {
    makefile();
    make_gives(library_for(80));
    EXPECT_TRUE(fails(cudaenv({"build", "--arch", "8.6"}), {"built with CUDA 12.4, for sm_80"}, 0));
    EXPECT_TRUE(
        fails(cudaenv({"build", "--arch", "9.0"}), {"libapp.so has no code that runs on sm_90", " -B"}, 0));
    make_gives(library_for(80, "libcudart.so.13"));
    EXPECT_TRUE(fails(cudaenv({"build"}), {"libapp.so was built with CUDA 13, and not with 12.4"}));
    make_gives({});
    EXPECT_TRUE(fails(cudaenv({"build"}), {"so make builds everything again", "has no CUDA code"}));
    another_system_default();
    auto linked = library_for(80);
    linked.runpath = "/usr/local/cuda/lib64";
    make_gives(linked);
    EXPECT_TRUE(
        fails(cudaenv({"build"}), {"the RPATH of libapp.so records /usr/local/cuda, which is CUDA 13.0"}));
}

TEST_F(BuildingByScript, AFindModuleThatLooksInAnotherToolkitIsRedirected) {
    NEEDS_NAMESPACES();
    another_system_default();
    script(bin / "cmake", "");
    cmake_project();
    file("CMakeLists.txt", read_file(project / "CMakeLists.txt") + "find_package(Ring)\n");
    file("cmake/modules/FindRing.cmake",
         "find_library(RING\n  NAMES ring\n  HINTS $ENV{CUDA_HOME} /usr/local/cuda)\n");
    EXPECT_THAT(cudaenv({"build", "--dry-run", "--arch", "80"}).out,
                HasSubstr("redirect /usr/local/cuda to CUDA 12.4"));
    EXPECT_THAT(finding("hard-coded-toolkit"), HasSubstr("cmake/modules/FindRing.cmake:3"));
}

TEST_F(BuildingByScript, AnInstallThatSkippedItsExtensionFails) {
    extension();
    const auto records = (project_venv("12.4") / "ops-1.0.dist-info").string();
    script(
        project / ".venv/bin/python",
        "mkdir " + records + "; cd " + records +
            "; echo 'Name: ops' >METADATA; echo ops/__init__.py,, >RECORD; echo '{\"dir_info\": {}, \"url\": \"file://" +
            project.string() + "\"}' >direct_url.json");
    EXPECT_TRUE(fails(cudaenv({"build", "--arch", "80"}), {"the build succeeded, but ops has no CUDA code"}));
}

TEST_F(BuildingByScript, TheJobsFitTheMemory) {
    extension();
    project_venv("12.4");
    write_file(sysroot / "proc/meminfo", "MemTotal: 900000000 kB\nMemAvailable:   800000000 kB\n");
    write_file(sysroot / "proc/self/cgroup", "0::/slurm/job\n");
    write_file(sysroot / "sys/fs/cgroup/slurm/memory.max", "6000000000\n");
    EXPECT_THAT(cudaenv({"build", "--dry-run", "--arch", "80"}).out, HasSubstr("set MAX_JOBS=1\n"));
    env.set("MAX_JOBS", "7");
    EXPECT_THAT(cudaenv({"build", "--dry-run", "--arch", "80"}).out,
                AllOf(HasSubstr("pip"), Not(HasSubstr("MAX_JOBS"))));
}

TEST_F(BuildingByScript, CompilersThatAreTooNewAreReplaced) {
    extension();
    project_venv("12.4");
    const auto too_new = fake_gcc(base / "conda", "14.2.0");
    env.set("CC", too_new.string());
    env.set("CXX", (too_new.parent_path() / "g++").string());
    script(bin / "tool", "echo $CC $CXX");
    EXPECT_EQ(cudaenv({"build", "--arch", "80", "--", "tool"}).line(),
              (bin / "gcc").string() + " " + (bin / "g++").string());
}

TEST_F(BuildingByScript, TheDriversStubBringsNoOtherToolkitBackToTheLinker) {
    makefile("LIBS = -L$(CUDA_HOME)/lib64 -lcuda\n");
    write_file(toolkit / "lib64/stubs/libcuda.so", "");
    const auto other = fake_system_toolkit(*this, "13.0");
    env.set("LIBRARY_PATH", (other / "lib64").string() + ":/opt/mine");
    script(bin / "tool", "echo $LIBRARY_PATH");
    EXPECT_THAT(cudaenv({"build", "--", "tool"}).line(),
                AllOf(HasSubstr((toolkit / "lib64/stubs").string()), HasSubstr("/opt/mine:"),
                      Not(HasSubstr(other.string()))));
}

TEST_F(BuildingByScript, ABuildThatFindsItsLibrariesItselfGetsNoLibraryPath) {
    script(bin / "tool", "echo \"<$LIBRARY_PATH$CPATH>\"");
    write_file(toolkit / "lib64/stubs/libcuda.so", "");
    const auto given = [&] { return cudaenv({"build", "--", "tool"}).line(); };
    makefile("LIBS = -lcudart\n");
    EXPECT_EQ(given(), "<" + (toolkit / "lib64").string() + ">");
    makefile("LIBS = -lcudart\nall:\n\tcmake -S . -B build\n");
    EXPECT_EQ(given(), "<>");
    file("CMakeLists.txt",
         "project(app CUDA)\nadd_library(cudart SHARED IMPORTED)\ntarget_link_libraries(app cudart)\n");
    EXPECT_EQ(given(), "<>");
}

TEST_F(BuildingByScript, ASignalReachesTheBuild) {
    script(
        bin / "tool",
        "trap 'echo stopped; exit 5' TERM; kill -TERM $PPID; for i in 1 2 3 4 5 6 7 8 9; do sleep 1; done");
    const auto built = cudaenv({"build", "--", "tool"});
    EXPECT_EQ(built.status, 5);
    EXPECT_EQ(built.out, "stopped\n");
    script(bin / "tool", "kill -KILL $$");
    EXPECT_EQ(cudaenv({"build", "--", "tool"}).status, 137);
}

TEST_F(BuildingByScript, AFixedPathIsRedirectedAndItsRecordIsReported) {
    NEEDS_NAMESPACES();
    makefile("FLAGS = -I/usr/local/cuda/include -O2\n");
    another_system_default();
    auto linked = library_for(80);
    linked.runpath = "/usr/local/cuda/lib64";
    script(bin / "make",
           "readlink /usr/local/cuda; cp " + linked.write(base / "made").string() + " libapp.so");
    const auto built = cudaenv({"build"});
    EXPECT_EQ(built.line(), toolkit.string());
    EXPECT_THAT(built.transcript(), Says("exit 0", "redirect /usr/local/cuda to CUDA 12.4",
                                         "outside `cudaenv build` is CUDA 13.0"));
}

TEST_F(BuildingByScript, RedirectChangesOnePathForOneCommandAndNeedsNoRoot) {
    NEEDS_NAMESPACES();
    const std::string show = "ls /usr/local/cuda/include/cuda.h >&2; readlink /usr/local/cuda; id -u";
    const auto outside = sh(show + "; ls /usr/local /usr/local/*/").out;
    EXPECT_THAT(cudaenv({"exec", "--redirect", "/bin/sh", "-c", show}).out,
                StartsWith(toolkit.string() + "\n"));
    EXPECT_EQ(cudaenv({"exec", "--redirect", "ls", "/usr/local/bin"}).out, sh("ls /usr/local/bin").out);
    EXPECT_EQ(sh(show + "; ls /usr/local /usr/local/*/").out, outside);
    NEEDS_ROOT();
    install_into(base / "prefix");
    become_user(4321);
    const auto as_user = cudaenv({"exec", "--redirect", "/bin/sh", "-c", show});
    if (contains(as_user.err, "user namespace")) GTEST_SKIP() << "this system gives users no namespaces";
    EXPECT_EQ(as_user.out, toolkit.string() + "\n4321\n");
}

TEST_F(BuildingByScript, WhereNamespacesAreForbiddenItOverridesOrStops) {
    NEEDS_NAMESPACES();
    NEEDS_PROGRAM("unshare");
    // In a user namespace in which it has no identity, a process can make no other.
    launcher = {real_program("unshare").string(), "--user"};
    if (sh("exit").status != 0) GTEST_SKIP() << "this system has no user namespaces";
    another_system_default();
    EXPECT_TRUE(fails(cudaenv({"exec", "--redirect", "ls"}),
                      {"this system does not let cudaenv make a user namespace"}));
    script(bin / "make", "echo \"$@\"; : >app.ptx");
    makefile("TOOLS = /usr/local/cuda\n");
    EXPECT_THAT(cudaenv({"build"}).transcript(),
                AllOf(Says("exit 0", "TOOLS=" + toolkit.string()), Not(HasSubstr("redirect"))));
    makefile("FLAGS = -I/usr/local/cuda/include -O2\n");
    EXPECT_TRUE(fails(cudaenv({"build"}),
                      {"error: hard-coded-toolkit",
                       "in Makefile:1, replace /usr/local/cuda with $(CUDA_PATH)", "not started"}));
}

}  // namespace
}  // namespace cudaenv::test
