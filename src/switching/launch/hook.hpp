#pragma once

#include "switching/session/session.hpp"
#include "switching/shell/shell.hpp"

namespace cudaenv {

/// Why a shell runs the hook.
struct HookRequest {
    enum class Kind {
        prompt,
        start,   ///< the init line
        script,  ///< the shell is not interactive, so under `exec` it keeps its toolkit
    };

    Kind kind = Kind::prompt;
    /// Whether the hook compares for itself, and so must be told what. The first release's did not.
    bool watches = false;
    std::string known_list = {};  ///< as in `Watch`
    /// For a script that has the hook through BASH_ENV: how it started, which holds outside pinned folders.
    std::optional<State> inherited = {};
    /// The argument of a `cudaenv shell` that has just succeeded, which cannot change its caller's variables.
    OptionalString shell_argument = {};
};

/// Takes `--watch[=LIST]`, `--script` and `--inherited=STATE` from the front of the words after `hook SHELL`.
HookRequest take_hook_options(Strings& words);

/// What a shell must do now.
struct HookAnswer {
    std::string code;
    std::string message;  ///< for standard error
};

/// Brings a shell in line with its working directory, and tells it what to watch. A choice that cannot be met
/// is not thrown: it is said once, and gives a root whose nvcc fails.
HookAnswer run_hook(Session& session, const Shell& shell, const HookRequest& request);

/// Runs the hook, and prints its code for `shell`. Hooks in shells that are already open rely on this form.
void answer_hook(Session& session, const Shell& shell, const HookRequest& request);

/// What CUDAENV_VERSION becomes by `cudaenv shell ARGUMENT`, where that is a spec, `-` or `--unset`.
OptionalString version_for_shell(Session& session, const std::string& argument);

}  // namespace cudaenv
