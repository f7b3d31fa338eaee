#include "workflows/python_commands.hpp"

#include <fmt/format.h>

#include "core/platform/process.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/needs.hpp"
#include "switching/shell/shell.hpp"
#include "workflows/command_text.hpp"

namespace cudaenv {
namespace {

using EnvironmentTool = project::EnvironmentFile::Tool;

bool builds_with_pip(const doctor::Facts& facts) {
    return any_of(facts.builds(),
                  [](const project::Build* it) { return it->tool == project::Build::Tool::pip; });
}

/// The build of the project's framework that goes best with the toolkit in use.
std::optional<FrameworkBuild> framework_to_install(const doctor::Facts& facts) {
    auto situation = doctor::situation_of(facts);
    if (!doctor::project_framework(facts) || !facts.in_use) return std::nullopt;
    situation.declared = {facts.in_use->series()};
    situation.is_allowed = [&](const Version& it) { return it == facts.in_use->series(); };
    auto setups = rank_setups(situation);
    // The user has heard that the pin does not suit this machine, and may be building for another.
    if (setups.empty()) setups = rank_setups(without_hardware(situation));
    return setups.empty() ? std::nullopt : setups.front().framework;
}

/// conda, or the substitute for it that the user has.
std::string conda_program(const Host& host) {
    for (const auto* name : {"conda", "mamba", "micromamba"}) {
        if (find_on_path(host.env, name)) return name;
    }
    return "conda";
}

std::string environment_name(const doctor::Facts& facts, const std::string& declared) {
    for (const auto& name : {declared, facts.project->files.folder.filename().string()}) {
        if (!name.empty() && name != "base" && is_letter(name.front()) && is_made_of(name, "-_."))
            return name;
    }
    return "project";
}

std::string path_to(const Host& host, const doctor::Facts& facts, const project::EnvironmentFile& file) {
    return format_command(host, {short_path(facts.project->files.folder / file.origin.where.file)});
}

std::string command_to_activate(const Host& host, const fs::path& venv) {
    const std::map<std::string_view, std::pair<const char*, const char*>> ways = {
        {"fish", {"source ", "activate.fish"}},
        {"tcsh", {"source ", "activate.csh"}},
        {"pwsh", {"& ", "Activate.ps1"}},
        {"cmd", {"", "activate.bat"}}};
    const auto way = ways.find(users_shell(host).name);
    const auto [verb, script] = way != ways.end() ? way->second : std::pair(". ", "activate");
    return verb + format_command(host, {short_path(venv_program(host, venv).parent_path() / script)});
}

/// Newest first.
std::vector<Version> fitting_pythons(const doctor::Facts& facts, const std::optional<FrameworkBuild>& build) {
    const auto* declared = project::main_python(facts.project->files.declarations);
    std::vector<Version> pythons;
    if (build) pythons.assign(build->pythons.rbegin(), build->pythons.rend());
    const auto is_refused = [&](const Version& it) {
        return declared != nullptr && !declared->version.allows(it);
    };
    if (!all_of(pythons, is_refused)) remove_where(pythons, is_refused);
    if (!pythons.empty()) return pythons;
    if (facts.python && !is_refused(facts.python->version)) return {facts.python->version};
    const auto named = declared == nullptr          ? std::nullopt
                       : declared->version.pinned() ? declared->version.pinned()
                                                    : declared->version.lower_bound();
    return {named && named->size() > 1 ? named->series() : Version{3, 12}};
}

/// Nothing, if the environment in play will do.
Strings commands_for_empty_environment(const Host& host, const doctor::Facts& facts,
                                       const std::optional<FrameworkBuild>& build) {
    const auto pythons = fitting_pythons(facts, build);
    const bool python_fits = facts.python && is_one_of(facts.python->version, pythons);
    const bool needs_conda = build && !build->has_wheel;
    const auto in_play = python_fits ? facts.python->environment() : std::nullopt;
    const auto activate = [&](const fs::path& venv) { return command_to_activate(host, venv); };
    if (in_play && is_file(*in_play / "pyvenv.cfg") && !needs_conda) {
        const auto active = host.path_in("VIRTUAL_ENV");
        return active && same_file(*active, *in_play) ? Strings{} : Strings{activate(*in_play)};
    }
    if (in_play && is_folder(*in_play / "conda-meta")) return {};

    const auto venv = facts.project->files.folder / ".venv";
    const auto folder = format_command(host, {short_path(venv)});
    const auto version = (python_fits ? facts.python->version : pythons.front()).str();
    if (!needs_conda && find_on_path(host.env, "uv"))
        return {fmt::format("uv venv --seed --python {} {}", version, folder), activate(venv)};
    const auto conda = conda_program(host);
    if (!needs_conda && python_fits && !find_on_path(host.env, conda))
        return {format_command(host, {facts.python->program.string(), "-m", "venv", short_path(venv)}),
                activate(venv)};
    const auto name = environment_name(facts, "");
    return {fmt::format("{} create -n {} -c conda-forge python={} pip", conda, name, version),
            conda + " activate " + name};
}

/// Nothing for a list that only pip reads.
std::optional<PythonCommands> commands_from_file(const Host& host, const doctor::Facts& facts,
                                                 const project::EnvironmentFile& file) {
    const auto name = environment_name(facts, file.name);
    const auto conda = conda_program(host);
    switch (file.tool) {
        case EnvironmentTool::conda:
            // Its pip section may compile extensions.
            return PythonCommands{{fmt::format("cudaenv exec {} env create -n {} -f {}", conda, name,
                                               path_to(host, facts, file)),
                                   conda + " activate " + name},
                                  ""};
        case EnvironmentTool::uv:
            return PythonCommands{{"cudaenv exec uv sync --no-install-project"}, "uv run --no-sync "};
        case EnvironmentTool::pixi:
            return PythonCommands{{"cudaenv exec pixi install"}, "pixi run "};
        case EnvironmentTool::poetry:
            return PythonCommands{{"cudaenv exec poetry install --no-root"}, "poetry run "};
        case EnvironmentTool::pip:
            break;
    }
    return std::nullopt;
}

std::string command_for_framework(const doctor::Facts& facts, const std::optional<FrameworkBuild>& build) {
    if (build) return build->install_command();
    return fmt::format("# install a build of {} for CUDA {}", package_of(*doctor::project_framework(facts)),
                       doctor::toolkit_spec(facts));
}

}  // namespace

bool lacks_python_environment(const doctor::Facts& facts) {
    const bool is_environment = facts.python && facts.python->environment();
    const auto wanted = doctor::project_framework(facts);
    if (!wanted) return builds_with_pip(facts) && !is_environment;
    // In an environment, a CPU build is a fault of its own. In the system's Python it is somebody else's.
    return !any_of(facts.frameworks, [&](const doctor::FrameworkFacts& it) {
        return it.framework.id == *wanted && (is_environment || it.framework.build().cuda);
    });
}

PythonCommands commands_for_python(const Host& host, const doctor::Facts& facts) {
    const auto& declarations = facts.project->files.declarations;
    const auto build = framework_to_install(facts);
    const bool needs_framework = doctor::project_framework(facts).has_value();
    const auto* declared = facts.project->framework();
    // Where the advice has left what the project declares, its files would undo that.
    const bool files_suit = (!facts.in_use || facts.project->cuda.allows(facts.in_use->series())) &&
                            (!build || declared == nullptr || declared->version.allows(build->version));
    const auto is_usable = [&](const project::EnvironmentFile& it) {
        return it.origin.placement != project::Placement::subfolder && (files_suit || !it.has_framework);
    };
    const auto* file = find_first(declarations.environments, is_usable);
    if (auto made = file != nullptr ? commands_from_file(host, facts, *file) : std::nullopt) {
        if (needs_framework && !file->has_framework)
            made->commands.push_back(made->runner + command_for_framework(facts, build));
        const bool is_solved_by_conda =
            file->tool == EnvironmentTool::conda || file->tool == EnvironmentTool::pixi;
        // With no driver to ask, conda-forge's CUDA builds are refused, or replaced by CPU builds.
        if (is_solved_by_conda && file->has_framework && facts.in_use && !facts.driver.version) {
            made->commands.insert(made->commands.begin(),
                                  set_variable(facts, "CONDA_OVERRIDE_CUDA", facts.in_use->series().str()));
        }
        return *made;
    }

    auto commands = commands_for_empty_environment(host, facts, build);
    if (needs_framework) commands.push_back(command_for_framework(facts, build));
    if (!facts.project->builds().empty())
        commands.emplace_back("python -m pip install setuptools wheel ninja");
    if (file != nullptr) {
        // Naming the framework again keeps another package from bringing a newer one.
        const bool is_torch_wheel = build && build->framework == FrameworkId::pytorch && build->has_wheel;
        commands.push_back("python -m pip install -r " + path_to(host, facts, *file) +
                           (is_torch_wheel ? fmt::format(" torch=={} --extra-index-url {}",
                                                         build->version.str(), build->wheel_index())
                                           : ""));
    }
    return {commands, ""};
}

}  // namespace cudaenv
