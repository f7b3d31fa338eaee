#include <fmt/format.h>

#include "diagnosis/project/packages.hpp"
#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {
namespace {

constexpr std::size_t most_included_files = 32;

/// `open` holds the files that lead here, and `seen` all that were read.
void read_requirement_lines(const DeclaredFile& file, Strings open, Strings& seen) {
    static const Pattern include(R"(^(?:-r|-c|--requirement|--constraint)[\s=]*(\S+))");
    static const Pattern comment(R"((?:^|\s)#)");
    // `conda list --export` writes NAME=VERSION=BUILD, and people save that as requirements.txt.
    static const Pattern conda_export(R"([\w.-]+=\d[\w.]*(?:=\S+)?)");
    open.push_back(file.path());
    seen.push_back(file.path());
    PackageGroup group(file);
    for (const auto& [whole, line] : joined_lines(file.text())) {
        std::string_view text = whole;
        if (const auto start = comment.first_in(text))
            text = trim(text.substr(0, offset_in(text, start->front())));
        const auto match = include.first_in(text);
        if (!match) {
            conda_export.is_all_of(text) ? group.add_conda(text, line) : group.add_pip(text, line);
            continue;
        }
        const auto other = resolve_path(folder_of(file.path()), (*match)[1]);
        if (!other || !file.tree().has(*other)) {
            file.note(Note::Kind::unreadable, line, "the file that it includes is not in the project");
        } else if (is_one_of(*other, open)) {
            file.note(Note::Kind::malformed, line, "the files include each other in a loop");
        } else if (seen.size() > most_included_files) {
            file.note(Note::Kind::limit, 0,
                      fmt::format("only {} included files were read", most_included_files));
        } else if (!is_one_of(*other, seen)) {
            read_requirement_lines(file.included(*other), open, seen);
        }
    }
    group.finish();
}

}  // namespace

void read_requirements(const DeclaredFile& file) {
    Strings seen;
    read_requirement_lines(file, {}, seen);
    file.add_environment(EnvironmentFile::Tool::pip);
}

void read_python_version(const DeclaredFile& file) {
    file.add_python(before(trim(file.text()), "\n"), 1);
}

}  // namespace cudaenv::project
