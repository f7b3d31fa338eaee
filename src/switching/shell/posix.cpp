#include <fmt/format.h>

#include "core/env/quoting.hpp"
#include "core/platform/process.hpp"
#include "embedded/shell_scripts.hpp"
#include "switching/shell/shell.hpp"

// sh, bash and zsh.
namespace cudaenv {
namespace {

std::string assign_posix(const std::string& variable, const OptionalString& value) {
    return value ? "export " + variable + "=" + quote_posix(*value) + ";" : "unset -v " + variable + ";";
}

/// In bash, `export` would make a variable last that was given for one call of a function.
std::string reassign_bash(const std::string& variable, const std::string& value) {
    return variable + "=" + quote_posix(value) + ";";
}

/// A function, since some tools copy a shell's functions and not its variables.
std::string locate_posix(const HookPrograms& programs) {
    return fmt::format(
        "__cudaenv_locate() {{ typeset -g _cudaenv_program={} _cudaenv_shim={}; }}\n__cudaenv_locate\n",
        quote_posix(programs.cudaenv), quote_posix(programs.shim));
}

/// The functions that depend only on which variables are watched, unless the shell has them.
std::string variable_functions(const Watch& watch) {
    std::string names;
    for (const auto& variable : watch.variables) names += " '" + variable.first + "'";
    const auto list = fingerprint(names);
    if (list == watch.known_list) return "";
    std::string expansions;
    for (const auto& variable : watch.variables) expansions += "$" + variable.first + ",";
    // `[[` splits no words. Quotes would slow the comparison, and `${NAME-}` would take five times as long.
    return fmt::format(R"(__cudaenv_name_variables() {{ __cudaenv_names=({}); }}
__cudaenv_same_variables() {{
    [[ $- != *u* ]] || {{ set +u; __cudaenv_same_variables; set -u -- "$?"; return "$1"; }}
    [[ {} == "${{__cudaenv_values[*]}}" ]]
}}
__cudaenv_list=({})
)",
                       names, expansions, list);
}

/// Values go in arrays and functions, which `set -a` cannot export, or which the hook takes back.
std::string watch_posix(const Watch& watch) {
    std::string values;
    for (const auto& variable : watch.variables) values.append(variable.second) += ',';
    std::string files = "[[ $PWD == \"$__cudaenv_folder\"";
    for (const auto& [name, real_path] : watch.links)
        files += fmt::format(" && {} -ef {}", quote_posix(name), quote_posix(real_path));
    for (const auto& path : watch.present) files += " && -e " + quote_posix(path);
    for (const auto& path : watch.absent) files += fmt::format(" && ! -e {0} && ! -L {0}", quote_posix(path));
    files += " ]]";
    for (const auto& [file, text] : watch.texts)
        files += fmt::format(" && __cudaenv_holds {} {} {}", quote_posix(file), text.size() + 1,
                             quote_posix(text));
    return variable_functions(watch) + fmt::format(R"(__cudaenv_same_files() {{ {}; }}
__cudaenv_values=({}) __cudaenv_folder=$PWD __cudaenv_partial={}
__cudaenv_same_variables || __cudaenv_take_own_values
)",
                                                   files, quote_posix(values), watch.is_complete ? "" : "1");
}

std::vector<ShellStart> bash_starts(const Host& host) {
    using Place = ShellStart::Place;
    const Paths rc{host.home / ".bashrc"};
    const Paths profiles{host.home / ".bash_profile", host.home / ".bash_login", host.home / ".profile"};
    // A login file may skip .bashrc, or change PATH after reading it. sh reads .profile too. A script that
    // reads .bashrc does so by choice, and keeps the toolkit that it has.
    return {{"an interactive shell", rc, "", Place::end, {"-i", "-c"}},
            {"a login shell", profiles, R"([ -z "${BASH_VERSION-}" ] || )", Place::end, {"-l", "-i", "-c"}},
            {"a command from ssh",
             rc,
             "[[ $- == *i* || -n ${CUDAENV_STATE-} ]] || ",
             Place::before_early_exit,
             {"--norc", "-c"},
             ". ~/.bashrc\n"}};
}

/// People set ZDOTDIR in ~/.zshenv, and need not export it. Then only zsh knows it.
fs::path zsh_files_folder(const Host& host) {
    if (auto folder = host.path_in("ZDOTDIR")) return std::move(*folder);
    const auto zsh = is_file(host.home / ".zshenv") ? find_on_path(host.env, "zsh") : std::nullopt;
    if (!zsh) return host.home;
    const auto said =
        run({*zsh, {"-c", "print -rn -- \"<ZDOTDIR>${ZDOTDIR-}</ZDOTDIR>\""}, host.env, host.home}).output;
    const fs::path folder = std::string(before(after(said, "<ZDOTDIR>"), "</ZDOTDIR>"));
    return folder.is_absolute() ? folder : host.home;
}

std::vector<ShellStart> zsh_starts(const Host& host) {
    using Place = ShellStart::Place;
    const auto folder = zsh_files_folder(host);
    const Paths rc{folder / ".zshrc"};
    const Paths environment{host.home / ".zshenv", folder / ".zshenv"};
    const Paths login{folder / ".zlogin", folder / ".zprofile"};
    constexpr const char* unless_interactive = "[[ -o interactive ]] || ";
    constexpr auto inherit = ShellStart::Scripts::inherit;
    return {{"an interactive shell", rc, "", Place::end, {"-i", "-c"}},
            {"a login shell", rc, "", Place::end, {"-l", "-i", "-c"}},
            {"a command from ssh", environment, unless_interactive, Place::end, {"-c"}, "", inherit},
            {"a login script", login, unless_interactive, Place::end, {"-l", "-c"}, "", inherit}};
}

Shell posix_shell(std::string_view name) {
    Shell shell;
    shell.name = name;
    shell.assign = assign_posix;
    shell.locate = locate_posix;
    shell.quote = quote_posix;
    return shell;
}

}  // namespace

Shell sh_shell() {
    auto shell = posix_shell("sh");
    shell.other_names = "dash,ash,ksh,posix";
    shell.switching = Shell::Switching::none;
    shell.starts = [](const Host& host) {
        return std::vector<ShellStart>{
            {"a login shell", {host.home / ".profile"}, "", ShellStart::Place::end, {"-l", "-c"}}};
    };
    shell.init_line = "eval \"$({0} init - sh{1})\"";
    return shell;
}

Shell bash_shell() {
    auto shell = posix_shell("bash");
    shell.starts = bash_starts;
    shell.reassign = reassign_bash;
    shell.watch = watch_posix;
    shell.hook = embedded::hook_bash;
    shell.prompt_hook = embedded::prompt_bash;
    shell.completion = embedded::cudaenv_bash;
    shell.init_line = "eval \"$({0} init - bash{1})\"";
    return shell;
}

Shell zsh_shell() {
    auto shell = posix_shell("zsh");
    shell.starts = zsh_starts;
    shell.watch = watch_posix;
    shell.hook = embedded::hook_zsh;
    shell.completion = embedded::cudaenv_zsh;
    shell.init_line = "eval \"$({0} init - zsh{1})\"";
    return shell;
}

}  // namespace cudaenv
