#pragma once

#include "core/platform/foreground.hpp"
#include "workflows/sync.hpp"

namespace cudaenv {

struct BuildRequest {
    OptionalString python;
    SourceRequest source;
    RunMode mode = RunMode::apply;
    Architectures architectures = {};
    std::optional<fs::path> folder = {};
    Strings command = {};  ///< the user's own, in place of the project's build
};

/// Reads the project and chooses what to build in it. If the request's folder is another project, this
/// process goes there. Throws if there is nothing to build.
SyncRequest enter_project(const Host& host, BuildRequest& request);

/// Throws if the build would have to be told its architectures. It can be known before any download.
void require_architectures(const doctor::Facts& facts, const BuildRequest& request);

struct BuildPlan {
    doctor::Facts facts;
    doctor::Findings findings;  ///< those of `sync` that this plan does not fix
    Plan clearing;              ///< of stale trees; its reasons are for the whole build
    Architectures architectures;
    Patch variables;
    Strings library_folders;                  ///< they go last on LIBRARY_PATH
    std::optional<doctor::Compiler> toolset;  ///< of Visual Studio, which the build sets up for itself
    bool redirects = false;
    doctor::ToolkitLookup usual_toolkit;  ///< what /usr/local/cuda is outside the build
    std::vector<Strings> commands;
    bool is_users_command = false;
    fs::path folder;  ///< where the commands run
    Paths product_folders;

    [[nodiscard]] bool can_build() const { return !any_of(findings, stops_the_build); }
};

/// Throws where the user has to do something first.
BuildPlan plan_build(const Host& host, const BuildRequest& request, const SyncReport& synced);

/// The variables, the redirect and the commands, a line for each.
Strings describe_commands(const Host& host, const BuildPlan& plan);

/// Runs the commands until one fails, and gives how the last one ended. `watch` sees their output.
ForegroundResult run_build(Session& session, const BuildPlan& plan,
                           const std::function<void(std::string_view)>& watch);

}  // namespace cudaenv
