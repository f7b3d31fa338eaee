#pragma once

#include "diagnosis/advice/finding.hpp"
#include "diagnosis/doctor/needs.hpp"

// The lines of a project's build files that stand in the way of the toolkit in use. Pure.
namespace cudaenv::doctor {

/// The path that build files name when they take no notice of the environment.
constexpr const char* usual_toolkit_path = "/usr/local/cuda";

/// The lines of `build` that would take something other than the toolkit in use.
std::vector<const project::FixedToolkit*> wrong_toolkit_lines(const Facts& facts,
                                                              const project::Build& build);

/// The lines of `build` that decide its architectures, and that the environment has not replaced.
std::vector<const project::FixedArchitectures*> architecture_lines(const Facts& facts,
                                                                   const project::Build& build);

/// Why that line does not suit the toolkit in use, or the GPUs. Empty if it does.
std::string architecture_fault(const Facts& facts, const project::FixedArchitectures& line);

/// Says so if the pin's `arch=` has a GPU that `series` cannot compile for.
std::optional<Finding> arch_key_finding(const Choice& choice, const Version& series);

/// `architectures`, written as that line's variable holds them.
std::string value_for(const project::FixedArchitectures& line, const Architectures& architectures);

/// `-gencode` options for nvcc.
Strings gencode_options(const Architectures& architectures);

/// How to change that line so that it follows the environment.
std::string edit_for(const project::FixedToolkit& line);

Finding hard_coded_arch(const Facts& facts, const project::FixedArchitectures& line);
Finding hard_coded_toolkit(const Facts& facts, const project::FixedToolkit& line);
Findings outdated_source_findings(const ProjectFacts& project, const BuildVersions& versions);

}  // namespace cudaenv::doctor
