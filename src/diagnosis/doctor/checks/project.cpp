#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/obstacles.hpp"

// Reading source is inexact, so none of these is an error.
namespace cudaenv::doctor {
namespace {

void check_submodules(const Facts& facts, Findings& findings) {
    const auto& files = facts.project->files;
    for (const auto& [folder, where] : files.empty_submodules) {
        const auto top = (files.folder / where.file).parent_path();
        findings.push_back(
            {FindingCode::submodule_empty, Severity::warning,
             fmt::format("{} lists the submodule {}, which was not checked out", where.str(), folder),
             fmt::format("git -C {} submodule update --init --recursive", quote_path(facts, top))});
    }
}

void check_declared_cuda(const Facts& facts, Findings& findings) {
    const auto& declared = facts.project->cuda;
    if (!facts.in_use || declared.deciding.empty() || declared.allows(facts.in_use->series())) return;
    const auto& series = facts.in_use->series();
    const auto best = best_toolkit(facts);
    std::string fix = best && best->toolkit != series ? commands_for(facts, *best) : "";
    if (!fix.empty() && facts.is_pinned())
        fix = join_alternatives({fmt::format("keep {} if the project builds", series.str()), fix});
    if (fix.empty() && !facts.is_pinned())
        fix = use_toolkit(facts, series) + "   # keeps it, since it suits what is installed";
    if (fix.empty())
        fix = fmt::format("keep {} if the project builds, since it suits what is installed", series.str());
    findings.push_back(
        {FindingCode::project_mismatch, facts.is_pinned() ? Severity::note : Severity::warning,
         fmt::format("{}, but the toolkit is {}", describe_evidence(declared.deciding.front()), series.str()),
         fix});
}

void check_components(const Facts& facts, Findings& findings) {
    for (const auto& need : needed_components(facts)) {
        // The check of the frameworks reports a library that the loader lacks.
        const bool is_reported = any_of(facts.frameworks, [&](const FrameworkFacts& it) {
            return any_of(it.missing_libraries,
                          [&](const auto& missing) { return missing.component == need.component; });
        });
        if (is_reported || !is_one_of(need.component, facts.missing_components)) continue;

        findings.push_back({FindingCode::component_missing, Severity::warning,
                            fmt::format("{} {}, which CUDA {} lacks here", need.reason, need.component->title,
                                        facts.in_use->series().str()),
                            facts.is_pinned()
                                ? "cudaenv sync"
                                : use_toolkit(facts, facts.in_use->series()) + " && cudaenv sync"});
    }
}

void check_build_files(const Facts& facts, const project::Build& build, Findings& findings) {
    Strings reported;
    for (const auto* line : wrong_toolkit_lines(facts, build)) {
        if (!is_one_of(line->where.file, reported)) findings.push_back(hard_coded_toolkit(facts, *line));
        reported.push_back(line->where.file);
    }
    for (const auto* line : architecture_lines(facts, build)) {
        if (!architecture_fault(facts, *line).empty()) findings.push_back(hard_coded_arch(facts, *line));
    }
}

BuildVersions versions_in_use(const Facts& facts) {
    BuildVersions versions;
    if (facts.torch() != nullptr)
        versions.pytorch = Version::leading(facts.torch()->framework.build().version);
    if (!facts.in_use) return versions;
    versions.cuda = facts.in_use->series();
    const auto& compilers = facts.in_use->compilers;
    if (!compilers.empty() && compilers.front().family == Compiler::Family::gcc)
        versions.gcc = compilers.front().version;
    return versions;
}

}  // namespace

Findings check_project(const Facts& facts) {
    Findings findings;
    check_components(facts, findings);
    if (!facts.project) return findings;
    check_submodules(facts, findings);
    check_declared_cuda(facts, findings);
    append(findings, outdated_source_findings(*facts.project, versions_in_use(facts)));
    if (!facts.in_use) return findings;
    for (const auto* build : facts.project->builds()) check_build_files(facts, *build, findings);
    return findings;
}

}  // namespace cudaenv::doctor
