#include "cli/parser.hpp"

#include <boost/program_options.hpp>
#include <fmt/format.h>

#include "cli/help.hpp"

namespace cudaenv::cli {
namespace {

namespace po = boost::program_options;

/// Program_options gives operands to an option. Nobody can type this one, since `=` ends an option's name.
constexpr const char* operands_key = "=operands";

/// From the first operand on, the words belong to the command that will be run, options and all.
std::vector<po::option> take_the_rest(Strings& words) {
    std::vector<po::option> operands;
    if (words.empty() || starts_with(words.front(), "-")) return operands;
    for (const auto& word : std::exchange(words, {})) {
        auto& operand = operands.emplace_back();
        operand.value = operand.original_tokens = {word};
    }
    return operands;
}

const Operand* required_operand(const Command& command) {
    if (command.is_internal()) return nullptr;
    return find_first(command.operands, [](const Operand& it) { return it.kind != Operand::Kind::optional; });
}

po::options_description describe_options(const Command& command) {
    po::options_description known;
    const auto flag = [] { return po::value<Strings>()->zero_tokens(); };
    known.add_options()("help,h", flag());
    for (const auto& option : command.options) {
        const auto name = option.letter.empty() ? option.name : option.name + "," + option.letter;
        if (option.value.empty()) {
            known.add_options()(name.c_str(), flag());
        } else if (option.repeats) {
            known.add_options()(name.c_str(), po::value<Strings>());
        } else {
            known.add_options()(name.c_str(), po::value<std::string>());
        }
    }
    auto* operands = po::value<Strings>();
    known.add_options()(operands_key, required_operand(command) != nullptr ? operands->required() : operands);
    return known;
}

po::command_line_parser parser_for(const Command& command, const po::options_description& known,
                                   const Strings& words) {
    po::command_line_parser parser(words);
    // An abbreviation that works today would break when an option is added.
    parser.options(known).style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing);
    if (command.takes_the_rest()) parser.extra_style_parser(take_the_rest);
    return parser;
}

/// `cudaenv local CUDA 12.4`, without quotes, has one operand.
Strings with_spec_joined(const Command& command, Strings words) {
    const auto cuda =
        std::find_if(words.begin(), words.end(), [](const auto& it) { return lower(it) == "cuda"; });
    const bool takes_spec =
        any_of(command.operands, [](const Operand& it) { return starts_with(it.name, "SPEC"); });
    if (takes_spec && cuda != words.end() && cuda + 1 != words.end() && Version::leading(*(cuda + 1))) {
        *cuda += " " + *(cuda + 1);
        words.erase(cuda + 1);
    }
    return words;
}

Arguments parse_checked(const Command& command, const po::options_description& known, const Strings& words) {
    po::positional_options_description positions;
    positions.add(operands_key, command.takes_the_rest() ? -1 : static_cast<int>(command.operands.size()));
    const auto parsed = parser_for(command, known, words).positional(positions).run();
    po::variables_map checked;
    po::store(parsed, checked);
    if (checked.count("help") == 0) po::notify(checked);

    Arguments arguments;
    for (const auto& option : parsed.options) {
        auto& values =
            option.string_key == operands_key ? arguments.words : arguments.options[option.string_key];
        values.push_back(option.value.empty() ? "" : option.value.front());
    }
    return arguments;
}

}  // namespace

Arguments parse_arguments(const Command& command, const Strings& typed) {
    auto words = with_spec_joined(command, typed);
    // What a script passes on is never an option of ours.
    if (command.is_internal()) words.insert(words.begin(), "--");
    const auto dashes = command.takes_command ? std::find(words.begin(), words.end(), "--") : words.end();
    const Strings other_command(dashes == words.end() ? dashes : dashes + 1, words.end());
    if (dashes != words.end() && other_command.empty())
        throw UsageError("a command must follow the two dashes");
    words.erase(dashes, words.end());
    const auto known = describe_options(command);
    const auto usage = [&] { return "usage: " + usage_of(command); };
    try {
        auto arguments = parse_checked(command, known, words);
        arguments.command = other_command;
        return arguments;
    } catch (const po::unknown_option& error) {
        Strings names;
        for (const auto& option : command.options) names.push_back("--" + option.name);
        const auto name = error.get_option_name();
        const auto meant = similar_words(before(name, "="), names);
        throw UsageError(fmt::format("{} has no option {}", command.name, name),
                         {did_you_mean(meant, usage())});
    } catch (const po::too_many_positional_options_error&) {
        const auto operands =
            po::collect_unrecognized(parser_for(command, known, words).run().options, po::include_positional);
        throw UsageError(
            fmt::format("{} did not expect `{}`", command.name, operands.at(command.operands.size())),
            {usage()});
    } catch (const po::required_option&) {
        throw UsageError(fmt::format("{} needs {}", command.name, required_operand(command)->name),
                         {usage()});
    } catch (const po::multiple_occurrences& error) {
        throw UsageError(error.get_option_name() + " is given twice", {usage()});
    } catch (const po::error& error) {
        throw UsageError(error.what(), {usage()});
    }
}

void reject_together(const Arguments& arguments, const std::string& option, const Strings& others) {
    if (!arguments.has(option)) return;
    for (const auto& other : others) {
        if (other == "SPEC" ? arguments.words.empty() : !arguments.has(other)) continue;
        throw UsageError(
            fmt::format("--{} cannot be used with {}", option, other == "SPEC" ? "a version" : "--" + other));
    }
}

}  // namespace cudaenv::cli
