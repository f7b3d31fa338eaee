#include "cli/table.hpp"
#include "core/compat/cuda_releases.hpp"
#include "core/platform/trace.hpp"
#include "switching/session/shims.hpp"

namespace cudaenv::cli {
namespace {

Strings registered_names(Session& session) {
    Strings names;
    for (const auto& toolkit : session.config().toolkits) names.push_back(toolkit.name);
    return names;
}

std::optional<Strings> offered(Session& session, Completion offer) {
    Strings words;
    switch (offer) {
        case Completion::files:
            return std::nullopt;
        case Completion::nothing:
            break;
        case Completion::shells:
            return Strings{"bash", "zsh", "fish", "pwsh", "tcsh"};
        case Completion::packages:
            return Strings{"torch", "tensorflow", "mxnet"};
        case Completion::components:
            append(words, names_of(all_components()));
            words.emplace_back("gcc");
            break;
        case Completion::registered:
            return registered_names(session);
        case Completion::releases:
            for (const auto& series : known_series()) words.push_back(series.str());
            break;
        case Completion::installed:
            for (const auto& series : session.discovery().usable_series()) words.push_back(series.str());
            append(words, registered_names(session));
            append(words, {"latest", "system"});
            break;
        case Completion::tools:
            for (const auto& shim : list_shims(session.host())) words.push_back(shim.stem().string());
            break;
        case Completion::commands:
            return public_command_names();
    }
    return words;
}

std::optional<Strings> possible_words(Session& session, const Strings& before, std::string_view current) {
    if (before.empty())
        return starts_with(current, "-") ? Strings{"--help", "--version"}
                                         : offered(session, Completion::commands);
    const auto& command = command_named(before.front());
    if (command.takes_command && is_one_of("--", before)) return std::nullopt;
    const auto awaiting_value = [&](const std::string& word) {
        return find_first(command.options,
                          [&](const Option& it) { return !it.value.empty() && "--" + it.name == word; });
    };
    if (const auto* option = awaiting_value(before.back()))
        return option->choices.empty() ? offered(session, option->completion) : option->choices;

    bool has_operand = false;
    for (std::size_t i = 1; i < before.size(); ++i) {
        has_operand =
            has_operand || (!starts_with(before[i], "-") && awaiting_value(before[i - 1]) == nullptr);
    }
    if (has_operand && command.takes_the_rest()) return std::nullopt;
    if (!starts_with(current, "-"))
        return has_operand || command.operands.empty() ? Strings()
                                                       : offered(session, command.operands.back().completion);
    Strings flags{"--help"};
    for (const auto& option : command.options) flags.push_back("--" + option.name);
    return flags;
}

/// What can stand for the last of `words`, which are those after `cudaenv`. Nothing means a file's name.
std::optional<Strings> complete(Session& session, const Strings& words) {
    if (words.empty()) return offered(session, Completion::commands);
    const auto current = trim(words.back());
    auto found = possible_words(session, {words.begin(), words.end() - 1}, current);
    if (found) remove_where(*found, [&](const std::string& word) { return !starts_with(word, current); });
    return found;
}

/// `cudaenv complete WORDS...`, for the scripts in completions/. Exit 1 asks for the names of files.
ExitCode run_complete(Context& context) {
    try {
        const auto found = complete(context.session, context.arguments.words);
        if (found) print_lines(*found);
        return found ? ExitCode::success : ExitCode::failure;
    } catch (const Error& error) {
        trace_survived(error);  // a message would land in the middle of the line being typed
        return ExitCode::failure;
    }
}

}  // namespace

Command complete_command() {
    Command command("complete", run_complete);
    command.operands = {Operand::rest("WORDS", Completion::nothing)};
    command.may_renew_shims = false;
    return command;
}

}  // namespace cudaenv::cli
