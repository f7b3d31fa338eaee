#include "diagnosis/doctor/facts.hpp"

#include <fmt/format.h>

namespace cudaenv::doctor {

std::string ToolkitLookup::str() const {
    return fmt::format("{} ({})", usable() ? toolkit->series->str() : "no toolkit", reason);
}

std::string Compiler::name() const {
    if (family == Family::msvc) return "MSVC " + version.series().str();
    return (family == Family::gcc ? "gcc " : "clang ") + version.str();
}

const project::FrameworkRequirement* ProjectFacts::framework() const {
    const auto* main = project::main_framework(files.declarations);
    if (main == nullptr || !main->cuda || cuda.allows(*main->cuda)) return main;
    const auto* fitting =
        find_first(files.declarations.frameworks, [&](const project::FrameworkRequirement& it) {
            return it.framework == main->framework && it.cuda && cuda.allows(*it.cuda) &&
                   it.version.has_upper_bound();
        });
    return fitting != nullptr ? fitting : main;
}

std::vector<const project::Build*> ProjectFacts::builds() const {
    std::vector<const project::Build*> main;
    for (const auto& build : files.builds) {
        if (!build.is_optional) main.push_back(&build);
    }
    return main;
}

}  // namespace cudaenv::doctor
