#include "diagnosis/doctor/checks.hpp"

namespace cudaenv::doctor {

Findings check_probes(const Facts& facts) {
    Findings findings;
    for (const auto& failure : facts.failed_probes) {
        findings.push_back({FindingCode::probe_failed, Severity::note,
                            failure + ", so some checks were left out", "run it by hand to see why"});
    }
    return findings;
}

std::vector<Check> all_checks() {
    return {check_choice,        check_frameworks,     check_extensions, check_cudnn,
            check_driver,        check_driver_library, check_nvcc_flags, check_host_compiler,
            check_visual_studio, check_toolkit,        check_project,    check_probes};
}

Findings diagnose(const Facts& facts, const std::vector<Check>& checks) {
    Findings findings;
    for (const auto check : checks) {
        for (auto& finding : check(facts)) add_once(findings, std::move(finding));
    }
    sort_by_severity(findings);
    // A failed compile is most likely the effect of any error that comes before it.
    auto* compile =
        find_first(findings, [](const Finding& it) { return it.code == FindingCode::compile_failed; });
    if (compile != nullptr && compile != &findings.front()) compile->fix = "fix the other errors first";
    return findings;
}

}  // namespace cudaenv::doctor
