#pragma once

#include "diagnosis/advice/finding.hpp"
#include "diagnosis/doctor/facts.hpp"
#include "workflows/steps.hpp"

namespace cudaenv {

struct SyncRequest {
    enum class ArchUse { record_in_pin, this_time_only };

    OptionalString python;
    SourceRequest source;
    RunMode mode = RunMode::apply;
    Architectures architectures = {};  ///< `--arch`
    ArchUse arch_use = ArchUse::record_in_pin;
    std::optional<doctor::ProjectFacts> project = {};  ///< if the caller has read it already
};

struct SyncPlan {
    Plan plan;
    doctor::Facts facts;  ///< as they will be once the plan has run, as far as that can be known
};

/// What this project still lacks: a pin, a toolkit, the components that it uses, and a host compiler.
SyncPlan plan_sync(Session& session, const SyncRequest& request);

struct SyncReport {
    doctor::Facts facts;
    doctor::Findings findings;  ///< those that concern the project, not this shell
    Notices notices;
    bool can_build = false;
};

/// Compiles a small program with the project's toolkit, once the plan has run. After a dry run, it reports
/// only what the project's files say.
SyncReport verify_sync(Session& session, const SyncRequest& request, const SyncPlan& planned);

/// This machine's driver and GPU do not stop a build, which may be for another machine.
bool stops_the_build(const doctor::Finding& finding);

/// What the user still has to type to get the project built.
Strings remaining_commands(const Host& host, const doctor::Facts& facts, const SyncRequest& request);

}  // namespace cudaenv
