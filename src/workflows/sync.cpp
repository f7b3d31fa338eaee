#include "workflows/sync.hpp"

#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/needs.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "workflows/build_commands.hpp"
#include "workflows/command_text.hpp"
#include "workflows/pinning.hpp"
#include "workflows/plan_environment.hpp"
#include "workflows/project_cuda.hpp"
#include "workflows/python_commands.hpp"

namespace cudaenv {
namespace {

using doctor::Facts;
using doctor::FindingCode;

/// Nearly every PyTorch extension includes their headers, through ATen.
constexpr std::string_view needed_by_pytorch[] = {"cublas", "cusparse", "cusolver"};

Facts facts_for(const Session& session, const SyncRequest& request, doctor::TrialCompile trial) {
    auto facts = doctor::gather_facts(session, {request.python, trial, request.project});
    if (facts.choice && !request.architectures.empty())
        facts.choice->pin.architectures = request.architectures;
    // What the system's Python holds says nothing about an environment that is yet to be made.
    const bool is_elsewhere =
        !request.python && lacks_python_environment(facts) && facts.python && !facts.python->environment();
    if (is_elsewhere) facts.frameworks.clear();
    return facts;
}

/// The pin's lines that have to change. Applies the change to `pin`.
std::map<std::string, std::string> add_keys(Pin& pin, const Facts& facts, const SyncRequest& request) {
    std::map<std::string, std::string> keys;
    for (const auto& need : doctor::needed_components(facts)) {
        const auto& component = *need.component;
        const bool is_named =
            is_one_of(&component, pin.components) || find_addon(pin.addons, component) != nullptr;
        if (is_named || (!component.is_addon() && component.profile <= Profile::build)) continue;
        if (need.version.size() > 0) {
            pin.addons.push_back({&component, need.version});
            keys[component.name] = need.version.str();
        } else {
            pin.components.push_back(&component);
            keys["with"] = join(names_of(pin.components), ", ");
        }
    }
    if (request.architectures.empty()) return keys;
    if (request.arch_use == SyncRequest::ArchUse::record_in_pin && request.architectures != pin.architectures)
        keys["arch"] = pin_text(request.architectures);
    pin.architectures = request.architectures;
    return keys;
}

Step key_step(const fs::path& file, const std::string& key, const std::string& value) {
    return {fmt::format("write {}={} in {}", key, value, file.string()),
            [=](Notices&) { set_pin_key(file, key, value); }};
}

Step pin_step(Session& session, const fs::path& file, const Version& series) {
    return {fmt::format("pin CUDA {} in {}", series.str(), file.string()),
            [&session, file, spec = Spec::of(series)](Notices& notices) {
                write_pin(file, spec);
                append(notices, remember_toolkit(session, spec));
            }};
}

EnvironmentRequest environment_for(const Facts& facts, const Choice& choice, const SyncRequest& request) {
    EnvironmentRequest wanted{choice};
    for (const auto& need : doctor::needed_components(facts)) wanted.components.push_back(need.component);
    if (facts.torch_cuda() || doctor::project_framework(facts) == FrameworkId::pytorch) {
        for (const auto name : needed_by_pytorch) add_once(wanted.components, find_component(name));
    }
    wanted.compiler = EnvironmentRequest::Compiler::if_needed;
    wanted.source = request.source;
    wanted.mode = request.mode;
    return wanted;
}

Notices describe_optional_components(const doctor::ProjectFacts& project) {
    Strings names;
    std::string first_use;
    for (const auto& use : component_needs(project.files, project.switches).optional) {
        if (use.component->profile == Profile::compiler) continue;
        if (names.empty()) first_use = use.where.str();
        names.push_back(use.component->name);
    }
    if (names.empty()) return {};
    return {
        {Notice::Level::info,
         fmt::format("optional parts, such as {}, use {}", first_use, format_list(names)),
         {fmt::format("if you need one, add a line such as `with={}` to {}", names.front(), pin_file_name)}}};
}

/// What the scan could not read, and what the sources use.
Notices describe_scan(const Facts& facts) {
    Notices notices;
    std::map<std::string, Strings> titles_by_reason;
    for (const auto& need : doctor::needed_components(facts)) {
        if (need.component->profile != Profile::compiler)
            titles_by_reason[need.reason].push_back(need.component->title);
    }
    for (const auto& [reason, titles] : titles_by_reason)
        notices.push_back(Notice::info(reason + " " + format_list(titles)));
    if (!facts.project) return notices;
    append(notices, describe_optional_components(*facts.project));
    for (const auto& folder : facts.project->pinned_apart) {
        notices.push_back(
            Notice::warning(short_path(folder) + " has a pin of its own, so it is left out",
                            {"build it with `cudaenv build " + quote_path(facts, short_path(folder)) + "`"}));
    }
    for (const auto& note : facts.project->files.notes)
        notices.push_back(Notice::info("note: " + note.where.str() + ": " + note.message));
    return notices;
}

/// Where cudaenv chose the version, a failure to get it also says why that version was wanted.
EnvironmentPlan plan_with_reasons(Session& session, const EnvironmentRequest& wanted,
                                  const Notices& reasons) {
    try {
        return plan_environment(session, wanted);
    } catch (const Error& error) {
        if (reasons.empty()) throw;
        auto hints = error.hints();
        hints.push_back(reasons.front().message + "; `cudaenv local X.Y --force` chooses another version");
        throw Error(error.what(), hints, error.code());
    }
}

void assume_toolkit(Facts& facts, const Choice& choice, const Version& series) {
    facts.choice = choice;
    facts.choice_error.reset();
    facts.missing_components.clear();
    if (facts.in_use && facts.in_use->series() == series) return;
    facts.stale_builds.clear();
    auto& in_use = facts.in_use.emplace();
    const auto* found = find_first(
        facts.toolkits, [&](const auto& it) { return it.toolkit.usable() && it.toolkit.series == series; });
    if (found != nullptr) in_use.toolkit = found->toolkit;
    in_use.toolkit.series = series;
    in_use.toolkit_root =
        found != nullptr ? found->toolkit.folder() : fs::path("FOLDER-OF-CUDA-" + series.str());
}

/// The shell has not caught up with the pin yet, so findings about what it would take say nothing.
bool is_about_the_project(const doctor::Finding& finding, const Facts& facts) {
    constexpr FindingCode about_this_shell[] = {FindingCode::selectors_disagree,
                                                FindingCode::cuda_home_invalid,
                                                FindingCode::not_active,
                                                FindingCode::no_driver,
                                                FindingCode::framework_library_missing,
                                                FindingCode::wheel_library_shadowed};
    constexpr FindingCode about_frameworks[] = {
        FindingCode::framework_shadowed, FindingCode::framework_cpu_build, FindingCode::framework_mismatch,
        FindingCode::torch_arch_list};
    if (is_one_of(finding.code, about_frameworks) && !frameworks_matter(facts)) return false;
    // conda's PyTorch brings an nvcc without headers, which the build's own toolkit will hide.
    if (finding.code == FindingCode::toolkit_runtime_only) return !facts.has_chosen_toolkit();
    if (finding.code == FindingCode::framework_mismatch)
        return facts.torch_cuda() && facts.in_use && !facts.in_use->series().starts_with(*facts.torch_cuda());
    return !is_one_of(finding.code, about_this_shell);
}

}  // namespace

SyncPlan plan_sync(Session& session, const SyncRequest& request) {
    auto choice = session.choice();
    SyncPlan planned{{}, facts_for(session, request, doctor::TrialCompile::skip)};
    auto& [plan, facts] = planned;
    if (choice.pin.spec.kind == Spec::Kind::system && choice.origin.is_explicit()) return planned;

    const bool needs_pin = !choice.origin.is_explicit();
    if (needs_pin) {
        auto needed = cuda_for_project(facts, WithoutEvidence::take_what_fits);
        choice = {{Spec::of(needed.series)}, {Origin::Kind::argument, current_folder() / pin_file_name}};
        plan.reasons = std::move(needed.reasons);
    }
    const auto keys = add_keys(choice.pin, facts, request);
    auto wanted = environment_for(facts, choice, request);
    if (needs_pin && !facts.framework_cuda() && !doctor::project_framework(facts))
        wanted.new_toolkit = Profile::compiler;
    const auto& file = choice.origin.file;
    if (file.empty()) {
        if (keys.count("arch") != 0)
            throw Error(choice.origin.str() + " chooses the version here, so there is no pin to keep --arch",
                        {"run `cudaenv shell --unset` first"});
        wanted.extras.addons = choice.pin.all_addons();
    }

    auto environment = plan_with_reasons(session, wanted, plan.reasons);
    if (!needs_pin) plan.reasons = check_against_hardware(facts, environment.series);
    // After a real run, the findings say it.
    if (request.mode == RunMode::dry_run) append(plan.reasons, warn_of_unknown_keys(session, choice.pin));
    append(plan.reasons, describe_scan(facts));
    append(plan.reasons, environment.notices);
    plan.steps = std::move(environment.steps);
    if (needs_pin) plan.steps.push_back(pin_step(session, file, environment.series));
    for (const auto& [key, value] : keys) {
        if (!file.empty()) plan.steps.push_back(key_step(file, key, value));
    }
    plan.conclude = [&session] { return add_missing_shims(session); };
    assume_toolkit(facts, choice, environment.series);
    return planned;
}

SyncReport verify_sync(Session& session, const SyncRequest& request, const SyncPlan& planned) {
    if (request.mode == RunMode::dry_run)
        return {planned.facts, doctor::diagnose(planned.facts, {doctor::check_project}), {}, true};
    session.target_of(session.select());  // makes the view now, while there is somebody to see an error
    auto again = request;
    again.project = planned.facts.project;
    SyncReport report{facts_for(session, again, doctor::TrialCompile::run), {}, {}};
    const auto& facts = report.facts;
    report.findings = doctor::diagnose(facts);
    remove_where(report.findings,
                 [&](const doctor::Finding& it) { return !is_about_the_project(it, facts); });
    const bool compiled = facts.in_use && facts.in_use->trial->compiled;
    report.can_build = compiled && !any_of(report.findings, stops_the_build);
    if (compiled)
        report.notices.push_back(
            Notice::info("CUDA " + facts.in_use->series().str() + " compiles and links here"));
    return report;
}

bool stops_the_build(const doctor::Finding& finding) {
    constexpr FindingCode only_stop_runs[] = {
        FindingCode::driver_too_old, FindingCode::wrong_libcuda,      FindingCode::gpu_unsupported,
        FindingCode::cudnn_mismatch, FindingCode::extension_mismatch, FindingCode::extension_no_gpu_code};
    return finding.severity == doctor::Severity::error && !is_one_of(finding.code, only_stop_runs);
}

Strings remaining_commands(const Host& host, const Facts& facts, const SyncRequest& request) {
    if (!facts.project) return {};
    const auto& python = request.python;
    const bool has_python = python ? !doctor::project_framework(facts) || !lacks_python_environment(facts)
                                   : !lacks_python_environment(facts);
    auto [commands, runner] = has_python ? PythonCommands{} : commands_for_python(host, facts);
    const auto builds = facts.project->builds();
    const auto has = [&](project::Build::Tool tool) {
        return any_of(builds, [&](const auto* it) { return it->tool == tool; });
    };
    if (all_of(builds, [](const auto* it) { return it->tool == project::Build::Tool::first_import; }))
        return commands;

    auto build = runner + "cudaenv build";
    if (has_python && has(project::Build::Tool::pip) && facts.python &&
        (python || !facts.python->environment()))
        build += " --python " + format_command(host, {short_path(facts.python->program)});
    if (request.arch_use == SyncRequest::ArchUse::this_time_only && !request.architectures.empty())
        build += arch_option(facts, request.architectures);
    if (lacks_architectures(facts))
        build += arch_option(facts, suggested_architectures(facts)) + "   # name the GPU that it will run on";
    commands.push_back(build);
    return commands;
}

}  // namespace cudaenv
