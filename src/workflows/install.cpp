#include "workflows/install.hpp"

#include <fmt/format.h>

#include "core/platform/trace.hpp"
#include "diagnosis/doctor/obstacles.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "workflows/pinning.hpp"
#include "workflows/plan_toolkit.hpp"

namespace cudaenv {
namespace {

/// The spec to install, with the pin's keys if it comes from the pin.
Choice choice_to_install(Session& session, const std::optional<Spec>& spec) {
    auto choice = spec ? Choice{{*spec}, {Origin::Kind::argument}} : session.choice();
    if (choice.pin.spec.kind == Spec::Kind::system) {
        throw Error("there is no version to install" + choice.origin.suffix(),
                    {"name one, as in `cudaenv install 12.4`; `cudaenv install --list` shows them"});
    }
    return choice;
}

/// Otherwise a toolkit that is already here will do.
bool asks_for_toolkit(const InstallRequest& request) {
    return request.profile || (request.spec && request.extras.empty());
}

EnvironmentRequest environment_for(Session& session, const InstallRequest& request) {
    EnvironmentRequest wanted{choice_to_install(session, request.spec)};
    wanted.profile = request.profile;
    wanted.extras = request.extras;
    wanted.source = request.source;
    wanted.mode = request.mode;
    if (asks_for_toolkit(request)) wanted.ownership = EnvironmentRequest::Ownership::own;
    // `sync` installs only what one project needs. Asking for the toolkit itself completes that.
    if (!request.profile && request.extras.empty()) {
        const auto found = session.discovery().best(wanted.choice.pin.spec);
        const auto record = found ? InstallRecord::read(found->toolkit.folder()) : std::nullopt;
        if (record && record->is_partial) wanted.profile = Profile::build;
    }
    return wanted;
}

/// What was added is in a new view, which a build tree that exists does not know.
Notices warn_of_builds_here(Session& session, const Version& series) {
    try {
        const auto selection = session.select();
        if (!selection.found || selection.found->toolkit.series != series) return {};
        return warn_of_stale_builds(session.host(), selection.found->toolkit,
                                    session.target_of(selection)->toolkit_root);
    } catch (const Error& error) {
        trace_survived(error);  // this folder's pin need not be what was installed
        return {};
    }
}

Notices conclude_install(Session& session, const InstallRequest& request, const Version& series) {
    auto notices = add_missing_shims(session);
    append(notices, warn_of_builds_here(session, series));
    notices.push_back(Notice::info(
        request.spec ? fmt::format("done; `cudaenv local {}` uses it in a project", series.str()) : "done"));
    const bool is_named = request.spec && request.spec->kind == Spec::Kind::name;
    const auto best =
        asks_for_toolkit(request) && !is_named ? session.discovery().best(Spec::of(series)) : std::nullopt;
    if (best && best->source != ToolkitSource::managed) {
        notices.push_back(Notice::warning(fmt::format(
            "cudaenv will still choose {}, because that one is {}", best->toolkit.folder().string(),
            best->source == ToolkitSource::registered ? "registered" : "complete")));
    }
    return notices;
}

}  // namespace

Plan plan_install(Session& session, const InstallRequest& request) {
    const auto wanted = environment_for(session, request);
    const auto environment = plan_environment(session, wanted);
    const auto& series = environment.series;

    Plan plan;
    plan.reasons = warn_of_unknown_keys(session, wanted.choice.pin);
    if (const auto fault = doctor::arch_key_finding(wanted.choice, series))
        plan.reasons.push_back(Notice::warning(fault->message, {fault->fix}));
    append(plan.reasons, environment.notices);
    plan.steps = environment.steps;
    plan.conclude = [&session, request, series] { return conclude_install(session, request, series); };
    if (plan.steps.empty()) {
        const auto found = session.discovery().best(wanted.choice.pin.spec);
        const auto version = found ? found->toolkit.full_version(session.host()).value_or(series) : series;
        plan.reasons.push_back(Notice::info(fmt::format(
            "CUDA {} is already installed{}", version.str(),
            found && !found->toolkit.is_complete() ? "; `--profile build` adds the math libraries" : "")));
        if (request.mode == RunMode::apply) append(plan.reasons, warn_of_builds_here(session, series));
    }
    return plan;
}

Plan plan_runfile_install(Session& session, const fs::path& runfile, const std::optional<Spec>& spec) {
    Plan plan;
    plan.steps = {plan_local_runfile(session.host(), runfile, spec)};
    plan.conclude = [&session] {
        auto notices = add_missing_shims(session);
        notices.push_back(Notice::info("done; `cudaenv versions` lists it"));
        return notices;
    };
    return plan;
}

ReleaseReport list_releases(Session& session, const Version& wanted, const SourceRequest& source) {
    using Presence = ListedRelease::Presence;
    const auto& host = session.host();
    const auto offered =
        install::offered_releases(host, make_supplier(session, source, RunMode::dry_run).mirror);
    Strings failed_probes;
    const auto driver = doctor::probe_driver(host, failed_probes);
    const auto toolkits = session.discovery().all();
    const auto presence_of = [&](const Version& release) {
        const auto* found = find_first(toolkits, [&](const DiscoveredToolkit& it) {
            return it.toolkit.usable() && it.toolkit.series == release.series();
        });
        if (found == nullptr) return Presence::absent;
        const bool is_exact = !installed_items(host, toolkit_product, release).empty() ||
                              found->toolkit.full_version(host) == release;
        return is_exact ? Presence::installed : Presence::same_series;
    };

    ReleaseReport report;
    if (offered.from_table)
        report.notices.push_back(Notice::info("the mirror gave no list, so this is the built-in one"));
    for (const auto& release : offered.releases) {
        if (!release.starts_with(wanted)) continue;
        report.releases.push_back(
            {release, install::needs_runfile(release) ? InstallSource::runfile : InstallSource::archives,
             presence_of(release), driver.support_for(release.series())});
    }
    if (report.releases.empty())
        throw Error("there is no release of CUDA " + wanted.str(),
                    {"`cudaenv install --list` shows them all"});
    return report;
}

}  // namespace cudaenv
