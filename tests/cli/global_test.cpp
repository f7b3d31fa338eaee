#include "support/machines.hpp"

namespace cudaenv::test {
namespace {

TEST_F(Choosing, GlobalIsShownSetAndUnset) {
    EXPECT_EQ(cudaenv({"global"}).line(), "system");
    pin("11.8");
    EXPECT_THAT(cudaenv({"global", "12"}).err, HasSubstr("has priority here"));
    EXPECT_EQ(cudaenv({"global"}).line(), "12.4");
    EXPECT_TRUE(succeeds(cudaenv({"global", "--unset"})));
    EXPECT_EQ(cudaenv({"global"}).line(), "system");
}

}  // namespace
}  // namespace cudaenv::test
