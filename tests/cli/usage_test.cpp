#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

using Usage = Machine;

TEST_F(Usage, EveryCommandHasHelpWithAnExample) {
    const auto names = split(cudaenv({"commands"}).line(), '\n');
    ASSERT_THAT(names, Contains("local"));
    for (const auto& name : names) {
        EXPECT_THAT(cudaenv({name, "--help"}).out,
                    AllOf(StartsWith("Usage: cudaenv " + name), HasSubstr("Examples:\n  ")));
    }
    EXPECT_EQ(cudaenv({"help", "exec"}).out, cudaenv({"exec", "-h"}).out);
    EXPECT_THAT(cudaenv({"--version"}).out, StartsWith("cudaenv 0."));
}

TEST_F(Usage, MistakesExitWithTwoAndAHint) {
    EXPECT_TRUE(fails(cudaenv({"lcoal"}), {"did you mean `cudaenv local`?"}, 2));
    EXPECT_TRUE(fails(cudaenv({"list"}), {"`cudaenv versions`"}, 2));
    EXPECT_TRUE(fails(cudaenv({"local", "--froce"}), {"did you mean --force?"}, 2));
    EXPECT_TRUE(fails(cudaenv({"local", "11.8", "12.4"}), {"did not expect `12.4`"}, 2));
    EXPECT_TRUE(fails(cudaenv({"local", "11.8", "--unset"}), {"cannot be used with"}, 2));
    EXPECT_TRUE(fails(cudaenv({"which"}), {"needs TOOL"}, 2));
    EXPECT_TRUE(fails(cudaenv({"exec", "--cuda"}), {"--cuda"}, 2));
    EXPECT_TRUE(fails(cudaenv({"env", "--format", "xml"}), {"the formats are"}, 2));
    EXPECT_TRUE(fails(cudaenv({}), {"Commands:"}, 2));
}

TEST_F(Usage, CompletionComesFromTheTable) {
    fake_system_toolkit(*this, "12.4");
    EXPECT_EQ(cudaenv({"complete", "lo"}).out, "local\n");
    EXPECT_EQ(cudaenv({"complete", "local", "--f"}).out, "--force\n");
    EXPECT_EQ(cudaenv({"complete", "exec", "--cuda", ""}).out, "12.4\nlatest\nsystem\n");
    EXPECT_EQ(cudaenv({"complete", "env", "--format", "j"}).out, "json\n");
    EXPECT_EQ(cudaenv({"complete", "register", ""}).transcript(), "exit 1\n");
}

TEST_F(Usage, TheCommandReferenceIsCurrent) {
    EXPECT_EQ(cudaenv({"help", "--format", "markdown"}).out,
              read_file(fs::path(CUDAENV_SOURCE_DIR) / "docs/commands.md"));
}

}  // namespace
}  // namespace cudaenv::test
