#include "switching/shell/init_line.hpp"

#include <fmt/format.h>

#include "core/platform/process.hpp"

namespace cudaenv {

namespace {

std::string init_line_for(const std::string& program, const Shell& shell, InitMode mode,
                          std::string_view more_options = "") {
    const std::string option = mode == InitMode::shims_only ? " --shims"
                               : mode == InitMode::hook     ? ""
                                                            : " --scripts";
    return fmt::format(fmt::runtime(shell.init_line), program, option + std::string(more_options));
}

/// This program, as PATH names it. On Windows the bare name may be the wrapper for cmd.
std::optional<fs::path> own_program_on_path(const Host& host) {
    const auto found = host.is_windows() ? std::nullopt : find_on_path(host.env, "cudaenv");
    return found && same_file(*found, own_program()) ? found : std::nullopt;
}

std::string word_for(const fs::path& program, const Host& host, const Shell& shell) {
    return shell.quote(shell.spell_path(program.string(), host.env.rules()));
}

}  // namespace

std::string init_line(const Host& host, const Shell& shell, InitMode mode) {
    return init_line_for(own_program_on_path(host) ? "cudaenv" : word_for(own_program(), host, shell), shell,
                         mode);
}

std::string lasting_program_word(const Host& host, const Shell& shell) {
    // A link on PATH outlasts an upgrade that moves what it leads to.
    const auto program = own_program_on_path(host).value_or(own_program());
    if (is_one_of(program.parent_path().string(), host.env.rules().split_list(host.os().default_path)))
        return "cudaenv";
    // People copy their rc files between machines.
    if (shell.path_style == Shell::PathStyle::posix && is_inside(program, host.home))
        return "~/" + shell.quote(program.lexically_relative(host.home).generic_string());
    return word_for(program, host, shell);
}

std::string lasting_init_line(const Host& host, const Shell& shell, InitMode mode) {
    return init_line_for(lasting_program_word(host, shell), shell, mode);
}

std::string init_line_for_start(const Host& host, const Shell& shell, InitMode mode,
                                const ShellStart& start) {
    const auto option = start.scripts == ShellStart::Scripts::inherit ? inherit_option : "";
    return std::string(start.condition) +
           init_line_for(lasting_program_word(host, shell), shell, mode, option);
}

std::string hook_init_line(const Host& host) {
    const auto shell = users_shell(host);
    return init_line(host, shell.has_hook() ? shell : *find_shell(host.os().interactive_shell),
                     InitMode::hook);
}

}  // namespace cudaenv
