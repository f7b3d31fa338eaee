#pragma once

#include "diagnosis/advice/finding.hpp"
#include "diagnosis/doctor/facts.hpp"
#include "diagnosis/explain/log_scanner.hpp"

// The words for a symptom: from the table, or from a function where they depend on this machine.
namespace cudaenv::doctor {

struct SymptomAdvice {
    std::string message;
    std::string fix;
};

SymptomAdvice advice_for(const SymptomMatch& match, const Facts& facts);

using Advisers = std::map<Cause, SymptomAdvice (*)(const SymptomMatch&, const Facts&)>;
Advisers advisers_for_building();
Advisers advisers_for_running();

/// `general`, made exact by what doctor finds on this machine.
SymptomAdvice with_finding(SymptomAdvice general, const Findings& findings, FindingCode code);
/// The toolkit that the user has chosen, as X.Y. If it would have done, the build did not get it.
std::optional<Version> chosen_series(const Facts& facts);
/// "8.6" for this machine's GPU, or an example if it has none.
std::string capability_here(const Facts& facts);
/// Empty if the PyTorch that is here suits the driver and the GPUs.
std::string torch_for_the_hardware(const Facts& facts);
/// The command that joins `components` to the toolkit in use, or else gets one that has them.
std::string install_with(const Facts& facts, const std::string& components);
/// For a build that `needs` what the toolkit has: the advice, if a CMake tree here was set up without it.
std::optional<SymptomAdvice> blame_stale_tree(const std::string& needs, const Facts& facts);

}  // namespace cudaenv::doctor
