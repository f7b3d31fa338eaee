#include "cli/options.hpp"
#include "cli/parser.hpp"
#include "cli/table.hpp"

namespace cudaenv::cli {
namespace {

ExitCode run_local(Context& context) {
    auto& session = context.session;
    const auto& arguments = context.arguments;
    reject_together(arguments, "unset", {"SPEC", "auto"});
    reject_together(arguments, "auto", {"SPEC"});
    if (arguments.has("python") && !arguments.has("auto")) throw UsageError("--python goes with --auto");
    if (arguments.has("unset")) {
        remove_file(current_folder() / pin_file_name);
    } else if (arguments.has("auto")) {
        context.show(pin_automatically(session, arguments.value("python"), context.caller));
    } else if (const auto spec = arguments.spec()) {
        context.show(
            pin_project(session, spec_to_store(session, *spec, if_missing(arguments)), context.caller));
    } else {
        const auto pin = nearest_pin(session);
        context.show(warn_of_unknown_keys(session, pin));
        print_line(pin.spec.str());
    }
    return ExitCode::success;
}

}  // namespace

Command local_command() {
    Command command("local", run_local);
    command.summary = "Pin this project's CUDA version, or show the pin";
    command.details =
        "The pin is the file .cuda-version, and applies to this folder and all below it. For `12` or `latest` it gets the X.Y that they mean now.";
    command.operands = {Operand::optional("SPEC", Completion::installed)};
    command.options = {Option::flag("force", "Pin it even if it is not installed").with_letter('f'),
                       Option::flag("unset", "Delete this folder's pin"),
                       Option::flag("auto", "Pin what your framework, or else the project's files, ask for"),
                       python_option()};
    command.examples = {{"cudaenv local 12.4", "build with CUDA 12.4 here"},
                        {"cudaenv local --auto", "the CUDA of your PyTorch, or of environment.yml"},
                        {"cudaenv local", "show the nearest pin"}};
    return command;
}

}  // namespace cudaenv::cli
