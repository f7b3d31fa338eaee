#include "core/base/text.hpp"

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

TEST(Text, TrimDropsBlanksOfEveryKindAndNoOtherCharacter) {
    EXPECT_EQ(trim("\xef\xbb\xbf \t\xe3\x80\x80 a b\xc2\xa0\xe2\x80\x8b\r\n\x1a"), "a b");
    EXPECT_EQ(trim(" \xc2\xa0 "), "");
    // The second byte of this letter is also that of a no-break space.
    EXPECT_EQ(trim("\xc3\xa0"), "\xc3\xa0");
}

TEST(Text, SplitKeepsEmptyPieces) {
    EXPECT_THAT(split(":a::", ':'), ElementsAre("", "a", "", ""));
    EXPECT_THAT(split("a", ':'), ElementsAre("a"));
    EXPECT_THAT(split("", ':'), IsEmpty());
}

}  // namespace
}  // namespace cudaenv::test
