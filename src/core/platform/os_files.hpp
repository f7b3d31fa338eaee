#pragma once

#include <cstdio>

#include "core/platform/files.hpp"

// What each operating system's file code gives to the portable part of `platform`.
namespace cudaenv {

/// Sets `error` for any failure, also for a file that is absent.
std::optional<FileInfo> query_file(const fs::path& path, Links links, ErrorCode& error);
/// As `scan_head`, but returns why it failed.
ErrorCode scan_file_start(const fs::path& file, std::size_t limit, const ConsumePiece& consume);

/// `fopen`, of a file that children do not inherit.
std::FILE* open_stream(const fs::path& file, const std::string& mode);

/// Waits until what was written is on the disk. Sets `errno` if it fails.
bool sync_stream(std::FILE* stream);

/// Returns whether `to` now has the owner and the group too.
bool copy_permissions(const FileInfo& from, const fs::path& to);
bool is_read_only(const fs::path& file, const FileInfo& info);

/// Where a write to `file` must go for a link to stay a link.
fs::path behind_links(const fs::path& file);

}  // namespace cudaenv
