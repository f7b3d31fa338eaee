#pragma once

#include "switching/launch/hook.hpp"
#include "switching/shell/init_line.hpp"

namespace cudaenv {

/// A shell must start even where nothing can be written, so this never fails.
void make_shims_if_missing(Session& session);

/// What the init line gives a shell to evaluate.
HookAnswer init_code(Session& session, const Shell& shell, InitMode mode);

/// What `init --inherit` gives a script: the code that brings back its caller's toolkit, if the script's
/// start-up files have displaced that. Nothing if the caller had no cudaenv, as with a command from ssh.
std::optional<HookAnswer> inherited_code(const Session& session, const Shell& shell);

}  // namespace cudaenv
