#include "workflows/build_environment.hpp"

#include "core/compat/host_quirks.hpp"
#include "core/platform/resources.hpp"
#include "diagnosis/doctor/needs.hpp"
#include "switching/launch/launch.hpp"
#include "workflows/visual_studio.hpp"

namespace cudaenv {
namespace {

constexpr std::uint64_t gigabyte = std::uint64_t{1} << 30;
/// A file that includes PyTorch's headers takes far more than plain CUDA does.
constexpr std::uint64_t memory_per_pytorch_job = 4 * gigabyte;
constexpr std::uint64_t memory_per_job = 2 * gigabyte;

bool compiles_for_pytorch(const doctor::Facts& facts) {
    return facts.torch_cuda() && frameworks_matter(facts);
}

/// By the project's sources or by its pin.
bool is_asked_for(const doctor::Facts& facts, const Component& component) {
    const auto is_it = [&](const doctor::ComponentNeed& it) { return it.component == &component; };
    return any_of(needed_components(facts), is_it) ||
           (facts.choice && find_addon(facts.choice->pin.all_addons(), component) != nullptr);
}

bool needs_driver_stub(const doctor::Facts& facts) {
    return is_asked_for(facts, *find_component("driver_stub")) &&
           !any_of(facts.driver_libraries,
                   [](const doctor::DriverLibrary& it) { return is_file(it.folder / "libcuda.so"); });
}

}  // namespace

std::uint64_t jobs_that_fit(const Host& host, const doctor::Facts& facts) {
    const auto resources = available_resources(host.system_path("/"));
    const auto per_job = compiles_for_pytorch(facts) ? memory_per_pytorch_job : memory_per_job;
    return resources.memory ? std::clamp<std::uint64_t>(*resources.memory / per_job, 1, resources.processors)
                            : resources.processors;
}

Patch compiler_variables(const doctor::Facts& facts) {
    const auto& in_use = *facts.in_use;
    if (const auto& studio = in_use.visual_studio) {
        // PyTorch refuses to build in a developer prompt without it.
        const bool has_prompt =
            studio->prompt == doctor::VisualStudioFacts::Prompt::ready || toolset_to_enter(in_use);
        return has_prompt && facts.python ? Patch{{"DISTUTILS_USE_SDK", "1"}} : Patch{};
    }
    const auto& cxx = in_use.fitting_cxx;
    auto limit = in_use.limits.newest_gcc;
    if (cxx.empty() || !limit) return {};
    auto compilers = in_use.compilers;
    if (compiles_for_pytorch(facts)) {
        // PyTorch checks the C++ compiler even where nvcc is given another.
        limit = std::min(*limit, host_quirks(in_use.series()).newest_gcc_for_pytorch.value_or(*limit));
        if (in_use.default_cxx) compilers.emplace_back(*in_use.default_cxx).forced_by = "CXX";
    }
    Patch variables;
    for (const auto& it : compilers) {
        if (it.family != doctor::Compiler::Family::gcc || it.level() <= *limit) continue;
        if (it.forced_by == "CXX" || it.forced_by == "CUDAHOSTCXX") variables[it.forced_by] = cxx.string();
        if (it.forced_by == "CC")
            variables["CC"] =
                (cxx.parent_path() / replace_all(cxx.filename().string(), "g++", "gcc")).string();
    }
    return variables;
}

Strings library_folders(const doctor::Facts& facts) {
    const auto libraries = facts.in_use->toolkit_root / "lib64";
    Strings folders;
    // Not for every build: CMake leaves a folder that is on LIBRARY_PATH out of the program's RPATH.
    if (any_of(facts.builds(), [](const project::Build* it) { return it->links_without_folder; }))
        folders.push_back(libraries.string());
    if (needs_driver_stub(facts)) folders.push_back((libraries / "stubs").string());
    remove_where(folders, [](const std::string& it) { return !is_folder(it); });
    return folders;
}

Patch toolkit_variables(const doctor::Facts& facts) {
    Patch variables;
    for (const auto* build : facts.builds()) {
        for (const auto& name : build->toolkit_variables) {
            if (name != "CUDA_HOME" && name != "CUDA_PATH")
                variables[name] = facts.in_use->toolkit_root.string();
        }
        for (const auto& [name, addon] : build->addon_variables) {
            if (facts.env.text(name).empty() && is_asked_for(facts, *addon))
                variables[name] = facts.in_use->toolkit_root.string();
        }
    }
    return variables;
}

Environment build_environment(Session& session, const BuildPlan& plan) {
    auto env = session.activated(session.target_of(session.select())).with(plan.variables);
    // After activation, which takes other toolkits off this path. Only the linker reads it, so the program
    // still loads the real driver where it runs.
    if (!plan.library_folders.empty()) {
        auto folders = env.list("LIBRARY_PATH");
        for (const auto& folder : plan.library_folders) add_once(folders, folder);
        env.set("LIBRARY_PATH", env.rules().join_list(folders));
    }
    if (plan.toolset) env = enter_toolset(session.host(), env, *plan.toolset);
    // Makefiles read it, and `build DIR` has left the shell's folder.
    if (const auto shown = env.get("PWD"); shown && !same_file(*shown, plan.folder))
        env.set("PWD", plan.folder.string());
    if (!plan.facts.python || !plan.facts.python->environment()) return env;
    // An environment that is not activated still has the build's ninja, and the `python` of its scripts.
    const auto rules = env.rules();
    const auto folder = plan.facts.python->program.parent_path().string();
    auto path = env.list("PATH");
    if (any_of(path, [&](const std::string& it) { return rules.same_path(it, folder); })) return env;
    const auto behind_toolkit = std::find_if(path.begin(), path.end(), [&](const std::string& it) {
        return !is_inside(it, plan.facts.in_use->toolkit_root);
    });
    path.insert(behind_toolkit, folder);
    env.set("PATH", rules.join_list(path));
    return env;
}

}  // namespace cudaenv
