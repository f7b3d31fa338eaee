#include "cli/parser.hpp"
#include "cli/setup.hpp"
#include "cli/table.hpp"

namespace cudaenv::cli {
namespace {

void print_global(Context& context) {
    const auto pin =
        context.host().root.empty() ? std::nullopt : read_pin(global_version_file(context.host()));
    print_line(pin ? pin->spec.str() : context.session.config().default_spec.value_or(Spec{}).str());
}

ExitCode run_global(Context& context) {
    const auto& arguments = context.arguments;
    reject_together(arguments, "unset", {"SPEC"});
    if (arguments.has("unset")) {
        remove_file(global_version_file(context.host()));
    } else if (const auto text = arguments.word()) {
        const auto spec = settle_spec(context, *text);
        write_pin(global_version_file(context.host()), spec);
        remember_toolkit(context, spec);
        finish_setting(context, Origin::Kind::global);
    } else {
        print_global(context);
    }
    return ExitCode::success;
}

}  // namespace

Command global_command() {
    return {"global",
            "[SPEC]",
            Offer::installed,
            "Set your default CUDA version, or show it",
            "It holds wherever there is no pin.",
            {{"force", "", "Set it even if it is not installed"}, {"unset", "", "Have no default"}},
            {{"cudaenv global 12.4", ""}, {"cudaenv global system", "leave the environment as it is"}},
            run_global};
}

}  // namespace cudaenv::cli
