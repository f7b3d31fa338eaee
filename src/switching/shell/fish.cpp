#include <fmt/format.h>

#include "core/env/quoting.hpp"
#include "embedded/shell_scripts.hpp"
#include "switching/shell/shell.hpp"

namespace cudaenv {
namespace {

// fish itself splits a variable whose name ends in PATH at its colons.
std::string assign_fish(const std::string& variable, const OptionalString& value) {
    return value ? "set -gx " + variable + " " + quote_fish(*value) + ";"
                 : "set -e -g " + variable + "; true;";
}

std::string locate_fish(const HookPrograms& programs) {
    return "set -g _cudaenv_program " + quote_fish(programs.cudaenv) + "\n";
}

std::string watch_fish(const Watch& watch) {
    std::string expansions;
    std::string values;
    for (const auto& [name, value] : watch.variables) {
        expansions += "$" + name + "|";
        values += value + "|";
    }
    std::string files = "test \"$PWD\" = \"$_cudaenv_folder\"";
    for (const auto& [name, real_path] : watch.links)
        files += fmt::format("; and _cudaenv_leads_to {} {}", quote_fish(name), quote_fish(real_path));
    for (const auto& path : watch.present) files += "; and test -e " + quote_fish(path);
    for (const auto& path : watch.absent)
        files += fmt::format("; and not test -e {0}; and not test -L {0}", quote_fish(path));
    for (const auto& [file, text] : watch.texts)
        files +=
            fmt::format("; and _cudaenv_holds {} {} {}", quote_fish(file), text.size() + 1, quote_fish(text));
    // The shell's own value differs from the program's if a variable is not exported, which it may be later.
    return fmt::format(R"(function _cudaenv_same_variables; test "{0}" = "$_cudaenv_values"; end
function _cudaenv_same_files; {1}; end
set -g _cudaenv_values "{0}"; set -g _cudaenv_folder $PWD; set -g _cudaenv_partial {2}
test "$_cudaenv_values" = {3}; or set -g _cudaenv_partial 1
)",
                       expansions, files, watch.is_complete ? "" : "1", quote_fish(values));
}

std::vector<ShellStart> fish_starts(const Host& host) {
    using Place = ShellStart::Place;
    const Paths rc{config_home(host) / "fish" / "config.fish"};
    return {{"an interactive shell", rc, "", Place::end, {"-i", "-c"}},
            {"a login shell", rc, "", Place::end, {"-l", "-i", "-c"}},
            {"a command from ssh",
             rc,
             "status is-interactive; or ",
             Place::before_early_exit,
             {"-c"},
             "",
             ShellStart::Scripts::inherit}};
}

}  // namespace

Shell fish_shell() {
    Shell shell;
    shell.name = "fish";
    shell.starts = fish_starts;
    shell.assign = assign_fish;
    shell.watch = watch_fish;
    shell.locate = locate_fish;
    shell.quote = quote_fish;
    shell.hook = embedded::hook_fish;
    shell.completion = embedded::cudaenv_fish;
    shell.init_line = "{0} init - fish{1} | source";
    return shell;
}

}  // namespace cudaenv
