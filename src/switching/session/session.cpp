#include "switching/session/session.hpp"

#include "core/platform/trace.hpp"
#include "switching/session/own_environment.hpp"
#include "switching/session/shims.hpp"
#include "switching/session/users_toolkit.hpp"
#include "toolkits/discovery/identify.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {

Session::Session(Environment current)
    : current_(std::move(current)), state_(State::decode(current_.text(state_variable))), host_(current_) {
    host_.env = users_own_environment(host_, state_);
    host_.env.set(state_variable, std::nullopt);
}

const Config& Session::config() {
    if (!config_) config_ = load_config(host_);
    return *config_;
}

void Session::request_by_option(const std::string& text) {
    const auto choice = choice_from_argument(text, "--cuda");
    if (choice.pin.spec.kind != Spec::Kind::system) require_toolkit(host_, config(), choice);
    request(choice.pin.spec.str());
}

void Session::start_hook() {
    hook_record_ = record_at_start(host_, state_);
}

const State::Hook& Session::hook_record() {
    if (!hook_record_) hook_record_ = record_of_activations(host_, current_, state_);
    return *hook_record_;
}

Choice Session::choice() {
    followed_.reset();
    std::optional<Toolkit> users;
    auto choice = choose(host_, config(), current_folder, [&] {
        if (!state_.hook || hook_record().activated.empty()) return false;
        users = toolkit_of_nvcc(host_, hook_record().activated.back().nvcc);
        return users && users->usable();
    });
    if (choice.origin.kind == Origin::Kind::environment &&
        (hook_record().activated.back().was_target ||
         default_choice(host_, config()).pin.spec.kind != Spec::Kind::system)) {
        followed_ = ActivationTarget{toolkit_root_of(host_, *users, {}).string(), users->folder().string(),
                                     users->series->str()};
    }
    return choice;
}

std::optional<ActivationTarget> Session::target_of(const Selection& selection, Workload workload) {
    if (!selection.found) return std::nullopt;
    return make_target(host_, config(), selection, workload);
}

Patch Session::follow_users_toolkit(const std::string& shims) const {
    auto patch = activate(*followed_, host_.env, FileQueries::of(host_), shims);
    // PATH stays as the user made it, unless an nvcc that cannot compile has since got in front.
    if (hook_record_->nvccs.front() == hook_record_->activated.back().nvcc) patch.erase("PATH");
    return patch;
}

Environment Session::activated(State next) const {
    const auto shims = [&] { return next.hook ? existing_shims_folder(host_).value_or("").string() : ""; };
    const bool follows = !next.target && followed_;
    auto patch = next.target ? activate(*next.target, host_.env, FileQueries::of(host_), shims())
                 : follows   ? follow_users_toolkit(shims())
                             : Patch();
    if (next.hook) next.hook->followed = follows ? followed_->toolkit_root : "";
    for (const auto& [name, value] : patch) trace("{} becomes {}", name, value.value_or("unset"));
    next.undo = record_undo(host_.env, patch);
    next.modules = host_.env.text(modules_variable);
    next.requested = host_.env.text(version_variable);
    patch[state_variable] = next.encode();
    return host_.env.with(patch);
}

State Session::state_with(std::optional<ActivationTarget> target) const {
    State next = state_;
    if (next.hook && hook_record_) next.hook = hook_record_;
    next.target = std::move(target);
    next.failure.clear();
    return next;
}

Environment Session::activated(std::optional<ActivationTarget> target) const {
    auto next = state_with(std::move(target));
    next.is_fixed = true;
    return activated(std::move(next));
}

}  // namespace cudaenv
