#include <boost/filesystem/directory.hpp>

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

struct SourceFile {
    std::string module;
    std::string name;
    std::string text;
};

std::vector<SourceFile> source_files() {
    const auto src = fs::path(CUDAENV_SOURCE_DIR) / "src";
    std::vector<SourceFile> files;
    for (const auto& entry : fs::recursive_directory_iterator(src)) {
        const auto name = entry.path().lexically_relative(src).generic_string();
        if (ends_with(name, "pp")) files.push_back({split(name, '/').front(), name, read_file(entry.path())});
    }
    return files;
}

TEST(Layers, AModuleIncludesOnlyLowerLayers) {
    const std::map<std::string, int> layers = {
        {"embedded", -1},  {"base", 0},     {"env", 1},        {"platform", 2},
        {"shell", 2},      {"config", 3},   {"toolkit", 3},    {"compat", 3},
        {"discovery", 4},  {"resolver", 5}, {"activation", 5}, {"launch", 6},
        {"frameworks", 6}, {"install", 6},  {"doctor", 7},     {"cli", 8}};
    const auto files = source_files();
    ASSERT_GT(files.size(), 50U);
    for (const auto& file : files) {
        for (const auto line : lines_of(file.text)) {
            if (!starts_with(line, "#include \"")) continue;
            const auto included = split(after(line, "\""), '/').front();
            EXPECT_TRUE(included == file.module || layers.at(included) < layers.at(file.module))
                << file.name << ": " << line;
        }
    }
}

TEST(Layers, EachLibraryAndSystemCallStaysInItsPlace) {
    const std::map<std::string, std::string> homes = {
        {"_WIN32", "platform/"},     {"getenv", "platform/"},
        {"<unistd.h>", "platform/"}, {"<windows.h>", "platform/"},
        {"<sys/", "platform/"},      {"<toml++", "config/"},
        {"<archive", "install/"},    {"<boost/program_options", "cli/parser.cpp"}};
    for (const auto& file : source_files()) {
        for (const auto& [text, home] : homes) {
            EXPECT_TRUE(!contains(file.text, text) || starts_with(file.name, home))
                << file.name << " has " << text;
        }
        if (file.module != "base" && file.module != "env") continue;
        for (const auto* io : {"<boost/filesystem", "<cstdio>", "<fstream>", "<iostream>"})
            EXPECT_THAT(file.text, Not(HasSubstr(io))) << file.name;
    }
}

}  // namespace
}  // namespace cudaenv::test
