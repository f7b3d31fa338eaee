#include "switching/launch/launch.hpp"

#include <fmt/format.h>

#include "core/platform/console.hpp"
#include "toolkits/components/cuda_names.hpp"
#include "toolkits/discovery/os_sources.hpp"
#include "toolkits/discovery/programs.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {
namespace {

constexpr const char* depth_variable = "CUDAENV_SHIM_DEPTH";
constexpr std::uint64_t deepest_nesting = 10;

[[noreturn]] void reject_tool(Session& session, const std::optional<ActivationTarget>& target,
                              const std::string& name) {
    const auto versions = versions_with_tool(session, name);
    Strings hints;
    if (!versions.empty()) hints.push_back(fmt::format("{} is in CUDA {}", name, format_list(versions)));
    if (!target && !versions.empty())
        hints.push_back(fmt::format("choose one, as in `cudaenv local {}`", versions.back()));
    if (versions.empty()) hints.emplace_back("no installed toolkit has it; see `cudaenv help install`");
    throw Error(target ? fmt::format("CUDA {} ({}) has no {}", target->version, target->folder, name)
                       : fmt::format("{} is not on PATH, and no CUDA version is chosen", name),
                hints, ExitCode::not_found);
}

/// The next tool on PATH, else the one in /usr/local/cuda.
std::optional<fs::path> system_tool(const Host& host, const std::string& name) {
    if (auto next = first_real_tool(host, host.env, name)) return next;
    const auto usual = system_default_toolkit(host);
    if (!usual) return std::nullopt;
    auto tool = *usual / "bin" / name;
    return is_program(tool) && !is_shim(host, tool) ? std::optional(std::move(tool)) : std::nullopt;
}

/// A shim that an IDE or a batch job starts may lack CUDAENV_ROOT or HOME, but it knows where it lives.
void adopt_own_root(Session& session, const Invocation& invocation) {
    const auto& host = session.host();
    if (!host.env.text("CUDAENV_ROOT").empty() || is_inside(invocation.arguments.front(), host.cudaenv_root))
        return;
    const auto program = own_program();
    auto folder = program.parent_path();
    if (folder.filename() == host.platform) folder = folder.parent_path();
    if (folder.filename() != "shims" || folder.parent_path() == host.cudaenv_root) return;
    const auto info = info_of(program);
    if (info && info->owner() == FileInfo::Owner::user &&
        !same_file(folder.parent_path(), host.cudaenv_root)) {
        session.set_cudaenv_root(folder.parent_path());
    }
}

/// Under the hook or `exec` a shim keeps that toolkit: pip builds in a folder that no pin reaches.
bool keeps_activation(const Session& session) {
    const auto& state = session.state();
    return state.target && state.requested == session.current().text(version_variable);
}

[[noreturn]] void fail_with(const std::string& rendered_error) {
    write_to(Stream::errors, rendered_error);
    std::exit(static_cast<int>(ExitCode::failure));
}

}  // namespace

Strings versions_with_tool(Session& session, const std::string& name) {
    Strings versions;
    for (const auto& found : session.discovery().all()) {
        const bool exposed = is_cuda_tool(name) || !found.toolkit.layout.shares_tools;
        if (exposed && found.toolkit.usable() && found.toolkit.has_tool(session.host(), name))
            add_once(versions, found.toolkit.series->str());
    }
    return versions;
}

fs::path locate_tool(Session& session, const std::optional<ActivationTarget>& target,
                     const std::string& name) {
    const auto& host = session.host();
    const auto file = host.env.rules().program(name);
    if (target) {
        if (auto own = fs::path(target->toolkit_root) / "bin" / file; is_program(own)) return own;
        if (is_one_of(name, compile_tools)) reject_tool(session, target, name);
    }
    if (auto tool = system_tool(host, name)) return std::move(*tool);
    reject_tool(session, target, name);
}

std::optional<Toolkit> system_toolkit(const Session& session) {
    const auto& host = session.host();
    const auto nvcc = system_tool(host, "nvcc");
    const auto folder = nvcc ? toolkit_folder_of(host, *nvcc) : std::nullopt;
    const auto toolkit = folder ? inspect_toolkit(host, *folder) : std::nullopt;
    return toolkit && toolkit->usable() ? toolkit : std::nullopt;
}

fs::path locate_command(const Environment& env, const std::string& name) {
    const auto rules = env.rules();
    if (name.find_first_of(rules.conventions().path_separators) != std::string::npos) return name;
    // Unlike discovery, this honours relative entries: the user asked for what a shell would run.
    auto suffixes = split(rules.conventions().command_suffixes, ',');
    suffixes.emplace_back();
    std::optional<fs::path> unusable;
    for (const auto& entry : rules.split_list(env.get("PATH").value_or(rules.conventions().default_path))) {
        for (const auto& suffix : suffixes) {
            fs::path program = rules.under(entry.empty() ? "." : rules.normalize(entry), name + suffix);
            if (is_program(program)) return program;
            if (!unusable && is_file(program)) unusable = std::move(program);
        }
    }
    if (unusable) return *unusable;
    throw Error(name + ": command not found", {}, ExitCode::not_found);
}

void exec_activated(Session& session, const Strings& command) {
    const auto target = session.target_of(session.select());
    const auto env = session.activated(target);
    const auto& name = command.front();
    exec_program(is_cuda_tool(name) ? locate_tool(session, target, name) : locate_command(env, name),
                 {command.begin() + 1, command.end()}, env);
}

std::string shim_name(const Invocation& invocation) {
    if (invocation.env.rules().is_windows()) return lower(own_program().stem().string());
    return fs::path(invocation.arguments.front()).filename().string();
}

void run_shim(const std::string& name, const Invocation& invocation) {
    if (const auto failure =
            invocation.env.rules().is_windows() ? failure_beside(own_program()) : std::nullopt)
        fail_with(*failure);
    if (!is_cuda_tool(name)) {
        throw UsageError("the shim was called as " + name + ", which is not a CUDA tool",
                         {"call it by its name in the shims folder, such as nvcc"});
    }
    const auto depth = parse_number(invocation.env.text(depth_variable)).value_or(0);
    Session session(invocation.env);
    adopt_own_root(session, invocation);

    const bool keeps = keeps_activation(session);
    if (keeps && !session.state().failure.empty()) fail_with(session.state().failure);
    const auto workload = is_one_of(name, compile_tools) ? Workload::compile_tool : Workload::any;
    const auto target = keeps ? session.state().target : session.target_of(session.select(), workload);
    const auto tool = locate_tool(session, target, name);
    if (depth >= deepest_nesting) {
        throw Error(fmt::format("{} keeps calling itself through {}", name, tool.string()),
                    {"make that wrapper call the real " + name + " by its full path, or choose a version"});
    }
    auto env = session.activated(target);
    env.set(depth_variable, std::to_string(depth + 1));
    forward_to(tool, invocation, env);
}

}  // namespace cudaenv
