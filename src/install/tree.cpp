#include "install/tree.hpp"

#include <map>

#include "core/base/error.hpp"
#include "install/manifest.hpp"

namespace cudaenv::install {
namespace {

void merge_below(const Host& host, const fs::path& top, const fs::path& into, const fs::path& from) {
    for (const auto& name : names_in(from)) {
        if (!link_info_of(into / name)) {
            rename_path(from / name, into / name);
            continue;
        }
        // One part may have include/ as a folder where another has a link to targets/<t>/include.
        const auto folder = is_real_folder(from / name) ? host.real_path(into / name) : std::nullopt;
        if (folder && is_folder(*folder) && is_inside(*folder, top))
            merge_below(host, top, *folder, from / name);
    }
}

void check_links_below(const fs::path& tree, const std::string& relative) {
    for (const auto& name : names_in(tree / relative)) {
        const auto path = relative + name;
        const auto target = link_target_of(tree / path);
        if (!target.empty() && !link_stays_inside(path, target.generic_string()))
            throw Error("the link " + path + " leads outside the target");
        if (is_real_folder(tree / path)) check_links_below(tree, path + "/");
    }
}

void add_sizes_below(const fs::path& folder, std::map<FileId, std::uint64_t>& names_seen, TreeSize& size) {
    for (const auto& name : names_in(folder)) {
        const auto info = link_info_of(folder / name).value_or(FileInfo{});
        if (info.kind == FileInfo::Kind::folder) add_sizes_below(folder / name, names_seen, size);
        if (info.kind != FileInfo::Kind::file) continue;
        const auto seen = info.names > 1 ? ++names_seen[info.id] : 1;
        if (seen == 1) size.all += info.size;
        if (seen == info.names) size.own += info.size;
    }
}

}  // namespace

bool is_real_folder(const fs::path& path) {
    const auto info = link_info_of(path);
    return info && info->kind == FileInfo::Kind::folder;
}

TreeSize size_of_tree(const fs::path& tree) {
    std::map<FileId, std::uint64_t> names_seen;
    TreeSize size;
    add_sizes_below(tree, names_seen, size);
    return size;
}

bool link_stays_inside(const std::string& name, const std::string& target) {
    auto depth = std::count(name.begin(), name.end(), '/');
    std::string_view rest = target;
    for (; rest == ".." || starts_with(rest, "../"); --depth)
        rest.remove_prefix(std::min<std::size_t>(3, rest.size()));
    return depth >= 0 && !target.empty() && (rest.empty() || is_contained(rest));
}

void merge_into(const Host& host, const fs::path& tree, const fs::path& part) {
    make_folders(tree);
    const auto top = host.real_path(tree).value_or(tree);
    merge_below(host, top, top, part);
}

void fill_from(const fs::path& tree, const fs::path& other) {
    for (const auto& name : names_in(other)) {
        const bool is_lacking = !link_info_of(tree / name);
        if (is_real_folder(other / name)) {
            if (is_lacking) make_folders(tree / name);
            if (is_real_folder(tree / name)) fill_from(tree / name, other / name);
        } else if (is_lacking) {
            const auto target = link_target_of(other / name);
            target.empty() ? link_or_copy(other / name, tree / name) : make_link(target, tree / name);
        }
    }
}

void check_links(const fs::path& tree) {
    check_links_below(tree, "");
}

}  // namespace cudaenv::install
