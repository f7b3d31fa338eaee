#include "diagnosis/doctor/inspection.hpp"

#include <fmt/format.h>

#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/report.hpp"

namespace cudaenv::doctor {
namespace {

void check_driver_for(const Facts& facts, const binary::Binary& file, Findings& findings) {
    const auto cuda = file.cuda();
    if (!cuda || facts.driver.support_for(cuda->series()) != DriverSupport::none) return;
    findings.push_back(
        {FindingCode::driver_too_old, Severity::error,
         fmt::format("driver {} cannot run {}, built with CUDA {}", facts.driver.label, file.path.string(),
                     cuda->str()),
         join_alternatives({"build it again with an older toolkit", upgrade_driver(facts, cuda->series())})});
}

void check_libraries_of(const Facts& facts, const binary::Binary& file, Findings& findings) {
    // Python code may load a library first, from anywhere.
    if (file.uses_torch() || contains(file.path.string(), "-packages")) return;
    for (const auto& name : file.cuda_libraries()) {
        const auto* component = component_of_library(name);
        const auto holds_it = [&](const fs::path& folder) { return link_info_of(folder / name).has_value(); };
        if (component == nullptr || component->comes_with_driver() || file.find_library(name) ||
            any_of(facts.loader_folders, holds_it))
            continue;
        findings.push_back(
            {FindingCode::framework_library_missing, Severity::warning,
             fmt::format("{} needs {}, which the loader cannot find", file.path.string(), name),
             "choose the toolkit that built it, and run it as `cudaenv exec PROGRAM`"});
    }
}

/// The package as a whole may still work, if it loads another of its files.
void note_other_gpus(const Facts& facts, const binary::Binary& file, Findings& findings) {
    for (const auto& gpu : facts.driver.gpus) {
        if (!gpu.sm || file.gpu_code.empty() || can_run(facts, file.gpu_code, *gpu.sm)) continue;
        add_once(findings, {FindingCode::extension_no_gpu_code, Severity::note,
                            fmt::format("{} has no code that runs on {} (sm_{}), though a file beside it has",
                                        file.path.string(), gpu.name, *gpu.sm),
                            "if you need this file, build it again for that GPU"});
    }
}

std::string render_file(const binary::Binary& file, TextStyle style) {
    const auto cuda = file.cuda();
    const auto libraries = file.cuda_libraries();
    std::vector<Strings> rows = {{"GPU code", file.gpu_code.empty() ? "none" : file.gpu_code.str()}};
    if (cuda) rows.push_back({"Built with", "CUDA " + cuda->str()});
    if (!libraries.empty()) rows.push_back({"Needs", printable(join(libraries, ", "))});
    if (file.uses_torch()) rows.push_back({"Uses", "PyTorch"});
    return colorize(printable(file.path.string()), Colour::bold, style) + "\n" + tabulate(rows, "  ");
}

}  // namespace

Inspection inspect_package(const Facts& facts, const Package& package) {
    const auto of_package = check_package(facts, package);
    Inspection inspection;
    for (const auto& it : package.files) {
        const auto& file = it.binary;
        Findings findings;
        for (const auto& [finding, files] : of_package) {
            if (is_one_of(file.path, files)) findings.push_back(finding);
        }
        if (file.problem) findings.push_back(unread_file(file));
        if (findings.empty()) note_other_gpus(facts, file, findings);
        check_driver_for(facts, file, findings);
        check_libraries_of(facts, file, findings);
        for (const auto& finding : findings) add_once(inspection.findings, finding);
        inspection.files.push_back({file, std::move(findings)});
    }
    sort_by_severity(inspection.findings);
    return inspection;
}

std::string render_inspection(const Inspection& inspection, TextStyle style) {
    std::string text;
    std::size_t left_out = 0;
    for (const auto& it : inspection.files) {
        if (it.binary.problem) continue;
        if (inspection.files.size() == 1 || it.binary.uses_gpu() || it.binary.uses_torch()) {
            text += render_file(it.binary, style);
        } else {
            ++left_out;
        }
    }
    if (left_out != 0) text += fmt::format("Files that use neither CUDA nor PyTorch: {}\n", left_out);
    return text + (text.empty() || inspection.findings.empty() ? "" : "\n") +
           render_findings(inspection.findings, style);
}

}  // namespace cudaenv::doctor
