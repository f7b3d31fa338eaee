#pragma once

#include "switching/shell/shell.hpp"

namespace cudaenv {

/// Each does all that the one before it does.
enum class InitMode { shims_only, hook, hook_and_scripts };

constexpr std::string_view inherit_option = " --inherit";

/// The line that sets cudaenv up in `shell`.
std::string init_line(const Host& host, const Shell& shell, InitMode mode);

/// As `init_line`, but for an rc file, which may run before cudaenv's folder is on PATH.
std::string lasting_init_line(const Host& host, const Shell& shell, InitMode mode);

/// As `lasting_init_line`, with the condition and the option that `start` needs.
std::string init_line_for_start(const Host& host, const Shell& shell, InitMode mode, const ShellStart& start);

/// The word that starts cudaenv in those lines.
std::string lasting_program_word(const Host& host, const Shell& shell);

/// The line that installs the hook in the user's shell, or in the usual one if theirs has no hook.
std::string hook_init_line(const Host& host);

}  // namespace cudaenv
