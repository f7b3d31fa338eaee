#include "diagnosis/project/project.hpp"

#include "diagnosis/project/build_finder.hpp"
#include "diagnosis/project/pattern.hpp"

namespace cudaenv::project {
namespace {

/// The folders of all submodules. Those that are empty are added to `project`.
Strings read_submodules(Tree& tree, Project& project) {
    static const Pattern path(R"re(^\s*path\s*=\s*"?([^"]*[^"\s]))re");
    constexpr std::size_t most_submodules = 500;
    Strings folders;
    for (const auto& file : tree.files()) {
        if (name_of(file) != ".gitmodules") continue;
        int line = 0;
        const auto text = tree.read(file);
        for (const auto it : lines_of(text)) {
            ++line;
            const auto match = path.first_in(it);
            const auto folder = match ? resolve_path(folder_of(file), (*match)[1]).value_or("") : "";
            if (folder.empty() || folders.size() >= most_submodules) continue;
            folders.push_back(folder);
            // An entry with no folder at all is one that its authors forgot to delete.
            if (tree.is_empty_folder(folder)) project.empty_submodules.push_back({folder, {file, line}});
        }
    }
    return folders;
}

}  // namespace

std::optional<fs::path> find_project_folder(const ProjectSearch& search) {
    const auto is_too_high = [&](const fs::path& folder) {
        for (auto it = search.home; it.has_relative_path(); it = it.parent_path()) {
            if (same_file(it, folder)) return true;
        }
        return !folder.has_relative_path();
    };
    if (is_too_high(search.working_folder)) return std::nullopt;
    for (auto folder = search.working_folder; !is_too_high(folder); folder = folder.parent_path()) {
        if (folder == search.pin_folder || path_exists(folder / ".git")) return folder;
    }
    // A pin that was found through a link is not above the physical folder.
    return search.pin_folder.empty() || is_too_high(search.pin_folder) ? search.working_folder
                                                                       : search.pin_folder;
}

Project scan_project(const fs::path& folder, std::string_view part) {
    Project project;
    project.folder = folder;
    Tree tree(folder);
    const auto submodules = read_submodules(tree, project);
    project.declarations = read_declarations(tree, submodules);
    project.builds = find_builds(tree, part, submodules, project.declarations);
    sort_strongest_first(project.declarations);
    project.notes = tree.notes();
    return project;
}

ComponentNeeds component_needs(const Project& project, const Strings& switches_on) {
    ComponentNeeds needs;
    const auto lists = [](const std::vector<ComponentUse>& uses, const ComponentUse& use) {
        return any_of(uses, [&](const ComponentUse& it) { return it.component == use.component; });
    };
    for (const auto& build : project.builds) {
        for (const auto& use : build.components) {
            auto& uses =
                !build.is_optional && use.condition.holds(switches_on) ? needs.required : needs.optional;
            if (!lists(uses, use)) uses.push_back(use);
        }
    }
    remove_where(needs.optional, [&](const ComponentUse& it) { return lists(needs.required, it); });
    return needs;
}

}  // namespace cudaenv::project
