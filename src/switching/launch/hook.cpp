#include "switching/launch/hook.hpp"

#include <fmt/format.h>

#include "core/platform/console.hpp"
#include "core/platform/trace.hpp"
#include "switching/launch/watching.hpp"
#include "switching/session/shims.hpp"
#include "toolkits/discovery/programs.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {
namespace {

ActivationTarget failing_target(Host host, const std::string& message) {
    // PATH cannot hold such a name. With no root, the temporary folder is used.
    if (is_one_of(host.env.rules().list_separator(), host.cudaenv_root.relative_path().string()))
        host.cudaenv_root.clear();
    try {
        const auto root = failing_toolkit_root(host, message, installed_shim_program(host)).string();
        return {root, root, "", false};
    } catch (const Error& error) {
        trace_survived(error);
        // With nowhere to write, a root that does not exist still stops a build that reads CUDA_HOME, and an
        // unknown option stops an nvcc that cannot be taken off PATH, such as /usr/bin/nvcc.
        ActivationTarget nowhere{"/nonexistent/cudaenv-broken-pin", "", "", false};
        nowhere.defaults["NVCC_APPEND_FLAGS"] = "--cudaenv-pin-cannot-be-met";
        return nowhere;
    }
}

/// The line that says what is being overridden, if something has got in front of the target since the last
/// run.
std::string override_notice(const Session& session, const State& next, const Origin& origin) {
    const auto& target = *next.target;
    const auto& before = session.state().target;
    if (!before || before->folder != target.folder) return "";
    const auto& env = session.current();
    const auto rules = env.rules();
    std::string intruder;
    for (const auto* name : {"CUDA_PATH", "CUDA_HOME"}) {
        const auto value = env.text(name);
        if (!value.empty() && value != before->toolkit_root && !same_file(value, target.folder))
            intruder = fmt::format("{}={}", name, value);
    }
    const auto entries = env.list("PATH");
    const auto own_bin = rules.under(before->toolkit_root, "bin");
    if (!entries.empty() && entries.front() != own_bin) {
        const auto nvcc = first_real_tool(session.host(), env, "nvcc");
        // Otherwise it is an old entry of the hook's, from a copy of PATH that was restored.
        const bool is_users = nvcc && is_one_of(nvcc->string(), next.hook->nvccs);
        if (is_users && !same_file(*nvcc, rules.under(own_bin, rules.program("nvcc"))))
            intruder = nvcc->string();
    }
    if (intruder.empty()) return "";
    return printable(
               fmt::format("cudaenv: CUDA {}{} overrides {}", target.version, origin.suffix(), intruder)) +
           "\n";
}

/// The line that says that a default has yielded, if it has just done so.
std::string yield_notice(const Session& session) {
    const auto& followed = session.followed();
    if (!followed || followed->toolkit_root == session.state().hook->followed) return "";
    return printable(fmt::format(
               "cudaenv: using CUDA {} ({}), which you put first on PATH, in place of the default",
               followed->version, followed->folder)) +
           "\n";
}

/// Puts what holds in this folder in `next`, and returns what the user must be told.
std::string choose_target(Session& session, const HookRequest& request, State& next) {
    try {
        auto choice = session.choice();
        if (request.inherited && !choice.origin.is_explicit() && request.inherited->requested.empty()) {
            next.target = request.inherited->target;
            next.failure = request.inherited->failure;
            return "";
        }
        const auto selection = resolve(session.host(), session.config(), std::move(choice));
        next.target = session.target_of(selection);
        next.failure.clear();
        if (!next.target) return yield_notice(session);
        if (request.kind == HookRequest::Kind::start) return "";
        const auto& origin = selection.choice.origin;
        // direnv and a venv can take the user's toolkit off PATH without being asked to.
        if (!origin.is_explicit() && !next.hook->followed.empty())
            return printable("cudaenv: back to CUDA " + next.target->version + origin.suffix()) + "\n";
        return override_notice(session, next, origin);
    } catch (const Error& error) {
        next.failure = render(error);
        next.target = failing_target(session.host(), next.failure);
        return next.failure != session.state().failure ? next.failure : "";
    }
}

Watch watch_settings_if_possible(const Host& host) {
    try {
        return watch_settings(host);
    } catch (const Error& error) {
        trace_survived(error);  // choosing meets it too, and reports it
        Watch watch;
        watch.is_complete = false;
        return watch;
    }
}

OptionalString request_for_shell(Session& session, const std::string& argument, State& next) {
    auto version = version_for_shell(session, argument);
    next.previous_request = session.host().env.text(version_variable);
    session.request(version);
    return version;
}

/// `cudaenv shell` for cmd. With no hook to follow the folder there, it never activates a pin.
Patch switch_without_hook(Session& session, const std::string& shell_argument) {
    State next;
    if (request_for_shell(session, shell_argument, next)) next.target = session.target_of(session.select());
    return session.current().changes_to(session.activated(std::move(next)));
}

}  // namespace

OptionalString version_for_shell(Session& session, const std::string& argument) {
    if (argument == "--unset") return std::nullopt;
    if (argument != "-") {
        const auto spec = Spec::parse(argument, "argument");
        const auto found = spec.is_floating() ? session.discovery().best(spec) : std::nullopt;
        return found ? found->toolkit.series->str() : spec.str();
    }
    const auto& previous = session.state().previous_request;
    if (!previous)
        throw Error("this shell has no earlier version to go back to", {"run `cudaenv shell SPEC` first"});
    return previous->empty() ? std::nullopt : previous;
}

HookRequest take_hook_options(Strings& words) {
    HookRequest request;
    for (; !words.empty(); words.erase(words.begin())) {
        const auto& word = words.front();
        if (before(word, "=") == "--watch") {
            request.watches = true;
            request.known_list = after(word, "=");
        } else if (word == "--script") {
            request.kind = HookRequest::Kind::script;
        } else if (starts_with(word, "--inherited=")) {
            request.inherited = State::decode(after(word, "="));
        } else {
            break;
        }
    }
    return request;
}

HookAnswer run_hook(Session& session, const Shell& shell, const HookRequest& request) {
    const auto& host = session.host();
    if (request.kind == HookRequest::Kind::start) session.start_hook();
    State next = session.state();
    next.hook = session.hook_record();
    if (request.shell_argument) request_for_shell(session, *request.shell_argument, next);
    next.is_fixed = next.is_fixed && request.kind != HookRequest::Kind::prompt &&
                    next.requested == host.env.text(version_variable);
    if (next.is_fixed && request.kind == HookRequest::Kind::script) return {};

    const bool watches = request.watches && shell.watch != nullptr;
    auto watch = watches ? watch_settings_if_possible(host) : Watch();
    HookAnswer answer;
    // In a deleted folder the toolkit stays as it was, without a message at each prompt.
    const bool can_choose = !host.env.text(version_variable).empty() || working_directory();
    if (can_choose && !next.is_fixed) answer.message = choose_target(session, request, next);
    // What a script has done to its own PATH stays, until a pin says otherwise.
    const auto root_of = [](const State& state) { return state.target ? state.target->toolkit_root : ""; };
    const bool is_untouched = request.inherited && !request.shell_argument && answer.message.empty() &&
                              root_of(next) == root_of(session.state());
    const auto env = is_untouched ? session.current() : session.activated(next);
    const auto patch = session.current().changes_to(env);
    answer.code = watches ? shell.render_for(patch, session.current()) : shell.render(patch, env.rules());
    // Under `exec`, a shell that turns out to be interactive must ask again at its first prompt.
    if (next.is_fixed || !watches) return answer;

    // What a broken pin lacks can be installed anywhere.
    if (!next.failure.empty()) watch.is_complete = false;
    if (const auto& active = next.target ? next.target : session.followed())
        watch_toolkit(watch, host, *active);
    watch_variables(watch, env);
    watch.known_list = request.known_list;
    answer.code += shell.render(std::move(watch), env.rules());
    return answer;
}

void answer_hook(Session& session, const Shell& shell, const HookRequest& request) {
    HookAnswer answer;
    if (shell.switching != Shell::Switching::by_wrapper) {
        answer = run_hook(session, shell, request);
    } else if (request.shell_argument) {
        answer.code =
            shell.render(switch_without_hook(session, *request.shell_argument), session.current().rules());
    }
    write_to(Stream::errors, answer.message);
    shell.print_code(answer.code);
}

}  // namespace cudaenv
