#include "workflows/shell_setup.hpp"

#include <fmt/format.h>

#include "switching/machine/rc_file.hpp"
#include "switching/machine/shell_trial.hpp"

namespace cudaenv {
namespace {

Notices describe_edit(const RcFileEdit& edit) {
    Notices notices;
    const auto add_list = [&](const std::string& heading, const Strings& lines) {
        if (!lines.empty()) notices.push_back(Notice::info(heading));
        for (const auto& line : lines) notices.push_back(Notice::info("  " + line));
    };
    const auto file = edit.file.string();
    add_list("added to " + file + ":", edit.added_lines);
    add_list("corrected in " + file + ":", edit.corrected_lines);
    if (!edit.changes_file()) notices.push_back(Notice::info(file + " already sets up cudaenv"));
    if (edit.backup) notices.push_back(Notice::info("a backup of the file is in " + edit.backup->string()));
    add_list("these lines choose a toolkit by hand; `cudaenv global VERSION` replaces them:",
             edit.manual_exports);
    return notices;
}

/// Returns whether the shell could be tried. Throws if it does not get the hook, even with a line of its own.
bool make_start_work(const Host& host, const Shell& shell, InitMode mode, const ShellStart& start,
                     Notices& notices) {
    auto trial = try_shell(host, shell, mode, start);
    if (trial.outcome == ShellTrial::Outcome::fails) {
        if (const auto edit = add_init_line(host, shell, mode, start); edit.changes_file()) {
            notices.push_back(Notice::info(fmt::format("but the init line has no effect in {}", start.name)));
            append(notices, describe_edit(edit));
            trial = try_shell(host, shell, mode, start);
        }
    }
    if (trial.outcome != ShellTrial::Outcome::fails) return trial.outcome == ShellTrial::Outcome::works;

    Strings hints{fmt::format(
        "{} may stop or start another program before it gets to this line; move the line above that place: {}",
        rc_file_of(start).string(), init_line_for_start(host, shell, mode, start))};
    if (!trial.problem.empty())
        hints.push_back(fmt::format("the last message of {} was: {}", shell.name, trial.problem));
    throw Error(fmt::format("started {}, and cudaenv is not set up in {}", shell.name, start.name), hints);
}

}  // namespace

ShellSetUpReport set_up_shell(const Host& host, const Shell& shell, InitMode mode) {
    Notices notices;
    for (const auto& edit : install_init_lines(host, shell, mode)) append(notices, describe_edit(edit));
    Strings working;
    try {
        for (const auto& start : shell.starts(host)) {
            if (make_start_work(host, shell, mode, start, notices)) working.emplace_back(start.name);
        }
    } catch (const Error& error) {
        return {notices, error};
    }
    notices.push_back(Notice::info(
        working.empty() ? fmt::format("{} was not found, so this has not been tried", shell.name)
                        : fmt::format("started {}, and it works in {}", shell.name, format_list(working))));
    notices.push_back(Notice::info("open a new terminal, or run this now: " + init_line(host, shell, mode)));
    return {notices, std::nullopt};
}

}  // namespace cudaenv
