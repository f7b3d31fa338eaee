#include "core/platform/files.hpp"
#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

using Files = Machine;

TEST_F(Files, AListingHasTheNamesWithAPrefixInAnyCase) {
    make_folders(project / "cuda-12.4");
    make_folders(project / "other");
    make_link("cuda-12.4", project / "cuda");
    write_atomically(project / "CUDA.txt", "");
    EXPECT_THAT(names_in(project, "cuda"), ElementsAre("CUDA.txt", "cuda", "cuda-12.4"));
    EXPECT_THAT(names_in(project / "absent"), IsEmpty());
}

TEST_F(Files, AnAbsolutePathHasNoNeedlessParts) {
    for (const auto* path : {"/a/b", "/a/b/", "/a//b", "/a/./b/.", "/a/c/../b"})
        EXPECT_EQ(absolute_path(path).string(), "/a/b") << path;
    EXPECT_EQ(absolute_path("/").string(), "/");
}

}  // namespace
}  // namespace cudaenv::test
