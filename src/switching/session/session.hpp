#pragma once

#include "switching/activation/state.hpp"
#include "switching/session/target.hpp"

namespace cudaenv {

/// One run of cudaenv: the environment as it is, and the user's own beneath cudaenv's edits.
/// Joins choosing, resolving and activating for the shims, the hook and every command.
class Session {
public:
    explicit Session(Environment current);

    [[nodiscard]] const Environment& current() const { return current_; }
    [[nodiscard]] const Host& host() const { return host_; }
    [[nodiscard]] const State& state() const { return state_; }
    /// Read on first use, so that a broken file stops only what needs it.
    const Config& config();
    Discovery discovery() { return {host_, config()}; }

    void reload_config() { config_.reset(); }
    void set_scratch(fs::path folder) { host_.scratch = std::move(folder); }
    void set_cudaenv_root(fs::path folder) { host_.cudaenv_root = std::move(folder); }
    /// As `request`, for `--cuda TEXT`. Throws now if it is not installed, so that no error blames the
    /// variable.
    void request_by_option(const std::string& text);
    /// Sets CUDAENV_VERSION for `choice` and `activated`.
    void request(const OptionalString& spec) { host_.env.set(version_variable, spec); }

    /// At an init line: nothing that start-up files did to PATH counts as the user's activation.
    void start_hook();
    /// What the hook must remember of the user's toolkits now.
    const State::Hook& hook_record();
    /// The hook's `cudaenv` function started this process, and runs the hook next.
    void set_called_by_hook() { called_by_hook_ = true; }
    [[nodiscard]] bool is_called_by_hook() const { return called_by_hook_; }

    Choice choice();
    /// The user's own toolkit, if the last `choice` had a default yield to it.
    [[nodiscard]] const std::optional<ActivationTarget>& followed() const { return followed_; }
    Selection select() { return resolve(host_, config(), choice()); }
    /// Nothing for `system`. Makes the view, if one is needed.
    std::optional<ActivationTarget> target_of(const Selection& selection, Workload workload = Workload::any);

    /// The user's own environment with `next.target` activated, or else `followed`, and with `next` and its
    /// undo in it.
    [[nodiscard]] Environment activated(State next) const;
    /// The state for `target`, keeping what it says of the hook.
    [[nodiscard]] State state_with(std::optional<ActivationTarget> target) const;
    /// The environment for a command that cudaenv runs. Its scripts keep `target`, whichever folder they
    /// enter.
    [[nodiscard]] Environment activated(std::optional<ActivationTarget> target) const;

private:
    [[nodiscard]] Patch follow_users_toolkit(const std::string& shims) const;

    Environment current_;
    State state_;
    Host host_;
    std::optional<Config> config_;
    std::optional<State::Hook> hook_record_;
    std::optional<ActivationTarget> followed_;
    bool called_by_hook_ = false;
};

}  // namespace cudaenv
