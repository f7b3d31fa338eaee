#pragma once

#include "core/base/text.hpp"

// A path in a project is relative, with `/`, and "" is the root.
namespace cudaenv::project {

std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
std::string_view extension_of(std::string_view path);
int depth_of(std::string_view folder);
/// Whether `path` is `folder` or lies under it.
bool is_under(std::string_view path, std::string_view folder);
/// `relative` from `folder`, without `.` and `..`. Nothing if it leaves the project.
OptionalString resolve_path(std::string_view folder, std::string_view relative);

bool is_compiled_source(std::string_view path);
bool is_header_file(std::string_view path);
/// Whether a folder of `path` holds examples, tests or documents.
bool is_aside(std::string_view path);
/// Whether a folder of `path` holds other people's code.
bool is_vendored(std::string_view path);

}  // namespace cudaenv::project
