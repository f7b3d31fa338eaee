#include "workflows/plan_environment.hpp"

#include <fmt/format.h>

#include "diagnosis/doctor/probes.hpp"
#include "workflows/plan_addons.hpp"
#include "workflows/plan_gcc.hpp"
#include "workflows/plan_supplement.hpp"
#include "workflows/plan_toolkit.hpp"

namespace cudaenv {
namespace {

/// Every component and add-on library that the request names.
Components named_components(const EnvironmentRequest& request) {
    Components named;
    for (const auto* list :
         {&request.choice.pin.components, &request.components, &request.extras.components}) {
        for (const auto* component : *list) add_once(named, component);
    }
    for (const auto* list : {&request.choice.pin.addons, &request.extras.addons}) {
        for (const auto& addon : *list) add_once(named, addon.library);
    }
    return named;
}

ToolkitNeeds toolkit_needs(const EnvironmentRequest& request) {
    ToolkitNeeds needs{request.profile, {}, {}, request.extras.packages};
    for (const auto* component : named_components(request)) {
        if (!component->is_addon()) {
            needs.components.push_back(component);
            continue;
        }
        for (const auto& name : component->needs) add_once(needs.dependencies, find_component(name));
    }
    return needs;
}

/// Adds inside the toolkit if cudaenv installed it, and nobody asks for another source than it came from.
EnvironmentPlan complete_toolkit(const Supplier& from, const Toolkit& toolkit,
                                 const EnvironmentRequest& request) {
    const auto record = InstallRecord::read(toolkit.folder());
    const bool is_own = record && same_file(toolkit.folder().parent_path(), from.host.managed_folder());
    if (is_own && record->source != InstallSource::runfile &&
        request.source.source.value_or(record->source) == record->source)
        return plan_addition(from, {toolkit.folder(), *record}, toolkit_needs(request));
    return plan_supplement(from, toolkit, toolkit_needs(request));
}

EnvironmentPlan plan_toolkit_for(Session& session, const Supplier& from, const EnvironmentRequest& request) {
    const auto& spec = request.choice.pin.spec;
    // A registered name cannot be installed, but it can be added to.
    if (spec.kind == Spec::Kind::name)
        return complete_toolkit(from, require_toolkit(from.host, session.config(), request.choice).toolkit,
                                request);
    const auto found = request.ownership == EnvironmentRequest::Ownership::any
                           ? session.discovery().best(spec)
                           : std::nullopt;
    return found ? complete_toolkit(from, found->toolkit, request)
                 : plan_toolkit(from, spec, toolkit_needs(request), request.new_toolkit);
}

/// The solver does not know cudaenv's names, so it cannot suggest one.
[[noreturn]] void rethrow_with_suggestions(const Error& error, const Strings& packages) {
    Strings hints;
    for (const auto& package : packages) {
        if (const auto meant = similar_components(package); !meant.empty())
            hints.push_back(fmt::format("for {}, {}", package, did_you_mean(meant)));
    }
    throw Error(error.what(), hints.empty() ? error.hints() : hints, error.code());
}

/// The oldest GPU that the pin builds for; without `arch=`, the oldest in this machine.
std::optional<int> oldest_gpu_to_serve(const Host& host, const Pin& pin) {
    if (!pin.architectures.empty()) return oldest_gpu(pin.architectures);
    Strings failed_probes;
    Architectures present;
    for (const auto& gpu : doctor::probe_driver(host, failed_probes).gpus) {
        if (gpu.sm) present.push_back({*gpu.sm});
    }
    return oldest_gpu(present);
}

void add_addons(Session& session, const Supplier& from, const EnvironmentRequest& request,
                EnvironmentPlan& plan) {
    const auto& host = session.host();
    const auto& series = plan.series;
    const auto& pin = request.choice.pin;
    std::vector<std::pair<WantedAddon, JoinScope>> wishes;
    const auto wish = [&](const WantedAddon& addon, JoinScope scope) {
        const auto covers = [&](const auto& it) {
            return it.first.library == addon.library && it.first.version.starts_with(addon.version);
        };
        if (!any_of(wishes, covers) && !available_in({addon.library}, series, host.platform).empty())
            wishes.emplace_back(addon, scope);
    };
    for (const auto& addon : request.extras.addons) wish(addon, JoinScope::every_project);
    auto pinned = pin.all_addons();
    for (const auto* component : request.components) {
        if (component->is_addon()) pinned.push_back({component, {}});
    }
    const auto found = pinned.empty() ? std::nullopt : session.discovery().best(pin.spec);
    for (const auto& addon : pinned) {
        if (!found || !has_own_addon(found->toolkit, addon)) wish(addon, JoinScope::pin_only);
    }
    // What was joined and then deleted by hand comes back.
    for (const auto& addon : read_joins(host, series).addons) {
        const bool is_replaced = find_addon(pinned, *addon.library) != nullptr ||
                                 find_addon(request.extras.addons, *addon.library) != nullptr;
        if (!is_replaced && !find_installed_addon(host, {addon.library, addon.version}, series))
            wish(addon, JoinScope::every_project);
    }
    if (wishes.empty()) return;

    const AddonTarget target{series, oldest_gpu_to_serve(host, pin)};
    for (const auto& [addon, scope] : wishes) {
        const auto range = addon_range(addon, target);
        if (range.newest && addon.version.series() > *range.newest) {
            throw Error(fmt::format("there is no {} for CUDA {}", range.title(), series.str()),
                        {fmt::format("the last one is {}={}", addon.library->name, range.newest->str())});
        }
        if (const auto last = last_release_for(*addon.library, target); last != range.newest) {
            plan.notices.push_back(Notice::warning(
                fmt::format("{} does not run on sm_{}", range.title(), *target.oldest_gpu),
                {fmt::format("the last one that does is {}={}", addon.library->name, last->str())}));
        }
        const auto steps = plan_addon(from, series, range, scope);
        append(plan.steps, steps);
        const auto taken = addon_for(host, range, series, read_joins(host, series));
        if (steps.empty() && taken && addon.version.size() == 0) {
            plan.notices.push_back(Notice::info(fmt::format(
                "{} {} is here already; `{}={}` in the pin gives everyone that version", addon.library->title,
                taken->version.str(), addon.library->name, taken->version.series().str())));
        }
    }
}

Notices note_unavailable(const Host& host, const EnvironmentRequest& request, const Version& series) {
    Notices notices;
    for (const auto* component : named_components(request)) {
        if (!available_in({component}, series, host.platform).empty()) continue;
        notices.push_back(
            Notice::info(fmt::format("{} does not exist for {}, so it is left out", component->title,
                                     component->exists_in(series) ? host.platform : "CUDA " + series.str())));
    }
    return notices;
}

/// The trial needs the toolkit and its gcc, so it comes last.
void add_c_headers_trial(Session& session, const EnvironmentRequest& request, EnvironmentPlan& plan) {
    if (plan.steps.empty()) {
        if (request.mode == RunMode::apply) append(plan.notices, try_c_headers(session, request.choice));
        return;
    }
    plan.steps.back().run = [&session, choice = request.choice,
                             run = plan.steps.back().run](Notices& notices) {
        run(notices);
        append(notices, try_c_headers(session, choice));
    };
}

}  // namespace

Extras Extras::parse(const Strings& items) {
    Extras extras;
    for (const auto& item : items) {
        const auto name = lower(before(item, "="));
        const auto version = contains(item, "=") ? Version::parse(after(item, "=")) : Version{};
        const auto* component = find_component(name);
        const bool is_addon = component != nullptr && component->is_addon();
        if (name.empty() || !version || (version->size() > 0 && !is_addon && name != gcc_product)) {
            const auto meant = component == nullptr ? similar_components(name) : Strings();
            throw UsageError(
                "--with cannot take `" + item + "`",
                {did_you_mean(meant, "write a component such as cufft, or cudnn, cudnn=9, gcc or gcc=11")});
        }
        if (is_addon) {
            extras.addons.push_back({component, *version});
        } else if (component != nullptr) {
            add_once(extras.components, component);
        } else if (name == gcc_product) {
            extras.gcc = version;
        } else {
            add_once(extras.packages, name);
        }
    }
    return extras;
}

EnvironmentPlan plan_environment(Session& session, const EnvironmentRequest& request) {
    const auto from = make_supplier(session, request.source, request.mode);
    EnvironmentPlan plan;
    try {
        plan = plan_toolkit_for(session, from, request);
    } catch (const install::CondaRefusal& error) {
        rethrow_with_suggestions(error.with_hint(try_nvidia), request.extras.packages);
    }
    append(plan.notices, note_unavailable(session.host(), request, plan.series));
    add_addons(session, from, request, plan);
    append(plan.notices, warn_of_refused_gcc(session, request, plan.series));
    append(plan.steps, plan_host_compiler(session, request, plan.series));
    add_c_headers_trial(session, request, plan);
    return plan;
}

}  // namespace cudaenv
