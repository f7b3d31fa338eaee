#include "workflows/project_cuda.hpp"

#include <fmt/format.h>

#include "diagnosis/advice/match.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/obstacles.hpp"

namespace cudaenv {
namespace {

using doctor::Facts;
using doctor::SetUp;
using doctor::Situation;
using Outcome = project::Decision::Outcome;

/// The best set-up with this toolkit that replaces no installed framework.
std::optional<SetUp> setup_around(Situation situation, const Version& series) {
    situation.declared = {series};
    situation.is_allowed = [&](const Version& it) { return it == series; };
    const auto setups = rank_setups(situation);
    const bool is_installed = situation.framework && situation.framework->installed;
    const auto* best = find_first(setups, [&](const SetUp& it) { return !is_installed || !it.framework; });
    return best != nullptr ? std::optional(*best) : std::nullopt;
}

std::string describe_setup(const SetUp& setup) {
    const auto& build = setup.framework;
    return "CUDA " + setup.toolkit.str() +
           (build ? fmt::format(" with {} {}", title_of(build->framework), build->version.str()) : "");
}

/// What would have to change in the sources, under `setup`.
Strings edits_for(const Facts& facts, const SetUp& setup) {
    if (!facts.project) return {};
    doctor::BuildVersions versions;
    versions.cuda = setup.toolkit;
    if (setup.framework && setup.framework->framework == FrameworkId::pytorch)
        versions.pytorch = setup.framework->version;
    Strings edits;
    for (const auto& finding : outdated_source_findings(*facts.project, versions))
        edits.push_back(fmt::format("then {}: {}", finding.message, finding.fix));
    return edits;
}

std::string describe_targets(const Situation& situation) {
    Strings names;
    for (const auto& target : targets_of(situation)) {
        const auto* gpu =
            find_first(situation.driver.gpus, [&](const auto& it) { return it.sm == target.sm; });
        names.push_back(gpu != nullptr ? fmt::format("{} (sm_{})", gpu->name, target.sm)
                                       : fmt::format("sm_{}", target.sm));
    }
    return format_list(names);
}

Strings hints_for(const Facts& facts, const SetUp& setup) {
    Strings hints;
    const auto commands = commands_for(facts, setup);
    for (const auto line : lines_of(commands)) hints.push_back("run `" + std::string(line) + "`");
    append(hints, edits_for(facts, setup));
    return hints;
}

Notice warn_of_ptx(const Facts& facts, Situation situation, const SetUp& setup) {
    auto notice = Notice::warning(
        fmt::format("CUDA {} does not know {}, so `cudaenv build` compiles for {}, which runs there",
                    setup.toolkit.str(), describe_targets(situation), pin_text(setup.architectures)));
    situation.declared = {setup.toolkit};
    const auto setups = rank_setups(situation);
    if (const auto* native = find_first(setups, [](const SetUp& it) { return !it.uses_ptx; })) {
        notice.hints = {"the nearest set-up that knows it is " + describe_setup(*native)};
        if (!native->framework) append(notice.hints, hints_for(facts, *native));
    }
    return notice;
}

std::string describe_obstacle(const Situation& situation, const Version& series) {
    if (situation.driver.support_for(series) == DriverSupport::none && situation.architectures.empty())
        return fmt::format("driver {} cannot run what CUDA {} builds", situation.driver.label, series.str());
    const auto& need = situation.framework;
    return fmt::format("{}CUDA {} cannot build code that runs on {}",
                       need ? title_of(need->id) + " for " : "", series.str(), describe_targets(situation));
}

Notice describe_weaker(const project::CudaEvidence& evidence) {
    return Notice::info(doctor::describe_evidence(evidence) + ", but that is weaker evidence");
}

/// The line that decided, and those that disagree.
Notices describe_decision(const project::Decision& decision) {
    Notices notices;
    for (const auto& evidence : decision.deciding)
        notices.push_back(Notice::info(doctor::describe_evidence(evidence)));
    constexpr std::size_t most_shown = 5;
    const auto& weaker = decision.disagreeing;
    for (std::size_t i = 0; i < std::min(weaker.size(), most_shown); ++i)
        notices.push_back(describe_weaker(weaker[i]));
    if (weaker.size() > most_shown)
        notices.push_back(
            Notice::info(fmt::format("and {} more with weaker evidence", weaker.size() - most_shown)));
    return notices;
}

[[noreturn]] void reject_conflict(const Facts& facts) {
    const auto& decision = facts.project->cuda;
    Strings hints;
    for (const auto& evidence : decision.deciding) hints.push_back(doctor::describe_evidence(evidence));
    Strings choices;
    for (const auto& series : decision.versions)
        choices.push_back(
            fmt::format("`cudaenv local {}{}`", series.str(), facts.has_toolkit(series) ? "" : " --force"));
    hints.push_back("choose with " + format_list(choices, "or") + ", and run `cudaenv sync`");
    throw Error("the project's files ask for different versions of CUDA", hints);
}

[[noreturn]] void reject_lack_of_evidence(const Facts& facts) {
    if (!facts.frameworks.empty()) {
        throw Error("no toolkit suits " + describe_framework(facts.frameworks.front().framework),
                    {"`cudaenv doctor` says how to get a CUDA build"});
    }
    Strings hints = facts.failed_probes;
    if (facts.project) {
        for (const auto& note : facts.project->files.notes)
            hints.push_back(note.where.str() + ": " + note.message);
    }
    hints.emplace_back("activate the project's environment, or name it with --python");
    hints.emplace_back(facts.project ? "or let `cudaenv sync` take a version that suits this machine"
                                     : "or go into the project's folder first");
    throw Error((facts.python ? "there is no CUDA framework in " + facts.python->program.string()
                              : "there is no working python on PATH") +
                    (facts.project ? ", and the project's files name no version of CUDA" : ""),
                hints);
}

NeededCuda cuda_for_framework(const Facts& facts, const Framework& framework) {
    NeededCuda needed{*framework.build().cuda,
                      {Notice::info(fmt::format("{} was built for {}", framework.name(),
                                                describe_build(framework.build())))}};
    if (needed.series.size() == 1) {
        const auto best = best_toolkit(facts);
        needed.series =
            best && best->toolkit.starts_with(needed.series) ? best->toolkit : needed.series.series();
    }
    if (facts.project && !facts.project->cuda.allows(needed.series)) {
        for (const auto& evidence : facts.project->cuda.deciding)
            needed.reasons.push_back(describe_weaker(evidence));
    }
    append(needed.reasons, check_against_hardware(facts, needed.series));
    return needed;
}

NeededCuda cuda_for_files(const Facts& facts) {
    const auto& decision = facts.project->cuda;
    const auto situation = doctor::situation_for_choosing(facts);
    const auto asked = rank_setups(without_hardware(situation)).front().toolkit;
    const auto setups = rank_setups(situation);
    NeededCuda needed{setups.empty() ? asked : setups.front().toolkit, describe_decision(decision)};
    if (!decision.allows(needed.series)) {
        needed.reasons.push_back(
            Notice::warning(fmt::format("{}; the nearest set-up that can work is {}",
                                        describe_obstacle(situation, asked), describe_setup(setups.front())),
                            edits_for(facts, setups.front())));
    } else if (decision.outcome != Outcome::decided) {
        needed.reasons.push_back(Notice::info(fmt::format(
            "{}CUDA {} {}", decision.deciding.empty() ? "the project's files name no version of CUDA; " : "",
            needed.series.str(),
            needed.series == situation.in_use ? "is in use here, and fits"
                                              : "fits the sources and this machine best")));
    }
    append(needed.reasons, check_against_hardware(facts, needed.series));
    return needed;
}

}  // namespace

NeededCuda cuda_for_project(const Facts& facts, WithoutEvidence without_evidence) {
    std::vector<Framework> frameworks;
    for (const auto& it : facts.frameworks) frameworks.push_back(it.framework);
    if (const auto* framework = deciding_framework(frameworks)) return cuda_for_framework(facts, *framework);
    if (!facts.project) reject_lack_of_evidence(facts);
    const auto outcome = facts.project->cuda.outcome;
    if (outcome == Outcome::conflict) reject_conflict(facts);
    const bool has_wrong_framework = facts.torch() != nullptr && frameworks_matter(facts);
    if (outcome == Outcome::none && (without_evidence == WithoutEvidence::refuse || has_wrong_framework))
        reject_lack_of_evidence(facts);
    return cuda_for_files(facts);
}

Notices check_against_hardware(const Facts& facts, const Version& series) {
    auto situation = situation_of(facts);
    // A framework that does not go with this toolkit is another fault.
    if (!setup_around(without_hardware(situation), series)) situation.framework.reset();
    if (const auto setup = setup_around(situation, series))
        return setup->uses_ptx ? Notices{warn_of_ptx(facts, situation, *setup)} : Notices{};
    situation.declared = {series};
    auto notice = Notice::warning(describe_obstacle(situation, series));
    if (const auto setups = rank_setups(situation); !setups.empty()) {
        notice.message += "; the nearest set-up that can work is " + describe_setup(setups.front());
        notice.hints = hints_for(facts, setups.front());
    }
    return {notice};
}

}  // namespace cudaenv
