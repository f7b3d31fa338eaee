#include "cli/table.hpp"

#include <fmt/format.h>

namespace cudaenv::cli {

const std::vector<CommandGroup>& command_groups() {
    static const std::vector<CommandGroup> groups = {
        {"Build a project", {build_command(), sync_command(), exec_command()}},
        {"Choose a CUDA version",
         {local_command(), global_command(), shell_command(), version_command(), versions_command()}},
        {"Find out why a build or a program fails",
         {doctor_command(), explain_command(), inspect_command(), match_command()}},
        {"Add and remove toolkits",
         {install_command(), uninstall_command(), register_command(), unregister_command()}},
        {"Set up cudaenv", {init_command(), completions_command(), rehash_command(), help_command()}},
        {"For scripts",
         {env_command(), prefix_command(), which_command(), whence_command(), latest_command(),
          version_name_command(), version_origin_command(), version_file_command(), root_command(),
          shims_command(), commands_command()}},
        {"", {hook_command(), complete_command()}}};
    return groups;
}

std::vector<const Command*> public_commands() {
    std::vector<const Command*> commands;
    for (const auto& group : command_groups()) {
        for (const auto& command : group.commands) {
            if (!command.is_internal()) commands.push_back(&command);
        }
    }
    return commands;
}

Strings public_command_names() {
    Strings names;
    for (const auto* command : public_commands()) names.push_back(command->name);
    return names;
}

const Command& command_named(const std::string& name) {
    for (const auto& group : command_groups()) {
        if (const auto* command =
                find_first(group.commands, [&](const Command& it) { return it.name == name; }))
            return *command;
    }
    // What other version managers call it.
    const std::map<std::string, Strings> synonyms = {
        {"use", {"local", "shell"}}, {"switch", {"local", "global"}},
        {"list", {"versions"}},      {"ls", {"versions"}},
        {"current", {"version"}},    {"run", {"exec"}},
        {"activate", {"shell"}},     {"pin", {"local"}},
        {"remove", {"uninstall"}}};
    auto meant = synonyms.count(name) != 0 ? synonyms.at(name) : similar_words(name, public_command_names());
    if (Version::parse(name)) meant = {"local " + name};
    for (auto& it : meant) it = fmt::format("`cudaenv {}`", it);
    throw UsageError(fmt::format("there is no command `{}`", name),
                     {did_you_mean(meant, "run `cudaenv help` for the list")});
}

}  // namespace cudaenv::cli
