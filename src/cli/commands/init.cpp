#include <fmt/format.h>

#include "cli/parser.hpp"
#include "cli/table.hpp"
#include "core/platform/console.hpp"
#include "core/platform/process.hpp"
#include "switching/launch/init_code.hpp"
#include "switching/machine/rc_file.hpp"
#include "workflows/shell_setup.hpp"

// `init` and `completions`.
namespace cudaenv::cli {
namespace {

constexpr const char* without_hook =
    "run a build as `cudaenv exec COMMAND`, or load the variables from `cudaenv env --format json`";

Shell shell_named(const std::string& name) {
    if (const auto shell = find_shell(name)) return *shell;
    throw UsageError(
        "cudaenv does not know the shell " + name,
        {"the shells are bash, zsh, fish, pwsh and tcsh", std::string("in another shell, ") + without_hook});
}

/// In PowerShell, cudaenv is often started through cmd, by the wrapper.
Shell shell_to_set_up(const Host& host) {
    if (const auto other = users_unsupported_shell(host)) {
        throw Error("cudaenv has no hook for " + *other,
                    {without_hook, "to set up another shell, name it, as in `cudaenv init bash --install`"});
    }
    const auto shell = users_shell(host);
    return shell.switching == Shell::Switching::by_wrapper ? powershell() : shell;
}

/// The shell that will evaluate the code, which may be sh reading .profile.
Shell calling_shell(const Host& host) {
    const auto parent = find_shell(parent_program_name());
    return parent && parent->switching == Shell::Switching::none ? *parent : shell_to_set_up(host);
}

ExitCode run_init(Context& context) {
    const auto& arguments = context.arguments;
    const auto& host = context.host();
    reject_together(arguments, "scripts", {"shims", "path"});
    auto words = arguments.words;
    const bool installs = arguments.has("install");
    const bool wants_code = !installs && (is_one_of("-", words) || arguments.has("path"));
    remove_where(words, [](const std::string& word) { return word == "-"; });
    if (words.size() > 1) throw UsageError("init takes one shell");
    const auto shell = !words.empty() ? shell_named(words.front())
                       : wants_code   ? calling_shell(host)
                                      : shell_to_set_up(host);
    if (shell.init_line.empty())
        throw Error("cmd has no hook", {"use `cudaenv exec`, or `cudaenv shell SPEC`"});
    // As in pyenv, `init -` gives sh the shims.
    const bool shims_only =
        arguments.has("shims") || arguments.has("path") || (wants_code && !shell.has_hook());
    const auto mode = shims_only                 ? InitMode::shims_only
                      : arguments.has("scripts") ? InitMode::hook_and_scripts
                                                 : InitMode::hook;
    if (!shell.has_hook() && !shims_only) {
        throw Error(
            "sh has no hook",
            {"use `cudaenv exec` or `cudaenv env`, add --shims, or name a shell, as in `cudaenv init bash`"});
    }

    if (installs) {
        const auto report = set_up_shell(host, shell, mode);
        context.show(report.notices);
        if (report.failure) throw Error(*report.failure);
    } else if (wants_code) {
        if (!arguments.has("no-rehash")) make_shims_if_missing(context.session);
        const auto inherited =
            arguments.has("inherit") ? inherited_code(context.session, shell) : std::nullopt;
        const auto [code, message] = inherited ? *inherited : init_code(context.session, shell, mode);
        write_to(Stream::errors, message);
        shell.print_code(code);
    } else {
        print_message(fmt::format("Add this line to the end of {}, or let `cudaenv init --install` do it:",
                                  rc_file_of(host, shell).string()));
        print_message("");
        print_message("  " + lasting_init_line(host, shell, mode));
    }
    return ExitCode::success;
}

ExitCode run_completions(Context& context) {
    const auto shell = shell_named(*context.arguments.word());
    if (shell.completion.empty())
        throw UsageError(fmt::format("there are no completions for {}", shell.name),
                         {"there are for bash, zsh, fish and pwsh"});
    print(shell.completion);
    return ExitCode::success;
}

}  // namespace

Command init_command() {
    Command command("init", run_init);
    command.summary = "Set up a shell to switch toolkits on cd";
    command.details =
        "With `-` it prints the hook and completions for the shell to evaluate; without, it says how. The shells are bash, zsh, fish, pwsh and tcsh.";
    command.operands = {Operand::optional("-", Completion::shells),
                        Operand::optional("SHELL", Completion::shells)};
    command.options = {
        Option::flag("install", "Add the line to the shell's start-up files, and check that it works"),
        Option::flag("scripts", "Also make bash scripts and `bash -c` follow pins"),
        Option::flag("inherit", "In a script, keep the toolkit of the shell that started it"),
        Option::flag("shims", "No hook: only put the shims on PATH"),
        Option::flag("path", "The same as `- --shims`, as in pyenv"),
        Option::flag("no-rehash", "Do not make the shims if they are missing")};
    command.examples = {{"cudaenv init --install", ""},
                        {"eval \"$(cudaenv init - bash)\"", "the line itself"}};
    return command;
}

Command completions_command() {
    Command command("completions", run_completions);
    command.summary = "Print the completion script for a shell";
    command.details = "`init` includes it.";
    command.operands = {Operand::required("SHELL", Completion::shells)};
    command.examples = {{"cudaenv completions fish", ""}};
    return command;
}

}  // namespace cudaenv::cli
