#include <fmt/format.h>

#include "core/base/encoding.hpp"
#include "core/platform/trace.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "switching/launch/launch.hpp"
#include "toolkits/discovery/identify.hpp"
#include "toolkits/discovery/programs.hpp"
#include "toolkits/host_compiler/gcc.hpp"

// Which toolkit the shell, PyTorch, CMake and MSBuild would each take in the environment as it is.
namespace cudaenv::doctor {
namespace {

ToolkitLookup lookup_nvcc(const Host& host, std::string reason, const fs::path& nvcc) {
    return {std::move(reason), nvcc.parent_path().parent_path(), toolkit_of_nvcc(host, nvcc)};
}

/// Where a shim would lead.
ToolkitLookup lookup_through_shim(Session& session) {
    try {
        const auto target =
            session.state().target ? session.state().target : session.target_of(session.select());
        return lookup_nvcc(session.host(), "nvcc on PATH is cudaenv's shim",
                           locate_tool(session, target, "nvcc"));
    } catch (const Error& error) {
        trace_survived(error);
        return {"nvcc on PATH is cudaenv's shim", {}, {}};
    }
}

ToolkitLookup pytorch_lookup(const Host& host, const Facts& facts, const std::optional<fs::path>& nvcc) {
    if (!facts.homes.empty()) {
        auto lookup = facts.homes.front().lookup;
        if (facts.env.text("CUDA_HOME").empty()) lookup.reason += ", as CUDA_HOME is unset";
        return lookup;
    }
    if (facts.nvcc_is_shim)
        return {"two folders above the shim, as CUDA_HOME is unset", nvcc->parent_path().parent_path(), {}};
    return nvcc ? lookup_nvcc(host, "nvcc on PATH, as CUDA_HOME and CUDA_PATH are unset", *nvcc)
                : lookup_by_default(host);
}

ToolkitLookup cmake_lookup(const Host& host, const Facts& facts) {
    const auto compiler = facts.env.text("CUDACXX");
    const fs::path program = compiler.substr(0, compiler.find(" -"));
    const auto by_selector = [](ToolkitLookup lookup) {
        lookup.selector = lookup.reason;
        return lookup;
    };
    if (program.is_absolute() && program.stem() == "nvcc")
        return by_selector(lookup_nvcc(host, "CUDACXX", program));
    if (const auto root = facts.env.text("CUDAToolkit_ROOT"); !root.empty())
        return by_selector(lookup_root(host, "CUDAToolkit_ROOT", root));
    if (const auto nvcc = nvcc_beside_compiler(host)) {
        const auto lookup = lookup_nvcc(host, "the nvcc beside the C++ compiler", *nvcc);
        if (lookup.usable() && !facts.shell.is(*lookup.toolkit)) return by_selector(lookup);
    }
    if (facts.shell.toolkit_root) return {"nvcc on PATH", facts.shell.toolkit_root, facts.shell.toolkit};
    if (const auto root = facts.env.text("CUDA_PATH"); !root.empty())
        return lookup_root(host, "CUDA_PATH", root);
    return {"no nvcc on PATH", {}, {}};
}

/// "file:line" of the last line in the user's rc files that sets `variable`.
std::string where_set(const Host& host, const std::string& variable) {
    constexpr std::size_t largest_rc_file = std::size_t{1024} * 1024;
    std::string place;
    if (host.home.empty()) return place;
    for (const auto* name : {".profile", ".bash_profile", ".cshrc", ".tcshrc", ".config/fish/config.fish",
                             ".zshenv", ".zshrc", ".bashrc"}) {
        const auto text = Document::decode(read_head(host.home / name, largest_rc_file).value_or("")).text;
        std::size_t number = 0;
        for (const auto line : lines_of(text)) {
            ++number;
            const auto words = " " + replace_all(replace_all(line, "\t", " "), ";", " ");
            const bool sets = contains(words, " " + variable + "=") ||
                              (contains(words, " set") && contains(words, " " + variable + " "));
            if (sets && !starts_with(trim(line), "#"))
                place = fmt::format("{}:{}", (host.home / name).string(), number);
        }
    }
    return place;
}

/// The toolkit's folder in a value that has a list, or a part of the toolkit, instead.
std::string meant_folder(const Host& host, const std::string& value) {
    const auto rules = host.env.rules();
    for (const auto& entry : rules.split_list(value)) {
        fs::path folder = rules.normalize(trim(entry));
        for (int up = 0; up < 3 && rules.is_absolute(folder.string()); ++up, folder = folder.parent_path()) {
            const auto real = host.real_path(folder);
            if (real && is_file(*real / "bin" / rules.program("nvcc")))
                return folder.make_preferred().string();
        }
    }
    return "";
}

std::string home_defect(const Host& host, const HomeVariable& home) {
    const auto rules = host.env.rules();
    if (rules.split_list(home.value).size() > 1) return "it is a list, and must be one folder";
    if (!rules.is_absolute(home.value)) return "it is not an absolute path";
    const auto real = host.real_path(home.value);
    if (!real) return "it does not exist";
    // A runtime without a compiler has a finding of its own.
    const bool is_runtime =
        home.lookup.toolkit && home.lookup.toolkit->series && !home.lookup.toolkit->has_nvcc;
    if (is_runtime || is_file(*real / "bin" / rules.program("nvcc")) || path_exists(*real / view_marker))
        return "";
    return meant_folder(host, home.value).empty()
               ? "it has no bin/nvcc"
               : "it is inside a toolkit, and must be the toolkit's own folder";
}

void probe_homes(const Host& host, Facts& facts) {
    for (const std::string name : {"CUDA_HOME", "CUDA_PATH"}) {
        const auto value = facts.env.text(name);
        if (value.empty()) continue;
        HomeVariable home{name, value, lookup_root(host, name, value), {}, {}, {}};
        home.defect = home_defect(host, home);
        if (!home.defect.empty()) {
            home.lookup.toolkit.reset();
            home.correction = meant_folder(host, value);
            home.set_at = where_set(host, name);
        }
        facts.homes.push_back(std::move(home));
    }
}

}  // namespace

ToolkitLookup lookup_root(const Host& host, std::string reason, const fs::path& toolkit_root) {
    return {std::move(reason), toolkit_root, toolkit_at(host, toolkit_root)};
}

void probe_lookups(Session& session, Facts& facts) {
    const auto& host = session.host();
    probe_homes(host, facts);
    // Folder by folder, since in a sysroot only `real_path` can follow /usr/local/cuda.
    auto reachable = facts.env;
    auto entries = reachable.list("PATH");
    for (auto& entry : entries) {
        if (is_inside(entry, host.sysroot)) entry = host.real_path(entry).value_or(entry).string();
    }
    reachable.set("PATH", reachable.rules().join_list(entries));
    const auto nvcc = find_on_path(reachable, "nvcc");

    facts.nvcc_is_shim = nvcc && is_shim(host, *nvcc);
    facts.has_ccache = find_on_path(facts.env, "ccache").has_value();
    facts.shell = !nvcc                ? ToolkitLookup{"no nvcc on PATH", {}, {}}
                  : facts.nvcc_is_shim ? lookup_through_shim(session)
                                       : lookup_nvcc(host, nvcc->string(), *nvcc);
    facts.pytorch = pytorch_lookup(host, facts, nvcc);
    facts.cmake = cmake_lookup(host, facts);
}

}  // namespace cudaenv::doctor
