#include "cli/options.hpp"
#include "cli/table.hpp"
#include "switching/launch/launch.hpp"
#include "workflows/redirect.hpp"

namespace cudaenv::cli {
namespace {

ExitCode run_exec(Context& context) {
    if (const auto cuda = context.arguments.value("cuda")) context.session.request_by_option(*cuda);
    context.show(warn_of_unknown_keys(context.session, context.session.choice().pin));
    if (context.arguments.has("redirect")) redirect_to_chosen_toolkit(context.session);
    exec_activated(context.session, context.arguments.words);
}

}  // namespace

Command exec_command() {
    Command command("exec", run_exec);
    command.summary = "Run a command with this folder's toolkit";
    command.details = "It needs no hook, so it suits scripts and batch jobs.";
    command.operands = {Operand::rest("COMMAND", Completion::files)};
    command.options = {
        cuda_option(),
        Option::flag("redirect", "Make /usr/local/cuda that toolkit, for this command only (Linux)")};
    command.examples = {{"cudaenv exec pip install .", ""},
                        {"cudaenv exec --cuda 11.8 -- make -j8", ""},
                        {"cudaenv exec --redirect make", "for a Makefile that names /usr/local/cuda"}};
    return command;
}

}  // namespace cudaenv::cli
