#include "diagnosis/advice/finding.hpp"

#include <tuple>

#include "core/base/text.hpp"

namespace cudaenv::doctor {
namespace {

constexpr std::pair<FindingCode, std::string_view> finding_names[] = {
    {FindingCode::pin_invalid, "pin-invalid"},
    {FindingCode::pin_missing, "pin-missing"},
    {FindingCode::unknown_key, "unknown-key"},
    {FindingCode::cuda_home_invalid, "cuda-home-invalid"},
    {FindingCode::selectors_disagree, "selectors-disagree"},
    {FindingCode::not_active, "not-active"},
    {FindingCode::machine_path_shadows, "machine-path-shadows"},
    {FindingCode::framework_shadowed, "framework-shadowed"},
    {FindingCode::framework_cpu_build, "framework-cpu-build"},
    {FindingCode::framework_mismatch, "framework-mismatch"},
    {FindingCode::framework_library_missing, "framework-library-missing"},
    {FindingCode::wheel_library_shadowed, "wheel-library-shadowed"},
    {FindingCode::cudnn_mismatch, "cudnn-mismatch"},
    {FindingCode::extension_mismatch, "extension-mismatch"},
    {FindingCode::extension_no_gpu_code, "extension-no-gpu-code"},
    {FindingCode::torch_arch_list, "torch-arch-list"},
    {FindingCode::wrong_libcuda, "wrong-libcuda"},
    {FindingCode::driver_too_old, "driver-too-old"},
    {FindingCode::driver_minor_compat, "driver-minor-compat"},
    {FindingCode::no_driver, "no-driver"},
    {FindingCode::gpu_unsupported, "gpu-unsupported"},
    {FindingCode::nvcc_flags_invalid, "nvcc-flags-invalid"},
    {FindingCode::msvc_missing, "msvc-missing"},
    {FindingCode::host_compiler_unsupported, "host-compiler-unsupported"},
    {FindingCode::vs_integration_missing, "vs-integration-missing"},
    {FindingCode::glibc_unsupported, "glibc-unsupported"},
    {FindingCode::toolkit_runtime_only, "toolkit-runtime-only"},
    {FindingCode::no_toolkit, "no-toolkit"},
    {FindingCode::submodule_empty, "submodule-empty"},
    {FindingCode::project_mismatch, "project-mismatch"},
    {FindingCode::component_missing, "component-missing"},
    {FindingCode::hard_coded_toolkit, "hard-coded-toolkit"},
    {FindingCode::hard_coded_arch, "hard-coded-arch"},
    {FindingCode::source_outdated, "source-outdated"},
    {FindingCode::stale_build, "stale-build"},
    {FindingCode::toolkit_mixed, "toolkit-mixed"},
    {FindingCode::toolkit_incomplete, "toolkit-incomplete"},
    {FindingCode::compile_failed, "compile-failed"},
    {FindingCode::run_failed, "run-failed"},
    {FindingCode::probe_failed, "probe-failed"},
};

}  // namespace

std::string_view name_of(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "note";
}

std::string_view name_of(FindingCode code) {
    return find_first(finding_names, [&](const auto& it) { return it.first == code; })->second;
}

std::vector<FindingCode> all_finding_codes() {
    std::vector<FindingCode> codes;
    for (const auto& entry : finding_names) codes.push_back(entry.first);
    return codes;
}

void sort_by_severity(Findings& findings) {
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return std::tie(a.severity, a.code) < std::tie(b.severity, b.code);
    });
}

bool has_errors(const Findings& findings) {
    return any_of(findings, [](const Finding& it) { return it.severity == Severity::error; });
}

}  // namespace cudaenv::doctor
