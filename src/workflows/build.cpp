#include "workflows/build.hpp"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "core/platform/redirect.hpp"
#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/obstacles.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "diagnosis/doctor/toolsets.hpp"
#include "switching/launch/launch.hpp"
#include "workflows/build_commands.hpp"
#include "workflows/build_environment.hpp"
#include "workflows/build_stale.hpp"
#include "workflows/command_text.hpp"
#include "workflows/python_commands.hpp"
#include "workflows/redirect.hpp"
#include "workflows/visual_studio.hpp"

namespace cudaenv {
namespace {

using Tool = project::Build::Tool;

void change_working_directory(const fs::path& folder) {
    ErrorCode error;
    fs::current_path(folder, error);
    if (error) throw FileError("enter", folder, error);
}

/// A submodule or a subfolder takes its version from the clone around it, unless it has a pin.
bool is_part_of_this_project(const Host& host, const fs::path& folder) {
    const auto top = doctor::project_folder(host);
    return top && path_exists(*top / ".git") && is_inside(folder, *top) &&
           nearest_pin_file(folder) == nearest_pin_file(current_folder());
}

/// Leaves only the builds in `folder` as not optional. Where it has none, all stay as they are.
bool select_builds(project::Project& files, const fs::path& folder) {
    const auto is_below = [&](const project::Build& it) {
        return is_inside(files.folder / it.folder, folder);
    };
    const auto* own = find_first(
        files.builds, [&](const project::Build& it) { return same_file(files.folder / it.folder, folder); });
    const bool has_main =
        any_of(files.builds, [&](const project::Build& it) { return !it.is_optional && is_below(it); });
    if (!has_main && own == nullptr) return false;
    for (auto& build : files.builds)
        build.is_optional = has_main ? build.is_optional || !is_below(build) : &build != own;
    return true;
}

[[noreturn]] void reject_nothing_to_build(const fs::path& folder,
                                          const std::optional<doctor::ProjectFacts>& found) {
    Strings hints;
    if (found && !found->files.empty_submodules.empty())
        hints.emplace_back("its submodules are empty: run `git submodule update --init --recursive`");
    if (found && !found->files.builds.empty())
        hints.push_back("an optional part is in " +
                        short_path(found->files.folder / found->files.builds.front().folder) +
                        "; give that folder to build it");
    hints.emplace_back("give the command yourself, as in `cudaenv build -- make`");
    throw Error("found no CUDA code that pip, CMake, Meson or Make builds in " + folder.string(), hints);
}

void require_python(const Host& host, const doctor::Facts& facts, const BuildRequest& request) {
    const auto builds = facts.builds();
    const bool installs = any_of(builds, [](const auto* it) { return it->tool == Tool::pip; });
    if (!request.command.empty() || (!installs && !doctor::project_framework(facts))) return;
    // A framework that the project uses only when it runs does not have to be there yet.
    const bool compiles_for_it = any_of(builds, [](const auto* it) { return it->uses_pytorch; });
    const bool has_python = facts.python && (request.python || facts.python->environment());
    if (lacks_python_environment(facts) && !(installs && has_python && !compiles_for_it)) {
        const SyncRequest next{
            {}, request.source, request.mode, request.architectures, SyncRequest::ArchUse::this_time_only};
        throw Error("the project has no Python environment yet; these commands make one",
                    remaining_commands(host, facts, next));
    }
    if (!installs || request.python || facts.python->environment()) return;
    throw Error(
        facts.python->program.string() +
            " is not in a virtual or conda environment, so cudaenv installs into it only if you name it",
        {"activate the project's environment",
         "or run `" + format_command(host, {"cudaenv", "build", "--python", facts.python->program.string()}) +
             "`"});
}

/// Decides on the redirect. Throws if some line would still take another toolkit.
void plan_redirect(const Host& host, const BuildRequest& request, BuildPlan& plan) {
    const auto& facts = plan.facts;
    plan.usual_toolkit = doctor::lookup_root(host, "", host.system_path(doctor::usual_toolkit_path));
    std::optional<bool> can_redirect;
    for (const auto* build : facts.builds()) {
        const bool is_corrected =
            request.command.empty() || (build->tool == Tool::make && is_make(request.command));
        for (const auto* line : wrong_toolkit_lines(facts, *build)) {
            if (line->root == doctor::usual_toolkit_path) {
                if (!can_redirect) can_redirect = can_redirect_path(line->root);
                plan.redirects = *can_redirect;
                if (plan.redirects) continue;
            }
            if (is_corrected && line->override_by != project::Override::none) continue;
            auto finding = hard_coded_toolkit(facts, *line);
            finding.fix = doctor::edit_for(*line);
            // Where the folder is absent, the line is harmless or fails aloud.
            if (facts.project->named_toolkits.at(line->root).usable() && line->condition.is_certain()) {
                finding.severity = doctor::Severity::error;
                if (can_redirect == false)
                    finding.message += ", and this system does not let cudaenv redirect it";
            }
            plan.findings.push_back(std::move(finding));
        }
    }
}

/// Those of `sync` that the build's own commands and variables do not answer.
doctor::Findings remaining_findings(const SyncReport& synced, const BuildPlan& plan) {
    using doctor::FindingCode;
    auto findings = synced.findings;
    const bool compiles = !plan.facts.in_use->trial || plan.facts.in_use->trial->compiled;
    // The trial had no developer prompt, and perhaps another toolset.
    constexpr FindingCode fixed_by_toolset[] = {
        FindingCode::msvc_missing, FindingCode::host_compiler_unsupported, FindingCode::compile_failed};
    remove_where(findings, [&](const doctor::Finding& it) {
        if (plan.toolset && is_one_of(it.code, fixed_by_toolset)) return true;
        if (it.code == FindingCode::vs_integration_missing) return !plan.is_users_command;
        if (it.code == FindingCode::host_compiler_unsupported)
            return compiles && (plan.variables.count("CXX") + plan.variables.count("CC") > 0);
        if (it.code == FindingCode::stale_build) return !plan.is_users_command;
        // What is installed now is about to be built again.
        return is_one_of(it.code, std::array{FindingCode::hard_coded_toolkit, FindingCode::hard_coded_arch,
                                             FindingCode::torch_arch_list, FindingCode::extension_mismatch,
                                             FindingCode::extension_no_gpu_code});
    });
    for (const auto* build : plan.facts.builds()) {
        for (const auto* line : architecture_lines(plan.facts, *build)) {
            if (line->override_by == project::Override::none &&
                !architecture_fault(plan.facts, *line).empty())
                findings.push_back(hard_coded_arch(plan.facts, *line));
        }
    }
    return findings;
}

void add_commands(const doctor::Facts& facts, const fs::path& folder, BuildCommands more, BuildPlan& plan) {
    if (!more.commands.empty() && is_make(more.commands.front()) && !plan.is_users_command) {
        if (const auto cause = staleness_for_make(facts, folder, plan.architectures); !cause.empty()) {
            more.commands.front().emplace_back("-B");
            plan.clearing.reasons.push_back(Notice::info(cause + ", so make builds everything again"));
        }
    }
    plan.variables.merge(more.variables);
    append(plan.commands, more.commands);
}

}  // namespace

SyncRequest enter_project(const Host& host, BuildRequest& request) {
    if (request.python && contains(fs::path(*request.python).generic_string(), "/"))
        request.python = absolute_path(*request.python).string();
    if (request.folder) {
        const auto folder =
            is_folder(*request.folder) ? host.real_path(absolute_path(*request.folder)) : std::nullopt;
        if (!folder) {
            throw Error(request.folder->string() + " is not a folder",
                        {"a command of your own goes after two dashes, as in `cudaenv build -- make`"});
        }
        request.folder = folder;
        if (!is_part_of_this_project(host, *folder)) change_working_directory(*folder);
    }
    auto found = doctor::probe_project(host, request.command, request.folder);
    const auto folder = request.folder.value_or(current_folder());
    const bool has_own = found && select_builds(found->files, folder);
    if (request.command.empty() && !has_own && (request.folder || !found || found->builds().empty()))
        reject_nothing_to_build(folder, found);
    return {request.python,
            request.source,
            request.mode,
            request.architectures,
            SyncRequest::ArchUse::this_time_only,
            std::move(found)};
}

void require_architectures(const doctor::Facts& facts, const BuildRequest& request) {
    const bool is_for_pytorch = any_of(facts.builds(), [](const auto* it) { return it->uses_pytorch; });
    // The user's own command may name them in a way of its own, but PyTorch has only its variable.
    if (!lacks_architectures(facts) || (!request.command.empty() && !is_for_pytorch)) return;
    const auto example = arch_option(facts, suggested_architectures(facts));
    throw Error("this machine has no GPU, so you must say which GPUs to build for",
                {"name them, as in `cudaenv build" + example + "` or `cudaenv build --arch a100,h100`",
                 "or keep them in the pin, with `cudaenv sync" + example + "`"});
}

BuildPlan plan_build(const Host& host, const BuildRequest& request, const SyncReport& synced) {
    BuildPlan plan;
    plan.facts = synced.facts;
    auto& facts = plan.facts;
    if (!facts.in_use) throw Error("there is no toolkit to build with", {doctor::any_toolkit(facts)});
    // The hook may have set variables from the pin, which are not the user's.
    facts.env = host.env;
    require_python(host, facts, request);
    const auto situation = situation_of(facts);
    plan.architectures = architectures_for(situation, facts.in_use->series()).value_or(targets_of(situation));
    plan.is_users_command = !request.command.empty();
    plan.folder = plan.is_users_command && request.folder ? *request.folder : current_folder();
    plan.variables = compiler_variables(facts);
    plan.library_folders = library_folders(facts);
    plan.variables.merge(toolkit_variables(facts));
    plan.toolset = toolset_to_enter(*facts.in_use);
    plan.findings = remaining_findings(synced, plan);
    plan_redirect(host, request, plan);

    BuildSettings settings{plan.architectures, !request.architectures.empty(), jobs_that_fit(host, facts)};
    if (plan.is_users_command) {
        add_commands(facts, plan.folder, complete_command(facts, request.command, settings), plan);
        plan.product_folders = {plan.folder};
    }
    for (const auto* build : facts.builds()) {
        if (plan.is_users_command && build->tool == Tool::meson) continue;
        const auto clearing = plan_clearing(host, facts, *build, plan.architectures);
        settings.has_stale_tree = !clearing.empty();
        append(plan.clearing.steps, clearing);
        if (plan.is_users_command) continue;
        add_commands(facts, folder_of(facts, *build), commands_to_build(host, facts, *build, settings), plan);
        if (build->tool == Tool::make) plan.product_folders.push_back(folder_of(facts, *build));
        if (build->tool == Tool::cmake || build->tool == Tool::meson)
            plan.product_folders.push_back(build_tree_of(facts, *build));
        if (build->tool == Tool::first_import) {
            plan.clearing.reasons.push_back(
                {Notice::Level::info,
                 build->where.str() + " compiles when it is first used, so there is nothing to build now",
                 {"run the program in a shell that has the hook, or as `cudaenv exec python SCRIPT`"}});
        }
    }
    return plan;
}

Strings describe_commands(const Host& host, const BuildPlan& plan) {
    if (plan.commands.empty()) return {};
    Strings lines;
    if (plan.toolset) {
        lines.push_back(fmt::format("call {} {}",
                                    format_command(host, {vcvarsall_of(*plan.toolset).string()}),
                                    vcvarsall_arguments(*plan.toolset)));
    }
    for (const auto& [name, value] : plan.variables)
        lines.push_back(fmt::format("set {}={}", name, format_command(host, {*value})));
    for (const auto& folder : plan.library_folders)
        lines.push_back(fmt::format("add {} to LIBRARY_PATH", format_command(host, {folder})));
    if (plan.redirects)
        lines.push_back(fmt::format("redirect {} to CUDA {}, for this build only", doctor::usual_toolkit_path,
                                    plan.facts.in_use->series().str()));
    for (const auto& command : plan.commands) lines.push_back("run " + format_command(host, command));
    for (auto& line : lines) line = printable(line);
    return lines;
}

ForegroundResult run_build(Session& session, const BuildPlan& plan,
                           const std::function<void(std::string_view)>& watch) {
    const auto env = build_environment(session, plan);
    if (plan.redirects) redirect_to_chosen_toolkit(session);
    if (!same_file(plan.folder, current_folder())) change_working_directory(plan.folder);
    ForegroundResult result;
    for (const auto& command : plan.commands) {
        result = run_in_foreground(locate_command(env, command.front()), {command.begin() + 1, command.end()},
                                   env, watch);
        if (result.status != 0 || result.was_stopped) break;
    }
    return result;
}

}  // namespace cudaenv
