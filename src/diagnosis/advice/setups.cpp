#include "diagnosis/advice/setups.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace cudaenv::doctor {
namespace {

/// Jetson's and DRIVE's, whose code no other GPU runs.
constexpr int embedded_architectures[] = {32, 53, 62, 72, 87, 88, 101, 110};

/// The hardware that the result must run on. This machine's driver says nothing about another machine.
DriverFacts target_hardware(const Situation& situation) {
    if (situation.architectures.empty()) return situation.driver;
    auto hardware = situation.driver;
    remove_where(hardware.gpus, [&](const Gpu& gpu) {
        return !gpu.sm ||
               !any_of(situation.architectures, [&](const auto& it) { return runs_on(it, *gpu.sm); });
    });
    if (hardware.gpus.empty()) hardware = {};
    for (const auto& it : situation.architectures) hardware.gpus.push_back({"the target GPU", it.sm});
    return hardware;
}

/// PyTorch refuses an architecture that is newer than every CUDA that its version was built for.
std::optional<int> newest_architecture_kept(const Situation& situation) {
    const auto& need = situation.framework;
    if (!need || need->id != FrameworkId::pytorch || !need->installed || !need->version) return std::nullopt;
    std::optional<Version> newest;
    for (const auto& build : framework_builds(need->id)) {
        if (build.version.series() == need->version->series())
            newest = std::max({newest.value_or(Version{}), build.cuda, need->installed->cuda});
    }
    const auto* release = newest ? newest_release_of(*newest) : nullptr;
    return release != nullptr ? std::optional(release->architectures.back()) : std::nullopt;
}

/// `target` itself, or the nearest older architecture with its PTX.
std::optional<Architecture> nearest_architecture(const Architecture& target, const Version& toolkit,
                                                 std::optional<int> newest) {
    const auto* release = newest_release_of(toolkit);
    if (release == nullptr || series_for_architecture(target.sm).empty()) return target;
    std::optional<Architecture> older;
    for (const int sm : release->architectures) {
        if (newest && sm > *newest) break;
        if (sm == target.sm) return target;
        if (sm < target.sm && !is_one_of(sm, embedded_architectures)) older = Architecture{sm, true};
    }
    return older;
}

/// Nothing if what `toolkit` builds cannot run on one of the targets.
std::optional<SetUp> setup_with(const Version& toolkit, const Architectures& targets,
                                const DriverFacts& hardware, std::optional<int> newest_architecture) {
    SetUp setup;
    setup.toolkit = toolkit;
    setup.driver = hardware.support_for(toolkit);
    if (setup.driver == DriverSupport::none) return std::nullopt;
    for (const auto& target : targets) {
        const auto built = nearest_architecture(target, toolkit, newest_architecture);
        if (!built) return std::nullopt;
        // Machine code also runs on the later GPUs of its major. For any other, the driver compiles the PTX.
        if (built->sm / 10 != target.sm / 10 && setup.driver == DriverSupport::native_code_only)
            return std::nullopt;
        setup.uses_ptx = setup.uses_ptx || built->sm != target.sm;
        auto* same =
            find_first(setup.architectures, [&](const Architecture& it) { return it.sm == built->sm; });
        if (same != nullptr && built->ptx) same->ptx = true;
        if (same == nullptr) setup.architectures.push_back(*built);
    }
    return setup;
}

std::vector<Version> candidate_toolkits(const Situation& situation) {
    auto toolkits = known_series();
    for (const auto& series : situation.installed) add_once(toolkits, series);
    for (const auto& series : situation.declared) add_once(toolkits, series);
    const auto& need = situation.framework;
    if (need && need->installed && need->installed->cuda.size() > 1)
        add_once(toolkits, need->installed->cuda);
    if (situation.is_allowed) remove_where(toolkits, std::not_fn(situation.is_allowed));
    return toolkits;
}

bool can_stay(const InstalledBuild& build, const DriverFacts& hardware) {
    return hardware.support_for(build.cuda.series()) != DriverSupport::none &&
           all_of(hardware.gpus, [&](const Gpu& gpu) { return !gpu.sm || build.runs_on(*gpu.sm); });
}

int series_distance(const Version& a, const Version& b) {
    return std::abs((a.major_number() - b.major_number()) * 100 + a.minor_number() - b.minor_number());
}

int newest_first(const Version& version) {
    return -((version[0] * 100 + version[1]) * 100 + version[2]);
}

/// What it costs to take `setup`, the weightiest part first.
auto cost_of(const SetUp& setup, const Situation& situation) {
    const auto& toolkit = setup.toolkit;
    const auto& build = setup.framework;
    const auto& need = situation.framework;
    const auto built_for = build ? build->cuda : need && need->installed ? need->installed->cuda : toolkit;
    const bool differs_from_framework = !toolkit.starts_with(built_for);
    // A framework that stays, and that names its X.Y, outranks the project's files.
    const bool project_counts = build || !need || !need->installed || built_for.size() == 1;
    const auto& declared = situation.declared;
    const bool leaves_declared = project_counts && !declared.empty() && !is_one_of(toolkit, declared);
    const auto is_after = [](const Version& version, const std::optional<Version>& last) {
        return last && version.series() > last->series();
    };
    const bool breaks_sources = (project_counts && is_after(toolkit, situation.last_working)) ||
                                (build && is_after(build->version, need->last_working));
    const auto aim = differs_from_framework ? built_for : leaves_declared ? declared.back() : toolkit;

    const auto of_the_project =
        std::make_tuple(build && need->installed, leaves_declared,
                        build && need->is_declared && !need->is_declared(build->version), breaks_sources,
                        build && need->version ? series_distance(build->version, *need->version) : 0,
                        build && need->version && build->version != *need->version);
    const auto of_the_fit =
        std::make_tuple(differs_from_framework, build ? series_distance(toolkit, built_for) : 0,
                        setup.uses_ptx, build && !build->has_python(situation.preferred_python),
                        toolkit != situation.in_use, !is_one_of(toolkit, situation.installed));
    const auto of_the_install = std::make_tuple(
        setup.driver == DriverSupport::native_code_only, build ? newest_first(build->version) : 0,
        series_distance(toolkit, aim), toolkit != situation.preferred, build && !build->is_default,
        build && !build->has_wheel, setup.needs_other_gcc, newest_first(toolkit));
    return std::tuple_cat(of_the_project, of_the_fit, of_the_install);
}

}  // namespace

Architectures targets_of(const Situation& situation) {
    if (!situation.architectures.empty()) return situation.architectures;
    std::set<int> numbers;
    for (const auto& gpu : situation.driver.gpus) {
        if (gpu.sm) numbers.insert(*gpu.sm);
    }
    Architectures targets;
    for (const int sm : numbers) targets.push_back({sm});
    return targets;
}

bool runs_on(const Architecture& built, int sm) {
    return built.sm <= sm && (built.ptx || built.sm / 10 == sm / 10);
}

bool needs_other_gcc(std::optional<int> oldest_gcc, const Version& toolkit) {
    const auto* release = newest_release_of(toolkit);
    return release != nullptr && oldest_gcc > release->newest_gcc;
}

bool goes_with(const Version& cuda, const Version& toolkit) {
    if (toolkit.major_number() != cuda.major_number()) return false;
    // Wheels for "11.x" start at 11.2, where the libraries got their lasting names.
    if (cuda.size() == 1) return toolkit != Version{11, 0} && toolkit != Version{11, 1};
    return cuda.major_number() >= 11 || toolkit == cuda;
}

Strings objections_to(const FrameworkBuild& build, const DriverFacts& driver) {
    Strings objections;
    if (driver.support_for(build.cuda) == DriverSupport::none)
        objections.push_back(fmt::format("driver {} is too old for CUDA {}", driver.label, build.cuda.str()));
    const auto wheel = build.framework == FrameworkId::pytorch && build.has_wheel
                           ? std::optional(build.version)
                           : std::nullopt;
    for (const auto& gpu : driver.gpus) {
        if (gpu.sm && !build_runs_on(build.cuda, *gpu.sm, wheel).value_or(true)) {
            add_once(objections, fmt::format("a build for CUDA {} has no code for {} (sm_{})",
                                             build.cuda.str(), gpu.name, *gpu.sm));
        }
    }
    return objections;
}

std::optional<Architectures> architectures_for(const Situation& situation, const Version& toolkit) {
    const auto setup = setup_with(toolkit, targets_of(situation), {}, newest_architecture_kept(situation));
    return setup ? std::optional(setup->architectures) : std::nullopt;
}

SetUps rank_setups(const Situation& situation) {
    const auto toolkits = candidate_toolkits(situation);
    const auto targets = targets_of(situation);
    const auto hardware = target_hardware(situation);
    std::multimap<decltype(cost_of({}, situation)), SetUp> by_cost;
    const auto add = [&](const Version& toolkit, const std::optional<FrameworkBuild>& build,
                         std::optional<int> newest_architecture) {
        auto setup = setup_with(toolkit, targets, hardware, newest_architecture);
        if (!setup) return;
        setup->needs_other_gcc = needs_other_gcc(situation.oldest_gcc, toolkit);
        setup->framework = build;
        by_cost.emplace(cost_of(*setup, situation), *setup);
    };

    const auto& need = situation.framework;
    auto builds = need ? framework_builds(need->id) : std::vector<FrameworkBuild>();
    remove_where(builds, [&](const FrameworkBuild& it) {
        return situation.platform == "windows-x86_64" ? !it.is_known_for_windows
                                                      : situation.platform != platform_of_tables;
    });
    const auto installed = need ? need->installed : std::nullopt;
    if (installed ? can_stay(*installed, hardware) : builds.empty()) {
        const auto newest_architecture = newest_architecture_kept(situation);
        for (const auto& toolkit : toolkits) {
            if (!installed || goes_with(installed->cuda, toolkit)) add(toolkit, {}, newest_architecture);
        }
    }
    for (const auto& build : builds) {
        if (!build.has_python(situation.python) || !objections_to(build, hardware).empty()) continue;
        // Another minor than its own is worth having only where the project asks for that.
        for (const auto& toolkit : toolkits) {
            if (toolkit == build.cuda ||
                (goes_with(build.cuda, toolkit) && is_one_of(toolkit, situation.declared)))
                add(toolkit, build, std::nullopt);
        }
    }
    SetUps setups;
    for (const auto& entry : by_cost) setups.push_back(entry.second);
    return setups;
}

}  // namespace cudaenv::doctor
