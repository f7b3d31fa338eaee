#include "diagnosis/doctor/report.hpp"

#include <fmt/format.h>

#include "core/compat/cuda_releases.hpp"

namespace cudaenv::doctor {
namespace {

constexpr std::size_t report_width = 100;

std::string describe_driver(const DriverFacts& driver) {
    if (driver.is_jetson) return driver.version ? driver.label + " (Jetson's)" : "Jetson's";
    if (driver.forward_compatible)
        return fmt::format("{}, with the forward-compatible library of {}", driver.label,
                           driver.forward_compatible->str());
    return driver.version ? driver.label + (driver.is_wsl ? " (Windows's, through WSL)" : "") : "none";
}

void add_hardware_rows(const DriverFacts& driver, std::vector<Strings>& rows) {
    rows.push_back({"Driver", describe_driver(driver)});
    if (driver.in_force()) {
        const auto ceiling = driver_ceiling(*driver.in_force(), driver.platform);
        rows.push_back(
            {"",
             fmt::format(
                 "nvidia-smi's CUDA Version{} is the newest that the driver supports, not the toolkit in use",
                 ceiling ? " (" + ceiling->str() + ")" : "")});
    }
    std::map<std::string, int> counts;
    for (const auto& gpu : driver.gpus) ++counts[gpu.name + (gpu.sm ? fmt::format(" (sm_{})", *gpu.sm) : "")];
    for (const auto& [name, count] : counts)
        rows.push_back({"GPU", count == 1 ? name : fmt::format("{} x {}", count, name)});
}

void add_toolkit_rows(const Facts& facts, std::vector<Strings>& rows) {
    const auto chosen = facts.selection ? facts.selection->name() + facts.choice->origin.suffix()
                                        : "cannot be used (see below)";
    rows.push_back({"Choice", chosen});
    if (!facts.in_use) return rows.push_back({"Toolkit", "none"});
    const auto& in_use = *facts.in_use;
    rows.push_back(
        {"Toolkit", fmt::format("{} in {}", in_use.series().str(), in_use.toolkit.folder().string())});
    if (in_use.compilers.empty()) rows.push_back({"Compiler", "none found"});
    for (const auto& compiler : in_use.compilers) {
        rows.push_back(
            {"Compiler", fmt::format("{} ({}){}", compiler.name(), compiler.program.string(),
                                     compiler.forced_by.empty() ? "" : ", from " + compiler.forced_by)});
    }
}

std::string describe_trial(const TrialBuild& trial) {
    if (!trial.compiled) return "does not compile";
    return trial.ran == true ? "compiles, links and runs on the GPU" : "compiles and links";
}

std::string heading_of(const Finding& finding, TextStyle style) {
    const auto colour = finding.severity == Severity::error     ? Colour::red
                        : finding.severity == Severity::warning ? Colour::yellow
                                                                : Colour::cyan;
    return fmt::format("{}: {}", colorize(name_of(finding.severity), colour, style), name_of(finding.code));
}

/// Two findings with one code are often two faults, such as the toolkit's and the framework's. More are a
/// repeat.
std::string render_alike(const Findings& alike, TextStyle style) {
    constexpr std::size_t most_shown = 3;
    if (alike.size() < most_shown)
        return render_finding(alike.front(), style) +
               (alike.size() == 1 ? "" : render_finding(alike.back(), style));
    auto text = fmt::format("{} ({} times)\n", heading_of(alike.front(), style), alike.size());
    for (std::size_t i = 0; i < most_shown; ++i) {
        const bool next_has_its_fix = i + 1 < most_shown && alike[i + 1].fix == alike[i].fix;
        text += render_cause_and_fix(alike[i].message, next_has_its_fix ? "" : alike[i].fix);
    }
    if (alike.size() > most_shown)
        text += fmt::format("  and {} more, which --json lists\n", alike.size() - most_shown);
    return text;
}

/// A clean report is no proof that a project builds, so it says how far it goes.
std::string describe_checks(const Facts& facts) {
    Strings checked = {"the choice of toolkit"};
    Strings unchecked;
    const auto add = [&](bool was_checked, const std::string& what) {
        (was_checked ? checked : unchecked).push_back(what);
    };
    add(facts.driver.in_force().has_value(), "the driver");
    add(!facts.driver.gpus.empty(), "the GPU");
    add(facts.in_use && !facts.in_use->compilers.empty(), "the host compiler");
    add(facts.in_use && facts.in_use->trial, "a trial compile");
    add(facts.python.has_value(), "Python's frameworks");
    if (!facts.extensions.empty()) checked.emplace_back("PyTorch's extensions");
    return wrap(
        fmt::format("Checked: {}.{} If a build or a program still fails, give its log to `cudaenv explain`.",
                    format_list(checked),
                    unchecked.empty() ? "" : " Not checked: " + format_list(unchecked) + "."),
        report_width);
}

}  // namespace

std::vector<Strings> summary_of(const Facts& facts) {
    std::vector<Strings> rows;
    add_hardware_rows(facts.driver, rows);
    add_toolkit_rows(facts, rows);
    if (facts.python)
        rows.push_back(
            {"Python", fmt::format("{} ({})", facts.python->version.str(), facts.python->program.string())});
    for (const auto& it : facts.frameworks)
        rows.push_back({"Framework", it.framework.name() + ", " + describe_build(it.framework.build())});
    Strings extensions;
    for (const auto& it : facts.extensions) extensions.push_back(it.name);
    if (!extensions.empty()) rows.push_back({"Extensions", join(extensions, ", ")});
    rows.push_back({"Shell takes", facts.shell.str()});
    rows.push_back({"PyTorch takes", facts.pytorch.str()});
    rows.push_back({"CMake takes", facts.cmake.str()});
    if (facts.msbuild) rows.push_back({"MSBuild takes", facts.msbuild->str()});
    if (facts.in_use && facts.in_use->trial)
        rows.push_back({"Trial program", describe_trial(*facts.in_use->trial)});
    for (auto& row : rows) row[1] = printable(row[1]);
    return rows;
}

std::string render_cause_and_fix(const std::string& cause, const std::string& fix) {
    auto text = wrap(printable(cause), report_width, "  ");
    const char* label = "  fix: ";
    for (const auto line : lines_of(fix)) text += std::exchange(label, "       ") + printable(line) + "\n";
    return text;
}

std::string render_finding(const Finding& finding, TextStyle style) {
    return heading_of(finding, style) + "\n" + render_cause_and_fix(finding.message, finding.fix);
}

std::string render_findings(const Findings& findings, TextStyle style) {
    std::string text;
    for (auto first = findings.begin(); first != findings.end();) {
        const auto end = std::find_if(first, findings.end(), [&](const Finding& it) {
            return it.code != first->code || it.severity != first->severity;
        });
        text += render_alike({first, end}, style);
        first = end;
    }
    return text;
}

std::string render_report(const Facts& facts, const Findings& findings, TextStyle style) {
    auto text = tabulate(summary_of(facts)) + "\n" + render_findings(findings, style);
    if (any_of(findings, [](const Finding& it) { return it.severity != Severity::note; })) return text;
    return text + (findings.empty() ? "" : "\n") + colorize("No problems found.", Colour::green, style) +
           "\n" + describe_checks(facts);
}

}  // namespace cudaenv::doctor
