#pragma once

#include "switching/launch/hook.hpp"
#include "switching/shell/init_line.hpp"

namespace cudaenv {

/// A shell must start even where nothing can be written, so this never fails.
void make_shims_if_missing(Session& session);

/// What the init line gives a shell to evaluate.
HookAnswer init_code(Session& session, const Shell& shell, InitMode mode);

/// What `init --inherit` gives a script whose caller had a toolkit: the code that puts that toolkit in force
/// again after the start-up file's own exports. Nothing if no such caller started it, as with a command from
/// ssh.
std::optional<HookAnswer> inherited_code(Session& session, const Shell& shell);

}  // namespace cudaenv
