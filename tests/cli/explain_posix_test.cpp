#include "support/examined.hpp"

namespace cudaenv::test {
namespace {

using ExplainOnLinux = Examined;

TEST_F(ExplainOnLinux, TheLinkerMustBeToldWhereTheDriversStubIs) {
    const auto stubs = use("12.4") / "lib64" / "stubs";
    write_file(stubs / "libcuda.so", "");
    write_file(base / "build.log", "/usr/bin/ld: cannot find -lcuda");
    EXPECT_THAT(
        cudaenv({"explain", (base / "build.log").string()}).out,
        AllOf(Says("fix: cudaenv build", "LIBRARY_PATH", stubs.string()), Not(HasSubstr("cudaenv exec"))));
}

}  // namespace
}  // namespace cudaenv::test
