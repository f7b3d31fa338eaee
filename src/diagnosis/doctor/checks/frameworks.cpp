#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/framework_fit.hpp"

namespace cudaenv::doctor {
namespace {

/// Returns whether the copy that is imported is the wrong one.
bool check_shadowing(const Facts& facts, const FrameworkFacts& it, Findings& findings) {
    const auto& framework = it.framework;
    const auto* hidden = find_first(framework.hidden, [&](const FrameworkCopy& copy) {
        return copy.build.cuda && copy.build.cuda != framework.build().cuda;
    });
    // An environment's own CUDA build over the system's is what environments are for.
    if (hidden == nullptr || (framework.build().cuda && !it.in_stray_place)) return false;
    findings.push_back(
        {FindingCode::framework_shadowed, framework.build().cuda ? Severity::warning : Severity::error,
         fmt::format("{} in {} ({}) hides the one in {} ({})", framework.name(),
                     framework.imported.folder.string(), describe_build(framework.build()),
                     hidden->folder.string(), describe_build(hidden->build)),
         join_alternatives({fmt::format("{} -m pip uninstall {}", quote_path(facts, facts.python->program),
                                        framework.package()),
                            contains(framework.imported.folder.generic_string(), "/.local/")
                                ? set_variable(facts, "PYTHONNOUSERSITE", "1")
                                : ""})});
    return true;
}

void check_cpu_build(const Facts& facts, const FrameworkFacts& it, Findings& findings) {
    const auto& framework = it.framework;
    const auto kind = framework.build().kind;
    if (kind != BuildInfo::Kind::cpu && kind != BuildInfo::Kind::rocm) return;
    // A CPU build of a helper, such as ONNX Runtime beside a CUDA PyTorch, is usual.
    const bool another_has_cuda = any_of(facts.frameworks, [](const FrameworkFacts& other) {
        return other.framework.build().cuda.has_value();
    });
    if (another_has_cuda && framework.id != FrameworkId::pytorch) return;
    auto message = fmt::format("{} is a {} build, so no toolkit can help", framework.name(),
                               kind == BuildInfo::Kind::cpu ? "CPU" : "ROCm");
    auto fix = install_framework(facts, framework.id, framework.build().version);
    if (!it.cpu_packages.empty()) {
        message += fmt::format("; conda keeps the CPU build as long as the environment has {}",
                               format_list(it.cpu_packages));
        fix = fmt::format("conda remove {}\n{}", join(it.cpu_packages, " "), fix);
    }
    findings.push_back({FindingCode::framework_cpu_build,
                        is_useless_without_cuda(it) ? Severity::error : Severity::warning, message, fix});
}

/// Whether `series` suits the GPUs and the driver, where the framework's own CUDA does not.
bool is_needed_for_the_hardware(const Facts& facts, const Version& series, const Version& own) {
    const auto setups = rank_setups(situation_of(facts));
    const auto suits = [&](const Version& toolkit) {
        return any_of(setups, [&](const SetUp& it) {
            return !it.framework && it.toolkit == toolkit && it.is_native();
        });
    };
    return suits(series) && !suits(own);
}

void check_mismatch(const Facts& facts, const FrameworkFacts& it, Findings& findings) {
    const auto& cuda = it.framework.build().cuda;
    const bool is_torch = it.framework.id == FrameworkId::pytorch;
    // Only PyTorch compiles against the toolkit. The others need at most its libraries.
    if (!cuda || (!is_torch && it.brings_runtime)) return;
    const auto chosen = facts.in_use ? std::optional(facts.in_use->series()) : std::nullopt;
    const bool by_lookup =
        is_torch && facts.pytorch.usable() && !facts.pytorch.toolkit->series->starts_with(*cuda);
    const auto series = by_lookup ? facts.pytorch.toolkit->series : chosen;
    if (!series || series->starts_with(*cuda)) return;
    // With nothing chosen, what PyTorch itself would take is all that counts.
    if (is_torch && !by_lookup && facts.pytorch.usable() && !facts.has_chosen_toolkit()) return;
    const bool same_major = series->major_number() == cuda->major_number();
    if (!is_torch && same_major && series->major_number() >= 11) return;

    auto message = fmt::format("{} was built for CUDA {}, but ", it.framework.name(), cuda->str());
    message += by_lookup ? "would take " + facts.pytorch.str() : "the toolkit is " + series->str();
    if (is_torch)
        message += same_major ? "; PyTorch only warns, and apex refuses" : "; it refuses to build extensions";
    if (is_needed_for_the_hardware(facts, *series, *cuda)) {
        return findings.push_back(
            {FindingCode::framework_mismatch, Severity::note, message,
             fmt::format("keep {}, since {} does not suit this GPU or driver", series->str(), cuda->str())});
    }
    const bool only_inactive = chosen && chosen->starts_with(*cuda) && facts.has_chosen_toolkit();
    const auto fix = only_inactive ? any_toolkit(facts)
                     : !suits_hardware(facts, it)
                         ? install_framework(facts, it.framework.id, it.framework.build().version)
                     : framework_must_change(facts) ? follow_the_new_framework
                     : is_torch                     ? use_best_toolkit(facts)
                                                    : use_toolkit(facts, *cuda);
    findings.push_back(
        {FindingCode::framework_mismatch, same_major ? Severity::warning : Severity::error, message, fix});
}

void check_libraries(const Facts& facts, const FrameworkFacts& it, Findings& findings) {
    // TensorFlow loads them only once it has found a GPU, and works without.
    const bool is_needed_here = it.framework.id != FrameworkId::tensorflow || facts.driver.version;
    for (const auto& [name, component, major_number] : it.missing_libraries) {
        const auto& build = it.framework.build();
        auto fix = use_toolkit(facts, *build.cuda);
        if (facts.has_chosen_toolkit() && facts.in_use->series().starts_with(*build.cuda)) {
            fix = join_alternatives({facts.init_line, "add the line library_path=always to .cuda-version"});
        }
        if (component->is_addon()) {
            fix = fmt::format("cudaenv install {} --with {}={}", build.cuda->str(), component->name,
                              major_number);
        } else if (it.framework.imported.has_conda_package("cudatoolkit")) {
            fix = join_alternatives({"conda install cudatoolkit=" + build.cuda->str(), fix});
        }
        findings.push_back({FindingCode::framework_library_missing,
                            is_needed_here ? Severity::error : Severity::note,
                            fmt::format("{} needs {}{}, which the loader cannot find", it.framework.name(),
                                        name, is_needed_here ? "" : " on a machine with a GPU"),
                            fix});
    }
}

void check_wheel_libraries(const Facts& facts, Findings& findings) {
    if (facts.shadowed_libraries.empty()) return;
    const auto& first = facts.shadowed_libraries.front();
    const auto more = facts.shadowed_libraries.size() - 1;
    findings.push_back(
        {FindingCode::wheel_library_shadowed, Severity::warning,
         fmt::format("{} on LD_LIBRARY_PATH hides {} in {}{}, which can break `import torch`", first.entry,
                     first.name, first.wheel_folder.string(),
                     more == 0 ? "" : fmt::format(" and {} more", more)),
         "take that entry out of LD_LIBRARY_PATH; if cudaenv put it there, add library_path=never to .cuda-version"});
}

}  // namespace

Findings check_frameworks(const Facts& facts) {
    Findings findings;
    for (const auto& it : facts.frameworks) {
        if (!check_shadowing(facts, it, findings)) check_cpu_build(facts, it, findings);
        check_mismatch(facts, it, findings);
        check_libraries(facts, it, findings);
    }
    check_wheel_libraries(facts, findings);
    if (facts.torch_cuda() && facts.driver.gpus.empty() && facts.env.text("TORCH_CUDA_ARCH_LIST").empty() &&
        (!facts.choice || facts.choice->pin.architectures.empty())) {
        const auto example = pin_text(suggested_architectures(facts));
        findings.push_back(
            {FindingCode::torch_arch_list, Severity::note,
             "on a machine without a GPU, a PyTorch extension builds only if TORCH_CUDA_ARCH_LIST names the GPUs that it will run on",
             join_alternatives({set_variable(facts, "TORCH_CUDA_ARCH_LIST", example) + "   # for example",
                                "cudaenv sync --arch " + example + "   # keeps it in the pin"})});
    }
    return findings;
}

}  // namespace cudaenv::doctor
