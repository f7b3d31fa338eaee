#pragma once

#include <set>

#include "core/platform/files.hpp"
#include "diagnosis/project/location.hpp"
#include "diagnosis/project/paths.hpp"

// The files of a project that the scan may read.
namespace cudaenv::project {

class Tree {
public:
    explicit Tree(fs::path root);

    /// Sorted. Only the kinds of file that some reader wants.
    [[nodiscard]] const Strings& files() const { return files_; }
    [[nodiscard]] std::vector<std::string_view> files_under(std::string_view folder) const;
    [[nodiscard]] bool has(std::string_view file) const;
    [[nodiscard]] bool is_empty_folder(const std::string& folder) const {
        return empty_folders_.count(folder) != 0;
    }

    /// The text, with LF endings and ordinary spaces. It is empty, and a note says why, if the file cannot be
    /// read.
    std::string read(std::string_view file);

    void note(Note::Kind kind, SourceLocation where, std::string_view message);
    [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }

private:
    void walk();
    /// Lists one folder, and returns the folders in it.
    Strings list_folder(const std::string& folder);
    [[nodiscard]] bool leads_to_own_file(const fs::path& link) const;

    fs::path root_;
    Strings files_;
    std::set<std::string> empty_folders_;
    std::vector<Note> notes_;
    std::size_t entries_seen_ = 0;
    std::size_t files_read_ = 0;
    std::size_t bytes_read_ = 0;
    bool has_stopped_reading_ = false;
};

}  // namespace cudaenv::project
