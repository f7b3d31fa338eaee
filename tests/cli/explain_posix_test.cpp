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

TEST_F(ExplainOnLinux, AToolkitThatIsActiveIsNotActivatedAgain) {
    const auto toolkit = use("12.4");
    env.set("CUDA_HOME", toolkit.string());
    write_file(base / "build.log", "/usr/bin/ld: cannot find -lcudart");
    EXPECT_THAT(cudaenv({"explain", (base / "build.log").string()}).out,
                HasSubstr("fix: add -L" + (toolkit / "lib64").string()));
}

TEST_F(ExplainOnLinux, AStaticLibraryMayBeAPackageOfItsOwn) {
    const auto libraries = use("12.4") / "lib64";
    write_file(libraries / "libcublas.so", "");
    write_file(base / "build.log", "/usr/bin/ld: cannot find -lcublas_static: No such file or directory");
    const auto said = [&] { return cudaenv({"explain", (base / "build.log").string()}).out; };
    EXPECT_THAT(said(), HasSubstr("fix: cudaenv install 12.4 --with libcublas-static --from conda"));
    write_file(libraries / "libcublas_static.a", "");
    EXPECT_THAT(said(), HasSubstr("-L" + libraries.string()));
}

}  // namespace
}  // namespace cudaenv::test
