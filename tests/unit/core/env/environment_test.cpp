#include "core/env/environment.hpp"

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

using testing::StrEq;

TEST(Environment, OutlivesItsTextAndItsOriginal) {
    std::string text = "a value that is too long to be stored in place";
    auto original = std::make_unique<Environment>(OsRules::posix(), Environment::Variables{{"A", text}});
    original->set("B", text);
    const auto copy = *original;
    original->set("A", "changed");
    original.reset();
    const auto expected = std::exchange(text, "overwritten");
    EXPECT_EQ(copy.get("A"), expected);
    EXPECT_EQ(copy.get("B"), expected);
}

TEST(Environment, GivesItsVariablesAsExecTakesThem) {
    const auto env = Environment(OsRules::posix(), {{"A", "1"}, {"EMPTY", ""}, {"GONE", "x"}})
                         .with({{"A", "x=y"}, {"GONE", std::nullopt}, {"NEW", "2"}});
    EXPECT_THAT(env.assignments(), ElementsAre(StrEq("A=x=y"), StrEq("EMPTY="), StrEq("NEW=2"), nullptr));
}

TEST(Environment, OfTwoWithOneNameTheFirstCounts) {
    const Environment twice(OsRules::posix(), {{"A", "1"}, {"A", "2"}});
    EXPECT_EQ(twice.changes_to(twice), Patch());
    EXPECT_EQ(Environment(OsRules::posix()).changes_to(twice), (Patch{{"A", "1"}}));
    EXPECT_EQ(twice.with({{"A", std::nullopt}}).get("A"), std::nullopt);
}

}  // namespace
}  // namespace cudaenv::test
