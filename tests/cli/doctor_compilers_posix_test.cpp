#include "support/examined.hpp"

// doctor on the C++ compiler of a build, which need not be nvcc's.
namespace cudaenv::test {
namespace {

using DoctorOnCxx = Examined;

TEST_F(DoctorOnCxx, NamesTheCxxThatAnOldPyTorchAccepts) {
    fake_gcc(bin, "12.2.0");
    fake_gcc(bin, "10.5.0", "-10");
    torch("1.12.1+cu113", "'11.3'");
    use("11.3");
    const auto said = finding("host-compiler-unsupported");
    EXPECT_THAT(said, Says("PyTorch refuses a g++ newer than 10", "export CXX="));
    env.set("CXX", std::string(trim(after(said, "export CXX="))));
    EXPECT_EQ(finding("host-compiler-unsupported"), "");
}

TEST_F(DoctorOnCxx, NamesCxxAndCcThatCondaExported) {
    fake_gcc(bin, "12.2.0");
    const auto too_new = fake_gcc(base / "conda", "14.3.0");
    use("12.4");
    env.set("CXX", (base / "conda/g++").string());
    EXPECT_THAT(finding("host-compiler-unsupported"),
                AllOf(Says("CXX forces gcc 14.3.0", "export CXX=" + (bin / "g++").string()),
                      Not(HasSubstr("cudaenv exec")), Not(HasSubstr("CC forces"))));
    env.set("CC", too_new.string());
    EXPECT_THAT(finding("host-compiler-unsupported"), Says("CXX forces", "CC forces"));
}

TEST_F(DoctorOnCxx, KnowsThatCMakeTakesTheNvccBesideIt) {
    const auto beside = fake_system_toolkit(*this, "11.8");
    env.set("CXX", fake_program(beside / "bin/g++").string());
    prepend_path(fake_system_toolkit(*this, "12.4") / "bin");
    EXPECT_THAT(finding("selectors-disagree"),
                Says("nvcc on PATH gives 12.4", "beside the C++ compiler gives 11.8", "cudaenv local 12.4"));
    pin("12.4");
    env = activated();
    EXPECT_EQ(finding("selectors-disagree"), "");
}

}  // namespace
}  // namespace cudaenv::test
