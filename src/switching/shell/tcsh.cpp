#include "core/env/quoting.hpp"
#include "embedded/shell_scripts.hpp"
#include "switching/shell/shell.hpp"

// tcsh's `eval` sees its lines joined into one, so every statement ends in a semicolon.
namespace cudaenv {
namespace {

std::string assign_tcsh(const std::string& variable, const OptionalString& value) {
    return value ? "setenv " + variable + " " + quote_tcsh(*value) + ";" : "unsetenv " + variable + ";";
}

std::string locate_tcsh(const HookPrograms& programs) {
    return "set _cudaenv_program = " + quote_tcsh(programs.cudaenv) + ";\n";
}

std::vector<ShellStart> tcsh_starts(const Host& host) {
    using Place = ShellStart::Place;
    // Making .tcshrc would switch off the user's .cshrc.
    const Paths rc{host.home / ".tcshrc", host.home / ".cshrc", host.home / ".tcshrc"};
    return {{"an interactive shell", rc, "", Place::end, {}},
            {"a command from ssh",
             rc,
             "if (! $?prompt) ",
             Place::before_early_exit,
             {"-c"},
             "",
             ShellStart::Scripts::inherit}};
}

}  // namespace

Shell tcsh_shell() {
    Shell shell;
    shell.name = "tcsh";
    shell.other_names = "csh";
    shell.switching = Shell::Switching::by_hook_file;
    shell.starts = tcsh_starts;
    shell.assign = assign_tcsh;
    shell.locate = locate_tcsh;
    shell.quote = quote_tcsh;
    shell.hook = embedded::hook_tcsh;
    shell.init_line = "eval \"`{0} init - tcsh{1}`\"";
    return shell;
}

}  // namespace cudaenv
