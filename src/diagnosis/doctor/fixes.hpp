#pragma once

#include "diagnosis/advice/setups.hpp"
#include "diagnosis/doctor/facts.hpp"
#include "diagnosis/doctor/fix_text.hpp"

// The way from the facts to the advice, and from there to commands. Doctor, explain and sync share it.
namespace cudaenv::doctor {

Situation situation_of(const Facts& facts);
/// The same, for choosing a toolkit. It is without a framework that is only declared, if the tables have no
/// build of that for the project's CUDA.
Situation situation_for_choosing(const Facts& facts);
/// As it would be on a machine with no driver and no GPU.
Situation without_hardware(Situation situation);

/// The commands that put `setup` in place: its framework build, its toolkit and its architectures.
std::string commands_for(const Facts& facts, const SetUp& setup);

/// The best set-up that installs no framework. Nothing if the one that is installed leaves no toolkit.
std::optional<SetUp> best_toolkit(const Facts& facts);

/// The commands for that toolkit. Where it reaches a GPU only through PTX, a newer one comes first.
std::string use_best_toolkit(const Facts& facts);

/// The commands for the nearest set-up that this machine's driver and GPUs run, with another build of the
/// framework if need be. Empty if there is none.
std::string fix_for_hardware(const Facts& facts);

/// Whether a build with the toolkit in use, for the pin's architectures, runs on `gpu` although that toolkit
/// cannot name it.
bool reaches_through_ptx(const Facts& facts, const Gpu& gpu);

/// The architectures that the toolkit in use should be given. With no GPU and no pin, an example.
Architectures suggested_architectures(const Facts& facts);

/// " --arch 8.6+PTX"
std::string arch_option(const Facts& facts, const Architectures& architectures);

/// "environment.yml:7 asks for CUDA 11.6 (cudatoolkit=11.6)"
std::string describe_evidence(const project::CudaEvidence& evidence);

/// The command that makes `series` this project's toolkit, and installs it if need be.
std::string use_toolkit(const Facts& facts, const Version& series);

/// For when the framework has to change first, and so decides the toolkit.
constexpr const char* follow_the_new_framework =
    "cudaenv local --auto && cudaenv sync   # after you change the framework";

/// The command for the best toolkit that satisfies `fits`, knows the GPUs and fully suits the driver. Empty
/// if there is none, or if the installed framework would refuse them all.
std::string use_toolkit_that(const Facts& facts, const VersionTest& fits);

/// The commands for the best toolkit beside a PyTorch that was built for `cuda`, which need not be the one
/// that is installed here.
std::string use_toolkit_for_torch(const Facts& facts, const Version& cuda);

/// The commands for the nearest PyTorch before `limit` that suits this machine. Empty if there is none.
std::string install_torch_before(const Facts& facts, const Version& limit);

/// The command that installs a CUDA build of `framework` that suits the driver, the GPUs and the Python,
/// as near to `version` as there is one. If that needs another toolkit, its command follows.
std::string install_framework(const Facts& facts, FrameworkId framework, const std::string& version);

/// What gives builds the toolkit that is chosen already.
std::string activate_chosen_toolkit(const Facts& facts);
/// What gives builds a toolkit: the chosen one if there is one.
std::string any_toolkit(const Facts& facts);
/// The version to name in a command.
std::string toolkit_spec(const Facts& facts);
std::string torch_for_this_machine(const Facts& facts);

/// "12.8 to 13.5"
std::string format_range(const std::vector<Version>& series);
/// "upgrade the driver to branch 580 or later"
std::string upgrade_driver(const Facts& facts, const Version& series);

std::string fix_for_machine_path(const std::string& version);

}  // namespace cudaenv::doctor
