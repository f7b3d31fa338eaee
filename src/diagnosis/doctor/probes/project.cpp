#include "core/platform/trace.hpp"
#include "diagnosis/doctor/needs.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "diagnosis/project/paths.hpp"
#include "toolkits/components/presence.hpp"

namespace cudaenv::doctor {
namespace {

std::optional<int> oldest_installed_gcc(const Host& host) {
    std::optional<int> oldest;
    while (const auto older =
               newest_gcc_up_to(host, oldest.value_or(cuda_releases().back().newest_gcc + 1) - 1))
        oldest = older->major_number;
    return oldest;
}

/// Whether a pin below `top` chooses another version for `folder`. One that cannot be read may do so.
bool is_pinned_apart(const fs::path& top, const fs::path& folder) {
    try {
        const auto own = nearest_pin_file(folder);
        const auto outer = nearest_pin_file(top);
        return own != outer &&
               (!outer || read_pin(*own).value().spec.str() != read_pin(*outer).value().spec.str());
    } catch (const Error& error) {
        trace_survived(error);
        return true;
    }
}

/// Empty for the project's own folder, and for one that a link has led out of it.
std::string path_in_project(const fs::path& top, const fs::path& folder) {
    const auto path = folder.lexically_relative(top).generic_string();
    return project::resolve_path("", path).value_or("");
}

}  // namespace

std::optional<fs::path> project_folder(const Host& host) {
    const auto here = working_directory();
    if (!here) return std::nullopt;
    try {
        const auto pin = nearest_pin_file(*here);
        return project::find_project_folder({*here, pin ? pin->parent_path() : fs::path(), host.home});
    } catch (const Error& error) {
        // Choosing a version meets the same error, and reports it.
        trace_survived(error);
        return std::nullopt;
    }
}

std::optional<ProjectFacts> probe_project(const Host& host, const Strings& command,
                                          const std::optional<fs::path>& place) {
    const auto folder = project_folder(host);
    if (!folder) return std::nullopt;
    ProjectFacts found;
    found.files = project::scan_project(*folder, path_in_project(*folder, place.value_or(current_folder())));
    found.cuda = project::decide_cuda(found.files.declarations);
    auto words = command;
    for (const auto& [name, value] : host.env.variables())
        words.push_back(std::string(name) + "=" + std::string(value));
    for (auto& build : found.files.builds) {
        if (const auto own = (*folder / build.folder).make_preferred();
            !build.is_optional && !build.folder.empty() && is_pinned_apart(*folder, own)) {
            build.is_optional = true;
            found.pinned_apart.push_back(own);
        }
        append(found.switches, build.switches_set_by(words));
        append(found.switches, build.switches_for_cuda());
        for (const auto& fixed : build.fixed_toolkits) {
            if (found.named_toolkits.count(fixed.root) == 0)
                found.named_toolkits[fixed.root] =
                    lookup_root(host, fixed.root, host.system_path(fixed.root));
        }
    }
    return found;
}

void probe_needs(const Host& host, Facts& facts) {
    if (host.os().host_compiler == OsConventions::Compiler::gcc)
        facts.oldest_gcc = oldest_installed_gcc(host);
    if (!facts.in_use) return;
    Components needed;
    for (const auto& need : needed_components(facts)) {
        if (!facts.selection || !facts.selection->joined.has(*need.component))
            needed.push_back(need.component);
    }
    facts.missing_components = missing_components(host, facts.in_use->toolkit, needed);
}

}  // namespace cudaenv::doctor
