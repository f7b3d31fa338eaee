#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/framework_fit.hpp"

namespace cudaenv::doctor {
namespace {

void check_driver_version(const Facts& facts, Findings& findings) {
    const auto& driver = facts.driver;
    const auto support = [&](const Version& series) { return support_in_force(facts, series); };
    const auto series = facts.in_use ? std::optional(facts.in_use->series()) : std::nullopt;
    if (series &&
        (support(*series) == DriverSupport::none || support(*series) == DriverSupport::native_code_only)) {
        const auto older =
            support(*series) == DriverSupport::none ? fix_for_hardware(facts) : use_toolkit_that(facts, {});
        const auto fix = join_alternatives({older, upgrade_driver(facts, *series)});
        findings.push_back(
            support(*series) == DriverSupport::none
                ? Finding{FindingCode::driver_too_old, Severity::error,
                          fmt::format("driver {} cannot run what CUDA {} builds", driver.label,
                                      series->str()),
                          fix}
                : Finding{
                      FindingCode::driver_minor_compat, Severity::warning,
                      fmt::format(
                          "driver {} is older than CUDA {}: code built for this exact GPU runs, but its PTX does not",
                          driver.label, series->str()),
                      join_alternatives({"build with -arch=native, or the GPU's own sm", fix})});
    }
    for (const auto& it : facts.frameworks) {
        const auto& framework = it.framework;
        if (!is_too_new_for_driver(facts, it)) continue;
        findings.push_back(
            {FindingCode::driver_too_old, Severity::error,
             fmt::format("driver {} cannot run {}, built for {}; switching toolkits will not help",
                         driver.label, framework.name(), describe_build(framework.build())),
             join_alternatives({install_framework(facts, framework.id, framework.build().version),
                                upgrade_driver(facts, framework.build().cuda->series())})});
    }
}

void check_gpu(const Facts& facts, const Gpu& gpu, Findings& findings) {
    const auto able = series_for_architecture(*gpu.sm);
    const auto what = fmt::format("{} (sm_{})", gpu.name, *gpu.sm);
    for (const auto& it : facts.frameworks) {
        const auto& build = it.framework.build();
        if (!lacks_code_for(gpu, it)) continue;
        findings.push_back(
            {FindingCode::gpu_unsupported, Severity::error,
             fmt::format("{}, built for {}, has no code for {}; switching toolkits will not help",
                         it.framework.name(), describe_build(build), what),
             install_framework(facts, it.framework.id, build.version)});
    }
    const auto known = facts.in_use ? facts.in_use->architectures : std::vector<int>();
    if (known.empty() || is_one_of(*gpu.sm, known) || reaches_through_ptx(facts, gpu)) return;
    if (const int newest = *std::max_element(known.begin(), known.end()); able.empty() && *gpu.sm > newest) {
        findings.push_back(
            {FindingCode::gpu_unsupported, Severity::warning,
             fmt::format("CUDA {} cannot compile for {}, and cudaenv's tables do not say which toolkit can",
                         facts.in_use->series().str(), what),
             join_alternatives({"cudaenv sync" + arch_option(facts, {{newest, true}}),
                                "take the newest toolkit in `cudaenv install --list`"})});
    } else if (!able.empty()) {
        findings.push_back(
            {FindingCode::gpu_unsupported, Severity::error,
             fmt::format("CUDA {} cannot compile for {}; the toolkits that can are {}",
                         facts.in_use->series().str(), what, format_range(able)),
             framework_must_change(facts)
                 ? follow_the_new_framework
                 : join_alternatives({fix_for_hardware(facts), "see `cudaenv install --list`"})});
    }
}

}  // namespace

Findings check_driver(const Facts& facts) {
    Findings findings;
    if (facts.driver.version) {
        check_driver_version(facts, findings);
    } else if (!facts.driver.library_mismatch && !facts.driver.is_jetson) {
        findings.push_back({FindingCode::no_driver, Severity::note,
                            "there is no NVIDIA driver here, which is fine for building",
                            "run your programs on a machine with a GPU"});
    }
    std::vector<int> seen;
    for (const auto& gpu : facts.driver.gpus) {
        if (!gpu.sm || is_one_of(*gpu.sm, seen)) continue;
        seen.push_back(*gpu.sm);
        check_gpu(facts, gpu, findings);
    }
    return findings;
}

}  // namespace cudaenv::doctor
