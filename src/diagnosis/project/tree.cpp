#include "diagnosis/project/tree.hpp"

#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include <deque>

#include "core/base/encoding.hpp"
#include "diagnosis/project/pattern.hpp"

namespace cudaenv::project {
namespace {

constexpr std::size_t most_entries = 500'000;
constexpr int deepest_folder = 32;
constexpr std::size_t most_files_read = 10'000;
constexpr std::size_t most_megabytes_read = 48;
constexpr std::size_t most_notes = 50;

bool is_skipped_folder(std::string_view parent, std::string_view name) {
    static const Pattern generated(
        R"((?i)\..*|build|build[-_].*|cmake-build-.*|node_modules|site-packages|__pycache__|.*\.egg-info)");
    static const Pattern data(
        "(?i)data|datasets|checkpoints|ckpts|weights|outputs?|results|logs|runs|wandb|dist");
    // Among sources, such a folder holds the code that deals with data.
    static const Pattern of_sources("(?:^|/)(?:c?src|include)(?:$|/)");
    return (generated.is_all_of(name) && name != ".devcontainer") ||
           (data.is_all_of(name) && !of_sources.is_in(parent));
}

/// Whether a folder that holds this name is an environment or a build tree, whatever it is called.
bool marks_generated_folder(std::string_view name) {
    return name == "pyvenv.cfg" || name == "conda-meta" || name == "CMakeCache.txt" ||
           name == "meson-private";
}

bool is_wanted_file(std::string_view name) {
    static const Pattern wanted(
        R"((?i).*\.(?:py|txt|in|ya?ml|toml|lock|cmake|mk|inc|config|build|options)|.*(?:dockerfile|containerfile|makefile).*|)"
        R"((?:readme|install).*|\.?devcontainer\.json|\.gitmodules|\.python-version)");
    return is_compiled_source(name) || is_header_file(name) || wanted.is_all_of(name);
}

/// Locks and sources are often generated. The rest is written by hand, and costs more to read.
std::size_t most_megabytes_of(std::string_view file) {
    return ends_with(file, ".lock") || is_compiled_source(file) || is_header_file(file) ? 8 : 1;
}

std::string with_plain_spacing(std::string text) {
    // DOS editors end a file with Ctrl+Z.
    if (ends_with(text, "\x1a")) text.pop_back();
    // Text that was copied from a web page has no-break spaces.
    if (contains(text, "\xc2\xa0")) text = replace_all(text, "\xc2\xa0", " ");
    if (!contains(text, "\r")) return text;
    std::string plain;
    for (const auto line : lines_of(text)) plain.append(line).push_back('\n');
    return plain;
}

}  // namespace

Tree::Tree(fs::path root) : root_(std::move(root)) {
    walk();
    std::sort(files_.begin(), files_.end());
}

// Breadth first, so that a limit cuts off what is deepest.
void Tree::walk() {
    for (std::deque<std::string> waiting{""}; !waiting.empty(); waiting.pop_front()) {
        const auto folder = waiting.front();
        if (depth_of(folder) > deepest_folder) {
            note(Note::Kind::limit, {folder},
                 fmt::format("folders more than {} deep were not read", deepest_folder));
            return;
        }
        for (auto& inner : list_folder(folder)) waiting.push_back(std::move(inner));
        if (entries_seen_ > most_entries) {
            note(Note::Kind::limit, {folder},
                 fmt::format("only the first {} files and folders were listed", most_entries));
            return;
        }
    }
}

Strings Tree::list_folder(const std::string& folder) {
    const auto prefix = folder.empty() ? "" : folder + "/";
    Strings files;
    Strings folders;
    bool is_empty = true;
    ErrorCode error;
    for (fs::directory_iterator it(root_ / folder, error), end; !error && it != end; it.increment(error)) {
        if (++entries_seen_ > most_entries) break;
        const auto name = it->path().filename().string();
        if (!folder.empty() && marks_generated_folder(name)) return {};
        is_empty = is_empty && name == ".git";
        ErrorCode vanished;
        const auto type = it->symlink_status(vanished).type();
        if (type == fs::directory_file) {
            if (!is_skipped_folder(folder, name)) folders.push_back(prefix + name);
        } else if (is_wanted_file(name) && (type == fs::regular_file || leads_to_own_file(it->path()))) {
            files.push_back(prefix + name);
        }
    }
    if (error) note(Note::Kind::unreadable, {folder.empty() ? "." : folder}, lower(error.message()));
    if (is_empty && !error) empty_folders_.insert(folder);
    std::move(files.begin(), files.end(), std::back_inserter(files_));
    std::sort(folders.begin(), folders.end());
    return folders;
}

bool Tree::leads_to_own_file(const fs::path& link) const {
    ErrorCode error;
    const auto target = fs::canonical(link, error);
    return !error && is_file(target) && is_inside(target, fs::canonical(root_, error)) && !error;
}

std::vector<std::string_view> Tree::files_under(std::string_view folder) const {
    const auto prefix = folder.empty() ? "" : std::string(folder) + "/";
    std::vector<std::string_view> found;
    for (auto it = std::lower_bound(files_.begin(), files_.end(), prefix);
         it != files_.end() && starts_with(*it, prefix); ++it)
        found.emplace_back(*it);
    return found;
}

bool Tree::has(std::string_view file) const {
    return std::binary_search(files_.begin(), files_.end(), file);
}

std::string Tree::read(std::string_view file) {
    if (has_stopped_reading_) return "";
    const SourceLocation where{std::string(file)};
    if (++files_read_ > most_files_read || bytes_read_ > most_megabytes_read << 20U) {
        has_stopped_reading_ = true;
        note(Note::Kind::limit, where,
             fmt::format("reading stopped here, at the limit of {} files or {} MB", most_files_read,
                         most_megabytes_read));
        return "";
    }
    const auto path = root_ / where.file;
    const auto size = info_of(path).value_or(FileInfo{}).size;
    if (size > most_megabytes_of(file) << 20U) {
        note(Note::Kind::limit, where,
             fmt::format("it is over {} MB, and was not read", most_megabytes_of(file)));
        return "";
    }
    auto bytes = read_head(path, static_cast<std::size_t>(size) + 1);
    if (!bytes) {
        note(Note::Kind::unreadable, where, "it cannot be read");
        return "";
    }
    bytes_read_ += bytes->size();
    return with_plain_spacing(Document::decode(std::move(*bytes)).text);
}

void Tree::note(Note::Kind kind, SourceLocation where, std::string_view message) {
    if (any_of(notes_, [&](const Note& it) { return it.where == where; })) return;
    if (notes_.size() < most_notes) {
        notes_.push_back({kind, std::move(where), printable(message)});
    } else if (notes_.size() == most_notes) {
        notes_.push_back({Note::Kind::limit, std::move(where), "from here on, further notes were left out"});
    }
}

}  // namespace cudaenv::project
