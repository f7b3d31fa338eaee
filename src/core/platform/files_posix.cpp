#include <boost/filesystem/operations.hpp>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "core/base/error.hpp"
#include "core/platform/os_files.hpp"
#include "core/platform/streams.hpp"

namespace cudaenv {
namespace {

constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;

FileInfo::Kind kind_of(mode_t mode) {
    if (S_ISREG(mode)) return FileInfo::Kind::file;
    if (S_ISDIR(mode)) return FileInfo::Kind::folder;
    return S_ISLNK(mode) ? FileInfo::Kind::link : FileInfo::Kind::other;
}

}  // namespace

FileInfo::Owner FileInfo::owner() const {
    if (owner_id == ::geteuid()) return Owner::user;
    return owner_id == 0 ? Owner::administrator : Owner::somebody_else;
}

std::optional<FileInfo> query_file(const fs::path& path, Links links, ErrorCode& error) {
    struct stat status {};
    if (::fstatat(AT_FDCWD, path.c_str(), &status, links == Links::keep ? AT_SYMLINK_NOFOLLOW : 0) != 0) {
        error = last_c_error();
        return std::nullopt;
    }
    FileInfo info;
    info.kind = kind_of(status.st_mode);
    info.id = {status.st_dev, status.st_ino};
    info.size = static_cast<std::uint64_t>(status.st_size);
    info.modified = status.st_mtim.tv_sec * nanoseconds_per_second + status.st_mtim.tv_nsec;
    info.changed = status.st_ctim.tv_sec * nanoseconds_per_second + status.st_ctim.tv_nsec;
    info.mode = status.st_mode & 07777U;
    info.owner_id = status.st_uid;
    info.group_id = status.st_gid;
    info.names = status.st_nlink;
    return info;
}

ErrorCode scan_file_start(const fs::path& file, std::size_t limit, const ConsumePiece& consume) {
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) return last_c_error();
    ErrorCode error;
    char piece[4096];
    while (limit > 0) {
        const auto size = ::read(descriptor, piece, std::min(sizeof piece, limit));
        if (size < 0) error = last_c_error();
        if (size <= 0 || !consume({piece, static_cast<std::size_t>(size)})) break;
        limit -= static_cast<std::size_t>(size);
    }
    ::close(descriptor);
    return error;
}

std::FILE* open_stream(const fs::path& file, const std::string& mode) {
    return std::fopen(file.c_str(), (mode + "e").c_str());
}

bool sync_stream(std::FILE* stream) {
    // Some file systems have no such operation.
    return std::fflush(stream) == 0 && (::fsync(::fileno(stream)) == 0 || errno == EINVAL);
}

bool copy_permissions(const FileInfo& from, const fs::path& to) {
    // Only root may give a file away, and some network and Windows file systems have no modes.
    const bool owned =
        ::chown(to.c_str(), static_cast<uid_t>(from.owner_id), static_cast<gid_t>(from.group_id)) == 0;
    ::chmod(to.c_str(), from.mode);
    return owned;
}

bool is_read_only(const fs::path& file, const FileInfo& info) {
    // The mode says what the owner wants, also to root, whom `access` allows everything.
    return (info.mode & 0222U) == 0 || ::access(file.c_str(), W_OK) != 0;
}

void make_link(const fs::path& target, const fs::path& link) {
    ErrorCode error;
    fs::create_symlink(target, link, error);
    if (error) throw FileError("create the link", link, error);
}

bool exchange_paths(const fs::path& a, const fs::path& b) {
    constexpr unsigned rename_exchange = 2;
    // By number, since glibc has had the function only since 2.28.
    return ::syscall(SYS_renameat2, AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), rename_exchange) == 0;
}

void make_executable(const fs::path& file) {
    // Executable by whoever may read it, which respects the umask.
    const auto mode = info_of(file).value_or(FileInfo{}).mode;
    if (::chmod(file.c_str(), mode | (mode & 0444U) >> 2U) != 0)
        throw FileError("change", file, last_c_error());
}

void replace_program(const fs::path& from, const fs::path& to) {
    const auto temporary = temporary_beside(to);
    try {
        OutputFile copy(temporary, OutputFile::Mode::create);
        read_in_pieces(from, [&](std::string_view piece) { return copy.write(piece), true; });
        copy.close();
        make_executable(temporary);
        const auto modified = info_of(from).value_or(FileInfo{}).modified;
        const timespec time{modified / nanoseconds_per_second, modified % nanoseconds_per_second};
        ::utimensat(AT_FDCWD, temporary.c_str(), std::array{time, time}.data(), 0);
        rename_path(temporary, to);
    } catch (const Error&) {
        remove_quietly(temporary);
        throw;
    }
}

bool is_private_folder(const fs::path& folder) {
    const auto info = link_info_of(folder);
    return info && info->kind == FileInfo::Kind::folder && (info->mode & 077U) == 0 &&
           info->owner() == FileInfo::Owner::user;
}

bool claim_private_folder(const fs::path& folder) {
    ::mkdir(folder.c_str(), 0700);
    const int reason = errno;
    const bool claimed = is_private_folder(folder);
    errno = reason;
    return claimed;
}

}  // namespace cudaenv
