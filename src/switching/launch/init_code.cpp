#include "switching/launch/init_code.hpp"

#include <fmt/format.h>

#include "core/home/store.hpp"
#include "core/platform/process.hpp"
#include "core/platform/trace.hpp"
#include "embedded/shell_scripts.hpp"
#include "switching/session/shims.hpp"
#include "toolkits/discovery/programs.hpp"

namespace cudaenv {
namespace {

constexpr const char* bash_env_folder_stem = ".scripts-";

std::string shims_code(const Session& session, const Shell& shell) {
    const auto& env = session.current();
    const auto folder = shims_folder(session.host()).string();
    auto entries = env.list("PATH");
    remove_where(entries, [&](const std::string& entry) { return env.rules().same_path(entry, folder); });
    entries.insert(entries.begin(), folder);
    return shell.render({{"PATH", env.rules().join_list(entries)}}, env.rules());
}

std::string locate_code(const Host& host, const Shell& shell) {
    const auto spelled = [&](const fs::path& program) {
        return shell.spell_path(program.string(), host.env.rules());
    };
    const auto shim = installed_shim_program(host);
    return shell.locate({spelled(own_program()), shim ? spelled(*shim) : ""});
}

/// A file that holds `code`, and is named after it.
fs::path stored_code(const Host& host, const std::string& stem, std::string_view code) {
    const auto is_whole = [](const fs::path& folder) { return is_file(folder / "hook"); };
    return stored_folder(host, fs::path("shims") / (stem + fingerprint(code)), is_whole,
                         [&](const fs::path& it) { write_atomically(it / "hook", code); }) /
           "hook";
}

std::string hook_definition(const Host& host, const Shell& shell) {
    if (shell.switching != Shell::Switching::by_hook_file) return std::string(shell.hook);
    return fmt::format("set _cudaenv_script = {0};\nset _cudaenv_installing;\nsource {0};\n",
                       shell.quote(stored_code(host, ".tcsh-", shell.hook).string()));
}

/// Has every bash script start with the hook, after the user's own BASH_ENV.
Patch follow_pins_in_scripts(const Host& host) {
    const auto bash = bash_shell();
    const auto code =
        locate_code(host, bash) + replace_all(embedded::bash_env_bash, ": The hook goes here\n", bash.hook);
    auto file = bash.spell_path(stored_code(host, bash_env_folder_stem, code).string(), host.env.rules());
    for (const std::string expanded : {"\\", "$", "`"}) file = replace_all(file, expanded, "\\" + expanded);
    Patch patch{{"BASH_ENV", file}};
    if (const auto users = host.env.get("BASH_ENV"); !contains(users.value_or(""), bash_env_folder_stem))
        patch["CUDAENV_BASH_ENV"] = users;
    return patch;
}

bool is_in_force(const Host& host, const ActivationTarget& target, const Environment& env) {
    const auto nvcc = first_real_tool(host, env, "nvcc");
    return nvcc && is_inside(*nvcc, target.toolkit_root) && env.text("CUDA_HOME") == target.toolkit_root &&
           env.text("CUDA_PATH") == target.toolkit_root;
}

}  // namespace

void make_shims_if_missing(Session& session) {
    try {
        if (!existing_shims_folder(session.host()))
            make_shims(session.host(), session.discovery().all(), Surplus::keep);
    } catch (const Error& error) {
        trace_survived(error);  // the hook works without them
    }
}

HookAnswer init_code(Session& session, const Shell& shell, InitMode mode) {
    if (mode == InitMode::shims_only) return {shims_code(session, shell), ""};
    const auto& host = session.host();
    // The first run of the hook is part of this output, which saves starting a second process.
    HookRequest request{HookRequest::Kind::start};
    request.watches = true;
    auto answer = run_hook(session, shell, request);
    answer.code.insert(0, locate_code(host, shell) + hook_definition(host, shell).append(shell.completion));
    try {
        if (mode == InitMode::hook_and_scripts)
            answer.code += shell.render(follow_pins_in_scripts(host), host.env.rules());
    } catch (const Error& error) {
        answer.message +=
            render(Error(std::string("scripts will not follow pins: ") + error.what(), error.hints()));
    }
    // Last, since its trap would check before each line above, and ask again as if the shell were not new.
    answer.code += shell.prompt_hook;
    return answer;
}

std::optional<HookAnswer> inherited_code(const Session& session, const Shell& shell) {
    const auto& now = session.current();
    const auto given = parents_first_environment().value_or(now);
    if (given.text(state_variable).empty()) return std::nullopt;
    // If the caller itself had put another toolkit first, it meant the script to have that one.
    const auto& target = session.state().target;
    if (!target || !is_in_force(session.host(), *target, given) || is_in_force(session.host(), *target, now))
        return HookAnswer{};
    return HookAnswer{shell.render(now.changes_to(session.activated(session.state())), now.rules()), ""};
}

}  // namespace cudaenv
