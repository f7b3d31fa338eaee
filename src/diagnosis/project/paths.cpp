#include "diagnosis/project/paths.hpp"

#include "diagnosis/project/pattern.hpp"

namespace cudaenv::project {

std::string_view folder_of(std::string_view path) {
    const auto slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view extension_of(std::string_view path) {
    const auto name = name_of(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

int depth_of(std::string_view folder) {
    return folder.empty() ? 0 : 1 + static_cast<int>(std::count(folder.begin(), folder.end(), '/'));
}

bool is_under(std::string_view path, std::string_view folder) {
    return folder.empty() ||
           (starts_with(path, folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

OptionalString resolve_path(std::string_view folder, std::string_view relative) {
    if (starts_with(relative, "/")) return std::nullopt;
    auto parts = split(folder, '/');
    for (auto& part : split(replace_all(relative, "\\", "/"), '/')) {
        if (part == "..") {
            if (parts.empty()) return std::nullopt;
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.push_back(std::move(part));
        }
    }
    return join(parts, "/");
}

bool is_compiled_source(std::string_view path) {
    constexpr std::string_view extensions[] = {".cu", ".cpp", ".cc", ".cxx", ".c"};
    return is_one_of(extension_of(path), extensions);
}

bool is_header_file(std::string_view path) {
    constexpr std::string_view extensions[] = {".h", ".cuh", ".hpp", ".hh", ".hxx", ".inl"};
    return is_one_of(extension_of(path), extensions);
}

bool is_aside(std::string_view path) {
    static const Pattern aside(
        R"((?i)(?:^|/)(?:docs?|documentation|examples?|samples?|demos?|tutorials?|notebooks?|(?:unit_?)?tests?|testing|)"
        R"(bench|benchmarks?|ci|deprecated|legacy)/)");
    return aside.is_in(path);
}

bool is_vendored(std::string_view path) {
    static const Pattern vendored(
        R"((?i)(?:^|/)(?:(?:third|3rd)[-_]?part(?:y|ies)|extern|externals?|vendor|vendored|deps|dependencies|submodules?|subprojects)/)");
    return vendored.is_in(path);
}

}  // namespace cudaenv::project
