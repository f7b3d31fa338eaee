#include "support/http_server.hpp"
#include "support/real_machine.hpp"

namespace cudaenv::test {
namespace {

using RealInstall = RealMachine;

TEST_F(RealInstall, AnUnprivilegedUserInstallsFromAMirrorAndCompiles) {
    NEEDS(!real_part("mirror").empty(), "the mirror that tests/run.sh packs");
    configure("");
    const HttpServer server(real_part("mirror"));
    if (is_administrator()) become_user(60001);
    ASSERT_TRUE(
        succeeds(cudaenv({"install", "13.0", "--profile", "compiler", "--mirror", server.url(), "--yes"})));
    ASSERT_TRUE(succeeds(cudaenv({"local", "13.0"})));
    EXPECT_TRUE(is_inside(cudaenv({"prefix"}).line(), root / "versions"));
    ASSERT_TRUE(succeeds(shim("nvcc", {"k.cu"})));
    EXPECT_EQ(run(project / "a.out").line(), built_by("13.0"));
}

TEST_F(RealInstall, FromCondaWithAGccOfItsOwn) {
    NEEDS_PROGRAM("micromamba");
    configure("");
    reach_conda_forge();
    ASSERT_TRUE(succeeds(
        cudaenv({"install", "12.4", "--from", "conda", "--profile", "compiler", "--with", "gcc", "--yes"})));
    pin("12.4");
    EXPECT_EQ(hooked("nvcc k.cu && ./a.out"), built_by("12.4"));
    write_file(project / "g.cu",
               "#include <cstdio>\nint main() { std::printf(\"%d %d\", __GNUC__, __GLIBC_MINOR__ <= 28); }");
    EXPECT_EQ(hooked("nvcc g.cu && ./a.out"), "13 1");
    EXPECT_EQ(json_of({"versions", "--json"}).size(), 1U);
    EXPECT_TRUE(fails(cudaenv({"install", "12.7", "--from", "conda", "--yes"}),
                      {"micromamba cannot install cuda-version=12.7"}));
}

}  // namespace
}  // namespace cudaenv::test
