#include "diagnosis/doctor/fixes.hpp"

#include <set>

#include "diagnosis/doctor/checks.hpp"
#include "support/dice.hpp"
#include "support/fixture.hpp"

// Follows doctor's advice on random machines, as a user who types the first fix would.
namespace cudaenv::test {
namespace {

using doctor::Finding;
using doctor::Severity;

Version version_of(std::string_view text) {
    return Version::leading(text).value();
}

const project::Removal dispatch_on_type{
    project::Removal::Product::pytorch, {2, 6}, {2, 5, 1}, {}, ".type()", "edit it"};

/// A machine with the hook, and a project on it.
struct ModelMachine {
    std::optional<Version> driver;
    std::optional<int> gpu;
    std::set<Version> toolkits;
    std::set<Version> with_cufft;
    std::set<int> gccs;
    std::optional<Version> pin;
    Architectures pinned_architectures;
    Version python;
    std::optional<BuildInfo> torch;

    std::optional<Version> declared;
    std::vector<int> fixed_architectures;
    bool uses_cufft = false;
    bool has_old_sources = false;
    bool has_empty_submodule = false;

    /// Without a pin, /usr/local/cuda is the newest.
    [[nodiscard]] std::optional<Version> in_use() const {
        return pin || toolkits.empty() ? pin : std::optional(*toolkits.rbegin());
    }

    void add_gcc_for(const Version& series) {
        const int limit = newest_release_of(series)->newest_gcc;
        if (*gccs.begin() > limit) gccs.insert(limit);
    }

    /// False if it is nothing that this model knows.
    bool run(const std::string& command) {
        const auto operand = [&](std::string_view start) { return version_of(after(command, start)); };
        if (starts_with(command, "cudaenv install ")) {
            toolkits.insert(operand("install "));
            if (contains(command, "--with gcc")) add_gcc_for(operand("install "));
        } else if (starts_with(command, "cudaenv local ") && !contains(command, "--auto")) {
            pin = operand("local ");
            return toolkits.count(*pin) != 0;
        } else if (starts_with(command, "cudaenv sync") && pin) {
            with_cufft.insert(*pin);
            add_gcc_for(*pin);
            if (contains(command, "--arch "))
                pinned_architectures = parse_architectures(after(command, "--arch ")).known;
        } else if (contains(command, "pip install") || starts_with(command, "conda install")) {
            const bool by_conda = starts_with(command, "conda");
            const auto cuda =
                by_conda ? operand("cudatoolkit=") : cuda_from_tag(after_last(command, "/cu")).value();
            torch = {BuildInfo::Kind::cuda, operand(by_conda ? "pytorch=" : "torch==").str(), cuda};
        } else if (starts_with(command, "upgrade the driver to ")) {
            driver = Version{operand(contains(command, "branch ") ? "branch " : " to ").major_number(), 999};
        } else if (contains(command, "submodule update")) {
            has_empty_submodule = false;
        } else if (contains(command, "edit it")) {
            has_old_sources = false;
        } else if (contains(command, "delete the line")) {
            fixed_architectures.clear();
        } else {
            return false;
        }
        return true;
    }

    bool follow(const std::string& fix) {
        for (const auto& line : split(replace_all(before(fix, "\nor: "), " && ", "\n"), '\n')) {
            if (!run(std::string(trim(before(line, "#"))))) return false;
        }
        return true;
    }

    [[nodiscard]] doctor::ProjectFacts project_facts() const {
        doctor::ProjectFacts found;
        auto& build = found.files.builds.emplace_back();
        build.uses_pytorch = torch.has_value();
        build.tool = torch ? project::Build::Tool::pip : project::Build::Tool::make;
        if (uses_cufft) build.components = {{find_component("cufft"), {"a.cu", 1}, {}}};
        if (has_old_sources) build.outdated = {{&dispatch_on_type, {"a.cu", 2}, {}}};
        if (!fixed_architectures.empty())
            build.fixed_architectures = {
                {{"setup.py", 3}, {}, fixed_architectures, {}, "TORCH_CUDA_ARCH_LIST"}};
        if (has_empty_submodule) found.files.empty_submodules = {{"glm", {".gitmodules", 2}}};
        if (declared)
            found.files.declarations.cuda = {{{{"environment.yml", 4}},
                                              project::CudaEvidence::Basis::toolkit_package,
                                              {*declared},
                                              {},
                                              "cuda"}};
        found.cuda = project::decide_cuda(found.files.declarations);
        return found;
    }

    [[nodiscard]] doctor::Facts facts() const {
        doctor::Facts facts;
        facts.platform = "linux-x86_64";
        facts.driver.version = driver;
        if (driver) facts.driver.label = driver->str();
        if (gpu) facts.driver.gpus = {{"GPU", *gpu}};
        facts.oldest_gcc = *gccs.begin();
        facts.python = Python{"python", python, {}};
        if (torch) facts.frameworks.emplace_back(Framework{FrameworkId::pytorch, {"site/torch", *torch}, {}});
        facts.project = project_facts();
        facts.choice = {{pin ? Spec::of(*pin) : Spec()}, {pin ? Origin::Kind::pin : Origin::Kind::nothing}};
        facts.choice->pin.architectures = pinned_architectures;
        facts.selection = Selection{*facts.choice, {}, {}};
        for (const auto& series : toolkits) {
            auto& found = facts.toolkits.emplace_back();
            found.toolkit.series = series;
            found.toolkit.layout.folder = "cuda-" + series.str();
            if (series != in_use()) continue;
            if (pin) facts.selection->found = found;
            facts.shell = facts.pytorch = {"PATH", found.toolkit.folder(), found.toolkit};
            auto& used = facts.in_use.emplace();
            used.toolkit = found.toolkit;
            used.architectures = newest_release_of(series)->architectures;
            used.limits.newest_gcc = newest_release_of(series)->newest_gcc;
            const bool has_fitting = *gccs.begin() <= used.limits.newest_gcc;
            if (has_fitting) used.alternatives = {{doctor::Compiler::Family::gcc, "gcc", {*gccs.begin()}}};
            used.compilers = {{doctor::Compiler::Family::gcc,
                               "gcc",
                               {pin && has_fitting ? *gccs.begin() : *gccs.rbegin()}}};
            if (uses_cufft && with_cufft.count(series) == 0)
                facts.missing_components = {find_component("cufft")};
        }
        return facts;
    }
};

ModelMachine random_machine(Dice& dice) {
    const Strings series = {"10.2", "11.1", "11.3", "11.7", "11.8", "12.1", "12.4", "12.6", "12.8", "13.0"};
    // Each GPU with the first driver that knew it.
    const std::pair<int, int> gpus[] = {{61, 440}, {70, 440}, {75, 440}, {80, 450},
                                        {86, 470}, {89, 525}, {90, 525}, {120, 570}};
    ModelMachine machine;
    if (dice.below(5) != 0) {
        const auto [sm, first_driver] = gpus[dice.below(std::size(gpus))];
        machine.gpu = sm;
        machine.driver =
            std::max(Version{first_driver, 200},
                     version_of(dice.pick({"440.200", "470.200", "535.200", "550.200", "580.200"})));
    }
    for (const auto& it : dice.several(series, 3)) machine.toolkits.insert(version_of(it));
    if (!machine.toolkits.empty() && dice.flip()) machine.pin = *machine.toolkits.begin();
    machine.gccs = {static_cast<int>(9 + dice.below(6)), static_cast<int>(9 + dice.below(6))};
    machine.python = {3, 10};
    const auto torch =
        split(dice.pick({"", "", "2.5.1", "1.11.0 10.2", "1.12.1 11.3", "1.13.1 11.7", "2.0.1 11.7",
                         "2.1.2 12.1", "2.5.1 12.4", "2.7.1 11.8", "2.7.1 12.8", "2.9.1 13.0"}),
              ' ');
    if (torch.size() == 1) machine.torch = {BuildInfo::Kind::cpu, torch[0], {}};
    if (torch.size() == 2) machine.torch = {BuildInfo::Kind::cuda, torch[0], version_of(torch[1])};
    if (dice.flip()) machine.declared = version_of(dice.pick(series));
    if (dice.below(4) == 0) machine.fixed_architectures = {37, 50, 75};
    machine.uses_cufft = dice.below(4) == 0;
    machine.has_old_sources = dice.below(4) == 0;
    machine.has_empty_submodule = dice.below(8) == 0;
    return machine;
}

doctor::Findings faults_of(const ModelMachine& machine) {
    auto findings = doctor::diagnose(machine.facts());
    // This one's first fix is a way of building, and changes nothing on the machine.
    remove_where(findings, [](const Finding& it) {
        return it.severity == Severity::note || it.code == doctor::FindingCode::driver_minor_compat;
    });
    return findings;
}

/// What went wrong in following the advice to its end; empty if nothing did.
std::string follow_the_advice(ModelMachine machine, std::set<doctor::FindingCode>& seen) {
    constexpr int most_steps = 10;
    std::string story;
    auto faults = faults_of(machine);
    for (int step = 0; !faults.empty(); ++step) {
        const auto first = faults.front();
        seen.insert(first.code);
        story += first.message + "\n  " + first.fix + "\n";
        if (step == most_steps) return story + "the fixes go round in a circle";
        if (!machine.follow(first.fix)) return story + "that cannot be typed";
        const auto earlier = std::exchange(faults, faults_of(machine));
        for (const auto& fault : faults) {
            if (fault.message == first.message) return story + "the finding stays";
            const bool is_new = !any_of(earlier, [&](const Finding& it) {
                return it.code == fault.code && it.severity == fault.severity;
            });
            if (is_new && fault.severity == Severity::error) return story + "a new error: " + fault.message;
        }
    }
    return "";
}

TEST(FixesThatWork, TheFirstFixRemovesItsFindingAndCausesNoError) {
    constexpr unsigned machines = 300;
    std::set<doctor::FindingCode> seen;
    for (unsigned seed = 0; seed < machines; ++seed) {
        Dice dice(seed);
        ASSERT_EQ(follow_the_advice(random_machine(dice), seen), "") << "seed " << seed;
    }
    EXPECT_GE(seen.size(), 10U);
}

}  // namespace
}  // namespace cudaenv::test
