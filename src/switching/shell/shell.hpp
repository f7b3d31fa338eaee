#pragma once

#include "core/home/host.hpp"
#include "switching/shell/watch.hpp"

namespace cudaenv {

/// The programs that a hook may call, as its shell spells them.
struct HookPrograms {
    std::string cudaenv;
    std::string
        shim;  ///< starts sooner, and answers the hook except after `cudaenv shell`; empty if it is missing
};

/// One way in which a shell is started, and what it needs in order to have the hook.
struct ShellStart {
    enum class Place {
        end,
        before_early_exit  ///< of shells that are not interactive; a file without one needs no line
    };
    /// What a script does that gets to this line. Only scripts and commands get to one that says `inherit`.
    enum class Scripts { choose, inherit };

    std::string_view name;  ///< as in "a login shell"
    /// The files that it may read; it reads the first that exists. If none does, the last is made.
    Paths files;
    std::string_view condition;  ///< goes in front of the init line
    Place place;
    /// The options that start such a shell, and have it run the command that follows. Empty if none can.
    Strings options;
    std::string_view before_command = {};
    Scripts scripts = Scripts::choose;
};

/// How to speak to one shell. It makes no decisions.
struct Shell {
    /// On Windows, a Unix shell such as Git Bash writes C:\x as /c/x.
    enum class PathStyle { posix, native };
    enum class OutputEncoding { utf8, console_code_page };
    enum class Switching {
        by_hook,
        by_hook_file,  ///< it has no functions, so its hook is a file that it sources
        by_wrapper,    ///< no hook, but `cudaenv shell` works through a batch file
        none
    };

    std::string_view name;
    std::string_view other_names;  ///< with commas between them
    PathStyle path_style = PathStyle::posix;
    OutputEncoding output_encoding = OutputEncoding::utf8;
    Switching switching = Switching::by_hook;
    /// The first is that of a new terminal. Null if it has no start-up files.
    std::vector<ShellStart> (*starts)(const Host& host) = nullptr;

    /// A statement that exports `value`, or unsets the variable.
    std::string (*assign)(const std::string& variable, const OptionalString& value) = nullptr;
    /// As `assign`, for a variable that is exported already. Null if there is no difference.
    std::string (*reassign)(const std::string& variable, const std::string& value) = nullptr;
    /// Code by which the hook can tell whether `watch` still holds. Null if it has to ask each time.
    std::string (*watch)(const Watch& watch) = nullptr;
    /// Statements that tell the hook where cudaenv is.
    std::string (*locate)(const HookPrograms& programs) = nullptr;
    /// The word that runs the program at this path.
    std::string (*quote)(std::string_view text) = nullptr;
    std::string_view hook;
    std::string_view prompt_hook;  ///< the rest of the hook, if scripts that follow pins can do without it
    std::string_view completion;
    /// The line for the rc file, with `{0}` for the program and `{1}` for options.
    std::string_view init_line;

    [[nodiscard]] bool has_hook() const { return !hook.empty(); }
    [[nodiscard]] std::string render(const Patch& patch, OsRules rules) const;
    /// As `render`, for a shell whose environment is known to be `current`.
    [[nodiscard]] std::string render_for(const Patch& patch, const Environment& current) const;
    [[nodiscard]] std::string render(Watch watched, OsRules rules) const;
    [[nodiscard]] std::string spell_path(const std::string& path, OsRules rules) const;
    /// Writes `code` to standard output, in the encoding that this shell reads.
    void print_code(const std::string& code) const;
};

Shell sh_shell();
Shell bash_shell();
Shell zsh_shell();
Shell fish_shell();
Shell tcsh_shell();
Shell powershell();
Shell cmd_shell();

/// Knows other names too, such as dash, csh and `-bash`.
std::optional<Shell> find_shell(std::string_view name);

/// The shell that started cudaenv, or else the user's login shell.
Shell users_shell(const Host& host);

/// The name of the user's shell, if that is one for which cudaenv has no code, such as nushell.
OptionalString users_unsupported_shell(const Host& host);

/// $XDG_CONFIG_HOME, or its default.
fs::path config_home(const Host& host);

}  // namespace cudaenv
