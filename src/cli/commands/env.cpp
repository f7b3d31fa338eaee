#include <fmt/format.h>

#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/table.hpp"
#include "core/base/encoding.hpp"
#include "core/env/dotenv.hpp"
#include "core/platform/console.hpp"
#include "core/platform/process.hpp"
#include "core/platform/streams.hpp"
#include "core/platform/user_files.hpp"
#include "switching/shell/shell.hpp"
#include "workflows/inquiries.hpp"

namespace cudaenv::cli {
namespace {

const Strings& env_formats() {
    static const Strings formats = {"sh",   "bash", "zsh",  "fish",   "tcsh",
                                    "pwsh", "cmd",  "json", "dotenv", "github"};
    return formats;
}

std::string env_as_json(const Patch& patch) {
    auto object = Json::object();
    for (const auto& [name, value] : patch) {
        if (value && !is_utf8(*value))
            throw Error("JSON cannot hold " + name + ": it is not UTF-8", {"use --format sh"});
        object[name] = json_or_null(value);
    }
    return object.dump(2) + "\n";
}

void append_to_github_files(const Environment& env, const Activation& activation) {
    if (env.text("GITHUB_ENV").empty() || env.text("GITHUB_PATH").empty()) {
        throw Error("GITHUB_ENV and GITHUB_PATH are not set",
                    {"--format github is for a step of GitHub Actions"});
    }
    std::string variables;
    for (const auto& [name, value] : activation.variables) {
        if (env.rules().same_name(name, "PATH")) continue;
        const auto text = value.value_or("");
        const bool one_line = text.find_first_of("\r\n") == std::string::npos;
        variables += one_line ? fmt::format("{}={}\n", name, text)
                              : fmt::format("{0}<<END_{1}\n{2}\nEND_{1}\n", name, fingerprint(text), text);
    }
    // The runner puts each line in front of the one before.
    std::string folders;
    for (const auto& folder : activation.program_folders) {
        if (contains(folder, "\n")) throw Error("GITHUB_PATH cannot hold " + folder);
        folders.insert(0, folder + "\n");
    }
    for (const auto& [variable, text] :
         {std::pair("GITHUB_ENV", variables), std::pair("GITHUB_PATH", folders)}) {
        OutputFile file(env.text(variable), OutputFile::Mode::append);
        file.write(text);
        file.close();
    }
}

ExitCode run_env(Context& context) {
    const auto& host = context.host();
    const auto parent = find_shell(parent_program_name());
    const auto format = context.arguments.value("format").value_or(
        std::string(parent ? parent->name : host.os().script_shell));
    const auto shell = find_shell(format);
    if (!shell && !is_one_of(format, env_formats())) {
        throw UsageError("there is no format " + format, {"the formats are " + format_list(env_formats())});
    }
    const auto output = context.arguments.value("output");
    if (output && format == "github") throw UsageError("--output cannot be used with --format github");
    auto activation = full_activation(context.session, context.arguments.value("cuda"));
    context.show(warn_of_unknown_keys(context.session, context.session.choice().pin));
    auto& patch = activation.variables;
    // The state undoes edits to one live environment, and would only mislead in a file.
    if (!shell || output) patch.erase(state_variable);
    if (format == "github") {
        append_to_github_files(host.env, activation);
        return ExitCode::success;
    }
    const auto rules = host.env.rules();
    const auto text = shell              ? shell->render(patch, rules)
                      : format == "json" ? env_as_json(patch)
                                         : as_dotenv(patch, rules);
    if (output) {
        write_user_file(absolute_path(*output), text);
    } else if (shell) {
        shell->print_code(text);
    } else {
        print(text);
    }
    return ExitCode::success;
}

}  // namespace

Command env_command() {
    Command command("env", run_env);
    command.summary = "Print the variables that activate this folder's toolkit";
    command.details =
        "The formats are " + format_list(env_formats()) +
        "; the default is the calling shell's. In json, null unsets a variable. github appends to the files $GITHUB_ENV and $GITHUB_PATH.";
    command.options = {
        cuda_option(), Option::with_value("format", "F", "The form of the output").offering(env_formats()),
        Option::with_value("output", "FILE", "Write this file, in UTF-8; after an error it stays as it was")};
    command.examples = {{"code=$(cudaenv env) && eval \"$code\"", "in a script"},
                        {"cudaenv env --format dotenv --output .env", "for an editor"}};
    return command;
}

}  // namespace cudaenv::cli
