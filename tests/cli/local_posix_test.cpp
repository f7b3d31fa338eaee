#include "support/examined.hpp"

namespace cudaenv::test {
namespace {

TEST_F(Frameworks, FoundingCase1AutoPinsWhatTorchWasBuiltFor) {
    const auto wanted = fake_system_toolkit(*this, "10.0.130");
    fake_system_toolkit(*this, "10.2.89");
    set_system_default(*this, "10.2");
    torch("1.2.0", "'10.0.130'");
    EXPECT_THAT(finding("framework-mismatch"), Says("would take 10.2", "apex refuses", "cudaenv local 10.0"));
    const auto before = snapshot(sysroot);
    ASSERT_TRUE(succeeds(cudaenv({"local", "--auto"})));
    EXPECT_EQ(read_file(project / ".cuda-version"), "10.0\n");
    EXPECT_EQ(Report(shim("nvcc").out).program(), wanted / "bin/nvcc");
    env = activated();
    EXPECT_EQ(env.get("CUDA_HOME"), wanted.string());
    EXPECT_THAT(cudaenv({"doctor", "--no-compile"}).out, testing::ContainsRegex("PyTorch takes +10.0"));
    EXPECT_THAT(faults(), IsEmpty());
    EXPECT_EQ(snapshot(sysroot), before);
}

TEST_F(Frameworks, AutoPinsAMissingToolkitAndSaysHowToGetIt) {
    torch("2.5.1", "'12.4'");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"run `cudaenv install 12.4`"}, 0));
    EXPECT_EQ(read_file(project / ".cuda-version"), "12.4\n");
}

TEST_F(Frameworks, AutoWritesNothingWithoutOneAnswer) {
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"no working python on PATH"}));
    python({site});
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"no CUDA framework"}));
    torch("2.5.1+cpu", "None");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"CPU only"}));
    torch("2.5.1", "'12.4'");
    distribution(site, "cupy", "cupy_cuda11x-12.3.0");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"PyTorch 2.5.1", "CuPy 12.3.0", "different toolkits"}));
    EXPECT_FALSE(path_exists(project / ".cuda-version"));
}

TEST_F(Frameworks, AutoTurnsAMajorIntoAVersionThatFits) {
    distribution(site, "cupy", "cupy_cuda11x-12.3.0");
    python({site});
    fake_system_toolkit(*this, "11.0");
    driver("470.82.01");
    cudaenv({"local", "--auto"});
    EXPECT_EQ(read_file(project / ".cuda-version"), "11.4\n");
    torch("2.5.1+cpu", "None");
    EXPECT_TRUE(fails(cudaenv({"local", "--auto"}), {"CPU only"}));
}

}  // namespace
}  // namespace cudaenv::test
