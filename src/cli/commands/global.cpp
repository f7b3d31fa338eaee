#include "cli/options.hpp"
#include "cli/parser.hpp"
#include "cli/table.hpp"
#include "core/platform/console.hpp"
#include "workflows/defaults.hpp"

namespace cudaenv::cli {
namespace {

void print_default(Context& context) {
    if (!context.arguments.has("machine")) return print_line(own_default(context.session).str());
    const auto series = machine_default(context.host());
    print_line(series ? series->str() : "system");
}

ExitCode run_global(Context& context) {
    const auto& arguments = context.arguments;
    reject_together(arguments, "unset", {"SPEC"});
    reject_together(arguments, "machine", {"force"});
    const auto spec = arguments.spec();
    if (!spec && !arguments.has("unset")) {
        print_default(context);
        return ExitCode::success;
    }
    const auto mode = run_mode(arguments);
    const auto report =
        arguments.has("machine")
            ? set_machine_default(context.session, spec.value_or(Spec{}), mode)
            : set_own_default(context.session, {spec, if_missing(arguments), mode, context.caller});
    print(report.preview);
    context.show(report.notices);
    return ExitCode::success;
}

}  // namespace

Command global_command() {
    Command command("global", run_global);
    command.summary = "Set your default CUDA version, or show it";
    command.details =
        "It applies wherever there is no pin. On Windows it also sets your CUDA_PATH, CUDA_HOME and Path, after a backup.";
    command.operands = {Operand::optional("SPEC", Completion::installed)};
    command.options = {
        Option::flag("force", "Set it even if it is not installed"),
        Option::flag("unset", "Remove your default, and undo cudaenv's edits"),
        Option::flag("machine",
                     "For an administrator: repoint /usr/local/cuda, or reorder the Windows machine Path"),
        Option::flag("dry-run", "Only print what would change")};
    command.examples = {{"cudaenv global 12.4", ""},
                        {"cudaenv global system", "leave the environment as it is"},
                        {"sudo cudaenv global 12.4 --machine", "for every user"}};
    return command;
}

}  // namespace cudaenv::cli
