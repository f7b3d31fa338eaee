#include "cli/table.hpp"
#include "workflows/registering.hpp"

// `register` and `unregister`.
namespace cudaenv::cli {
namespace {

ExitCode run_register(Context& context) {
    const auto folder = absolute_path(*context.arguments.word());
    context.show(register_folder(context.session, folder, context.arguments.value("name")));
    return ExitCode::success;
}

ExitCode run_unregister(Context& context) {
    context.show(unregister(context.session, *context.arguments.word()));
    return ExitCode::success;
}

}  // namespace

Command register_command() {
    Command command("register", run_register);
    command.summary = "Add a toolkit from anywhere, or a folder of toolkits";
    command.details = "A registered toolkit has priority over others of its version.";
    command.operands = {Operand::required("DIR", Completion::files)};
    command.options = {
        Option::with_value("name", "N", "Let pins choose it by this name").offering(Completion::nothing)};
    command.examples = {{"cudaenv register /data/cuda-11.8", ""},
                        {"cudaenv register ~/patched-cuda --name lab", ""}};
    return command;
}

Command unregister_command() {
    Command command("unregister", run_unregister);
    command.summary = "Forget a registered toolkit";
    command.details = "It never deletes files.";
    command.operands = {Operand::required("DIR|NAME", Completion::registered)};
    command.examples = {{"cudaenv unregister lab", ""}};
    return command;
}

}  // namespace cudaenv::cli
