#include "workflows/inquiries.hpp"

#include "diagnosis/doctor/probes.hpp"
#include "switching/launch/launch.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {

ActiveToolkit active_toolkit(Session& session) {
    try {
        const auto selection = session.select();
        if (selection.found)
            return {selection.found->toolkit.folder(), "set by " + selection.choice.origin.str(), {}};
        const auto toolkit = system_toolkit(session);
        return {toolkit ? std::optional(toolkit->folder()) : std::nullopt, "system", {}};
    } catch (const Error& error) {
        // The list of toolkits is what one needs to correct the pin.
        return {std::nullopt, "", {Notice::warning(error.what())}};
    }
}

fs::path toolkit_root_for(Session& session, const Choice& choice) {
    const auto selection = resolve(session.host(), session.config(), choice);
    const auto toolkit = selection.found ? selection.found->toolkit : system_toolkit(session);
    if (!toolkit)
        throw Error("the version is system, but there is no nvcc on PATH",
                    {"choose one from `cudaenv versions`"});
    return toolkit_root_of(session.host(), *toolkit, selection.joined);
}

Activation full_activation(Session& session, const OptionalString& cuda) {
    if (cuda) session.request_by_option(*cuda);
    const auto& host = session.host();
    const auto target = session.target_of(session.select());
    const auto env = session.activated(session.state_with(target));
    Activation activation{session.current().changes_to(env), {}};
    auto& patch = activation.variables;
    patch.merge(host.env.changes_to(env));
    Strings always = cuda ? Strings{version_variable} : Strings{};
    if (target) {
        append(always, {"PATH", "CUDA_HOME", "CUDA_PATH"});
        activation.program_folders =
            program_folders(target->toolkit_root, env.rules(), FileQueries::of(host));
    }
    for (const auto& name : always) {
        if (!any_of(patch, [&](const auto& it) { return env.rules().same_name(it.first, name); }))
            patch[name] = env.get(name);
    }
    return activation;
}

doctor::MatchRequest with_this_machine(const Session& session, doctor::MatchRequest request) {
    const auto facts = doctor::gather_facts(session, {});
    if (!request.cuda && facts.in_use) request.cuda = facts.in_use->series();
    // A pin that is not installed yet still says what the project wants.
    if (!request.cuda && facts.choice_error) {
        if (!facts.choice || facts.choice->pin.spec.kind != Spec::Kind::version)
            throw Error(*facts.choice_error);
        const auto& spec = facts.choice->pin.spec;
        request.cuda = spec.is_floating() ? spec.version : spec.version.series();
    }
    if (!request.python && facts.python) request.python = facts.python->version;
    request.driver = facts.driver;
    request.platform = facts.platform;
    return request;
}

}  // namespace cudaenv
