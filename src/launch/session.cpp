#include "launch/session.hpp"

#include "discovery/programs.hpp"
#include "launch/library_policy.hpp"
#include "launch/shims.hpp"
#include "toolkit/view.hpp"

namespace cudaenv {
namespace {

/// A venv's `deactivate` restores a copy of PATH, which can bring back the hook's entries for an earlier
/// project. Left there, they would pass for a toolkit that the user had activated. The shims right
/// behind them give them away.
Environment without_stale_entries(Environment env, const Host& host, const State& state) {
    if (!state.hook || state.hook->had_shims || host.root.empty()) return env;
    const auto rules = env.rules();
    auto entries = env.list("PATH");
    const auto is_shims = [&](const std::string& entry) { return is_inside(entry, host.root / "shims"); };
    const auto shims = std::find_if(entries.begin(), entries.end(), is_shims);
    if (shims == entries.begin() || shims == entries.end()) return env;
    auto bin = shims - 1;
    if (rules.is_windows() && ends_with(*bin, "\\x64") && bin != entries.begin()) --bin;
    if (state.target && rules.same_path(*bin, rules.under(state.target->root, "bin"))) return env;
    if (!is_file(fs::path(*bin) / rules.program("nvcc")) || !place_of(host, *bin)) return env;
    entries.erase(bin, shims + 1);
    env.set("PATH", rules.join_list(entries));
    return env;
}

}  // namespace

Session::Session(Environment current)
    : current_(std::move(current)), state_(State::decode(current_.text(state_variable))), host_(current_) {
    host_.env = undone(without_stale_entries(std::move(host_.env), host_, state_), state_.undo);
    host_.env.set(state_variable, std::nullopt);
}

const Config& Session::config() {
    if (!config_) config_ = load_config(host_);
    return *config_;
}

bool Session::user_has_activated() const {
    if (!state_.hook) return false;
    const auto nvcc = first_real_tool(host_, host_.env, "nvcc");
    return nvcc && nvcc->string() != state_.hook->first_nvcc;
}

Choice Session::choice() {
    return choose(host_, config(), current_folder, [this] { return user_has_activated(); });
}

std::optional<Target> Session::target_of(const Selection& selection) {
    if (!selection.found) return std::nullopt;
    const auto& toolkit = selection.found->toolkit;
    return Target{root_of(host_, toolkit, selection.companions).string(), toolkit.folder().string(),
                  selection.name(), wants_library_path(host_, config(), selection.choice)};
}

Environment Session::activated(State next) const {
    Patch patch;
    if (next.target) {
        const auto shims = next.hook ? existing_shims_folder(host_) : std::nullopt;
        patch = activate(*next.target, host_.env, Disk::of(host_), shims ? shims->string() : "");
    }
    next.undo = record_undo(host_.env, patch);
    next.requested = host_.env.text(version_variable);
    patch[state_variable] = next.encode();
    return host_.env.with(patch);
}

Environment Session::activated(std::optional<Target> target) const {
    State next = state_;
    next.target = std::move(target);
    next.failure.clear();
    return activated(std::move(next));
}

}  // namespace cudaenv
