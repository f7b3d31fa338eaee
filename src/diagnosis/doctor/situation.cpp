#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/framework_fit.hpp"
#include "diagnosis/doctor/needs.hpp"

namespace cudaenv::doctor {
namespace {

/// PyTorch, since only it compiles against the toolkit; else the CUDA build that says most.
const FrameworkFacts* leading_framework(const Facts& facts) {
    if (facts.torch() != nullptr) return facts.torch();
    const auto with_cuda_of = [&](std::size_t parts) {
        return find_first(facts.frameworks, [&](const FrameworkFacts& it) {
            return it.framework.build().cuda.value_or(Version{}).size() == parts;
        });
    };
    return with_cuda_of(2) != nullptr ? with_cuda_of(2) : with_cuda_of(1);
}

FrameworkNeed need_for(const FrameworkFacts& installed) {
    const auto& build = installed.framework.build();
    FrameworkNeed need{installed.framework.id, Version::leading(build.version)};
    if (build.cuda) {
        need.installed = {*build.cuda, [installed](int sm) { return !lacks_code_for({"", sm}, installed); }};
    }
    return need;
}

void add_project(const Facts& facts, Situation& situation) {
    using Product = project::Removal::Product;
    const auto& found = *facts.project;
    situation.declared = found.cuda.versions;
    situation.preferred = found.cuda.preferred;
    for (const auto& series : found.cuda.at_least ? known_series() : std::vector<Version>()) {
        if (found.cuda.allows(series)) situation.declared.push_back(series);
    }
    situation.last_working = last_working(found, Product::cuda);

    auto& need = situation.framework;
    if (const auto wanted = project_framework(facts); wanted && !need) need = FrameworkNeed{*wanted};
    if (!need) return;
    if (need->id == FrameworkId::pytorch) need->last_working = last_working(found, Product::pytorch);
    const auto* declared = found.framework();
    if (declared == nullptr || declared->framework != need->id) return;
    need->is_declared = [limit = declared->version](const Version& version) { return limit.allows(version); };
    if (!need->version) need->version = declared->version.pinned();
}

}  // namespace

Situation situation_of(const Facts& facts) {
    Situation situation;
    situation.driver = facts.driver;
    situation.platform = facts.platform;
    if (facts.choice) situation.architectures = facts.choice->pin.architectures;
    situation.oldest_gcc = facts.oldest_gcc;
    const auto* framework = leading_framework(facts);
    if (framework != nullptr && (framework->framework.build().cuda || frameworks_matter(facts)))
        situation.framework = need_for(*framework);
    // Until a framework is installed in it, another environment costs little.
    if (facts.python)
        (facts.frameworks.empty() ? situation.preferred_python : situation.python) = facts.python->version;
    if (facts.project) add_project(facts, situation);
    for (const auto& found : facts.toolkits) {
        if (found.toolkit.usable()) add_once(situation.installed, *found.toolkit.series);
    }
    if (facts.in_use) situation.in_use = facts.in_use->series();
    return situation;
}

Situation situation_for_choosing(const Facts& facts) {
    auto situation = situation_of(facts);
    if (!facts.project || !situation.framework || situation.framework->installed) return situation;
    const auto anywhere = rank_setups(without_hardware(situation));
    if (anywhere.empty() || !facts.project->cuda.allows(anywhere.front().toolkit))
        situation.framework.reset();
    return situation;
}

Situation without_hardware(Situation situation) {
    situation.driver = {};
    situation.architectures.clear();
    return situation;
}

}  // namespace cudaenv::doctor
