#include "core/base/encoding.hpp"
#include "support/machines.hpp"

namespace cudaenv::test {
namespace {

TEST_F(Configuring, AnErrorGivesTheLine) {
    const std::map<std::string, std::string> cases = {
        {"\nsearch_paths = [\n", ":2"},
        {"\n\ndefault = 12.10", ":3: default must be text"},
        {"search_paths = \"/x\"", ":1: search_paths must be a list"},
        {"library_path = \"no\"", ":1: the value of library_path"},
        {"[toolkits]\n\"12.4\" = \"/x\"", ":2: a toolkit name must"},
        {"[toolkits]\ndefault = \"12\"", ":2: default is a setting"},
        {"search_paths = [\"C:\\cuda\"]", "single quotes"}};
    for (const auto& [text, message] : cases) {
        configure(text);
        EXPECT_TRUE(fails(cudaenv({"version"}), {file.string(), message}));
    }
    configure("search_path = []");
    EXPECT_THAT(cudaenv({"version"}).err, HasSubstr("did you mean search_paths?"));
}

TEST_F(Configuring, NestingHasALimit) {
    const auto key_of = [](std::size_t parts) { return join(Strings(parts, "a"), ".") + " = 1\n"; };
    configure(key_of(4000));
    EXPECT_TRUE(succeeds(cudaenv({"version"})));
    configure(key_of(100'000));
    EXPECT_TRUE(fails(cudaenv({"version"}), {file.string(), "more than 4000 dots"}));
    configure("a = " + std::string(100'000, '['));
    EXPECT_TRUE(fails(cudaenv({"version"}), {file.string() + ":1", "depth"}));
}

TEST_F(Configuring, IsReadAsPeopleSaveIt) {
    const auto text = "search_paths = [" + entry + "]\r\ndefault = '12.4'";
    for (const auto& bytes : {Document{text, Encoding::utf16_little}.encode(), "\xef\xbb\xbf" + text,
                              "# \xb0\xe6\xb1\xbe\r" + text}) {
        configure(bytes);
        EXPECT_EQ(cuda_home(), toolkit);
    }
}

TEST_F(Configuring, TheUsersFileGoesBeforeTheSites) {
    fake_toolkit(base / "site" / "a", "12.4");
    const auto other = fake_toolkit(base / "site" / "b", "11.8");
    write_file(host().site_folder() / "config.toml",
               "search_paths = ['" + (base / "site").string() + "']\ndefault = '11.8'\n");
    EXPECT_EQ(cuda_home(), other);
    configure("search_paths = ['~/../data']\ndefault = '12.4'");
    EXPECT_EQ(cuda_home(), toolkit);
    EXPECT_TRUE(fails(cudaenv({"unregister", (base / "site").string()}), {"for the whole site"}));
}

}  // namespace
}  // namespace cudaenv::test
