#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/platform/file_error.hpp"

namespace cudaenv {

using Paths = std::vector<fs::path>;

/// Equal for two names of one file.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

struct FileInfo {
    enum class Kind { file, folder, link, other };
    enum class Owner { user, administrator, somebody_else };

    Kind kind = Kind::other;
    FileId id;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  ///< nanoseconds since 1970
    std::int64_t changed = 0;   ///< likewise, but a copy cannot inherit it
    unsigned mode = 0;          ///< POSIX permission bits
    std::uint64_t owner_id = 0;
    std::uint64_t group_id = 0;
    std::uint64_t names = 1;  ///< its hard links

    [[nodiscard]] Owner owner() const;
};

enum class Links { follow, keep };

/// With neither `info` nor `error`, the file is absent.
struct FileStatus {
    std::optional<FileInfo> info;
    ErrorCode error;  ///< why it is not known whether the file is there
};
FileStatus status_of(const fs::path& path, Links links);

// Questions for searching, where one place that cannot be read must not hide the others. None of these
// throws: such a place counts as empty, and the trace says why. Pins and settings go through
// `read_user_file`.

std::optional<FileInfo> info_of(const fs::path& path);
/// As `info_of`, but of a link itself.
std::optional<FileInfo> link_info_of(const fs::path& path);
bool path_exists(const fs::path& path);
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
bool is_program(const fs::path& path);
bool same_file(const fs::path& a, const fs::path& b);
fs::path link_target_of(const fs::path& link);
/// Path, size and time of change: differs whenever what was learnt from the file may.
std::string file_stamp(const fs::path& path);

/// The names in `folder` that start with `prefix` in any letter case, sorted.
Strings names_in(const fs::path& folder, std::string_view prefix = "");

/// The paths under `folder` that fit `pattern`, whose components may end in `*`. Skips hidden names.
Paths glob(const fs::path& folder, std::string_view pattern);
/// Whether it was last changed longer ago than `age`.
bool is_older_than(const fs::path& path, std::chrono::seconds age);
/// The bytes that this user may still write at `path`, which need not exist yet.
std::optional<std::uint64_t> free_space_at(const fs::path& path);

/// At most `limit` bytes from the start of a file. Never waits, not even on a FIFO.
std::optional<std::string> read_head(const fs::path& file, std::size_t limit);
/// Returns false to stop the reading.
using ConsumePiece = std::function<bool(std::string_view)>;
/// As `read_head`, in small pieces. Returns whether the file could be read.
bool scan_head(const fs::path& file, std::size_t limit, const ConsumePiece& consume);

// These throw an Error that names the file.

/// A file that a person wrote; nothing only if it is absent. Refuses a dangling link, and a file that cannot
/// be read, is not regular or is over `limit`.
std::optional<std::string> read_user_file(const fs::path& file, std::size_t limit);

/// Replaces `file` by a rename, keeping its mode and writing through a link. Makes missing folders.
/// A `model`, if given, lends its mode instead. People's own files go through `write_user_file`.
void write_atomically(const fs::path& file, std::string_view bytes, const fs::path& model = {});

/// Has `fill` build a folder under another name, then renames it to `folder`. If another process got
/// there first, its folder stays.
void publish_folder(const fs::path& folder, const std::function<void(const fs::path&)>& fill);

/// Renames `path` to a hidden name, then deletes it. False if it could not be moved.
bool remove_atomically(const fs::path& path);

/// Deletes what processes that were killed left in `folder` under temporary names.
void remove_abandoned_temporaries(const fs::path& folder);

/// A hidden name beside `path` that no other process will pick.
fs::path temporary_beside(const fs::path& path);
void make_folders(const fs::path& folder);
void rename_path(const fs::path& from, const fs::path& to);
/// Deletes a file or a link, if it is there.
void remove_file(const fs::path& file);
/// Never follows a link.
void remove_tree(const fs::path& path);
void remove_quietly(const fs::path& path) noexcept;

/// A symbolic link; on Windows, hard links or else copies. A relative `target` starts at the link's folder.
void make_link(const fs::path& target, const fs::path& link);
/// A hard link, or a copy where there can be none.
void link_or_copy(const fs::path& file, const fs::path& link);
/// Swaps two paths in one step. False if this file system cannot.
bool exchange_paths(const fs::path& a, const fs::path& b);
void make_executable(const fs::path& file);

// Windows cannot delete a program that is running, but can rename it. These work in either case.

/// Copies a program with its time of change.
void replace_program(const fs::path& from, const fs::path& to);
void rename_over_program(const fs::path& from, const fs::path& to);

/// The physical working directory; nothing if it was deleted.
std::optional<fs::path> working_directory();
/// A name by which this process can open the absolute `path`. That is `path` itself, unless the working
/// directory is below a folder that this user may not search, or is too deep to name.
fs::path reachable_name(const fs::path& path);

/// `path` from the working directory, without `.`, `..` or a trailing separator.
fs::path absolute_path(const fs::path& path);
bool is_inside(const fs::path& path, const fs::path& folder);

/// A private folder that is deleted with this object.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const fs::path& parent);
    ~TemporaryFolder() { remove_quietly(path_); }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// Makes `folder` for this user alone, unless it exists. Returns whether it now is such a folder.
bool claim_private_folder(const fs::path& folder);
bool is_private_folder(const fs::path& folder);

}  // namespace cudaenv
