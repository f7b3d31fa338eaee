#include "core/env/os_rules.hpp"

namespace cudaenv {
namespace {

constexpr OsConventions posix_conventions = [] {
    OsConventions os{};
    os.platform_prefix = "linux-";
    os.home_variable = "HOME";
    os.data_variable = "HOME";
    os.root_name = ".cudaenv";
    os.temporary_folder = "/tmp";
    os.default_path = "/usr/bin:/bin";
    os.path_separators = "/";
    os.command_suffixes = "";
    os.library_path_variable = "LD_LIBRARY_PATH";
    os.interactive_shell = "bash";
    os.script_shell = "sh";
    os.toolkit_libraries = "lib64";
    os.archive_libraries = "lib";
    os.program_folders = "bin";
    os.conda_software = "";
    os.site_packages = "lib/python*/site-packages";
    os.host_compiler = OsConventions::Compiler::gcc;
    return os;
}();

constexpr OsConventions windows_conventions = [] {
    OsConventions os{};
    os.platform_prefix = "windows-";
    os.home_variable = "USERPROFILE";
    os.data_variable = "LOCALAPPDATA";
    os.root_name = "cudaenv";
    os.temporary_folder = "C:\\Windows\\Temp";
    os.default_path = "";
    os.path_separators = "/\\";
    os.command_suffixes = ".exe,.com,.bat,.cmd";
    os.library_path_variable = "";
    os.interactive_shell = "pwsh";
    os.script_shell = "pwsh";
    os.toolkit_libraries = "lib/x64";
    os.archive_libraries = "lib/x64";
    os.program_folders = "bin,bin/x64";  // from CUDA 13 the DLLs are in the second
    os.conda_software = "Library";
    os.site_packages = "Lib/site-packages";
    os.host_compiler = OsConventions::Compiler::msvc;
    return os;
}();

}  // namespace

const OsConventions& OsRules::conventions() const {
    return windows_ ? windows_conventions : posix_conventions;
}

Strings OsRules::split_list(std::string_view list) const {
    if (!windows_ || list.empty()) return split(list, ':');
    // On Windows, quotes protect a semicolon in a folder's name. One that is never closed protects nothing.
    Strings entries(1);
    bool quoted = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i] == '"') quoted = !quoted && contains(list.substr(i + 1), "\"");
        if (list[i] == ';' && !quoted) {
            entries.emplace_back();
        } else {
            entries.back() += list[i];
        }
    }
    return entries;
}

std::string OsRules::join_list(const Strings& entries) const {
    return join(entries, std::string(1, list_separator()));
}

std::string OsRules::normalize(std::string_view path) const {
    const auto plain = windows_ ? replace_all(replace_all(path, "\"", ""), "\\", "/") : std::string(path);
    std::string_view rest = plain;
    const bool is_share = windows_ && starts_with(plain, "//");
    std::string result(is_share ? "/" : take_piece(rest, '/'));
    while (!rest.empty()) {
        if (const auto name = take_piece(rest, '/'); !name.empty() && name != ".") (result += '/') += name;
    }
    return result.empty() && !plain.empty() ? "/" : result;
}

bool OsRules::same_path(std::string_view a, std::string_view b) const {
    return same_name(normalize(a), normalize(b));
}

bool OsRules::same_name(std::string_view a, std::string_view b) const {
    return a.size() == b.size() && (a == b || (windows_ && lower(a) == lower(b)));
}

bool OsRules::is_absolute(std::string_view path) const {
    if (!windows_) return starts_with(path, "/");
    const auto normalized = normalize(path);
    return starts_with(normalized, "//") ||
           (normalized.size() > 2 && is_letter(normalized[0]) && normalized.substr(1, 2) == ":/");
}

std::string OsRules::under(std::string_view folder, std::string_view relative) const {
    const auto path = std::string(folder).append("/").append(relative);
    return windows_ ? replace_all(path, "/", "\\") : path;
}

std::string OsRules::program(std::string_view name) const {
    return std::string(name).append(windows_ ? ".exe" : "");
}

std::string OsRules::program_name(std::string_view file_name) const {
    if (!windows_) return std::string(file_name);
    const auto name = lower(file_name);
    return name.substr(0, name.size() - (ends_with(name, ".exe") ? 4 : 0));
}

}  // namespace cudaenv
