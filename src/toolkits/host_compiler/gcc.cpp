#include "toolkits/host_compiler/gcc.hpp"

#include <fmt/format.h>

#include "core/compat/host_quirks.hpp"
#include "core/home/store.hpp"
#include "core/platform/process.hpp"
#include "core/platform/trace.hpp"
#include "toolkits/host_compiler/host_limits.hpp"
#include "toolkits/toolkit/conda_environments.hpp"

namespace cudaenv {
namespace {

constexpr int oldest_gcc = 4;

/// ccache's links stand for whichever compiler is next on PATH, so their stamp says nothing of it.
bool is_real_compiler(const fs::path& program) {
    return !contains(program.parent_path().generic_string(), "/ccache");
}

/// Whether it runs another program, which can change while the wrapper stays the same.
bool is_wrapper(const Host& host, const fs::path& program) {
    constexpr std::string_view launchers[] = {"ccache", "sccache", "distcc", "icecc", "colorgcc"};
    return read_head(program, 2) == "#!" ||
           is_one_of(host.real_path(program).value_or("").filename().string(), launchers);
}

/// The pair called `<prefix>gcc<suffix>` and `<prefix>g++<suffix>`, if both are there.
std::optional<HostCompiler> pair_at(const fs::path& folder, const std::string& prefix,
                                    const std::string& suffix, int major_number) {
    HostCompiler compiler{folder / (prefix + "gcc" + suffix), folder / (prefix + "g++" + suffix),
                          major_number};
    return is_program(compiler.gxx) && is_program(compiler.gcc) ? std::optional(std::move(compiler))
                                                                : std::nullopt;
}

std::string conda_compiler_prefix() {
    return replace_all(multiarch_name(), "-linux-gnu", "-conda-linux-gnu-");
}

/// A compiler whose name or folder gives its version.
std::optional<HostCompiler> numbered_gcc(const Host& host, int major_number) {
    const auto number = std::to_string(major_number);
    std::optional<HostCompiler> compiler;
    find_on_path(host.env, "g++-" + number, [&](const fs::path& gxx) {
        if (is_real_compiler(gxx)) compiler = pair_at(gxx.parent_path(), "", "-" + number, major_number);
        return compiler.has_value();
    });
    for (const std::string toolset : {"gcc-toolset-", "devtoolset-"}) {
        if (!compiler)
            compiler = pair_at(host.system_path("/opt/rh") / (toolset + number) / "root/usr/bin", "", "",
                               major_number);
    }
    return compiler ? compiler : managed_gcc(host, major_number);
}

/// The compilers that have to be asked for their version: plain ones on PATH, and conda's.
std::vector<HostCompiler> unnumbered_gccs(const Host& host) {
    std::vector<HostCompiler> compilers;
    const auto consider = [&](const fs::path& folder, const std::string& prefix) {
        auto compiler = pair_at(folder, prefix, "", 0);
        const auto version = compiler ? compiler_version(host, compiler->gcc) : std::nullopt;
        if (version) compilers.push_back({compiler->gcc, compiler->gxx, version->major_number()});
    };
    for_each_on_path(host.env, "g++", [&](const fs::path& gxx) {
        if (is_real_compiler(gxx)) consider(gxx.parent_path(), "");
        return true;
    });
    const auto prefix = conda_compiler_prefix();
    for (const auto& environment : conda_environments(host)) consider(environment / "bin", prefix);
    return compilers;
}

std::optional<HostCompiler> newest_gcc_between(const Host& host, int oldest, int newest) {
    std::optional<std::vector<HostCompiler>> unnumbered;
    for (int wanted = newest; wanted >= oldest; --wanted) {
        if (auto compiler = numbered_gcc(host, wanted)) return compiler;
        if (!unnumbered) unnumbered = unnumbered_gccs(host);
        const auto* compiler =
            find_first(*unnumbered, [&](const HostCompiler& it) { return it.major_number == wanted; });
        if (compiler != nullptr) return *compiler;
    }
    return std::nullopt;
}

/// Cached, since reading the toolkit's header would be a tenth of a shim's time.
std::optional<int> gcc_limit(const Host& host, const Toolkit& toolkit) {
    const auto learn = [&]() -> OptionalString {
        const auto limit = host_limits_of(toolkit).newest_gcc;
        return limit ? OptionalString(std::to_string(*limit)) : std::nullopt;
    };
    const auto limit =
        parse_number(cached(host, "limit", file_stamp(host_config_of(toolkit)), learn).value_or(""));
    return limit ? std::optional(host_quirks(*toolkit.series).limit_gcc(static_cast<int>(*limit)))
                 : std::nullopt;
}

}  // namespace

std::optional<Version> compiler_version(const Host& host, const fs::path& compiler) {
    std::optional<Version> version;
    const auto answer = cached(host, "gcc", file_stamp(compiler), [&]() -> OptionalString {
        // Since gcc 7 -dumpversion may give the major alone; older ones know only that option.
        const auto outcome = run({compiler, {"-dumpfullversion", "-dumpversion"}, host.env});
        if (outcome.succeeded()) version = Version::leading(trim(outcome.output));
        return version && !is_wrapper(host, compiler) ? OptionalString(version->str()) : std::nullopt;
    });
    return answer ? Version::parse(*answer) : version;
}

std::optional<fs::path> default_gcc(const Host& host) {
    return find_on_path(host.env, "gcc", is_real_compiler);
}

std::optional<fs::path> nvcc_beside_compiler(const Host& host) {
    if (host.os().host_compiler != OsConventions::Compiler::gcc) return std::nullopt;
    const auto cxx = host.env.text("CXX");
    for (const auto& command : {cxx.empty() ? "c++" : cxx, host.env.text("CC")}) {
        const auto compiler = program_named(host.env, std::string(before(trim(command), " ")));
        // ccache's own link runs the nvcc on PATH.
        if (!compiler || !is_real_compiler(*compiler)) continue;
        if (auto nvcc = compiler->parent_path() / "nvcc"; is_program(nvcc)) return nvcc;
    }
    return std::nullopt;
}

std::optional<HostCompiler> find_gcc(const Host& host, int major_number) {
    return newest_gcc_between(host, major_number, major_number);
}

std::optional<HostCompiler> newest_gcc_up_to(const Host& host, int limit) {
    return newest_gcc_between(host, oldest_gcc, limit);
}

std::optional<HostCompiler> replacement_gcc(const Host& host, const Toolkit& toolkit) {
    const auto limit = gcc_limit(host, toolkit);
    if (!limit) return std::nullopt;
    const auto gcc = default_gcc(host);
    const auto version = gcc ? compiler_version(host, *gcc) : std::nullopt;
    trace("the toolkit accepts gcc up to {}; the default gcc is {}", *limit,
          version ? version->str() : "missing");
    return version && version->major_number() <= *limit ? std::nullopt : newest_gcc_up_to(host, *limit);
}

fs::path gcc_folder(const Host& host, int major_number) {
    return host.managed_folder() / fmt::format("gcc-{}", major_number);
}

std::optional<HostCompiler> managed_gcc(const Host& host, int major_number) {
    if (host.cudaenv_root.empty()) return std::nullopt;
    return pair_at(gcc_folder(host, major_number) / "bin", conda_compiler_prefix(), "", major_number);
}

}  // namespace cudaenv
