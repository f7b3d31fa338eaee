#include "support/examined.hpp"

namespace cudaenv::test {
namespace {

TEST_F(Frameworks, FoundingCase5ABuildThatNeverExisted) {
    const auto answer = cudaenv({"match", "torch==1.7.0", "--cuda", "10.0", "--python-version", "3.7"});
    EXPECT_EQ(answer.status, 1);
    EXPECT_THAT(answer.out, Says("# torch 1.7.0 for CUDA 10.1", "cu101"));
    torch("1.7.0", "None");
    for (const auto* package : {"pytorch-1.7.0-py3.7_cpu_0", "cpuonly-2.0-0", "pytorch-mutex-1.0-cpu"})
        fake_conda_package(venv, package);
    EXPECT_THAT(faults(), ElementsAre("error framework-cpu-build"));
    EXPECT_THAT(finding("framework-cpu-build"),
                Says("no toolkit can help", "conda remove cpuonly pytorch-mutex"));
}

TEST_F(Frameworks, MatchGivesACommandThatNamesItsIndex) {
    EXPECT_THAT(cudaenv({"match", "torch==2.5.1", "--cuda", "11.8"}).out,
                Says("torch==2.5.1", "--index-url", "/whl/cu118"));
    EXPECT_THAT(cudaenv({"match", "tensorflow==2.4.1", "--cuda", "11.0"}).out, HasSubstr("2.4.1"));
    EXPECT_THAT(cudaenv({"match", "mxnet", "--cuda", "10.1"}).out, HasSubstr("mxnet-cu101"));
    EXPECT_EQ(cudaenv({"match", "torch==1.7.0", "--cuda", "10.1", "--python-version", "3.11"}).status, 1);
    EXPECT_TRUE(fails(cudaenv({"match", "torch==9.0"}), {"do not know"}, 3));
    EXPECT_TRUE(fails(cudaenv({"match", "torch", "--python-version", "3.30"}), {"do not know Python"}, 3));
    EXPECT_THAT(cudaenv({"match", "mxnet-cu101mkl==1.6.0"}).out, HasSubstr("mxnet-cu101"));
    EXPECT_TRUE(fails(cudaenv({"match", "torch==2.5.1+cpu"}), {"not a CUDA build"}, 2));
    EXPECT_TRUE(fails(cudaenv({"match", "torch==2.5.1+cu118", "--cuda", "12.4"}), {"is for CUDA 11.8"}, 2));
    EXPECT_TRUE(fails(cudaenv({"match", "torch>=2"}), {"PACKAGE==VERSION"}, 2));
}

TEST_F(Frameworks, WithoutAVersionMatchSuitsTheToolkitAndTheGpu) {
    use("11.8");
    EXPECT_EQ(json_of({"match", "torch", "--json"})["build"]["version"], "2.7.1");
    driver("580.65.06", "12.0");
    EXPECT_EQ(cudaenv({"match", "torch"}).status, 1);
}

}  // namespace
}  // namespace cudaenv::test
