#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"

namespace cudaenv::doctor {
namespace {

void check_homes(const Facts& facts, Findings& findings) {
    for (const auto& home : facts.homes) {
        if (home.defect.empty()) continue;
        const auto line = set_variable(
            facts, home.name, home.correction.empty() ? std::nullopt : OptionalString(home.correction));
        findings.push_back({FindingCode::cuda_home_invalid, Severity::error,
                            fmt::format("{} is {}: {}{}", home.name, home.value, home.defect,
                                        home.set_at.empty() ? "" : "; it is set at " + home.set_at),
                            home.set_at.empty() ? line : "change that line to: " + line});
    }
}

bool is_entered(const Facts& facts, const RunEnvironment& environment) {
    return facts.shell.toolkit && facts.shell.toolkit->folder() == environment.toolkit.folder();
}

std::string command_line(const Facts& facts, const RunEnvironment& environment) {
    Strings words;
    for (const auto& word : environment.command) words.push_back(quote_path(facts, word));
    return join(words, " ");
}

std::string build_inside(const Facts& facts, const RunEnvironment& environment) {
    return fmt::format("put `cudaenv exec` before your build command, as in `{} cudaenv exec make`",
                       command_line(facts, environment));
}

void check_run_environments(const Facts& facts, Findings& findings) {
    if (!facts.has_chosen_toolkit()) return;
    const auto& chosen = *facts.chosen_toolkit()->series;
    for (const auto& it : facts.run_environments) {
        if (it.toolkit.series == chosen || is_entered(facts, it)) continue;
        findings.push_back(
            {FindingCode::selectors_disagree, Severity::warning,
             fmt::format("{} gives {}, but `{}` puts the nvcc {} of its environment first on PATH",
                         facts.choice->origin.str(), chosen.str(), command_line(facts, it),
                         it.toolkit.series->str()),
             build_inside(facts, it)});
    }
}

/// What makes the variables follow the choice.
std::string activate_choice(const Facts& facts) {
    for (const auto& environment : facts.run_environments) {
        if (is_entered(facts, environment)) return build_inside(facts, environment);
    }
    const auto series = facts.torch_cuda() ? facts.torch_cuda()
                        : facts.in_use     ? std::optional(facts.in_use->series())
                                           : std::nullopt;
    Strings steps;
    if (!facts.has_chosen_toolkit() && series) {
        const bool everywhere = facts.env.rules().is_windows() && facts.has_toolkit(*series);
        steps.push_back(everywhere ? "cudaenv global " + series->str() : use_toolkit(facts, *series));
    }
    if (!facts.init_line.empty()) steps.push_back(facts.init_line);
    return steps.empty() ? activate_chosen_toolkit(facts) : join(steps, "\n");
}

void check_selectors(const Facts& facts, Findings& findings) {
    std::vector<std::pair<std::string, const Toolkit*>> selectors;
    if (facts.has_chosen_toolkit())
        selectors.emplace_back(facts.choice->origin.str(), facts.chosen_toolkit());
    if (facts.shell.usable()) selectors.emplace_back("nvcc on PATH", &*facts.shell.toolkit);
    for (const auto& home : facts.homes) {
        if (home.lookup.usable()) selectors.emplace_back(home.name, &*home.lookup.toolkit);
    }
    if (facts.cmake.usable() && facts.cmake.selector)
        selectors.emplace_back(*facts.cmake.selector, &*facts.cmake.toolkit);
    const auto differs = [&](const auto& it) {
        return it.second->folder() != selectors.front().second->folder();
    };
    if (any_of(selectors, differs)) {
        const bool by_version = any_of(
            selectors, [&](const auto& it) { return it.second->series != selectors.front().second->series; });
        Strings parts;
        for (const auto& [name, toolkit] : selectors)
            parts.push_back(name + " gives " +
                            (by_version ? toolkit->series->str() : toolkit->folder().string()));
        findings.push_back({FindingCode::selectors_disagree, by_version ? Severity::error : Severity::warning,
                            format_list(parts) + "; PyTorch would take " + facts.pytorch.str(),
                            activate_choice(facts)});
    } else if (facts.nvcc_is_shim && facts.homes.empty() && facts.torch_cuda()) {
        findings.push_back({FindingCode::selectors_disagree, Severity::warning,
                            "only the shims are active, so PyTorch would take " + facts.pytorch.str(),
                            activate_choice(facts)});
    } else if (selectors.size() == 1 && facts.has_chosen_toolkit()) {
        findings.push_back({FindingCode::not_active, Severity::note,
                            "the chosen toolkit is not active in this shell", activate_choice(facts)});
    }
}

}  // namespace

Findings check_choice(const Facts& facts) {
    Findings findings;
    if (facts.choice_error) {
        findings.push_back({facts.choice_is_missing ? FindingCode::pin_missing : FindingCode::pin_invalid,
                            Severity::error, facts.choice_error->what(),
                            facts.choice_error->hints().empty() ? "correct the file"
                                                                : join(facts.choice_error->hints(), "\n")});
    }
    for (const auto& warning : facts.warnings)
        findings.push_back(
            {FindingCode::unknown_key, Severity::warning, warning, "correct or delete that line"});
    check_homes(facts, findings);
    check_selectors(facts, findings);
    check_run_environments(facts, findings);
    if (const auto& shadow = facts.machine_shadow) {
        findings.push_back(
            {FindingCode::machine_path_shadows, Severity::warning,
             fmt::format(
                 "your default is CUDA {}, but the machine's Path comes before yours, and gives new programs {}",
                 shadow->chosen.str(), shadow->nvcc.string()),
             fix_for_machine_path(shadow->chosen.str())});
    }
    return findings;
}

}  // namespace cudaenv::doctor
