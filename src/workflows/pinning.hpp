#pragma once

#include "switching/session/session.hpp"
#include "workflows/notice.hpp"

// Setting a version for a project, and what setting one anywhere has in common.
namespace cudaenv {

enum class IfMissing { refuse, accept };

/// Who started this process: the hook's `cudaenv` function, which runs the hook next, or anything else.
enum class Caller { hook, other };

/// The spec to store for what the user typed: X.Y in place of `12` or `latest`.
Spec spec_to_store(Session& session, const Spec& typed, IfMissing if_missing);

/// Writes the pin of the working directory. `python` is the interpreter that the user named.
Notices pin_project(Session& session, const Spec& spec, Caller caller, const OptionalString& python = {});

/// Pins what the frameworks of the Python in play were built for, or else what the project's files ask for.
Notices pin_automatically(Session& session, const OptionalString& python, Caller caller);

/// The nearest pin. Throws if there is none, or if it could be a secret rather than a pin.
Pin nearest_pin(Session& session);

/// Checks the argument of `cudaenv shell`. The hook, which runs next, carries it out.
Notices check_shell_request(Session& session, const std::string& argument, Caller caller);

/// Adds the toolkit for `spec` to the search paths if only this login's variables lead to it.
Notices remember_toolkit(Session& session, const Spec& spec);

/// Makes missing shims, and says what would keep the version that was just set at `level` from working.
Notices check_new_choice(Session& session, Origin::Kind level, Caller caller);

/// With neither the hook nor the shims, a version that is set changes nothing, and the user must know.
Notices warn_if_inactive(const Session& session);
Notices warn_of_unknown_keys(Session& session, const Pin& pin);
/// Names the build trees here that will not take `toolkit`. `toolkit_root` is empty if it is not known.
Notices warn_of_stale_builds(const Host& host, const Toolkit& toolkit, const fs::path& toolkit_root);

/// Where that fails, warns.
Notices add_missing_shims(Session& session);

}  // namespace cudaenv
