#include "core/env/list_edit.hpp"

#include "support/dice.hpp"
#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

TEST(PathList, SplitsAndJoinsWithoutLoss) {
    Dice dice(4);
    for (int i = 0; i < 2000; ++i) {
        const auto list = join(dice.several({":", ";", "\"", "a", "C:\\b", " ", "%X%"}, 8), "");
        for (const auto rules : {OsRules::posix(), OsRules::windows()})
            EXPECT_EQ(rules.join_list(rules.split_list(list)), list);
    }
    EXPECT_THAT(OsRules::windows().split_list("\"C:\\a;b\";D:\\"), ElementsAre("\"C:\\a;b\"", "D:\\"));
}

TEST(PathList, ComparesEntriesByEachSystemsRules) {
    EXPECT_TRUE(OsRules::posix().same_path("/a//b/./", "/a/b"));
    EXPECT_FALSE(OsRules::posix().same_path("/A", "/a"));
    EXPECT_TRUE(OsRules::windows().same_path("\"c:/Program Files/x\\\"", "C:\\PROGRAM FILES\\X"));
    EXPECT_FALSE(OsRules::windows().same_path("C:\\v12.1", "C:\\v12.10"));
}

TEST(PathList, TidyingDropsOnlyEmptyAndDotComponents) {
    Dice dice(6);
    for (int i = 0; i < 2000; ++i) {
        const auto components = dice.several({"", ".", "..", ".a", "a.", "a"}, 5);
        auto kept = components;
        remove_where(kept, [](const std::string& it) { return it.empty() || it == "."; });
        EXPECT_EQ(OsRules::posix().normalize("/" + join(components, "/")), "/" + join(kept, "/"));
    }
}

TEST(PathList, TidyingKeepsTheStartOfAPath) {
    EXPECT_EQ(OsRules::posix().normalize(""), "");
    EXPECT_EQ(OsRules::posix().normalize("./a/"), "./a");
    EXPECT_EQ(OsRules::posix().normalize("//a"), "/a");
    EXPECT_EQ(OsRules::windows().normalize(R"(\\server\share\\a\.)"), "//server/share/a");
    EXPECT_EQ(OsRules::windows().normalize(R"(\.\a)"), "/a");
}

TEST(ListEdit, RevertsAnyChangeExactly) {
    Dice dice(5);
    for (int i = 0; i < 5000; ++i) {
        const auto before = dice.several({"a", "b", "c", ""}, 6);
        const auto later = dice.several({"a", "b", "x", ""}, 6);
        EXPECT_EQ(revert(later, edits_between(before, later)), before);
    }
}

TEST(ListEdit, KeepsWhatWasAddedAtEitherEndMeanwhile) {
    const auto edits = edits_between({"a", "cuda", "b"}, {"cuda", "shims", "a", "b"});
    EXPECT_THAT(revert({"new", "cuda", "shims", "a", "b", "last"}, edits),
                ElementsAre("new", "a", "cuda", "b", "last"));
    EXPECT_THAT(revert({"cuda", "shims", "a"}, edits), ElementsAre("a", "cuda"));
    EXPECT_THAT(revert({"cuda", "x", "cuda", "shims", "a", "b"}, edits),
                ElementsAre("cuda", "x", "a", "cuda", "b"));
}

}  // namespace
}  // namespace cudaenv::test
