#include "workflows/explain.hpp"

#include "cli/table.hpp"
#include "core/platform/console.hpp"
#include "core/platform/streams.hpp"

namespace cudaenv::cli {
namespace {

doctor::ScannedLog scan_log(const Arguments& arguments) {
    const auto file = arguments.word().value_or("-");
    if (file == "-" && is_terminal(Stream::input))
        print_message("paste the log, then end it with Ctrl-D (Windows: Ctrl-Z, Enter)");
    const bool copies = arguments.has("tee");
    doctor::LogScanner scanner;
    const auto consume = [&](std::string_view piece) {
        if (copies) print(piece);
        scanner.feed(piece);
        return true;
    };
    file == "-" ? read_input(consume) : read_in_pieces(file, consume);
    return scanner.finish();
}

/// It stands behind a build in a pipe, so it never fails.
ExitCode run_tee(Context& context) {
    const auto style = style_for(Stream::errors, context.host().env);
    try {
        write_to(Stream::errors,
                 explain_failure(context.session, scan_log(context.arguments), std::nullopt, style));
    } catch (const Error& error) {
        write_to(Stream::errors, render(error, style));
    }
    return ExitCode::success;
}

ExitCode run_explain(Context& context) {
    if (context.arguments.has("tee")) return run_tee(context);
    const auto log = scan_log(context.arguments);
    const auto& env = context.host().env;
    const auto explanations = explain(context.session, log, std::nullopt);
    if (explanations.empty()) throw doctor::no_known_error(log);
    print(doctor::render_explanations(explanations, style_for(Stream::output, env)));
    return ExitCode::success;
}

}  // namespace

Command explain_command() {
    Command command("explain", run_explain);
    command.summary = "Name the cause and the fix of an error in a build log";
    command.details =
        "It reads standard input by default, and puts the root cause first. If it recognises nothing, it shows the log's first error and exits with 1.";
    command.operands = {Operand::optional("FILE", Completion::files)};
    command.options = {
        Option::flag("tee", "Copy the log to standard output, explain on standard error, and exit with 0")};
    command.examples = {{"pip install -v . 2>&1 | cudaenv explain", ""},
                        {"make 2>&1 | cudaenv explain --tee", "watch the build too"},
                        {"cudaenv explain build.log", ""}};
    return command;
}

}  // namespace cudaenv::cli
