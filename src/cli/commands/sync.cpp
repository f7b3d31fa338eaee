#include "workflows/sync.hpp"

#include "cli/consent.hpp"
#include "cli/options.hpp"
#include "cli/table.hpp"

namespace cudaenv::cli {
namespace {

ExitCode run_sync(Context& context) {
    const auto& arguments = context.arguments;
    const SyncRequest request{arguments.value("python"), source_request(arguments), run_mode(arguments),
                              architectures_in(arguments)};
    const auto planned = plan_sync(context.session, request);
    confirm_and_run(context, planned.plan);
    const auto report = verify_sync(context.session, request, planned);
    context.show_findings(report.findings);
    context.show(report.notices);
    if (request.mode == RunMode::apply) context.show(warn_if_inactive(context.session));
    if (!report.can_build) return ExitCode::failure;
    const auto commands = remaining_commands(context.host(), report.facts, request);
    if (!commands.empty()) print_message("next, run:");
    for (const auto& command : commands) print_message("  " + command);
    return ExitCode::success;
}

}  // namespace

Command sync_command() {
    Command command("sync", run_sync);
    command.summary = "Get the toolkit that this project needs";
    command.details =
        "If there is no pin, it pins what your framework or the project's files ask for. It installs the toolkit, the components that the sources use and a host compiler, and tests them by compiling a small program. It shows its plan and asks first, and ends with the commands that remain.";
    command.options = {yes_option(), Option::flag("dry-run", "Only print the plan"),
                       arch_option("Keep these GPUs in the pin, such as 8.6 or a100,h100"), python_option(),
                       from_option()};
    command.examples = {{"cudaenv sync", ""},
                        {"cudaenv sync --dry-run", "only show what it would do"},
                        {"cudaenv sync --from conda --yes", ""}};
    return command;
}

}  // namespace cudaenv::cli
