#include "switching/machine/rc_file.hpp"

#include <fmt/format.h>

#include "core/base/encoding.hpp"
#include "core/platform/user_files.hpp"
#include "switching/activation/state.hpp"

namespace cudaenv {
namespace {

constexpr std::size_t largest_rc_file = std::size_t{16} * 1024 * 1024;

/// `line` without its comment.
std::string_view code_of(std::string_view line) {
    return starts_with(trim(line), "#") ? "" : before(before(line, " #"), "\t#");
}

/// A line that puts a toolkit in a variable that cudaenv sets.
bool is_cuda_export(std::string_view line) {
    const auto text = lower(code_of(line));
    if (contains(text, "cudaenv")) return false;
    const bool assigns = contains(text, "=") || contains(text, "setenv") || contains(text, "set ") ||
                         contains(text, "fish_add_path");
    const bool names_toolkit = contains(text, "/cuda") || contains(text, "\\cuda");
    return assigns && (contains(text, "cuda_home") || contains(text, "cuda_path") ||
                       (contains(text, "path") && names_toolkit));
}

fs::path unused_backup_name(const fs::path& file) {
    auto backup = file.string() + ".before-cudaenv";
    for (int i = 2; link_info_of(backup); ++i) backup = fmt::format("{}.before-cudaenv-{}", file.string(), i);
    return backup;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

bool is_init_line(std::string_view line) {
    const auto code = code_of(line);
    const auto front = before(code, " init -");
    return front != code && contains(front, "cudaenv") &&
           !contains_any(front, {"echo ", "printf ", "alias "}) &&
           contains_any(lower(code), {"eval", "source", "invoke-expression", "iex"});
}

InitMode mode_of(std::string_view init_line) {
    const auto code = code_of(init_line);
    if (contains_any(code, {"--shims", "--path"})) return InitMode::shims_only;
    return contains(code, "--scripts") ? InitMode::hook_and_scripts : InitMode::hook;
}

/// The lines of one start-up file, being given init lines.
class RcFile {
public:
    RcFile(const Host& host, const Shell& shell, InitMode mode, RcFileEdit& edit)
        : host_(host),
          shell_(shell),
          mode_(mode),
          edit_(edit),
          bytes_(read_user_file(edit.file, largest_rc_file)),
          document_(Document::decode(bytes_.value_or(""))),
          lines_(split(document_.text, '\n')) {
        if (!lines_.empty() && lines_.back().empty()) lines_.pop_back();
        // To the other shells a carriage return is part of the command, even if the file has some.
        if (shell.path_style == Shell::PathStyle::native && document_.newline() == "\r\n") line_end_ = "\r";
    }

    /// Corrects the init lines that serve `start`, and adds one if there is none.
    void provide_for(const ShellStart& start) {
        const auto place = place_for(start);
        const auto own_line = init_line_for_start(host_, shell_, mode_, start);
        bool found = false;
        for (auto it = lines_.begin(); it != place.value_or(lines_.begin()); ++it) {
            // Interactive shells skip the lines that are for ssh and for scripts.
            const auto is_for_others = [&](std::string_view sign) {
                return contains(*it, sign) && !contains(own_line, sign);
            };
            if (!is_init_line(*it) || is_for_others(state_variable) || is_for_others(inherit_option))
                continue;
            correct(*it);
            found = found || mode_of(*it) >= mode_;
        }
        if (!found) add_line_for(start);
    }

    void add_line_for(const ShellStart& start) {
        const auto line = init_line_for_start(host_, shell_, mode_, start);
        auto place = place_for(start);
        if (!place || std::find(lines_.begin(), *place, line + line_end_) != *place) return;
        edit_.added_lines.push_back(line);
        // A backslash would join the line to the one before it.
        if (*place != lines_.begin() && ends_with(*std::prev(*place), "\\"))
            place = std::next(lines_.emplace(*place));
        lines_.insert(*place, line + line_end_);
    }

    void save() {
        if (bytes_)
            write_atomically(edit_.backup.emplace(unused_backup_name(edit_.file)), *bytes_, edit_.file);
        document_.text = join(lines_, "\n") + "\n";
        try {
            write_user_file(edit_.file, document_.encode());
        } catch (const Error&) {
            if (edit_.backup && read_head(edit_.file, largest_rc_file) == bytes_)
                remove_quietly(*edit_.backup);
            throw;
        }
    }

    void list_manual_exports() {
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            if (is_cuda_export(lines_[i]))
                edit_.manual_exports.push_back(
                    fmt::format("{}:{}: {}", edit_.file.string(), i + 1, trim(lines_[i])));
        }
    }

private:
    /// Where the line for `start` goes; nothing if the line at the end serves it too.
    std::optional<Strings::iterator> place_for(const ShellStart& start) {
        return start.place == ShellStart::Place::end ? lines_.end() : early_exit();
    }

    /// The start of the statement by which shells that are not interactive leave the file.
    std::optional<Strings::iterator> early_exit() {
        constexpr std::ptrdiff_t longest_statement = 5;
        const auto leaves = [](const std::string& line) {
            return contains_any(code_of(line), {"return", "exit"});
        };
        for (auto it = lines_.begin(); it != lines_.end(); ++it) {
            const auto code = code_of(*it);
            const bool asks =
                !code.empty() && !is_space(code.front()) && !is_init_line(code) &&
                contains_any(code, {"$-", "${-", "$PS1", "${PS1", "$?prompt", "is-interactive"});
            if (asks && std::any_of(it, it + std::min(longest_statement, lines_.end() - it), leaves))
                return it;
        }
        return std::nullopt;
    }

    /// Whether the word is sure to start a program when the file is read. PATH may not be complete then.
    [[nodiscard]] bool leads_to_program(std::string_view word) const {
        auto path = replace_all(replace_all(trim(word), "'", ""), "\"", "");
        for (const auto* home : {"~/", "$HOME/", "${HOME}/"}) {
            if (starts_with(path, home)) path = (host_.home / std::string(after(path, "/"))).string();
        }
        // The proof tells whether the user's own variables work.
        return contains(path, "$") || (host_.env.rules().is_absolute(path) && is_program(path));
    }

    /// Changes no more of the user's line than it must.
    void correct(std::string& line) const {
        const auto old = line;
        if (line_end_.empty() && ends_with(line, "\r")) line.pop_back();
        const auto ours = lasting_program_word(host_, shell_);
        const auto end = line.find(" init -");
        std::size_t start = 0;
        for (const std::string_view opener : {"(", "`", "; or ", "; and "}) {
            if (const auto at = line.rfind(opener, end); at != std::string::npos)
                start = std::max(start, at + opener.size());
        }
        while (is_space(line[start])) ++start;
        const auto word = line.substr(start, end - start);
        const bool is_one_word = !contains(word, " ") || starts_with(word, "'") || starts_with(word, "& ");
        // A path may have one of the openers in it.
        const bool is_ours = word == ours || (word.size() < ours.size() && contains(line, ours + " init -"));
        if (is_one_word && !is_ours && !leads_to_program(starts_with(word, "& ") ? word.substr(2) : word))
            line.replace(start, word.size(), ours);
        if (mode_ == InitMode::hook_and_scripts && mode_of(line) == InitMode::hook)
            line.insert(std::min(line.find_first_of(")`|", line.find(" init -")), line.size()), " --scripts");
        if (line != old) edit_.corrected_lines.emplace_back(trim(line));
    }

    const Host& host_;
    const Shell& shell_;
    InitMode mode_;
    RcFileEdit& edit_;
    OptionalString bytes_;
    Document document_;
    Strings lines_;
    std::string line_end_;  ///< before the line feed
};

/// Runs `change` on the file at `path`, and saves it if that changed something.
RcFileEdit edit_rc_file(const Host& host, const Shell& shell, InitMode mode, const fs::path& path,
                        const std::function<void(RcFile&)>& change) {
    RcFileEdit edit;
    const auto read_and_change = [&] {
        edit = RcFileEdit();
        edit.file = path;
        RcFile file(host, shell, mode, edit);
        change(file);
        file.list_manual_exports();
        return file;
    };
    // A file that needs nothing may be in a folder where not even the lock can be made.
    read_and_change();
    if (!edit.changes_file()) return edit;
    try {
        const EditLock lock(path);
        if (auto file = read_and_change(); edit.changes_file()) file.save();
        return edit;
    } catch (const Error& error) {
        auto hints = error.hints();
        for (const auto& line : edit.added_lines) hints.push_back("or add this line yourself: " + line);
        for (const auto& line : edit.corrected_lines) hints.push_back("or change the init line to: " + line);
        throw Error(error.what(), hints);
    }
}

std::vector<ShellStart> starts_of(const Host& host, const Shell& shell) {
    if (host.home.empty())
        throw Error("cannot tell where your rc file is: the home folder is not set", {"set HOME"});
    return shell.starts(host);
}

}  // namespace

fs::path rc_file_of(const ShellStart& start) {
    const auto* existing = find_first(start.files, path_exists);
    return existing != nullptr ? *existing : start.files.back();
}

fs::path rc_file_of(const Host& host, const Shell& shell) {
    return rc_file_of(starts_of(host, shell).front());
}

std::vector<RcFileEdit> install_init_lines(const Host& host, const Shell& shell, InitMode mode) {
    const auto starts = starts_of(host, shell);
    Paths paths;
    for (const auto& start : starts) add_once(paths, rc_file_of(start));
    std::vector<RcFileEdit> edits;
    for (const auto& path : paths) {
        edits.push_back(edit_rc_file(host, shell, mode, path, [&](RcFile& file) {
            for (const auto& start : starts) {
                if (rc_file_of(start) == path) file.provide_for(start);
            }
        }));
    }
    return edits;
}

RcFileEdit add_init_line(const Host& host, const Shell& shell, InitMode mode, const ShellStart& start) {
    return edit_rc_file(host, shell, mode, rc_file_of(start),
                        [&](RcFile& file) { file.add_line_for(start); });
}

}  // namespace cudaenv
