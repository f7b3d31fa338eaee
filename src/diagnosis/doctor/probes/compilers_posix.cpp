#include "core/platform/process.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "toolkits/host_compiler/glibc.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv::doctor {
namespace {

/// `command` is a program, a folder of compilers as -ccbin takes, or a command such as "ccache gcc -m64".
std::optional<Compiler> identify_compiler(const Host& host, const std::string& command,
                                          const std::string& forced_by) {
    std::string name = path_exists(command) ? command : "";
    for (const auto& word : split(command, ' ')) {
        if (name.empty() && !word.empty() && !ends_with(word, "ccache")) name = word;
    }
    auto program = program_named(host.env, name);
    if (program && is_folder(*program)) *program /= "gcc";
    const auto version = program && program->is_absolute() ? compiler_version(host, *program) : std::nullopt;
    if (!version) return std::nullopt;
    const auto real_name = name + host.real_path(*program).value_or("").filename().string();
    return Compiler{contains(fs::path(real_name).filename().string(), "clang") ? Compiler::Family::clang
                                                                               : Compiler::Family::gcc,
                    *program, *version, forced_by};
}

/// The last -ccbin in a variable's flags, which is the one that nvcc takes.
std::string ccbin_in(const std::string& flags) {
    const auto words = split(replace_all(flags, "=", " "), ' ');
    std::string compiler;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i] == "-ccbin" || words[i] == "--compiler-bindir") compiler = words[i + 1];
    }
    return compiler;
}

/// What beats nvcc's own choice. Up to 12.4 it ignores NVCC_CCBIN.
std::optional<ForcedCommand> forced_on_nvcc(const Environment& env, const Toolkit& toolkit) {
    for (const auto* variable : {"NVCC_APPEND_FLAGS", "NVCC_PREPEND_FLAGS"}) {
        if (auto command = ccbin_in(env.text(variable)); !command.empty())
            return ForcedCommand{variable, std::move(command)};
    }
    const auto command = toolkit.series > Version{12, 4} ? env.text("NVCC_CCBIN") : "";
    return command.empty() ? std::nullopt : std::optional(ForcedCommand{"NVCC_CCBIN", command});
}

std::vector<Compiler> unix_compilers(const Host& host, const Environment& env, const Toolkit& toolkit,
                                     const fs::path& toolkit_root) {
    std::vector<Compiler> compilers;
    const auto add = [&](const std::string& command, const std::string& forced_by) {
        if (auto compiler = identify_compiler(host, command, forced_by))
            compilers.push_back(std::move(*compiler));
    };
    // Outside a view, Debian's nvcc has scripts that pick a gcc for it.
    const bool picks_its_own = toolkit.layout.kind == LayoutKind::debian && toolkit_root == toolkit.folder();
    if (const auto forced = forced_on_nvcc(env, toolkit)) {
        add(forced->command, forced->variable);
    } else if (const auto given = compiler_of_view(toolkit_root)) {
        add(given->program.string(), "");
    } else if (const auto gcc = default_gcc(host); gcc && !picks_its_own) {
        add(gcc->string(), "");
    }
    for (const auto* variable : {"CC", "CXX", "CUDAHOSTCXX"}) add(env.text(variable), variable);
    return compilers;
}

}  // namespace

void probe_compilers(const Host& host, const Environment& env, ToolkitFacts& in_use) {
    in_use.compilers = unix_compilers(host, env, in_use.toolkit, in_use.toolkit_root);
    if (const auto forced = forced_on_nvcc(env, in_use.toolkit);
        forced && !identify_compiler(host, forced->command, ""))
        in_use.absent_compiler = forced;
    const auto given = compiler_of_view(in_use.toolkit_root);
    const bool is_given = given && !forced_on_nvcc(env, in_use.toolkit);
    const bool reads_system = in_use.compilers.empty() || (is_given && given->headers == CHeaders::system);
    in_use.glibc = reads_system ? system_glibc(host) : glibc_of(host, in_use.compilers.front().program);
    const auto include = in_use.toolkit_root / "include";
    in_use.headers_suit_glibc =
        is_file(include / math_header) && !corrected_math_header(include, in_use.series(), in_use.glibc);

    const auto limit = in_use.limits.newest_gcc;
    if (const auto fitting = limit ? newest_gcc_up_to(host, *limit) : std::nullopt) {
        in_use.alternatives = {{Compiler::Family::gcc, fitting->gcc, Version{fitting->major_number}}};
        in_use.fitting_cxx = fitting->gxx;
    }
    if (given) in_use.fitting_cxx = given->cxx;
    if (env.text("CXX").empty()) in_use.default_cxx = identify_compiler(host, "g++", "");
}

Environment with_host_compiler(Environment env, const ToolkitFacts& /*in_use*/) {
    return env;
}

}  // namespace cudaenv::doctor
