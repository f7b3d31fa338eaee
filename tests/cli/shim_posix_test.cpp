#include "support/machines.hpp"
#include "support/sanitizers.hpp"

namespace cudaenv::test {
namespace {

TEST_F(PosixLaunching, AWarmShimExecsOnceWithinItsSystemCallBudget) {
    NEEDS_PROGRAM("strace");
    for (const auto* version : {"11.8", "12.1", "13.0"}) fake_system_toolkit(*this, version);
    set_system_default(*this, "13.0");
    fake_gcc(bin, "12.2.0");
    fake_program(bin / "python3");
    make_folders(cwd = project / "src/ops/cuda");
    shim("nvcc");
    // LeakSanitizer cannot run under ptrace, and the sanitizers' start-up is not the shim's.
    env.set("ASAN_OPTIONS", "detect_leaks=0");
    ASSERT_TRUE(succeeds(run(real_program("strace"),
                             {"-f", "-o", (base / "trace").string(), (root / "shims/nvcc").string()})));
    const auto trace = read_file(base / "trace");
    const auto own_part = trace.substr(0, trace.find("execve(\"" + toolkit.string()));
    ASSERT_LT(own_part.size(), trace.size());
    EXPECT_THAT(std::string(after(own_part, "\n")),
                AllOf(Not(HasSubstr("execve(")), Not(HasSubstr("clone")), Not(HasSubstr("fork"))));
    const std::size_t levels = 4;
    EXPECT_TRUE(is_sanitized() || lines_of(own_part).size() <= 100 + levels)
        << lines_of(own_part).size() << " calls:\n"
        << own_part;
}

TEST_F(PosixLaunching, OnlyAToolThatMayStartPythonMakesWayForWheels) {
    fake_program(toolkit / "bin/ncu");
    write_file(base / "venv/lib/python3.11/site-packages/nvidia/cublas/lib/libcublas.so.12", "");
    env.set("VIRTUAL_ENV", (base / "venv").string());
    EXPECT_EQ(Report(shim("nvcc").out).env.get("LD_LIBRARY_PATH"), (toolkit / "lib64").string());
    EXPECT_EQ(Report(shim("ncu").out).env.get("LD_LIBRARY_PATH"), std::nullopt);
    pin("12.4\nlibrary_path=never");
    EXPECT_EQ(Report(shim("nvcc").out).env.get("LD_LIBRARY_PATH"), std::nullopt);
}

TEST_F(PosixLaunching, AShimKeepsSignalsLimitsAndBytes) {
    script(toolkit / "bin/ptxas", "ulimit -n; kill -USR1 $$; printf %s \"$1\"; kill -TERM $$");
    cudaenv({"rehash"});
    EXPECT_EQ(sh("ulimit -n 99; trap '' USR1; exec ~/.cudaenv/shims/ptxas '\xff\xfe'").transcript(),
              "exit -15\n99\n\xff\xfe");
}

TEST_F(PosixLaunching, AWrapperThatCallsNvccAgainEndsWithAMessage) {
    pin("system");
    script(bin / "nvcc", "exec nvcc \"$@\"");
    prepend_path(root / "shims");
    EXPECT_TRUE(fails(shim("nvcc"), {"keeps calling itself through " + (bin / "nvcc").string()}));
}

TEST_F(PosixLaunching, UnderSystemUsrLocalCudaIsTheLastResortAndOtherShimsAreSkipped) {
    pin("system");
    set_system_default(*this, "12.4");
    cudaenv({"rehash"});
    make_link(root / "shims/nvcc", bin / "nvcc");
    EXPECT_EQ(Report(shim("nvcc").out).program(), toolkit / "bin/nvcc");
}

TEST_F(PosixLaunching, ADeletedFolderIsOneClearError) {
    allow({"mkdir", "rmdir"});
    cudaenv({"rehash"});
    EXPECT_TRUE(fails(sh("mkdir gone; cd gone; rmdir ../gone; ~/.cudaenv/shims/nvcc"),
                      {"working directory no longer exists"}));
}

TEST_F(PosixLaunching, AShimKnowsItsRootWithoutHome) {
    cudaenv({"global", "12.4"});
    cwd = base;
    env.set("HOME", std::nullopt);
    EXPECT_EQ(Report(shim("nvcc").out).program(), toolkit / "bin/nvcc");
    EXPECT_TRUE(fails(cudaenv({"global", "12.4"}), {"set HOME or CUDAENV_ROOT"}));
}

}  // namespace
}  // namespace cudaenv::test
