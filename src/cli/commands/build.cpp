#include "workflows/build.hpp"

#include "cli/consent.hpp"
#include "cli/options.hpp"
#include "cli/table.hpp"
#include "core/platform/console.hpp"
#include "workflows/build_result.hpp"
#include "workflows/explain.hpp"

namespace cudaenv::cli {
namespace {

BuildRequest build_request(const Arguments& arguments) {
    BuildRequest request{arguments.value("python"), source_request(arguments), run_mode(arguments),
                         architectures_in(arguments)};
    if (const auto folder = arguments.word()) request.folder = *folder;
    request.command = arguments.command;
    return request;
}

ExitCode run_and_inspect(Context& context, const BuildRequest& request, const BuildPlan& plan) {
    const auto before = product_times(plan);
    doctor::LogScanner log;
    const auto ended = run_build(context.session, plan, [&](std::string_view output) { log.feed(output); });
    if (ended.was_stopped)
        return ended.status != 0 ? static_cast<ExitCode>(ended.status) : ExitCode::interrupted;
    if (ended.status != 0) {
        print_message("");
        print_message("the build failed with exit code " + std::to_string(ended.status));
        write_to(Stream::errors, explain_failure(context.session, log.finish(), request.python,
                                                 style_for(Stream::errors, context.host().env)));
        // They give the file and line, and the build's output has pushed them off the screen.
        auto warnings = plan.findings;
        remove_where(warnings, [](const auto& it) { return it.severity == doctor::Severity::note; });
        if (!warnings.empty()) print_message("before the build, cudaenv gave these warnings:");
        context.show_findings(warnings);
        return static_cast<ExitCode>(ended.status);
    }
    const auto result = inspect_result(plan, before);
    context.show_findings(result.findings);
    context.show(result.notices);
    return has_errors(result.findings) ? ExitCode::failure : ExitCode::success;
}

ExitCode run_build_command(Context& context) {
    auto request = build_request(context.arguments);
    const auto sync = enter_project(context.host(), request);
    const auto planned = plan_sync(context.session, sync);
    require_architectures(planned.facts, request);
    confirm_and_run(context, planned.plan);

    const auto plan = plan_build(context.host(), request, verify_sync(context.session, sync, planned));
    context.show_findings(plan.findings);
    if (!plan.can_build())
        throw Error("the build was not started", {"fix the errors above, and run it again"});
    confirm_and_run(context, plan.clearing);
    const auto lines = describe_commands(context.host(), plan);
    if (request.mode == RunMode::dry_run) print_lines(lines);
    if (request.mode == RunMode::dry_run || plan.commands.empty()) return ExitCode::success;
    for (const auto& line : lines) print_message(line);
    return run_and_inspect(context, request, plan);
}

}  // namespace

Command build_command() {
    Command command("build", run_build_command);
    command.summary = "Build this project with the right toolkit";
    command.details =
        "It does what `sync` does, and then runs the project's build (pip, CMake, Meson or Make) or your COMMAND, which it shows first. If the build fails, it explains the log and exits with the build's code. If the result is for another toolkit or lacks its CUDA code, it exits with 1.";
    command.operands = {Operand::optional("DIR", Completion::files)};
    command.takes_command = true;
    command.options = {yes_option(), Option::flag("dry-run", "Only print the plan"),
                       arch_option("Build for these GPUs, such as 8.6 or a100,h100"),
                       Option::with_value("python", "EXE", "Install into this interpreter"), from_option()};
    command.examples = {{"cudaenv build", ""},
                        {"cudaenv build --arch a100", "on a node with no GPU"},
                        {"cudaenv build -- make GPU=1 CUDNN=1", "with your own command"}};
    return command;
}

}  // namespace cudaenv::cli
