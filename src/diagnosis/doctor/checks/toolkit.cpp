#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/framework_fit.hpp"
#include "diagnosis/doctor/obstacles.hpp"

namespace cudaenv::doctor {
namespace {

void check_for_a_compiler(const Facts& facts, Findings& findings) {
    const Toolkit* runtime = nullptr;
    for (const auto& found : facts.toolkits) {
        // Every `pip install torch` brings a runtime, and is no attempt at a toolkit.
        if (!found.toolkit.usable() && found.toolkit.series && found.source != ToolkitSource::pip)
            runtime = &found.toolkit;
    }
    // Beside a usable toolkit a runtime is normal, unless CUDA_HOME leads builds to it.
    const bool is_named = facts.pytorch.toolkit && facts.pytorch.toolkit->series && !facts.pytorch.usable();
    if (is_named) runtime = &*facts.pytorch.toolkit;
    if (facts.choice_error || (facts.in_use && !is_named)) return;

    auto fix = use_best_toolkit(facts);
    if (!facts.framework_cuda()) {
        fix = runtime != nullptr ? use_toolkit(facts, *runtime->series)
                                 : join_alternatives({fix, "give a toolkit's folder to `cudaenv register`"});
    }
    if (framework_must_change(facts)) fix = follow_the_new_framework;
    if (facts.has_chosen_toolkit()) fix = activate_chosen_toolkit(facts);
    if (runtime != nullptr && (is_named || !facts.has_toolkit({}))) {
        findings.push_back({FindingCode::toolkit_runtime_only, Severity::error,
                            fmt::format("CUDA {} in {} cannot compile ({})", runtime->series->str(),
                                        runtime->folder().string(), runtime->defect),
                            fix});
    } else {
        findings.push_back({FindingCode::no_toolkit, Severity::note,
                            "no toolkit is active, so nothing can be compiled here", fix});
    }
}

void check_parts(const Facts& facts, const ToolkitFacts& in_use, Findings& findings) {
    const auto series = in_use.series().str();
    if (in_use.nvcc_series && in_use.header_series && in_use.nvcc_series != in_use.header_series) {
        const auto headers = in_use.header_series->str();
        findings.push_back(
            {FindingCode::toolkit_mixed, Severity::error,
             fmt::format("{} has nvcc {} over the headers of {}", in_use.toolkit.folder().string(),
                         in_use.nvcc_series->str(), headers),
             in_use.toolkit.layout.kind == LayoutKind::pip
                 ? fmt::format(
                       R"(python -m pip install "nvidia-cuda-nvcc=={0}.*" "nvidia-nvvm=={0}.*" "nvidia-cuda-crt=={0}.*")",
                       headers)
                 : "cudaenv install " + headers});
    }
    if (facts.torch_cuda() && !in_use.missing_math_headers.empty()) {
        findings.push_back({FindingCode::toolkit_incomplete, Severity::warning,
                            fmt::format("CUDA {} lacks {}, which most PyTorch extensions include", series,
                                        format_list(in_use.missing_math_headers)),
                            "cudaenv sync"});
    }
}

void check_trial(const ToolkitFacts& in_use, Findings& findings) {
    if (!in_use.trial) return;
    if (!in_use.trial->compiled) {
        findings.push_back({FindingCode::compile_failed, Severity::error,
                            "a small program does not compile: " + in_use.trial->first_error,
                            "pipe your build's log into `cudaenv explain`"});
    } else if (in_use.trial->ran == false) {
        // The GPU may simply be full or reserved, which says nothing about the set-up.
        findings.push_back({FindingCode::run_failed, Severity::note,
                            "a small program compiles, but did not run: " + in_use.trial->run_output,
                            "see whether nvidia-smi shows the GPU free"});
    }
}

void check_builds(const Facts& facts, Findings& findings) {
    for (const auto& [tool, folder, cause] : facts.stale_builds) {
        findings.push_back(
            {FindingCode::stale_build, Severity::warning, fmt::format("in {}, {}", folder.string(), cause),
             tool == StaleBuild::Tool::cmake
                 ? "cmake --fresh -B " + quote_path(facts, folder) +
                       "   # with your usual options; before CMake 3.24, delete CMakeCache.txt and CMakeFiles"
                 : "python setup.py clean --all"});
    }
    if (facts.nvcc_is_shim && facts.has_ccache) {
        findings.push_back({FindingCode::stale_build, Severity::warning,
                            "ccache would hash the nvcc shim, and return one toolkit's objects for another",
                            activate_chosen_toolkit(facts)});
    }
}

}  // namespace

Findings check_toolkit(const Facts& facts) {
    Findings findings;
    check_for_a_compiler(facts, findings);
    check_builds(facts, findings);
    if (!facts.in_use) return findings;
    check_parts(facts, *facts.in_use, findings);
    if (auto finding = facts.choice ? arch_key_finding(*facts.choice, facts.in_use->series()) : std::nullopt)
        findings.push_back(std::move(*finding));
    check_trial(*facts.in_use, findings);
    return findings;
}

}  // namespace cudaenv::doctor
