#include "diagnosis/doctor/needs.hpp"

namespace cudaenv::doctor {
namespace {

using Product = project::Removal::Product;

/// What TensorFlow loads at start, besides cuDNN. It leaves the GPU unused if one is missing.
constexpr std::string_view loaded_by_tensorflow[] = {"cublas", "cufft", "curand", "cusolver", "cusparse"};

std::vector<const project::OutdatedSource*> outdated_lines(const ProjectFacts& project) {
    std::vector<const project::OutdatedSource*> lines;
    for (const auto* build : project.builds()) {
        for (const auto& line : build->outdated) {
            if (line.condition.holds(project.switches)) lines.push_back(&line);
        }
    }
    return lines;
}

bool breaks_under(const project::Removal& removal, const BuildVersions& versions) {
    const auto& version = removal.product == Product::pytorch ? versions.pytorch
                          : removal.product == Product::cuda  ? versions.cuda
                                                              : versions.gcc;
    return version >= removal.since && (!removal.works_again_from || version < removal.works_again_from);
}

}  // namespace

std::optional<FrameworkId> project_framework(const Facts& facts) {
    if (!facts.project) return std::nullopt;
    const auto builds = facts.project->builds();
    if (any_of(builds, [](const project::Build* it) { return it->uses_pytorch; }))
        return FrameworkId::pytorch;
    // A C++ project often lists a framework for its helper scripts.
    const auto is_for_python = [](const project::Build* it) {
        return it->tool == project::Build::Tool::pip || it->tool == project::Build::Tool::first_import;
    };
    const auto* declared = facts.project->framework();
    if (declared == nullptr || (!builds.empty() && !any_of(builds, is_for_python))) return std::nullopt;
    return declared->framework;
}

bool frameworks_matter(const Facts& facts) {
    return facts.builds().empty() || project_framework(facts);
}

std::vector<ComponentNeed> needed_components(const Facts& facts) {
    std::vector<ComponentNeed> needs;
    const auto add = [&](ComponentNeed need) {
        const bool is_listed = any_of(needs, [&](const auto& it) { return it.component == need.component; });
        if (!is_listed && need.component->exists_on(facts.platform)) needs.push_back(std::move(need));
    };
    for (const auto& it : facts.frameworks) {
        const auto& build = it.framework.build();
        if (it.framework.id != FrameworkId::tensorflow || !build.cuda || it.brings_runtime) continue;
        const auto reason = it.framework.name() + " loads";
        if (build.cudnn) add({find_component("cudnn"), reason, Version{*build.cudnn}});
        for (const auto name : loaded_by_tensorflow) add({find_component(name), reason, {}});
    }
    if (facts.selection) {
        for (const auto& library : facts.selection->joined.libraries) {
            for (const auto& name : library.component->needs)
                add({find_component(name), library.component->title + " needs", {}});
        }
    }
    if (!facts.project) return needs;
    for (const auto& use : project::component_needs(facts.project->files, facts.project->switches).required)
        add({use.component, use.where.str() + " uses", {}});
    return needs;
}

std::vector<OutdatedUse> outdated_uses(const ProjectFacts& project, const BuildVersions& versions) {
    std::vector<OutdatedUse> uses;
    for (const auto* line : outdated_lines(project)) {
        if (!breaks_under(*line->removal, versions)) continue;
        auto* use = find_first(uses, [&](const OutdatedUse& it) { return it.removal == line->removal; });
        if (use == nullptr) use = &uses.emplace_back(OutdatedUse{line->removal, {}});
        add_once(use->places, line->where);
    }
    return uses;
}

std::optional<Version> last_working(const ProjectFacts& project, Product product) {
    std::optional<Version> last;
    for (const auto* line : outdated_lines(project)) {
        const auto& removal = *line->removal;
        if (removal.product == product && (!last || removal.last_working < last)) last = removal.last_working;
    }
    return last;
}

}  // namespace cudaenv::doctor
