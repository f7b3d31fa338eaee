#include "install/manifest.hpp"

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

TEST(Manifest, EveryFormOfTheSchemaIsReadAndTheUnknownIgnored) {
    const auto archive = [](const std::string& path) {
        return nlohmann::json{
            {"relative_path", path}, {"sha256", std::string(64, 'A')}, {"size", "42"}, {"new", {1}}};
    };
    const nlohmann::json manifest = {
        {"release_label", "13.3.0"},
        {"future", {1, 2}},
        {"cccl", {{"version", "13.3.3.3.1"}, {"linux-x86_64", archive("a")}, {"linux-sbsa", archive("arm")}}},
        {"cuda_compat", {{"linux-x86_64", {{"cuda13.3", archive("b")}}}}},
        {"cudnn",
         {{"cuda_variant", {"12", "13"}},
          {"linux-x86_64", {{"cuda12", archive("old")}, {"cuda13", archive("c")}}}}},
        {"driver_assistant", {{"linux-all", archive("d")}}},
        {"fabricmanager", {{"450.80.02", {{"linux-x86_64", "no/hash.tar.gz"}}}}},
        {"visual_studio_integration", {{"windows-x86_64", archive("e")}}}};
    const auto addresses = [&](const std::string& platform) {
        Strings found;
        for (const auto& entry : install::parse_manifest(manifest.dump(), "m", platform, "cuda13"))
            found.push_back(entry.second.address);
        return found;
    };
    EXPECT_THAT(addresses("linux-x86_64"), ElementsAre("a", "b", "c", "d"));
    EXPECT_THAT(addresses("linux-sbsa"), ElementsAre("arm", "d"));
    EXPECT_THAT(addresses("windows-x86_64"), ElementsAre("e"));
}

TEST(Manifest, AnArchiveWithoutAHashIsRefused) {
    EXPECT_THAT(error_of([] {
                    install::parse_manifest(R"({"x": {"p": {"relative_path": "a", "size": "1"}}})", "m", "p",
                                            "");
                }),
                HasSubstr("lacks its SHA-256"));
}

}  // namespace
}  // namespace cudaenv::test
