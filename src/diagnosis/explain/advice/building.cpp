#include <fmt/format.h>

#include "core/compat/components.hpp"
#include "core/compat/cuda_releases.hpp"
#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/explain/advice.hpp"
#include "toolkits/components/presence.hpp"

// The errors of a build.
namespace cudaenv::doctor {
namespace {

std::optional<Version> captured_series(const SymptomMatch& log, const std::string& name) {
    const auto version = Version::leading(log.capture(name));
    return version && version->size() > 1 ? std::optional(version->series()) : std::nullopt;
}

std::string or_unknown(const std::optional<Version>& version) {
    return version ? version->str() : "(unknown)";
}

/// For a build that would have worked with the chosen toolkit.
SymptomAdvice missed_the_choice(const std::string& message, const Facts& facts) {
    return {fmt::format("{} So the build did not get CUDA {}, which is chosen here.", message,
                        toolkit_spec(facts)),
            any_toolkit(facts)};
}

SymptomAdvice torch_mismatch(const SymptomMatch& log, const Facts& facts) {
    const auto built = captured_series(log, "built");
    const auto message = fmt::format("The build took CUDA {}, but PyTorch was built for CUDA {}.",
                                     or_unknown(captured_series(log, "taken")), or_unknown(built));
    if (!built) return {message, "cudaenv local --auto"};
    const auto chosen = chosen_series(facts);
    if (chosen && goes_with(*built, *chosen) && chosen != captured_series(log, "taken"))
        return missed_the_choice(message, facts);
    return {message, use_toolkit_for_torch(facts, *built)};
}

SymptomAdvice apex_mismatch(const SymptomMatch& log, const Facts& facts) {
    const auto built = captured_series(log, "built");
    const auto message = fmt::format(
        "This build, like apex's, needs exactly the CUDA that PyTorch was built for, which is {}.",
        or_unknown(built));
    if (!built) return {message, "cudaenv local --auto"};
    if (chosen_series(facts) == built) return missed_the_choice(message, facts);
    const auto other_torch = facts.torch_cuda() == built ? torch_for_the_hardware(facts) : "";
    return {message, other_torch.empty() ? use_toolkit(facts, *built) : other_torch};
}

SymptomAdvice unsupported_compiler(const SymptomMatch& log, const Facts& facts) {
    const auto limit = Version::leading(log.capture("limit"));
    const auto cause = "The host compiler is too new for that toolkit" +
                       (limit ? ", which accepts gcc up to " + limit->str() : "") + ".";
    if (!facts.in_use) return {cause, join_alternatives({"cudaenv sync", install_with(facts, "gcc")})};
    for (const auto& compiler : facts.in_use->compilers) {
        if (compiler.forced_by.empty() || (limit && compiler.level() <= limit->major_number())) continue;
        return {fmt::format("{} {} forces {} on it.", cause, compiler.forced_by, compiler.name()),
                stop_forcing(facts, compiler.forced_by)};
    }
    if (limit && facts.in_use->limits.newest_gcc != limit->major_number()) {
        return {
            fmt::format("{} So the build did not use CUDA {}, which is the one here.", cause,
                        toolkit_spec(facts)),
            join_alternatives({any_toolkit(facts), "pin the toolkit that it used, and run `cudaenv sync`"})};
    }
    if (facts.in_use->alternatives.empty()) return {cause, install_with(facts, "gcc")};
    return {fmt::format("{} With a toolkit chosen, cudaenv gives its nvcc {}, which is installed.", cause,
                        facts.in_use->alternatives.front().name()),
            facts.has_chosen_toolkit() ? any_toolkit(facts) : use_toolkit(facts, facts.in_use->series())};
}

/// nvcc writes 120, and PyTorch 12.0.
int captured_sm(const SymptomMatch& log) {
    const auto digits = replace_all(log.capture("sm") + log.capture("capability"), ".", "");
    return Version::parse(digits).value_or(Version{}).major_number();
}

/// An older architecture with its PTX, where that runs on `sm`. Empty if the toolkit is not known.
std::string reach_through_ptx(const Facts& facts, int sm) {
    const auto toolkit = facts.in_use ? facts.in_use->series() : facts.torch_cuda();
    auto situation = situation_of(facts);
    situation.architectures = {{sm}};
    situation.is_allowed = [&](const Version& it) { return it == toolkit; };
    const auto setups = rank_setups(situation);
    const auto* older = find_first(setups, [](const SetUp& it) { return it.uses_ptx && !it.framework; });
    return older != nullptr ? commands_for(facts, *older) : "";
}

SymptomAdvice unsupported_architecture(const SymptomMatch& log, const Facts& facts) {
    const auto sm = captured_sm(log);
    const auto able = series_for_architecture(sm);
    const std::string take_out =
        "take it out of the build's list (TORCH_CUDA_ARCH_LIST, CMAKE_CUDA_ARCHITECTURES or -gencode)";
    if (able.empty())
        return {"The build asks for a GPU architecture that its toolkit does not know.", take_out};
    const auto knows_it = [&](const Version& it) { return is_one_of(it, able); };
    const auto torch_cuda = facts.torch_cuda();
    // No toolkit helps where PyTorch itself refuses the architecture, or would refuse that toolkit.
    const bool is_beyond_torch =
        !log.capture("capability").empty() ||
        (torch_cuda && !any_of(able, [&](const Version& it) { return goes_with(*torch_cuda, it); }));
    const auto message =
        fmt::format("The build asks for sm_{}, which only CUDA {} can compile for.", sm, format_range(able));
    if (const auto chosen = chosen_series(facts); chosen && knows_it(*chosen) && !is_beyond_torch)
        return missed_the_choice(message, facts);
    const auto toolkit = is_beyond_torch ? "" : use_toolkit_that(facts, knows_it);
    const bool is_for_this_gpu = any_of(facts.driver.gpus, [&](const Gpu& it) { return it.sm == sm; });
    if (able.back() != known_series().back() && !is_for_this_gpu) {
        return with_finding({message, join_alternatives({take_out, toolkit})}, check_project(facts),
                            FindingCode::hard_coded_arch);
    }
    const auto ptx = reach_through_ptx(facts, sm);
    const auto last_resort = ptx.empty() ? take_out + ", and name an older one there with +PTX" : ptx;
    if (!is_beyond_torch) return {message, join_alternatives({toolkit, last_resort})};
    auto with_that_gpu = facts;
    with_that_gpu.driver.gpus = {{"", sm}};
    return {message + " This PyTorch is not built for such a CUDA, so a toolkit alone will not help.",
            join_alternatives({install_framework(with_that_gpu, FrameworkId::pytorch, ""), last_resort})};
}

SymptomAdvice old_toolkit(const SymptomMatch& log, const Facts& facts) {
    const auto needed = Version::leading(log.capture("needed"));
    const auto in_use = facts.in_use ? std::optional(facts.in_use->series()) : std::nullopt;
    auto message = "The toolkit that the build took is too old for these sources" +
                   (needed ? ", which need CUDA " + needed->str() + " or later." : ".");
    if (needed && in_use >= needed)
        return {fmt::format("{} So it did not take CUDA {}.", message, in_use->str()), any_toolkit(facts)};
    const auto newer =
        use_toolkit_that(facts, [&](const Version& it) { return needed ? it >= *needed : it > in_use; });
    return {message, newer.empty() ? "use an older release of the project" : newer};
}

SymptomAdvice no_cuda_home(const SymptomMatch& /*log*/, const Facts& facts) {
    return {
        "The build found no toolkit through CUDA_HOME, CUDA_PATH or PATH. A CPU build of PyTorch says the same.",
        facts.torch() != nullptr && !facts.torch_cuda() ? torch_for_this_machine(facts) : any_toolkit(facts)};
}

bool toolkit_has(const ToolkitFacts& in_use, const Component& component) {
    const auto& root = in_use.toolkit_root;
    if (const auto header = component.main_header(); !header.empty())
        return in_use.toolkit.has_header(header) || is_file(root / "include" / header);
    const auto library = "lib" + component.main_library() + ".";
    return any_of(in_use.toolkit.layout.libraries, [&](const fs::path& folder) {
        return !names_in(folder, library).empty() || !names_in(folder / "stubs", library).empty();
    });
}

/// Whether the toolkit that the advice gives has `component`, or will once it is installed.
bool would_be_there(const Facts& facts, const Component& component) {
    const auto series = Version::parse(toolkit_spec(facts));
    if (!series || !facts.has_toolkit(*series)) return component.profile <= Profile::build;
    return any_of(facts.toolkits, [&](const DiscoveredToolkit& it) {
        return it.toolkit.usable() && it.toolkit.series == series &&
               has_component(it.toolkit.layout, component);
    });
}

/// Activation never puts the stubs on a path, since a program that loads one cannot run.
SymptomAdvice point_at_stubs(const std::string& needs, const Facts& facts) {
    auto folders = facts.env.list("LIBRARY_PATH");
    folders.insert(folders.begin(), (facts.in_use->toolkit_root / "lib64" / "stubs").string());
    return {needs + ". The toolkit has it in a folder where the linker does not look by itself.",
            join_alternatives({"cudaenv build   # tells the linker where it is",
                               set_variable(facts, "LIBRARY_PATH", facts.env.rules().join_list(folders))})};
}

/// NVIDIA's archives have both kinds of library. conda-forge has the static ones in packages of their own.
bool lacks_static_library(const ToolkitFacts& in_use, const Component& component) {
    const auto folder = in_use.toolkit_root / "lib64";
    return !component.is_addon() && is_folder(folder) &&
           !any_of(names_in(folder, "lib" + component.main_library()),
                   [](const std::string& it) { return ends_with(it, ".a"); });
}

SymptomAdvice install_static_library(const std::string& needs, const Facts& facts,
                                     const Component& component) {
    const auto package = replace_all(component.conda_packages.front(), "-dev", "-static");
    return {needs + ". The toolkit has only its shared library.",
            join_alternatives({install_with(facts, package) + " --from conda",
                               "link the shared library: leave out `_static`"})};
}

SymptomAdvice missing_component(const SymptomMatch& log, const Facts& facts) {
    const auto header = log.capture("header");
    const auto library = log.capture("library");
    const auto target = log.capture("target");
    const auto* component = !header.empty()    ? component_of_header(header)
                            : !library.empty() ? component_of_library(library)
                                               : component_of_cmake_target(target);
    const auto name = header + library + target;
    const auto shown = library.empty() ? name : "the library " + library;
    // CMake's variables have the name in capitals.
    if (component == nullptr) component = component_of_library(lower(library));
    if (component == nullptr) component = find_component(name);
    if (component == nullptr) {
        return {"The build needs " + shown + ", which is not part of CUDA.",
                "build or install it first, and tell the build where it is"};
    }
    const auto needs = fmt::format("The build needs {}, which is part of {}", shown, component->title);
    if (!facts.in_use && !component->is_addon() && !facts.choice_error &&
        !would_be_there(facts, *component)) {
        return {needs + ", and no toolkit that has it is active.",
                install_with(facts, component->name) + " && cudaenv local " + toolkit_spec(facts)};
    }
    if (!facts.in_use && !component->is_addon())
        return {
            needs + ", and no toolkit is active.",
            join_alternatives(
                {any_toolkit(facts),
                 "add -I or -L with the toolkit's folder to the build's flags, or set CPATH and LIBRARY_PATH"})};
    if (!facts.in_use || !toolkit_has(*facts.in_use, *component)) {
        return {needs + ". The toolkit lacks it.",
                join_alternatives({install_with(facts, component->name), "cudaenv sync"})};
    }
    const auto& root = facts.in_use->toolkit_root;
    if (contains(library + target, "_static") && lacks_static_library(*facts.in_use, *component))
        return install_static_library(needs, facts, *component);
    if (auto advice = blame_stale_tree(needs, facts)) return std::move(*advice);
    if (!library.empty() && component->comes_with_driver() && is_folder(root / "lib64" / "stubs"))
        return point_at_stubs(needs, facts);
    const auto folder =
        root / (header.empty() ? facts.env.rules().conventions().toolkit_libraries : "include");
    const auto tell = target.empty()
                          ? fmt::format("add {}{} to the build's flags", header.empty() ? "-L" : "-I",
                                        quote_path(facts, folder))
                          : "configure again with `cmake --fresh`, and a newer CMake if the error stays";
    const bool is_active = facts.env.text("CUDA_HOME") == root.string();
    return {fmt::format("{}. CUDA {} has it, so the build took another toolkit or was not told where it is.",
                        needs, toolkit_spec(facts)),
            join_alternatives({is_active ? "" : any_toolkit(facts), tell})};
}

}  // namespace

Advisers advisers_for_building() {
    return {{Cause::torch_mismatch, torch_mismatch},
            {Cause::apex_mismatch, apex_mismatch},
            {Cause::unsupported_compiler, unsupported_compiler},
            {Cause::unsupported_architecture, unsupported_architecture},
            {Cause::old_toolkit, old_toolkit},
            {Cause::no_cuda_home, no_cuda_home},
            {Cause::missing_header, missing_component}};
}

}  // namespace cudaenv::doctor
