#include "diagnosis/doctor/fixes.hpp"

#include <fmt/format.h>

#include "core/compat/cuda_releases.hpp"
#include "core/env/quoting.hpp"
#include "diagnosis/doctor/framework_fit.hpp"

namespace cudaenv::doctor {
namespace {

/// The set-ups that install no framework, best first.
SetUps toolkits_for(const Facts& facts, Situation situation) {
    const auto& need = situation.framework;
    // A framework that is only declared is installed later, but the toolkit must have a build of it.
    if (need && facts.frameworks.empty()) {
        auto setups = rank_setups(situation);
        for (auto& setup : setups) setup.framework.reset();
        if (!setups.empty()) return setups;
    }
    if (need && (!need->installed || framework_must_change(facts))) situation.framework.reset();
    auto setups = rank_setups(situation);
    remove_where(setups, [](const SetUp& it) { return it.framework.has_value(); });
    return setups;
}

/// For what has to run on this machine, whatever the pin builds for.
Situation for_this_machine(Situation situation) {
    situation.architectures.clear();
    return situation;
}

/// The commands for the first of `setups`. If that reaches a GPU only through PTX, those for a toolkit that
/// knows the GPU come before them.
std::string commands_for_best(const Facts& facts, const SetUps& setups) {
    if (setups.empty()) return "";
    const auto& best = setups.front();
    const auto* native = find_first(setups, [](const SetUp& it) { return !it.uses_ptx; });
    if (native == nullptr || native == &best || native->framework) return commands_for(facts, best);
    return join_alternatives({commands_for(facts, *native), commands_for(facts, best)});
}

/// Of this framework, whether or not another one is installed.
Situation situation_for_installing(const Facts& facts, FrameworkId framework) {
    auto situation = situation_of(facts);
    auto& need = situation.framework;
    if (!need || need->id != framework) need = FrameworkNeed{framework};
    need->installed.reset();
    return situation;
}

}  // namespace

std::string commands_for(const Facts& facts, const SetUp& setup) {
    Strings steps;
    const bool is_in_place = facts.is_pinned() && facts.in_use && facts.in_use->series() == setup.toolkit;
    if (!is_in_place || (!setup.framework && !setup.uses_ptx))
        steps.push_back(use_toolkit(facts, setup.toolkit));
    if (setup.uses_ptx) steps.push_back("cudaenv sync" + arch_option(facts, setup.architectures));
    auto toolkit = join(steps, " && ");
    if (!setup.framework) return toolkit;
    return setup.framework->install_command() + (toolkit.empty() ? "" : "\n" + toolkit);
}

std::optional<SetUp> best_toolkit(const Facts& facts) {
    const auto setups = toolkits_for(facts, situation_for_choosing(facts));
    return setups.empty() ? std::nullopt : std::optional(setups.front());
}

std::string use_best_toolkit(const Facts& facts) {
    const auto fix = commands_for_best(facts, toolkits_for(facts, situation_for_choosing(facts)));
    const auto cuda = facts.framework_cuda();
    return fix.empty() && cuda ? use_toolkit(facts, *cuda) : fix;
}

std::string fix_for_hardware(const Facts& facts) {
    if (facts.frameworks.empty())
        return commands_for_best(facts, toolkits_for(facts, for_this_machine(situation_for_choosing(facts))));
    return commands_for_best(facts, rank_setups(for_this_machine(situation_of(facts))));
}

bool reaches_through_ptx(const Facts& facts, const Gpu& gpu) {
    if (!facts.in_use || !facts.choice || !gpu.sm) return false;
    const auto& known = facts.in_use->architectures;
    return any_of(facts.choice->pin.architectures,
                  [&](const Architecture& it) { return is_one_of(it.sm, known) && runs_on(it, *gpu.sm); });
}

Architectures suggested_architectures(const Facts& facts) {
    const auto toolkit = facts.in_use ? facts.in_use->series() : facts.framework_cuda().value_or(Version{12});
    auto fitting = architectures_for(situation_of(facts), toolkit).value_or(Architectures());
    if (fitting.empty()) fitting.push_back({toolkit < Version{9} ? 60 : toolkit < Version{11} ? 70 : 80});
    return fitting;
}

std::string arch_option(const Facts& facts, const Architectures& architectures) {
    return " --arch " + quote_for_display(replace_all(pin_text(architectures), " ", ""), facts.env.rules());
}

std::string describe_evidence(const project::CudaEvidence& evidence) {
    Strings versions;
    for (const auto& version : evidence.versions) versions.push_back(version.str());
    constexpr std::size_t most_listed = 4;
    const auto wanted = evidence.basis == project::CudaEvidence::Basis::lower_bound
                            ? versions.front() + " or later"
                        : versions.size() > most_listed ? versions.front() + " to " + versions.back()
                                                        : format_list(versions, "or");
    return fmt::format("{} asks for CUDA {} ({})", evidence.origin.where.str(), wanted, evidence.quote);
}

std::string use_toolkit(const Facts& facts, const Version& series) {
    auto pin = "cudaenv local " + series.str();
    const bool is_installed = facts.has_toolkit(series);
    const auto* keys = facts.choice ? &facts.choice->pin : nullptr;
    const bool is_new = !facts.in_use || facts.in_use->series() != series;
    // What the pin's keys ask for is needed for the new toolkit too.
    if (is_new && keys != nullptr && (!keys->components.empty() || !keys->addons.empty()))
        return pin + (is_installed ? "" : " --force") + " && cudaenv sync";
    const bool needs_gcc = needs_other_gcc(facts.oldest_gcc, series);
    if (is_installed && !needs_gcc) return pin;
    return fmt::format("cudaenv install {}{} && {}", series.str(), needs_gcc ? " --with gcc" : "", pin);
}

std::string use_toolkit_that(const Facts& facts, const VersionTest& fits) {
    auto situation = for_this_machine(situation_for_choosing(facts));
    situation.is_allowed = fits;
    const auto setups = toolkits_for(facts, situation);
    const auto* best = find_first(setups, std::mem_fn(&SetUp::is_native));
    return best != nullptr ? use_toolkit(facts, best->toolkit) : "";
}

std::string use_toolkit_for_torch(const Facts& facts, const Version& cuda) {
    if (facts.torch_cuda() == cuda)
        return suits_hardware(facts, *facts.torch()) ? use_best_toolkit(facts)
                                                     : torch_for_this_machine(facts);
    auto situation = situation_of(facts);
    situation.framework = {FrameworkId::pytorch, {}, InstalledBuild{cuda, [](int /*sm*/) { return true; }}};
    const auto fix = commands_for_best(facts, rank_setups(situation));
    return fix.empty() ? use_toolkit(facts, cuda) : fix;
}

std::string install_torch_before(const Facts& facts, const Version& limit) {
    const auto setups = rank_setups(for_this_machine(situation_for_installing(facts, FrameworkId::pytorch)));
    const auto* best =
        find_first(setups, [&](const SetUp& it) { return it.framework && it.framework->version < limit; });
    return best != nullptr ? commands_for(facts, *best) : "";
}

std::string install_framework(const Facts& facts, FrameworkId framework, const std::string& version) {
    auto situation = for_this_machine(situation_for_installing(facts, framework));
    if (const auto near = Version::leading(version)) situation.framework->version = near;
    const auto setups = rank_setups(situation);
    if (setups.empty() || !setups.front().framework)
        return "install a CUDA build of " + package_of(framework) + " that suits this driver and GPU";
    const auto& best = setups.front();
    // Only PyTorch compiles against the toolkit.
    const bool decides_toolkit = framework == FrameworkId::pytorch || facts.torch() == nullptr;
    const bool needs_other = facts.in_use && facts.in_use->series() != best.toolkit;
    return decides_toolkit && needs_other ? commands_for(facts, best) : best.framework->install_command();
}

std::string format_range(const std::vector<Version>& series) {
    if (series.size() < 2) return series.empty() ? "none" : series.front().str();
    return series.front().str() +
           (series.back() == known_series().back() ? " and later" : " to " + series.back().str());
}

std::string upgrade_driver(const Facts& facts, const Version& series) {
    const auto* release = oldest_release_of(series);
    if (release == nullptr) return "upgrade the driver";
    const auto needed = release->driver_needs(facts.driver.platform).full;
    if (facts.driver.version && facts.driver.version->major_number() == needed->major_number())
        return fmt::format("upgrade the driver to {} or later", needed->str());
    return fmt::format("upgrade the driver to branch {} or later", needed->major_number());
}

std::string fix_for_machine_path(const std::string& version) {
    return "run `cudaenv global " + version + " --machine` as administrator";
}

std::string activate_chosen_toolkit(const Facts& facts) {
    return join_alternatives({facts.init_line, "run your build as `cudaenv exec COMMAND`"});
}

std::string any_toolkit(const Facts& facts) {
    if (facts.choice_error) return "cudaenv sync";
    if (facts.has_chosen_toolkit()) return activate_chosen_toolkit(facts);
    return join_alternatives({use_best_toolkit(facts), facts.torch_cuda() ? "" : "cudaenv sync"});
}

std::string toolkit_spec(const Facts& facts) {
    if (facts.in_use) return facts.in_use->series().str();
    if (facts.choice && facts.choice->pin.spec.kind == Spec::Kind::version)
        return facts.choice->pin.spec.str();
    const auto best = best_toolkit(facts);
    return (best ? best->toolkit : known_series().back()).str();
}

std::string torch_for_this_machine(const Facts& facts) {
    return install_framework(facts, FrameworkId::pytorch,
                             facts.torch() != nullptr ? facts.torch()->framework.build().version : "");
}

}  // namespace cudaenv::doctor
