#include "diagnosis/doctor/obstacles.hpp"

#include <fmt/format.h>

#include "diagnosis/doctor/fixes.hpp"

namespace cudaenv::doctor {
namespace {

/// Activation sets these, so a default for one of them never takes effect.
constexpr std::string_view always_set[] = {"CUDA_HOME", "CUDA_PATH"};
constexpr std::string_view set_from_arch_key[] = {"TORCH_CUDA_ARCH_LIST", "CUDAARCHS"};

Architectures listed_in(const project::FixedArchitectures& line) {
    Architectures listed;
    for (const int sm : line.native) listed.push_back({sm, is_one_of(sm, line.ptx)});
    for (const int sm : line.ptx) {
        if (!is_one_of(sm, line.native)) listed.push_back({sm, true});
    }
    return listed;
}

std::string title_of(project::Removal::Product product) {
    using Product = project::Removal::Product;
    return product == Product::pytorch ? "PyTorch" : product == Product::cuda ? "CUDA" : "gcc";
}

std::string format_places(const std::vector<project::SourceLocation>& places) {
    constexpr std::size_t most_shown = 4;
    Strings names;
    for (std::size_t i = 0; i < std::min(places.size(), most_shown); ++i) names.push_back(places[i].str());
    if (places.size() > most_shown) names.push_back(fmt::format("{} more", places.size() - most_shown));
    return format_list(names);
}

}  // namespace

std::vector<const project::FixedToolkit*> wrong_toolkit_lines(const Facts& facts,
                                                              const project::Build& build) {
    std::vector<const project::FixedToolkit*> lines;
    for (const auto& line : build.fixed_toolkits) {
        const auto& there = facts.project->named_toolkits.at(line.root);
        // Such a line usually comes after a test of whether the folder exists.
        const bool may_count =
            there.usable() && line.condition.certainty == project::Condition::Certainty::unknown;
        const bool is_replaced = line.override_by == project::Override::environment &&
                                 (is_one_of(line.variable, always_set) || facts.env.get(line.variable));
        const bool is_right = facts.in_use && there.is(facts.in_use->toolkit);
        if ((may_count || line.condition.holds(facts.project->switches)) && !is_replaced && !is_right)
            lines.push_back(&line);
    }
    return lines;
}

std::vector<const project::FixedArchitectures*> architecture_lines(const Facts& facts,
                                                                   const project::Build& build) {
    const bool has_arch_key = facts.choice && !facts.choice->pin.architectures.empty();
    std::vector<const project::FixedArchitectures*> lines;
    for (const auto& line : build.fixed_architectures) {
        const bool is_replaced =
            line.override_by == project::Override::environment &&
            (facts.env.get(line.variable) || (has_arch_key && is_one_of(line.variable, set_from_arch_key)));
        if (line.condition.holds(facts.project->switches) && !is_replaced) lines.push_back(&line);
    }
    return lines;
}

std::string architecture_fault(const Facts& facts, const project::FixedArchitectures& line) {
    const auto listed = listed_in(line);
    const auto* release = facts.in_use ? newest_release_of(facts.in_use->series()) : nullptr;
    Strings names;
    Strings unknown;
    for (const auto& it : listed) {
        names.push_back(fmt::format("sm_{}", it.sm));
        if (release != nullptr && !is_one_of(it.sm, release->architectures)) unknown.push_back(names.back());
    }
    if (!unknown.empty()) {
        return fmt::format("{} asks for {}, which CUDA {} cannot compile for", line.where.str(),
                           format_list(unknown), facts.in_use->series().str());
    }
    for (const auto& target : targets_of(situation_of(facts))) {
        if (any_of(listed, [&](const Architecture& it) { return runs_on(it, target.sm); })) continue;
        return fmt::format("{} builds only for {}, and that code does not run on sm_{}", line.where.str(),
                           format_list(names), target.sm);
    }
    return "";
}

std::optional<Finding> arch_key_finding(const Choice& choice, const Version& series) {
    const auto* release = newest_release_of(series);
    const auto* unknown = find_first(choice.pin.architectures, [&](const Architecture& it) {
        return release != nullptr && !is_one_of(it.sm, release->architectures);
    });
    if (unknown == nullptr) return std::nullopt;
    std::string fix = "change arch= in the pin";
    if (const auto able = series_for_architecture(unknown->sm); !able.empty())
        fix += ", or pin CUDA " + (able.back() < series ? able.back() : able.front()).str();
    return Finding{FindingCode::hard_coded_arch, Severity::warning,
                   fmt::format("arch= asks for sm_{}, which CUDA {} cannot compile for{}", unknown->sm,
                               series.str(), choice.origin.suffix()),
                   fix};
}

Strings gencode_options(const Architectures& architectures) {
    Strings options;
    for (const auto& it : architectures) {
        options.push_back(fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}", it.sm, it.suffix));
        if (it.ptx)
            options.push_back(
                fmt::format("-gencode=arch=compute_{0}{1},code=compute_{0}{1}", it.sm, it.suffix));
    }
    return options;
}

std::string value_for(const project::FixedArchitectures& line, const Architectures& architectures) {
    using Form = project::FixedArchitectures::Form;
    if (line.variable == "TORCH_CUDA_ARCH_LIST") return pytorch_text(architectures);
    if (line.variable == "CMAKE_CUDA_ARCHITECTURES") return cmake_text(architectures);
    if (line.form == Form::nvcc_flags) return join(gencode_options(architectures), " ");
    Strings words;
    for (const auto& it : architectures) {
        words.push_back(line.form == Form::dotted
                            ? fmt::format("{}.{}", it.sm / 10, it.sm % 10)
                            : (line.form == Form::sm_names ? "sm_" : "") + std::to_string(it.sm));
    }
    // A variable that holds one architecture may not take a list.
    return listed_in(line).size() == 1 ? words.front() : join(words, " ");
}

std::string edit_for(const project::FixedToolkit& line) {
    const auto& file = line.where.file;
    const auto* variable = ends_with(file, ".py") ? "the value of os.environ[\"CUDA_HOME\"]"
                           : ends_with(file, ".txt") || ends_with(file, ".cmake") ? "$ENV{CUDA_HOME}"
                           : ends_with(file, "meson.build") ? "the folder that `cudaenv prefix` prints"
                                                            : "$(CUDA_PATH)";
    return fmt::format("in {}, replace {} with {}", line.where.str(), line.root, variable);
}

Finding hard_coded_arch(const Facts& facts, const project::FixedArchitectures& line) {
    const auto wanted = suggested_architectures(facts);
    const bool is_example = targets_of(situation_of(facts)).empty();
    const auto* comment = is_example ? "   # name your own GPU" : "";
    const bool is_fixed = line.override_by == project::Override::none;
    const auto edit =
        is_fixed && line.variable == "TORCH_CUDA_ARCH_LIST"
            ? fmt::format("in {}, delete the line that sets TORCH_CUDA_ARCH_LIST", line.where.str())
            : fmt::format("in {}, replace the architectures with {}{}", line.where.str(),
                          value_for(line, wanted), comment);
    const auto build = "cudaenv build" + (is_example ? arch_option(facts, wanted) + comment : "");
    return {FindingCode::hard_coded_arch, Severity::warning, architecture_fault(facts, line),
            join_alternatives({is_fixed ? "" : build, edit})};
}

Finding hard_coded_toolkit(const Facts& facts, const project::FixedToolkit& line) {
    const auto& there = facts.project->named_toolkits.at(line.root);
    const bool build_fixes_it =
        line.root == usual_toolkit_path || line.override_by != project::Override::none;
    return {FindingCode::hard_coded_toolkit, Severity::warning,
            fmt::format("{} names {}, which is {} here, whatever the environment says", line.where.str(),
                        line.root, there.title()),
            join_alternatives(
                {build_fixes_it ? "cudaenv build   # gives it the chosen toolkit" : "", edit_for(line)})};
}

Findings outdated_source_findings(const ProjectFacts& project, const BuildVersions& versions) {
    Findings findings;
    for (const auto& [removal, places] : outdated_uses(project, versions)) {
        const auto product = title_of(removal->product);
        findings.push_back(
            {FindingCode::source_outdated, Severity::warning,
             fmt::format("{} {} {}, which fails in {} {} and later; the last version that accepts it is {}",
                         format_places(places), places.size() == 1 ? "uses" : "use", removal->what, product,
                         removal->since.str(), removal->last_working.str()),
             fmt::format("in {}, {}", places.size() == 1 ? places.front().file : "those files",
                         removal->edit)});
    }
    return findings;
}

}  // namespace cudaenv::doctor
