#include "diagnosis/explain/advice.hpp"

#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/framework_fit.hpp"
#include "diagnosis/project/pattern.hpp"

namespace cudaenv::doctor {
namespace {

std::string toolkit_before(const Facts& facts, const Version& limit) {
    const auto command = use_toolkit_that(facts, [&](const Version& it) { return it < limit; });
    return command.empty() ? "use a CUDA before " + limit.str() + ", with a framework and a GPU that suit it"
                           : command;
}

std::string toolkit_from(const Facts& facts, const Version& first) {
    const auto command = use_toolkit_that(facts, [&](const Version& it) { return it >= first; });
    return command.empty()
               ? "use CUDA " + first.str() + " or later, with a framework and a driver that suit it"
               : command;
}

std::string torch_before(const Facts& facts, const Version& limit) {
    const auto command = install_torch_before(facts, limit);
    return command.empty() ? "use a PyTorch before " + limit.str() + ", with a Python and a GPU that suit it"
                           : command;
}

/// The names that take a version, as in {toolkit_before 12}.
const std::map<std::string, std::string (*)(const Facts&, const Version&)>& version_placeholders() {
    static const std::map<std::string, std::string (*)(const Facts&, const Version&)> all = {
        {"toolkit_before", toolkit_before}, {"toolkit_from", toolkit_from}, {"torch_before", torch_before}};
    return all;
}

/// What a name in braces stands for in the table's messages and fixes, beside the pattern's own groups.
const std::map<std::string, std::string (*)(const Facts&)>& placeholders() {
    static const std::map<std::string, std::string (*)(const Facts&)> all = {
        {"any_toolkit", any_toolkit},
        {"spec", toolkit_spec},
        {"cuda_torch", torch_for_this_machine},
        {"cuda_mxnet", [](const Facts& it) { return install_framework(it, FrameworkId::mxnet, ""); }},
        {"set_arch_list",
         [](const Facts& it) { return set_variable(it, "TORCH_CUDA_ARCH_LIST", capability_here(it)); }},
        {"sm_here", [](const Facts& it) { return replace_all(capability_here(it), ".", ""); }},
        {"set_max_jobs", [](const Facts& it) { return set_variable(it, "MAX_JOBS", "2"); }},
        {"set_force_cuda", [](const Facts& it) { return set_variable(it, "FORCE_CUDA", "1"); }},
        {"unset_nvcc_flags",
         [](const Facts& it) { return set_variable(it, "NVCC_PREPEND_FLAGS", std::nullopt); }}};
    return all;
}

std::string fill_in(std::string_view text, const SymptomMatch& match, const Facts& facts) {
    static const project::Pattern placeholder(R"(\{(\w+) ?([\d.]*)\})");
    std::string filled;
    std::size_t copied = 0;
    for (const auto& found : placeholder.all_in(text)) {
        const auto start = project::offset_in(text, found[0]);
        filled += text.substr(copied, start - copied);
        copied = start + found[0].size();
        const std::string name(found[1]);
        if (const auto version = Version::parse(found[2])) {
            filled += version_placeholders().at(name)(facts, *version);
        } else {
            filled += placeholders().count(name) != 0 ? placeholders().at(name)(facts) : match.capture(name);
        }
    }
    return std::string(trim(filled.append(text.substr(copied))));
}

SymptomAdvice advice_from_table(const SymptomMatch& match, const Facts& facts) {
    const auto& symptom = *match.symptom;
    SymptomAdvice general{fill_in(symptom.message, match, facts), fill_in(symptom.fix, match, facts)};
    for (const auto& finding : symptom.findings.empty() ? Findings() : diagnose(facts)) {
        if (finding.severity == Severity::error && is_one_of(finding.code, symptom.findings))
            return with_finding(general, {finding}, finding.code);
    }
    return general;
}

}  // namespace

SymptomAdvice advice_for(const SymptomMatch& match, const Facts& facts) {
    const auto& symptom = *match.symptom;
    if (!symptom.message.empty()) return advice_from_table(match, facts);
    auto advisers = advisers_for_building();
    advisers.merge(advisers_for_running());
    return advisers.at(symptom.cause)(match, facts);
}

SymptomAdvice with_finding(SymptomAdvice general, const Findings& findings, FindingCode code) {
    const auto* found = find_first(
        findings, [&](const Finding& it) { return it.code == code && it.severity != Severity::note; });
    if (found == nullptr) return general;
    return {fmt::format("{} Here, {}.", general.message, found->message), found->fix};
}

std::optional<Version> chosen_series(const Facts& facts) {
    if (!facts.has_chosen_toolkit() || !facts.in_use) return std::nullopt;
    return facts.in_use->series();
}

std::string capability_here(const Facts& facts) {
    const auto* gpu = find_first(facts.driver.gpus, [](const Gpu& it) { return it.sm.has_value(); });
    return gpu != nullptr ? fmt::format("{}.{}", *gpu->sm / 10, *gpu->sm % 10) : "8.0";
}

std::string torch_for_the_hardware(const Facts& facts) {
    const bool is_unsuited = facts.torch() != nullptr && !suits_hardware(facts, *facts.torch());
    return is_unsuited ? torch_for_this_machine(facts) : "";
}

std::string install_with(const Facts& facts, const std::string& components) {
    return fmt::format("cudaenv install {} --with {}", toolkit_spec(facts), components);
}

std::optional<SymptomAdvice> blame_stale_tree(const std::string& needs, const Facts& facts) {
    const auto* stale = find_first(facts.stale_builds,
                                   [](const StaleBuild& it) { return it.tool == StaleBuild::Tool::cmake; });
    if (stale == nullptr) return std::nullopt;
    return SymptomAdvice{
        fmt::format("{}. The toolkit has it, but in {}, {}.", needs, stale->folder.string(), stale->cause),
        join_alternatives({"cudaenv build", "cmake --fresh -B " + quote_path(facts, stale->folder) +
                                                "   # with your usual options"})};
}

}  // namespace cudaenv::doctor
