#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>

#include "core/base/error.hpp"
#include "core/platform/os_files.hpp"
#include "core/platform/win32.hpp"

namespace cudaenv {
namespace {

Handle open_existing(const fs::path& path, DWORD access, DWORD flags) {
    constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return owned(::CreateFileW(path.c_str(), access, share_all, nullptr, OPEN_EXISTING, flags, nullptr));
}

std::uint64_t combine_halves(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32U | low;
}

std::int64_t since_1970(FILETIME time) {
    constexpr std::uint64_t ticks_before_1970 = 116'444'736'000'000'000;
    return static_cast<std::int64_t>(
        (combine_halves(time.dwHighDateTime, time.dwLowDateTime) - ticks_before_1970) * 100);
}

/// OneDrive's files are reparse points too, but no links.
bool is_link(HANDLE file) {
    FILE_ATTRIBUTE_TAG_INFO tag{};
    return ::GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) != 0 &&
           IsReparseTagNameSurrogate(tag.ReparseTag) != 0;
}

ErrorCode last_windows_error() {
    const auto code = ::GetLastError();
    // No file can have such a name, or lie on a drive that is not there.
    const bool is_absent =
        code == ERROR_INVALID_NAME || code == ERROR_DIRECTORY || code == ERROR_INVALID_DRIVE;
    return {static_cast<int>(is_absent ? ERROR_FILE_NOT_FOUND : code), boost::system::system_category()};
}

void copy_with_its_time(const fs::path& from, const fs::path& to) {
    if (::CopyFileW(from.c_str(), to.c_str(), TRUE) == 0) throw FileError("write", to, last_windows_error());
}

}  // namespace

std::string describe_windows_error(DWORD code) {
    std::wstring text(512, L'\0');
    text.resize(::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                 text.data(), static_cast<DWORD>(text.size()), nullptr));
    text.resize(text.find_last_not_of(L". \r\n") + 1);
    return text.empty() ? "error " + std::to_string(code) : lower(narrow(text));
}

// Owners matter only in a sticky folder, which Windows does not have.
FileInfo::Owner FileInfo::owner() const {
    return Owner::user;
}

std::optional<FileInfo> query_file(const fs::path& path, Links links, ErrorCode& error) {
    const DWORD flags =
        FILE_FLAG_BACKUP_SEMANTICS | (links == Links::keep ? FILE_FLAG_OPEN_REPARSE_POINT : 0);
    const auto file = open_existing(path, FILE_READ_ATTRIBUTES, flags);
    BY_HANDLE_FILE_INFORMATION status{};
    if (!file || ::GetFileInformationByHandle(file.get(), &status) == 0) {
        error = last_windows_error();
        return std::nullopt;
    }
    const auto has = [&](DWORD attribute) { return (status.dwFileAttributes & attribute) != 0; };
    FileInfo info;
    info.kind = has(FILE_ATTRIBUTE_DIRECTORY) ? FileInfo::Kind::folder : FileInfo::Kind::file;
    if (has(FILE_ATTRIBUTE_REPARSE_POINT) && is_link(file.get())) info.kind = FileInfo::Kind::link;
    info.id = {status.dwVolumeSerialNumber, combine_halves(status.nFileIndexHigh, status.nFileIndexLow)};
    info.size = combine_halves(status.nFileSizeHigh, status.nFileSizeLow);
    info.modified = since_1970(status.ftLastWriteTime);
    info.changed = std::max(info.modified, since_1970(status.ftCreationTime));
    const bool runs = is_one_of(lower(path.extension().string()), Strings{".exe", ".com", ".bat", ".cmd"});
    info.mode = (runs ? 0555U : 0444U) | (has(FILE_ATTRIBUTE_READONLY) ? 0U : 0200U);
    info.names = status.nNumberOfLinks;
    return info;
}

ErrorCode scan_file_start(const fs::path& file, std::size_t limit, const ConsumePiece& consume) {
    const auto input = open_existing(file, GENERIC_READ, 0);
    LARGE_INTEGER size{};
    // Only a file on a disk has a size, so a pipe or a console is never waited for.
    if (!input || ::GetFileSizeEx(input.get(), &size) == 0) return last_windows_error();
    std::array<char, 16384> piece{};
    for (limit = std::min(limit, static_cast<std::size_t>(size.QuadPart)); limit > 0;) {
        const auto wanted = static_cast<DWORD>(std::min(piece.size(), limit));
        DWORD got = 0;
        if (::ReadFile(input.get(), piece.data(), wanted, &got, nullptr) == 0) return last_windows_error();
        if (got == 0 || !consume({piece.data(), got})) break;
        limit -= got;
    }
    return {};
}

std::FILE* open_stream(const fs::path& file, const std::string& mode) {
    // In two steps, since the fopen of MinGW's C library has no `x`.
    const int existing = mode[0] == 'a' ? _O_APPEND : contains(mode, "x") ? _O_EXCL : _O_TRUNC;
    const int access = mode[0] == 'r' ? _O_RDONLY : _O_WRONLY | _O_CREAT | existing;
    const int descriptor = ::_wopen(file.c_str(), access | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : ::_fdopen(descriptor, mode.substr(0, 2).c_str());
}

bool sync_stream(std::FILE* stream) {
    return std::fflush(stream) == 0 && ::_commit(::_fileno(stream)) == 0;
}

bool is_read_only(const fs::path& /*file*/, const FileInfo& info) {
    return (info.mode & 0200U) == 0;
}

// A new file takes its permissions from its folder, and its name decides whether it runs.
bool copy_permissions(const FileInfo& /*from*/, const fs::path& /*to*/) {
    return true;
}

void make_executable(const fs::path& /*file*/) {}

void make_link(const fs::path& target, const fs::path& link) {
    const auto source = target.is_absolute() ? target : link.parent_path() / target;
    if (is_folder(source)) {
        make_folders(link);
        for (const auto& name : names_in(source)) make_link(source / name, link / name);
    } else if (::CreateHardLinkW(link.c_str(), source.c_str(), nullptr) == 0) {
        copy_with_its_time(source, link);
    }
}

bool exchange_paths(const fs::path& /*a*/, const fs::path& /*b*/) {
    return false;
}

void replace_program(const fs::path& from, const fs::path& to) {
    const auto temporary = temporary_beside(to);
    try {
        copy_with_its_time(from, temporary);
        rename_over_program(temporary, to);
    } catch (const Error&) {
        remove_quietly(temporary);
        throw;
    }
}

// Each user has a temporary folder of their own.
bool is_private_folder(const fs::path& folder) {
    const auto info = link_info_of(folder);
    return info && info->kind == FileInfo::Kind::folder;
}

bool claim_private_folder(const fs::path& folder) {
    ::_wmkdir(folder.c_str());
    return is_private_folder(folder);
}

}  // namespace cudaenv
