#include "workflows/registering.hpp"

#include <fmt/format.h>

#include "core/env/quoting.hpp"
#include "workflows/pinning.hpp"

namespace cudaenv {
namespace {

/// The usable toolkits that `folder` stands for. Throws if there is none.
std::vector<Toolkit> toolkits_to_register(const Host& host, const fs::path& folder) {
    if (!is_folder(folder)) throw Error(folder.string() + " is not a folder");
    std::vector<Toolkit> usable;
    Strings hints;
    for (const auto& candidate : candidates_in(host, folder)) {
        const auto toolkit = inspect_toolkit(host, candidate.folder);
        if (!toolkit || !toolkit->looks_like_cuda()) continue;
        if (toolkit->usable()) {
            usable.push_back(*toolkit);
        } else {
            hints.push_back(toolkit->folder().string() + ": " + toolkit->defect);
        }
    }
    if (!usable.empty()) return usable;
    if (folder.filename() == "bin")
        hints.push_back("try " + quote_for_display(folder.parent_path().string(), host.env.rules()));
    if (hints.empty()) hints.emplace_back("give the folder that holds bin/nvcc, or a folder of such folders");
    throw Error("there is no usable CUDA toolkit in " + folder.string(), hints);
}

void register_by_name(const Host& host, const std::string& name, const std::vector<Toolkit>& toolkits) {
    if (toolkits.size() > 1)
        throw Error(
            "a name stands for one toolkit, and this folder has several",
            {"give one, such as " + quote_for_display(toolkits.front().folder().string(), host.env.rules())});
    add_named_toolkit(host, {name, toolkits.front().folder()});
}

}  // namespace

Notices register_folder(Session& session, const fs::path& folder, const OptionalString& name) {
    const auto& host = session.host();
    if (name && !is_valid_toolkit_name(*name)) {
        throw UsageError(
            *name + " cannot be a toolkit's name",
            {"a name must start with a letter, use only letters, digits and ._+-, and not look like a version"});
    }
    const auto toolkits = toolkits_to_register(host, folder);
    const auto& search_paths = session.config().search_paths;
    if (name) {
        register_by_name(host, *name, toolkits);
    } else if (!any_of(search_paths, [&](const fs::path& it) { return same_file(it, folder); })) {
        add_search_path(host, folder);
    }
    Notices notices;
    for (const auto& toolkit : toolkits) {
        notices.push_back(Notice::info(fmt::format("registered CUDA {} in {}{}", toolkit.series->str(),
                                                   toolkit.folder().string(), name ? " as " + *name : "")));
    }
    session.reload_config();
    append(notices, add_missing_shims(session));
    return notices;
}

Notices unregister(Session& session, const std::string& word) {
    const auto& host = session.host();
    const auto folder = absolute_path(word);
    const auto& config = session.config();
    const bool is_name = any_of(config.toolkits, [&](const NamedFolder& it) { return it.name == word; });
    const auto is_meant = [&](const NamedFolder& it) {
        return is_name ? it.name == word : it.folder == folder || same_file(it.folder, folder);
    };
    Notices notices;
    for (const auto& entry : remove_registered(host, is_meant))
        notices.push_back(Notice::info("forgot " + entry.folder.string() + "; its files are untouched"));
    if (!notices.empty()) return notices;

    const bool by_site =
        any_of(config.toolkits, is_meant) || any_of(config.search_paths, [&](const fs::path& it) {
            return is_meant({"", it});
        });
    if (by_site)
        throw Error(word + " is registered for the whole site",
                    {"an administrator can edit " + (host.site_folder() / "config.toml").string()});
    throw Error(word + " is not registered", {"`cudaenv versions` shows where each toolkit comes from"});
}

}  // namespace cudaenv
