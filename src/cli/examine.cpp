#include "cli/examine.hpp"

#include <fmt/format.h>

#include "cli/setup.hpp"
#include "doctor/probes.hpp"

namespace cudaenv::cli {

Option python_option() {
    return {"python", "EXE", "Look at this interpreter, not the one on PATH"};
}

doctor::Facts examine_machine(Context& context, bool compile) {
    const auto& host = context.host();
    const TemporaryFolder scratch(host.temporary_folder());
    auto session = context.session;
    session.set_scratch(scratch.path());
    auto facts = doctor::gather_facts(session, {context.arguments.value("python"), compile});
    if (!session.state().hook) facts.init_line = hook_init_line(host);
    return facts;
}

std::pair<Python, std::vector<Framework>> read_frameworks(const Context& context) {
    const auto program = find_python(context.host(), context.arguments.value("python"));
    if (!program)
        throw Error("there is no python on PATH",
                    {"activate the project's environment, or name it with --python"});
    auto python = ask_python(context.host(), *program);
    auto frameworks = frameworks_of(python);
    return {std::move(python), std::move(frameworks)};
}

Spec spec_for_frameworks(Context& context) {
    const auto [python, frameworks] = read_frameworks(context);
    const auto& framework = deciding_framework(python, frameworks);
    const auto spec = Spec::of(*framework.build().cuda);
    tell(fmt::format("{} was built for {}", framework.name(), describe_build(framework.build())));
    const auto found = spec.floats() ? context.session.discovery().best(spec) : std::nullopt;
    return found ? Spec::of(*found->toolkit.series) : spec;
}

}  // namespace cudaenv::cli
