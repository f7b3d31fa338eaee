#include "workflows/build_result.hpp"

#include <fmt/format.h>

#include "diagnosis/binary/distribution.hpp"
#include "diagnosis/binary/search.hpp"
#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/cmake_cache.hpp"
#include "diagnosis/doctor/fix_text.hpp"
#include "diagnosis/doctor/obstacles.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "workflows/command_text.hpp"

namespace cudaenv {
namespace {

using doctor::FindingCode;
using doctor::Severity;
using Binaries = std::vector<binary::Binary>;

/// nvcc writes these for a program to load, and they are GPU code and nothing else.
constexpr std::string_view gpu_code_files[] = {".ptx", ".cubin", ".fatbin"};

bool is_gpu_code_file(const fs::path& file) {
    return is_one_of(file.extension().string(), gpu_code_files);
}

bool is_build_product(const fs::path& file) {
    const auto extension = file.extension().string();
    if (contains(file.generic_string(), "/CompilerId") ||
        starts_with(file.filename().string(), "CMakeDetermineCompiler"))
        return false;
    return binary::is_library_name(file.filename().string()) || is_gpu_code_file(file) ||
           is_one_of(extension, Strings{".o", ".obj", ".exe"}) ||
           ((extension.empty() || extension == ".out") && is_program(file));
}

/// Those that were installed from a folder, and not downloaded.
std::vector<binary::Distribution> local_distributions(const doctor::Facts& facts) {
    auto all = facts.python ? binary::distributions_on(facts.python->search_path)
                            : std::vector<binary::Distribution>();
    remove_where(all, [](const binary::Distribution& it) {
        return it.records.extension() == ".dist-info" && !it.source_folder();
    });
    return all;
}

/// One thing that was built: an installed package, or the files in a folder.
struct BuiltPart {
    std::string name;
    Binaries all;
    Binaries fresh;  ///< those that this build wrote
    std::optional<binary::Distribution> package = {};
};

std::vector<BuiltPart> built_parts(const BuildPlan& plan, const ProductTimes& before) {
    const auto now = product_times(plan);
    const auto is_fresh = [&](const fs::path& path) {
        return now.count(path) != 0 && (before.count(path) == 0 || before.at(path) != now.at(path));
    };
    std::vector<BuiltPart> parts;
    for (const auto& package : local_distributions(plan.facts)) {
        if (!is_fresh(package.records)) continue;
        auto& part = parts.emplace_back(BuiltPart{package.name, {}, {}, package});
        for (const auto& file : package.libraries()) part.all.push_back(binary::read_binary(file));
        part.fresh = part.all;
    }
    // The user's own command may have been pip, whose leavings in the folder are not the result.
    if (plan.is_users_command && !parts.empty()) return parts;
    for (const auto& folder : plan.product_folders) {
        auto& part = parts.emplace_back(BuiltPart{folder.string(), {}, {}});
        for (const auto& file : build_products_under(folder)) {
            auto binary = binary::read_binary(file);
            if (binary.problem && !is_gpu_code_file(file)) continue;
            if (is_fresh(file)) part.fresh.push_back(binary);
            part.all.push_back(std::move(binary));
        }
        if (plan.is_users_command && part.fresh.empty()) parts.pop_back();
    }
    return parts;
}

void check_for_cuda_code(const BuildPlan& plan, const BuiltPart& part, doctor::Findings& findings) {
    const auto builds = plan.facts.builds();
    if (builds.empty() ||
        any_of(part.all, [](const auto& it) { return it.uses_gpu() || is_gpu_code_file(it.path); }))
        return;
    Strings switches;
    for (const auto* build : builds) {
        for (const auto& it : build->switches) {
            if (it.is_main) switches.push_back(fmt::format("{} ({})", it.str(), it.where.str()));
        }
    }
    findings.push_back({FindingCode::extension_no_gpu_code, Severity::error,
                        fmt::format("the build succeeded, but {} has no CUDA code", part.name),
                        switches.empty() ? "look in the output above for why the build left it out"
                                         : "build with " + format_list(switches, "or")});
}

/// Whether the installed PyTorch can load it.
void check_against_pytorch(const doctor::Facts& facts, const BuiltPart& part, doctor::Findings& findings) {
    if (!part.package) return;
    for (const auto& it : check_package(facts, doctor::PackageReader(facts).read(*part.package))) {
        if (it.finding.code == FindingCode::extension_mismatch) findings.push_back(it.finding);
    }
}

bool is_under_usual_path(std::string_view path) {
    return starts_with(std::string(path) + "/", std::string(doctor::usual_toolkit_path) + "/");
}

/// The first file that records the usual path, and where.
std::string record_of_usual_path(const BuildPlan& plan, const Binaries& binaries) {
    for (const auto& binary : binaries) {
        if (any_of(binary.search_path, is_under_usual_path)) return "the RPATH of " + short_path(binary.path);
    }
    for (const auto& folder : plan.product_folders) {
        for (const auto& tree : {folder, folder / "build"}) {
            for (const auto& entry : doctor::read_cmake_cache(tree)) {
                if (is_under_usual_path(entry.value))
                    return entry.name + " in " + short_path(tree / "CMakeCache.txt");
            }
        }
    }
    return "";
}

void check_usual_path(const BuildPlan& plan, const Binaries& binaries, doctor::Findings& findings) {
    const auto& there = plan.usual_toolkit;
    const auto record = there.is(plan.facts.in_use->toolkit) ? "" : record_of_usual_path(plan, binaries);
    if (record.empty()) return;
    if (plan.redirects) {
        findings.push_back({FindingCode::hard_coded_toolkit, Severity::warning,
                            fmt::format("{} records {}, which outside `cudaenv build` is {}", record,
                                        doctor::usual_toolkit_path, there.title()),
                            "run it, or build it again, as `cudaenv exec --redirect COMMAND`"});
    } else if (there.usable()) {
        // A cache also holds what CMake found and did not use.
        findings.push_back(
            {FindingCode::hard_coded_toolkit,
             starts_with(record, "the RPATH") ? Severity::error : Severity::warning,
             fmt::format("{} records {}, which is {}", record, doctor::usual_toolkit_path, there.title()),
             "cudaenv exec --redirect cudaenv build"});
    }
}

void check_toolkit_used(const BuildPlan& plan, const Binaries& binaries, doctor::Findings& findings) {
    const auto& series = plan.facts.in_use->series();
    for (const auto& binary : binaries) {
        const auto cuda = cuda_that_built(binary);
        if (!cuda || series.starts_with(*cuda)) continue;
        const auto& usual = plan.usual_toolkit;
        const bool may_be_usual =
            !plan.redirects && usual.usable() && usual.toolkit->series->starts_with(*cuda);
        findings.push_back(
            {FindingCode::extension_mismatch, Severity::error,
             fmt::format("{} was built with CUDA {}, and not with {}", short_path(binary.path), cuda->str(),
                         series.str()),
             doctor::join_alternatives(
                 {may_be_usual
                      ? "delete what earlier builds left, and run `cudaenv exec --redirect cudaenv build`"
                      : "",
                  "find the other nvcc in the output above, and change the line that names it to plain nvcc"})});
        break;
    }
}

void check_architectures(const BuildPlan& plan, const Binaries& binaries, doctor::Findings& findings) {
    for (const auto& target : plan.architectures) {
        const auto* lacking = find_first(binaries, [&](const binary::Binary& it) {
            return !it.gpu_code.empty() && support_for(it.gpu_code, target.sm) == binary::GpuSupport::none;
        });
        if (lacking == nullptr) continue;
        findings.push_back(
            {FindingCode::extension_no_gpu_code, Severity::warning,
             fmt::format("{} has no code that runs on sm_{}", short_path(lacking->path), target.sm),
             "the project chooses its own architectures: change them in its build files"});
    }
}

std::string describe_code(const Binaries& binaries) {
    binary::GpuCode code;
    for (const auto& it : binaries) {
        code.machine_code.insert(it.gpu_code.machine_code.begin(), it.gpu_code.machine_code.end());
        code.ptx.insert(it.gpu_code.ptx.begin(), it.gpu_code.ptx.end());
    }
    Strings names;
    for (const auto& it : code.machine_code) names.push_back("sm_" + it.str());
    for (const auto& it : code.ptx) names.push_back("PTX " + it.str());
    return names.empty() ? "" : ", for " + format_list(names);
}

}  // namespace

Paths build_products_under(const fs::path& folder) {
    return binary::files_under(folder, is_build_product).files;
}

std::optional<Version> cuda_that_built(const binary::Binary& binary) {
    constexpr std::size_t largest_read = std::size_t{8} * 1024 * 1024;
    const auto cuda = binary.cuda();
    // A program also holds the code of the static libraries that it links, which may be of another minor.
    if ((cuda && cuda->size() > 1) || binary.gpu_code.empty() || binary.path.extension() != ".o") return cuda;
    const auto exact = doctor::cuda_of_object(read_head(binary.path, largest_read).value_or(""));
    return exact ? exact : cuda;
}

ProductTimes product_times(const BuildPlan& plan) {
    Paths paths;
    for (const auto& folder : plan.product_folders) append(paths, build_products_under(folder));
    for (const auto& package : local_distributions(plan.facts)) paths.push_back(package.records);
    ProductTimes times;
    for (const auto& path : paths) times[path] = info_of(path).value_or(FileInfo{}).modified;
    return times;
}

BuildResult inspect_result(const BuildPlan& plan, const ProductTimes& before) {
    BuildResult result;
    Binaries fresh;
    Binaries all;
    const auto parts = built_parts(plan, before);
    for (const auto& part : parts) {
        check_for_cuda_code(plan, part, result.findings);
        check_against_pytorch(plan.facts, part, result.findings);
        append(fresh, part.fresh);
        append(all, part.all);
    }
    check_toolkit_used(plan, fresh, result.findings);
    check_architectures(plan, fresh, result.findings);
    check_usual_path(plan, all, result.findings);
    if (parts.empty()) {
        result.notices.push_back(
            Notice::info("the command succeeded, and left no new program or library to inspect"));
    } else if (!has_errors(result.findings)) {
        result.notices.push_back(
            Notice::info("built with CUDA " + plan.facts.in_use->series().str() + describe_code(all)));
    }
    return result;
}

}  // namespace cudaenv
