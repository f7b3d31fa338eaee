#include "workflows/build_commands.hpp"

#include <fmt/format.h>

#include "core/platform/process.hpp"
#include "diagnosis/binary/distribution.hpp"
#include "diagnosis/doctor/cmake_cache.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/obstacles.hpp"
#include "workflows/command_text.hpp"
#include "workflows/visual_studio.hpp"

namespace cudaenv {
namespace {

using project::Build;
using project::Override;
using SwitchKind = project::Switch::Kind;

constexpr const char* pytorch_variable = "TORCH_CUDA_ARCH_LIST";
constexpr const char* cmake_variable = "CUDAARCHS";

const char* architecture_variable(const Build& build) {
    return build.uses_pytorch ? pytorch_variable : cmake_variable;
}

/// What the user gave CMake with -D, which only --arch and the pin overrule.
bool has_own_cmake_architectures(const doctor::Facts& facts, const Build& build) {
    const auto entries = doctor::read_cmake_cache(build_tree_of(facts, build));
    return any_of(entries, [](const doctor::CacheEntry& it) {
        return it.name == "CMAKE_CUDA_ARCHITECTURES" && it.type == "UNINITIALIZED";
    });
}

/// A value that the user has set stays, unless `--arch` was given.
void set_architectures(const doctor::Facts& facts, const char* name, const BuildSettings& settings,
                       Patch& variables) {
    if (settings.architectures.empty() || (!settings.overrules_variables && facts.env.get(name))) return;
    variables[name] =
        (name == std::string_view(pytorch_variable) ? pytorch_text : cmake_text)(settings.architectures);
}

/// A Makefile or FindCUDA that is told no GPU gets nvcc's default, which is the oldest that it knows.
void add_default_architectures(const doctor::Facts& facts, const Build& build, const BuildSettings& settings,
                               Patch& variables) {
    const auto flags = facts.env.text("NVCC_APPEND_FLAGS");
    const auto users = flags + facts.env.text("NVCC_PREPEND_FLAGS");
    const bool nvcc_reads_it = facts.in_use->series() >= Version{11, 5};
    if (build.sets_architectures || settings.architectures.empty() || !nvcc_reads_it ||
        contains(users, "arch"))
        return;
    const auto options = doctor::gencode_options(settings.architectures);
    if (build.compiles_for_one_gpu && options.size() > 1) return;
    variables["NVCC_APPEND_FLAGS"] = std::string(trim(flags + " " + join(options, " ")));
}

void set_jobs(const doctor::Facts& facts, const BuildSettings& settings, Patch& variables) {
    for (const auto* name : {"MAX_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL"}) {
        if (!facts.env.get(name)) variables[name] = std::to_string(settings.jobs);
    }
}

/// The variables that replace a fixed toolkit or fixed architectures, and that can be set in this way.
std::map<std::string, std::string> corrections(const doctor::Facts& facts, const Build& build,
                                               const BuildSettings& settings) {
    std::map<std::string, std::string> values;
    const auto can_set = [&](Override way) {
        return way == Override::environment ||
               (way == Override::command_line && build.tool != Build::Tool::pip);
    };
    for (const auto* line : wrong_toolkit_lines(facts, build)) {
        if (can_set(line->override_by))
            values[line->variable] = facts.in_use->toolkit_root.generic_string() + line->suffix;
    }
    for (const auto* line : architecture_lines(facts, build)) {
        if (can_set(line->override_by) && !settings.architectures.empty())
            values[line->variable] = doctor::value_for(*line, settings.architectures);
    }
    const auto& list = build.default_architectures;
    if (list && build.tool == Build::Tool::make && !settings.architectures.empty() &&
        (settings.overrules_variables || !facts.env.get(list->variable)))
        values[list->variable] = doctor::value_for(*list, settings.architectures);
    return values;
}

/// Turns on CUDA in a project where it is off by default. Returns the words for the command line.
Strings cuda_switches(const Build& build, Patch& variables) {
    Strings words;
    for (const auto& it : build.switches) {
        if (!is_one_of(it.name, build.switches_for_cuda())) continue;
        if (it.kind == SwitchKind::environment_variable) {
            variables[it.name] = it.value;
        } else {
            words.push_back(it.kind == SwitchKind::setup_argument
                                ? "--config-settings=--build-option=" + it.str()
                                : it.str());
        }
    }
    return words;
}

void require_program(const Host& host, const std::string& name, const Build& build) {
    if (find_on_path(host.env, name)) return;
    throw Error(fmt::format("{} needs {}, which is not on PATH", build.where.str(), name),
                {fmt::format("install it, for example with `conda install -c conda-forge {}`", name)});
}

/// `python -m pip install`, or uv's where the environment has no pip.
Strings pip_install(const Host& host, const Python& python,
                    const std::vector<binary::Distribution>& installed) {
    const auto program = short_path(python.program);
    if (find_distribution(installed, "pip") != nullptr) return {program, "-m", "pip", "install"};
    if (find_on_path(host.env, "uv")) return {"uv", "pip", "install", "--python", program};
    throw Error("there is no pip in " + python.program.string(),
                {"run `" + format_command(host, {program, "-m", "ensurepip"}) + "`"});
}

/// Without build isolation, pip installs none of these.
Strings missing_requirements(const Host& host, const doctor::Facts& facts, const Build& build,
                             const std::vector<binary::Distribution>& installed) {
    auto wanted = build.requirements.empty() ? Strings{"setuptools"} : build.requirements;
    // Until 70.1, setuptools could not write a wheel by itself.
    const auto* setuptools = find_distribution(installed, "setuptools");
    const bool writes_wheels =
        setuptools != nullptr && Version::leading(setuptools->version) >= Version{70, 1};
    if (setuptools != nullptr && !writes_wheels) add_once(wanted, std::string("wheel"));
    remove_where(wanted, [&](const std::string& requirement) {
        const auto name = requirement.substr(0, requirement.find_first_of(" <>=!~[(@;"));
        // One with a marker may be for another system.
        return name.empty() || !is_letter(name.front()) || contains(requirement, ";") ||
               find_distribution(installed, name) != nullptr || (name == "wheel" && writes_wheels) ||
               (name == "torch" && facts.torch() != nullptr) ||
               ((name == "cmake" || name == "ninja") && find_on_path(host.env, name));
    });
    return wanted;
}

BuildCommands with_pip(const Host& host, const doctor::Facts& facts, const Build& build,
                       const BuildSettings& settings) {
    const auto installed = binary::distributions_on(facts.python->search_path);
    auto command = pip_install(host, *facts.python, installed);
    if (const auto missing = missing_requirements(host, facts, build, installed); !missing.empty()) {
        append(command, missing);
        throw Error(fmt::format("the build needs {}, which {} lacks", format_list(missing),
                                facts.python->program.string()),
                    {"run `" + format_command(host, command) + "`"});
    }
    BuildCommands result;
    for (const auto& [name, value] : corrections(facts, build, settings)) result.variables[name] = value;
    set_architectures(facts, architecture_variable(build), settings, result.variables);
    set_jobs(facts, settings, result.variables);
    append(command, {"-v", "--no-build-isolation", "--no-deps"});
    for (const auto& word : cuda_switches(build, result.variables)) {
        if (starts_with(word, "-D")) {
            result.variables["CMAKE_ARGS"] = std::string(trim(word + " " + facts.env.text("CMAKE_ARGS")));
        } else {
            command.push_back(word);
        }
    }
    // pip would take a bare name for a package to download.
    const fs::path folder = short_path(folder_of(facts, build));
    command.push_back((folder.is_absolute() || folder == "." ? folder : "." / folder).string());
    result.commands = {command};
    return result;
}

BuildCommands with_cmake(const doctor::Facts& facts, const Build& build, const BuildSettings& settings) {
    BuildCommands result;
    const auto tree = short_path(build_tree_of(facts, build));
    Strings configure{"cmake", "-S", short_path(folder_of(facts, build)), "-B", tree};
    const bool is_new = doctor::read_cmake_cache(build_tree_of(facts, build)).empty();
    if (is_new || settings.has_stale_tree)
        append(configure, generator_options(facts, build_tree_of(facts, build)));
    if (is_new && !facts.env.get("CMAKE_BUILD_TYPE")) configure.emplace_back("-DCMAKE_BUILD_TYPE=Release");
    append(configure, cuda_switches(build, result.variables));
    auto values = corrections(facts, build, settings);
    values.erase("CMAKE_CUDA_ARCHITECTURES");
    for (const auto& [name, value] : values) configure.push_back(fmt::format("-D{}={}", name, value));

    // Not through CUDAARCHS: projects test the variable before CMake reads that, and a cache ignores it.
    set_architectures(facts, cmake_variable, settings, result.variables);
    const auto architectures = facts.env.with(result.variables).text(cmake_variable);
    result.variables.erase(cmake_variable);
    const bool is_asked_for = facts.choice && !facts.choice->pin.architectures.empty();
    if (!architectures.empty() && (is_asked_for || !has_own_cmake_architectures(facts, build)))
        configure.push_back("-DCMAKE_CUDA_ARCHITECTURES:STRING=" + architectures);
    if (build.uses_pytorch) {
        set_architectures(facts, pytorch_variable, settings, result.variables);
    } else {
        add_default_architectures(facts, build, settings, result.variables);
    }

    const auto jobs = facts.env.get("CMAKE_BUILD_PARALLEL_LEVEL").value_or(std::to_string(settings.jobs));
    result.commands = {configure, {"cmake", "--build", tree, "--config", "Release", "--parallel", jobs}};
    return result;
}

BuildCommands with_meson(const doctor::Facts& facts, const Build& build, const BuildSettings& settings) {
    BuildCommands result;
    const auto tree = short_path(build_tree_of(facts, build));
    auto options = cuda_switches(build, result.variables);
    if (!settings.architectures.empty() && build.fixed_architectures.empty())
        options.push_back("-Dcuda_args=" + join(doctor::gencode_options(settings.architectures), " "));
    // Older releases ignore new compiler options in `setup --reconfigure`.
    const bool is_set_up = !settings.has_stale_tree && is_file(build_tree_of(facts, build) / "build.ninja");
    auto command =
        is_set_up ? Strings{"meson", "configure"}
                  : Strings{"meson", "setup", settings.has_stale_tree ? "--wipe" : "--buildtype=release"};
    append(command, options);
    command.push_back(tree);
    if (!is_set_up) command.push_back(short_path(folder_of(facts, build)));
    if (!is_set_up || !options.empty()) result.commands.push_back(command);
    result.commands.push_back({"meson", "compile", "-C", tree, "-j", std::to_string(settings.jobs)});
    return result;
}

/// Leaves alone a variable that `command` sets already.
void add_make_corrections(const doctor::Facts& facts, const Build& build, const BuildSettings& settings,
                          Strings& command) {
    for (const auto& [name, value] : corrections(facts, build, settings)) {
        const auto assignment = name + "=";
        if (!any_of(command, [&](const std::string& word) { return starts_with(word, assignment); }))
            command.push_back(assignment + value);
    }
}

BuildCommands with_make(const doctor::Facts& facts, const Build& build, const BuildSettings& settings) {
    BuildCommands result;
    Strings command{"make"};
    if (const auto folder = short_path(folder_of(facts, build)); folder != ".")
        append(command, {"-C", folder});
    if (!contains(facts.env.text("MAKEFLAGS"), "-j")) command.push_back(fmt::format("-j{}", settings.jobs));
    append(command, cuda_switches(build, result.variables));
    add_make_corrections(facts, build, settings, command);
    add_default_architectures(facts, build, settings, result.variables);
    result.commands = {command};
    return result;
}

}  // namespace

fs::path folder_of(const doctor::Facts& facts, const Build& build) {
    const auto& top = facts.project->files.folder;
    return build.folder.empty() ? top : (top / build.folder).make_preferred();
}

fs::path build_tree_of(const doctor::Facts& facts, const Build& build) {
    return folder_of(facts, build) / "build";
}

bool lacks_architectures(const doctor::Facts& facts) {
    if (!targets_of(situation_of(facts)).empty()) return false;
    return any_of(facts.builds(), [&](const Build* build) {
        const bool has_faulty_line = any_of(architecture_lines(facts, *build), [&](const auto* line) {
            return line->override_by != Override::none && !architecture_fault(facts, *line).empty();
        });
        // A Makefile has no usual way to be told.
        if (build->tool == Build::Tool::make) return has_faulty_line;
        if (build->tool == Build::Tool::first_import || facts.env.get(architecture_variable(*build)))
            return false;
        return build->tool != Build::Tool::cmake || !has_own_cmake_architectures(facts, *build);
    });
}

BuildCommands commands_to_build(const Host& host, const doctor::Facts& facts, const Build& build,
                                const BuildSettings& settings) {
    switch (build.tool) {
        case Build::Tool::pip:
            return with_pip(host, facts, build, settings);
        case Build::Tool::cmake:
            require_program(host, "cmake", build);
            return with_cmake(facts, build, settings);
        case Build::Tool::meson:
            require_program(host, "meson", build);
            return with_meson(facts, build, settings);
        case Build::Tool::make:
            require_program(host, "make", build);
            return with_make(facts, build, settings);
        case Build::Tool::first_import:
            break;
    }
    return {};
}

BuildCommands complete_command(const doctor::Facts& facts, Strings command, const BuildSettings& settings) {
    BuildCommands result;
    set_architectures(facts, pytorch_variable, settings, result.variables);
    set_architectures(facts, cmake_variable, settings, result.variables);
    set_jobs(facts, settings, result.variables);
    for (const auto* build : facts.builds()) {
        if (build->tool != Build::Tool::make || !is_make(command)) continue;
        add_make_corrections(facts, *build, settings, command);
        // The user may name the GPUs on the command line.
        if (!any_of(command,
                    [](const std::string& word) { return contains(word, "sm_") || contains(word, "arch"); }))
            add_default_architectures(facts, *build, settings, result.variables);
    }
    result.commands = {command};
    return result;
}

bool is_make(const Strings& command) {
    return !command.empty() && is_one_of(fs::path(command.front()).stem().string(), Strings{"make", "gmake"});
}

}  // namespace cudaenv
