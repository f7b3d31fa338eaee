#include "core/platform/files.hpp"

#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include <chrono>

#include "core/base/error.hpp"
#include "core/platform/os_files.hpp"
#include "core/platform/streams.hpp"
#include "core/platform/trace.hpp"

namespace cudaenv {
namespace {

void trace_unreadable(const fs::path& path, const ErrorCode& error) {
    if (error && !means_absent(error)) trace("skipped {}: {}", path.string(), lower(error.message()));
}

std::optional<FileInfo> info_if_readable(const fs::path& path, Links links) {
    const auto status = status_of(path, links);
    trace_unreadable(path, status.error);
    return status.info;
}

ConsumePiece appending_to(std::string& bytes) {
    return [&bytes](std::string_view piece) {
        bytes += piece;
        return true;
    };
}

bool is_kind(const fs::path& path, FileInfo::Kind kind) {
    const auto info = info_of(path);
    return info && info->kind == kind;
}

}  // namespace

fs::path behind_links(const fs::path& file) {
    const auto info = link_info_of(file);
    if (!info || info->kind != FileInfo::Kind::link) return file;
    ErrorCode error;
    auto target = fs::canonical(file, error);
    if (error) throw FileError("write through the link", file, error);
    return target;
}

FileStatus status_of(const fs::path& path, Links links) {
    FileStatus status;
    status.info = query_file(path, links, status.error);
    if (means_absent(status.error)) status.error.clear();
    return status;
}

std::optional<FileInfo> info_of(const fs::path& path) {
    return info_if_readable(path, Links::follow);
}

std::optional<FileInfo> link_info_of(const fs::path& path) {
    return info_if_readable(path, Links::keep);
}

bool path_exists(const fs::path& path) {
    return info_of(path).has_value();
}

bool is_file(const fs::path& path) {
    return is_kind(path, FileInfo::Kind::file);
}

bool is_folder(const fs::path& path) {
    return is_kind(path, FileInfo::Kind::folder);
}

bool is_program(const fs::path& path) {
    const auto info = info_of(path);
    return info && info->kind == FileInfo::Kind::file && (info->mode & 0111U) != 0;
}

bool same_file(const fs::path& a, const fs::path& b) {
    const auto first = info_of(a);
    const auto second = first ? info_of(b) : std::nullopt;
    return second && first->id == second->id;
}

fs::path link_target_of(const fs::path& link) {
    ErrorCode ignored;
    return fs::read_symlink(link, ignored);
}

std::string file_stamp(const fs::path& path) {
    const auto info = info_of(path).value_or(FileInfo{});
    return path.string() + '\n' + std::to_string(info.size) + ' ' + std::to_string(info.modified) + '\n';
}

Strings names_in(const fs::path& folder, std::string_view prefix) {
    const auto start = lower(prefix);
    Strings names;
    ErrorCode error;
    for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
        auto name = it->path().filename().string();
        if (lower(name.substr(0, start.size())) == start) names.push_back(std::move(name));
    }
    trace_unreadable(folder, error);
    std::sort(names.begin(), names.end());
    return names;
}

Paths glob(const fs::path& folder, std::string_view pattern) {
    Paths found{folder};
    for (const auto& component : split(pattern, '/')) {
        Paths deeper;
        for (const auto& parent : found) {
            if (!ends_with(component, "*")) {
                deeper.push_back(parent / component);
                continue;
            }
            for (const auto& name : names_in(parent, component.substr(0, component.size() - 1))) {
                if (name.front() != '.') deeper.push_back(parent / name);
            }
        }
        found = std::move(deeper);
    }
    if (!ends_with(pattern, "*")) remove_where(found, [](const auto& path) { return !path_exists(path); });
    return found;
}

bool is_older_than(const fs::path& path, std::chrono::seconds age) {
    using namespace std::chrono;
    const auto info = link_info_of(path);
    return info && nanoseconds(info->changed) < (system_clock::now() - age).time_since_epoch();
}

std::optional<std::uint64_t> free_space_at(const fs::path& path) {
    auto existing = path;
    while (existing.has_relative_path() && !path_exists(existing)) existing = existing.parent_path();
    ErrorCode error;
    const auto space = fs::space(existing, error);
    // Some network file systems report no size at all.
    return error || space.capacity == 0 ? std::nullopt : std::optional<std::uint64_t>(space.available);
}

bool scan_head(const fs::path& file, std::size_t limit, const ConsumePiece& consume) {
    const auto error = scan_file_start(file, limit, consume);
    trace_unreadable(file, error);
    if (!error) trace("read {}", file.string());
    return !error;
}

std::optional<std::string> read_head(const fs::path& file, std::size_t limit) {
    std::string bytes;
    if (!scan_head(file, limit, appending_to(bytes))) return std::nullopt;
    return bytes;
}

std::optional<std::string> read_user_file(const fs::path& file, std::size_t limit) {
    auto name = file;
    const auto look = [&](Links links) {
        auto status = status_of(name, links);
        if (status.error) status = status_of(name = reachable_name(file), links);
        if (status.error) throw FileError("read", file, status.error);
        return status.info;
    };
    auto info = look(Links::keep);
    if (!info) return std::nullopt;
    const auto refuse = [&](const std::string& cause, std::string hint) {
        return Error(file.string() + " " + cause, {std::move(hint)});
    };
    if (info->kind == FileInfo::Kind::link) info = look(Links::follow);
    if (!info) throw refuse("is a dangling link", "delete it, or restore the file that it points to");
    if (info->kind != FileInfo::Kind::file)
        throw refuse("is not a regular file", "replace it with a text file");
    if (info->size > limit) {
        throw refuse(fmt::format("is over {} KiB", limit / 1024), "replace it with a short text file");
    }
    std::string bytes;
    if (const auto error = scan_file_start(name, limit, appending_to(bytes)))
        throw FileError("read", file, error);
    trace("read {}", file.string());
    return bytes;
}

void write_atomically(const fs::path& file, std::string_view bytes, const fs::path& model) {
    const auto target = behind_links(reachable_name(file));
    make_folders(target.parent_path());
    const auto temporary = temporary_beside(target);
    try {
        OutputFile output(temporary, OutputFile::Mode::create);
        if (const auto old = info_of(model.empty() ? target : model)) copy_permissions(*old, temporary);
        output.write(bytes);
        output.close();
        rename_path(temporary, target);
    } catch (const FileError& error) {
        remove_quietly(temporary);
        throw error.about(target);
    }
}

void publish_folder(const fs::path& folder, const std::function<void(const fs::path&)>& fill) {
    const auto temporary = temporary_beside(folder);
    try {
        make_folders(temporary);
        fill(temporary);
        rename_path(temporary, folder);
    } catch (const Error&) {
        remove_quietly(temporary);
        if (!is_folder(folder)) throw;
    }
}

bool remove_atomically(const fs::path& path) {
    const auto hidden = temporary_beside(path);
    ErrorCode error;
    fs::rename(path, hidden, error);
    if (!error) remove_quietly(hidden);
    return !error;
}

void remove_abandoned_temporaries(const fs::path& folder) {
    for (const auto& name : names_in(folder, ".tmp-")) {
        if (is_older_than(folder / name, std::chrono::hours(1))) remove_quietly(folder / name);
    }
}

void link_or_copy(const fs::path& file, const fs::path& link) {
    ErrorCode error;
    fs::create_hard_link(file, link, error);
    if (!error) return;
    OutputFile copy(link, OutputFile::Mode::create);
    read_in_pieces(file, [&](std::string_view piece) { return copy.write(piece), true; });
    copy.close();
    if (is_program(file)) make_executable(link);
}

void rename_over_program(const fs::path& from, const fs::path& to) {
    ErrorCode error;
    fs::rename(from, to, error);
    if (!error) return;
    remove_atomically(to);
    rename_path(from, to);
}

fs::path temporary_beside(const fs::path& path) {
    return path.parent_path() / fs::unique_path(".tmp-%%%%%%%%%%%%");
}

void make_folders(const fs::path& folder) {
    if (folder.empty()) return;
    ErrorCode error;
    fs::create_directories(folder, error);
    if (error && !is_folder(folder)) throw FileError("create", folder, error);
}

void rename_path(const fs::path& from, const fs::path& to) {
    ErrorCode error;
    fs::rename(from, to, error);
    if (error) throw FileError("write", to, error);
}

void remove_file(const fs::path& file) {
    ErrorCode error;
    fs::remove(reachable_name(file), error);
    if (error) throw FileError("delete", file, error);
}

void remove_tree(const fs::path& path) {
    ErrorCode error;
    fs::remove_all(path, error);
    if (error && link_info_of(path)) throw FileError("delete", path, error);
}

void remove_quietly(const fs::path& path) noexcept {
    ErrorCode ignored;
    fs::remove_all(path, ignored);
}

std::optional<fs::path> working_directory() {
    ErrorCode error;
    auto folder = fs::current_path(error);
    return error || !folder.is_absolute() ? std::nullopt : std::optional(std::move(folder));
}

fs::path reachable_name(const fs::path& path) {
    const auto error = status_of(path, Links::keep).error;
    if (!is_permission_error(error) && error != boost::system::errc::filename_too_long) return path;
    const auto here = working_directory();
    return here && path.is_absolute() ? path.lexically_relative(*here) : path;
}

fs::path absolute_path(const fs::path& path) {
    auto full = path.is_absolute() ? path : fs::absolute(path, working_directory().value_or("/"));
    // Most are normal already, and a shim would spend a thirtieth of its time here.
    if (const auto& text = full.generic_string(); contains(text, "/.") || contains(text, "//"))
        full = full.lexically_normal();
    while (full.has_relative_path() && (full.filename() == "." || full.filename().empty()))
        full = full.parent_path();
    return full.make_preferred();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    const auto& text = path.generic_string();
    const auto& prefix = folder.generic_string();
    return !prefix.empty() && starts_with(text, prefix) &&
           (text.size() == prefix.size() || text[prefix.size()] == '/');
}

TemporaryFolder::TemporaryFolder(const fs::path& parent)
    : path_(parent / fs::unique_path("cudaenv-%%%%%%%%%%%%")) {
    if (!claim_private_folder(path_)) throw FileError("create a folder in", parent, last_c_error());
}

}  // namespace cudaenv
