#include "install/arrange.hpp"

#include "install/tree.hpp"

namespace cudaenv::install {
namespace {

void move_into(const fs::path& folder, const fs::path& path) {
    make_folders(folder);
    if (!link_info_of(folder / path.filename())) rename_path(path, folder / path.filename());
}

/// The zips of early 11.x, of CUPTI and of some add-ons have DLLs and import libraries directly in `lib`.
void place_libraries(const Host& host, const fs::path& folder, const fs::path& part) {
    const auto libraries = part / host.os().archive_libraries;
    for (const auto& name : names_in(folder)) {
        if (ends_with(lower(name), ".dll")) {
            move_into(part / "bin", folder / name);
        } else if (folder != libraries && !is_folder(folder / name)) {
            move_into(libraries, folder / name);
        }
    }
}

}  // namespace

void arrange_archive(const Host& host, const fs::path& part) {
    if (is_real_folder(part / "lib")) place_libraries(host, part / "lib", part);
    if (is_real_folder(part / visual_studio_integration))
        move_into(part / "extras", part / visual_studio_integration);
}

void keep_libraries_for(const Host& host, const fs::path& tree, const Version& series) {
    for (const auto& name : {series.str(), std::to_string(series.major_number())}) {
        if (is_real_folder(tree / "lib" / name)) return place_libraries(host, tree / "lib" / name, tree);
    }
}

}  // namespace cudaenv::install
