#include "workflows/pinning.hpp"

#include <fmt/format.h>

#include "core/platform/process.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "switching/launch/hook.hpp"
#include "switching/session/shims.hpp"
#include "switching/shell/init_line.hpp"
#include "workflows/project_cuda.hpp"

namespace cudaenv {
namespace {

/// Whether discovery finds it without the variables of a module or a hand export.
bool is_found_at_next_login(const Host& host, const DiscoveredToolkit& found) {
    if (found.source != ToolkitSource::hpc) return found.source != ToolkitSource::environment;
    Host bare = host;
    bare.env = Environment(bare.env.rules());
    return any_of(candidates_from(ToolkitSource::hpc, bare, {}, SearchFor::compilers),
                  [&](const Candidate& it) { return it.folder == found.toolkit.folder(); });
}

[[noreturn]] void reject_shell_without_hook(const Host& host) {
    if (users_shell(host).switching == Shell::Switching::by_wrapper) {
        const auto wrappers = own_program().parent_path().parent_path() / "cmd";
        throw Error("in cmd, `cudaenv shell` must go through cudaenv.cmd",
                    {"put " + wrappers.string() + " ahead of cudaenv.exe on Path, as install.ps1 does"});
    }
    throw Error("`cudaenv shell` needs the hook, which this shell does not have",
                {"run `" + hook_init_line(host) + "`",
                 "or use a version for one command: `cudaenv exec --cuda SPEC -- make`"});
}

/// What the new pin leaves behind: a build tree of another toolkit, or a PyTorch for another CUDA.
Notices warn_of_leftovers(Session& session, const Spec& spec, const OptionalString& python) {
    const auto& host = session.host();
    const auto found = spec.kind == Spec::Kind::system ? std::nullopt : session.discovery().best(spec);
    doctor::Facts facts;
    doctor::probe_python(host, python, facts);
    Notices notices;
    const auto series = found ? *found->toolkit.series : spec.version.series();
    if (const auto cuda = facts.torch_cuda(); cuda && (found || spec.version.size() > 1) && series != cuda) {
        notices.push_back(Notice::warning(
            fmt::format("{} in {} was built for CUDA {}, so it {} extensions built with {}",
                        facts.torch()->framework.name(), facts.python->program.string(), cuda->str(),
                        cuda->major_number() == series.major_number() ? "warns about" : "refuses",
                        series.str()),
            {"`cudaenv local --auto` pins " + cuda->str()}));
    }
    if (found) append(notices, warn_of_stale_builds(host, found->toolkit, {}));
    return notices;
}

}  // namespace

Spec spec_to_store(Session& session, const Spec& typed, IfMissing if_missing) {
    if (typed.kind == Spec::Kind::system) return typed;
    try {
        const auto found =
            require_toolkit(session.host(), session.config(), {{typed}, {Origin::Kind::argument}});
        return typed.is_floating() ? Spec::of(*found.toolkit.series) : typed;
    } catch (const NotInstalled& error) {
        if (if_missing == IfMissing::accept) return typed;
        auto hints = error.hints();
        hints.emplace_back("or add --force to set it anyway");
        throw NotInstalled(error.what(), hints);
    }
}

Notices pin_project(Session& session, const Spec& spec, Caller caller, const OptionalString& python) {
    write_pin(current_folder() / pin_file_name, spec);
    auto notices = remember_toolkit(session, spec);
    append(notices, check_new_choice(session, Origin::Kind::pin, caller));
    append(notices, warn_of_leftovers(session, spec, python));
    append(notices, warn_if_inactive(session));
    return notices;
}

Notices pin_automatically(Session& session, const OptionalString& python, Caller caller) {
    const auto needed = cuda_for_project(doctor::gather_facts(session, {python}), WithoutEvidence::refuse);
    auto notices = needed.reasons;
    append(notices, pin_project(session, Spec::of(needed.series), caller, python));
    notices.push_back(Notice::info("pinned " + needed.series.str()));
    return notices;
}

Pin nearest_pin(Session& session) {
    const auto file = pin_file_for(session.host(), current_folder());
    const auto pin = file ? read_pin(*file) : std::nullopt;
    if (!pin) throw Error("no version is pinned here or in a folder above", {"run `cudaenv local SPEC`"});
    // Any word is a well-formed name, so only a registered one is known to be no secret.
    if (pin->spec.kind == Spec::Kind::name)
        require_toolkit(session.host(), session.config(), {*pin, {Origin::Kind::pin, *file}});
    return *pin;
}

Notices check_shell_request(Session& session, const std::string& argument, Caller caller) {
    if (caller != Caller::hook) reject_shell_without_hook(session.host());
    const auto version = version_for_shell(session, argument);
    if (!version) return {};
    if (const auto choice = choice_from_argument(*version); choice.pin.spec.kind != Spec::Kind::system)
        require_toolkit(session.host(), session.config(), choice);
    return add_missing_shims(session);
}

Notices remember_toolkit(Session& session, const Spec& spec) {
    const auto& host = session.host();
    const auto found = session.discovery().best(spec);
    if (!found || is_found_at_next_login(host, *found)) return {};
    add_search_path(host, found->toolkit.folder());
    session.reload_config();
    return {Notice::info(
        fmt::format("added {} to search_paths in {}, since only this shell's variables led to it",
                    found->toolkit.folder().string(), user_config_file(host).string()))};
}

Notices check_new_choice(Session& session, Origin::Kind level, Caller caller) {
    auto notices = add_missing_shims(session);
    try {
        const auto choice = session.choice();
        if (choice.origin.kind == Origin::Kind::environment && choice.origin.kind < level) {
            notices.push_back(Notice::warning(
                "this shell keeps the toolkit that you put first on PATH, until you deactivate it"));
        } else if (choice.origin.kind < level) {
            notices.push_back(Notice::warning(fmt::format("{} has priority here, and chooses {}",
                                                          choice.origin.str(), choice.pin.spec.str())));
        }
        append(notices, warn_of_unknown_keys(session, choice.pin));
        resolve(session.host(), session.config(), choice);
    } catch (const Error& error) {
        if (caller != Caller::hook)
            notices.push_back(Notice::warning(error));  // else the hook is about to say so
    }
    return notices;
}

Notices warn_if_inactive(const Session& session) {
    const auto& host = session.host();
    // A child of a hooked shell inherits the hook's variables, but not the hook. PowerShell's hook has no
    // function around most commands.
    const auto& state = session.state();
    const auto parent = find_shell(parent_program_name());
    if (session.is_called_by_hook() || (state.hook && parent && parent->name == powershell().name)) return {};
    if (!state.target && shims_on_path(host, session.current())) return {};
    return {Notice::warning(
        "cudaenv is not active in this shell, so nvcc is unchanged here",
        {fmt::format("run `{}`; `cudaenv init --install` adds that to every new shell", hook_init_line(host)),
         "or use the toolkit for one command: `cudaenv exec -- make`"})};
}

Notices warn_of_unknown_keys(Session& session, const Pin& pin) {
    Notices notices;
    for (const auto& warning : pin.warnings) notices.push_back(Notice::warning(warning));
    for (const auto& warning : session.config().warnings) notices.push_back(Notice::warning(warning));
    return notices;
}

Notices warn_of_stale_builds(const Host& host, const Toolkit& toolkit, const fs::path& toolkit_root) {
    doctor::Facts facts;
    facts.in_use.emplace().toolkit = toolkit;
    facts.in_use->toolkit_root = toolkit_root;
    doctor::probe_builds(host, facts);
    Notices notices;
    for (const auto& stale : facts.stale_builds) {
        notices.push_back(Notice::warning(
            fmt::format("{} will keep using the old toolkit: {}", stale.folder.string(), stale.cause),
            {"`cudaenv build` clears it, and keeps your options; `cudaenv doctor` says how to do it by hand"}));
    }
    return notices;
}

Notices add_missing_shims(Session& session) {
    try {
        make_shims(session.host(), session.discovery().all(), Surplus::keep);
        return {};
    } catch (const Error& error) {
        return {Notice::warning(std::string("no shims were made: ") + error.what(), error.hints())};
    }
}

}  // namespace cudaenv
