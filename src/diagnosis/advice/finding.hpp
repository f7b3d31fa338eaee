#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cudaenv::doctor {

enum class Severity { error, warning, note };
std::string_view name_of(Severity severity);

/// A report lists findings of one severity in this order, which puts causes before their effects.
enum class FindingCode {
    pin_invalid,
    pin_missing,
    unknown_key,
    cuda_home_invalid,
    selectors_disagree,
    not_active,
    machine_path_shadows,
    framework_shadowed,
    framework_cpu_build,
    framework_mismatch,
    framework_library_missing,
    wheel_library_shadowed,
    cudnn_mismatch,
    extension_mismatch,
    extension_no_gpu_code,
    torch_arch_list,
    wrong_libcuda,
    driver_too_old,
    driver_minor_compat,
    no_driver,
    gpu_unsupported,
    nvcc_flags_invalid,
    msvc_missing,
    host_compiler_unsupported,
    vs_integration_missing,
    glibc_unsupported,
    toolkit_runtime_only,
    no_toolkit,
    submodule_empty,
    project_mismatch,
    component_missing,
    hard_coded_toolkit,
    hard_coded_arch,
    source_outdated,
    stale_build,
    toolkit_mixed,
    toolkit_incomplete,
    compile_failed,
    run_failed,
    probe_failed,
};
/// As users and their scripts know it, such as "pin-missing". These names never change.
std::string_view name_of(FindingCode code);
std::vector<FindingCode> all_finding_codes();

struct Finding {
    FindingCode code;
    Severity severity;
    std::string message;
    std::string fix;

    friend bool operator==(const Finding& a, const Finding& b) {
        return a.code == b.code && a.severity == b.severity && a.message == b.message && a.fix == b.fix;
    }
};
using Findings = std::vector<Finding>;

bool has_errors(const Findings& findings);
/// Errors first, and causes before their effects.
void sort_by_severity(Findings& findings);

}  // namespace cudaenv::doctor
