#pragma once

#include "diagnosis/advice/finding.hpp"
#include "diagnosis/doctor/facts.hpp"

// Pure functions from facts to findings. None of them sees what the others find.
namespace cudaenv::doctor {

using Check = Findings (*)(const Facts& facts);

Findings check_choice(const Facts& facts);
Findings check_frameworks(const Facts& facts);
Findings check_extensions(const Facts& facts);
Findings check_cudnn(const Facts& facts);
Findings check_driver(const Facts& facts);
Findings check_driver_library(const Facts& facts);
Findings check_nvcc_flags(const Facts& facts);
Findings check_host_compiler(const Facts& facts);
Findings check_visual_studio(const Facts& facts);
Findings check_toolkit(const Facts& facts);
Findings check_project(const Facts& facts);
Findings check_probes(const Facts& facts);

/// A finding about a package, and the files that it is true of.
struct PackageFinding {
    Finding finding;
    Paths files;
};
std::vector<PackageFinding> check_package(const Facts& facts, const Package& package);

/// The note for a file that has a `problem`.
Finding unread_file(const binary::Binary& file);
/// Whether this machine's driver can run `code` on a GPU of architecture `sm`.
bool can_run(const Facts& facts, const binary::GpuCode& code, int sm);

std::vector<Check> all_checks();

/// What the checks find, the most severe first.
Findings diagnose(const Facts& facts, const std::vector<Check>& checks = all_checks());

}  // namespace cudaenv::doctor
