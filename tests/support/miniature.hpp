#pragma once

#include "diagnosis/project/project.hpp"
#include "support/fixture.hpp"

namespace cudaenv::test {

/// Paths in a project, each with its text. One that ends in `/` is an empty folder.
using ProjectFiles = std::vector<std::pair<std::string, std::string>>;

/// A project, and how some part of its scan must read.
struct MiniatureCase {
    std::string name;
    ProjectFiles files;
    std::string expected;
};

class Miniatures : public Machine {
public:
    /// Scans a new project that has only these files, from its subfolder `part`.
    project::Project scan(const ProjectFiles& files, std::string_view part = "") {
        const auto folder = base / ("miniature-" + std::to_string(++count_));
        make_folders(folder);
        for (const auto& [path, text] : files)
            ends_with(path, "/") ? make_folders(folder / path) : write_file(folder / path, text);
        return project::scan_project(folder, part);
    }

    void check(const std::function<std::string(const project::Project&)>& describe,
               const std::vector<MiniatureCase>& cases) {
        for (const auto& it : cases) EXPECT_EQ(describe(scan(it.files)), it.expected) << it.name;
    }

private:
    int count_ = 0;
};

/// "11.8 by requirements.txt:2 against Dockerfile:1", "conflict 11.3 12.6 by ...", "none".
inline std::string describe_decision(const project::Project& scanned) {
    const auto decision = project::decide_cuda(scanned.declarations);
    Strings words;
    if (decision.outcome == project::Decision::Outcome::none) words.emplace_back("none");
    if (decision.outcome == project::Decision::Outcome::conflict) words.emplace_back("conflict");
    for (const auto& version : decision.versions)
        words.push_back(version.str() + (version == decision.preferred ? "*" : ""));
    if (decision.at_least) words.push_back(">=" + decision.at_least->str());
    for (const auto& line : decision.deciding) words.push_back("by " + line.origin.where.str());
    for (const auto& line : decision.disagreeing) words.push_back("against " + line.origin.where.str());
    return join(words, " ");
}

/// The decision, then each note's kind and place.
inline std::string describe_notes(const project::Project& scanned) {
    const Strings kinds = {"malformed", "unreadable", "limit"};
    auto text = describe_decision(scanned);
    for (const auto& note : scanned.notes)
        text += "; " + kinds.at(static_cast<std::size_t>(note.kind)) + " " + note.where.str();
    return text;
}

/// A setup.py that always compiles `kernel.cu`.
inline const std::string torch_setup =
    "from torch.utils.cpp_extension import CUDAExtension\n"
    "setup(ext_modules=[CUDAExtension('ops', ['kernel.cu'])])\n";

}  // namespace cudaenv::test
