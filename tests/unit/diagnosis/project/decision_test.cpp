#include "support/miniature.hpp"

namespace cudaenv::test {
namespace {

using Deciding = Miniatures;

TEST_F(Deciding, TheStrongestFilesDecideAndTheRestAreShown) {
    const std::string conda = "dependencies:\n- cudatoolkit=11.3\n";
    const std::string image = "FROM nvidia/cuda:12.1.1-devel\n";
    const std::string cmake = "project(x CUDA)\nfind_package(CUDAToolkit 11.4 REQUIRED)\n";
    check(describe_decision,
          {
              {"an empty project", {}, "none"},
              {"a list, then a container, then a README",
               {{"environment.yml", conda}, {"Dockerfile", image}, {"README.md", "Tested with CUDA 10.2."}},
               "11.3 by environment.yml:2 against Dockerfile:1 against README.md:1"},
              {"a container before a README",
               {{"Dockerfile", image}, {"README.md", "Tested with CUDA 10.2."}},
               "12.1 by Dockerfile:1 against README.md:1"},
              {"one of a README's choices fits",
               {{"environment.yml", conda}, {"README.md", "Tested with CUDA 10.2.\nTested with CUDA 11.3."}},
               "11.3 by environment.yml:2"},
              {"one rank disagrees",
               {{"environment.yml", conda}, {"requirements_frozen.txt", "torch==2.7.0+cu126"}},
               "conflict 11.3 12.6 by requirements_frozen.txt:1 by environment.yml:2"},
              {"files that are named for a version are choices",
               {{"requirements-cu118.txt", "torch==2.1.0+cu118"},
                {"requirements-cu121.txt", "torch==2.1.0+cu121"}},
               "11.8 12.1 by requirements-cu118.txt:1 by requirements-cu121.txt:1"},
              {"a weaker file chooses among a framework's builds",
               {{"requirements.txt", "torch==2.1.0"}, {"Dockerfile", "FROM nvidia/cuda:11.8.0-devel"}},
               "11.8 by requirements.txt:1 by Dockerfile:1"},
              {"the root before a subfolder",
               {{"requirements.txt", "torch==2.1.0+cu121"}, {"tool/environment.yml", conda}},
               "12.1 by requirements.txt:1 against tool/environment.yml:2"},
              {"a subfolder alone", {{"model/environment.yml", conda}}, "11.3 by model/environment.yml:2"},
              {"a folder of environments",
               {{"environments/default.yml", conda + "- pip\n"}},
               "11.3 by environments/default.yml:2"},
              {"files that do not count",
               {{"docs/requirements.txt", "torch==2.1.0+cu121"},
                {"examples/docker/Dockerfile", image},
                {"third_party/environment.yml", conda},
                {"requirements-test.txt", "torch==2.1.0+cu121"},
                {"Dockerfile.jetson", image},
                {".gitmodules", "path = lib"},
                {"lib/environment.yml", conda}},
               "none"},
              {"a bound in a build file", {{"CMakeLists.txt", cmake}}, "none >=11.4 by CMakeLists.txt:2"},
              {"a bound rules out a build",
               {{"CMakeLists.txt", cmake}, {"requirements.txt", "torch==1.12.1"}},
               "11.6 by requirements.txt:1 by CMakeLists.txt:2"},
          });
}

TEST_F(Deciding, ADecisionAllowsOnlyWhatItsLinesAllow) {
    const auto exact = project::decide_cuda(scan({{"requirements.txt", "torch==2.0.1"}}).declarations);
    EXPECT_TRUE(exact.allows({11, 8, 89}) && !exact.allows({12, 1}));
    const auto bound = project::decide_cuda(scan({{"README.md", "CUDA >= 11.6"}}).declarations);
    EXPECT_TRUE(bound.allows({13, 0}) && !bound.allows({11, 5}));
}

}  // namespace
}  // namespace cudaenv::test
