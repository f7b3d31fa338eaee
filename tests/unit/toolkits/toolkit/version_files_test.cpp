#include "toolkits/toolkit/version_files.hpp"

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

using VersionFiles = Machine;

TEST_F(VersionFiles, OnlyTheirStartIsReadAndAnyDepthIsSafe) {
    const auto stated_by = [&](const char* name, const std::string& text) {
        write_file(project / name, text);
        const auto series = stated_series(project);
        remove_file(project / name);
        return series ? series->str() : "nothing";
    };
    const std::string json = R"({"cuda": {"version": "12.4.1"}})";
    EXPECT_EQ(stated_by("version.json", std::string(60'000, ' ') + json), "12.4");
    EXPECT_EQ(stated_by("version.json", std::string(70'000, ' ') + json), "nothing");
    EXPECT_EQ(stated_by("version.json", std::string(1'000'000, '[')), "nothing");
    EXPECT_EQ(stated_by("version.txt", std::string(900, ' ') + "CUDA Version 10.2.89"), "10.2");
    EXPECT_EQ(stated_by("version.txt", std::string(1100, ' ') + "CUDA Version 10.2.89"), "nothing");
}

TEST_F(VersionFiles, NvccsOwnVersionGoesBeforeTheReleases) {
    write_file(project / "version.json",
               R"({"cuda": {"version": "12.6.1"}, "cuda_nvcc": {"version": "12.4.131"}})");
    EXPECT_EQ(stated_series(project), (Version{12, 4}));
}

TEST_F(VersionFiles, AMacroIsFoundWhereverTheReadsCutTheHeader) {
    Layout layout;
    layout.includes = {project};
    for (const std::size_t piece : {4096U, 16384U}) {
        for (auto padding = piece - 32; padding <= piece; ++padding) {
            for (const auto* end : {"\n", ""}) {
                write_file(project / "cuda.h",
                           std::string(padding, ' ') + "\n#define CUDA_VERSION 12040" + end);
                EXPECT_EQ(header_series(layout), (Version{12, 4})) << padding;
            }
        }
    }
}

}  // namespace
}  // namespace cudaenv::test
