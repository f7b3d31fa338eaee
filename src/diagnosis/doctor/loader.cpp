#include "diagnosis/doctor/loader.hpp"

#include "diagnosis/doctor/fixes.hpp"

namespace cudaenv::doctor {
namespace {

/// Whether `folder` has this name, or is the lib folder of one that has.
bool is_folder_of(const fs::path& folder, std::string_view name) {
    const fs::path path = OsRules::posix().normalize(folder.generic_string());
    const auto last = path.filename().string();
    return last == name || (starts_with(last, "lib") && path.parent_path().filename().string() == name);
}

}  // namespace

bool is_stubs_folder(const fs::path& folder) {
    return is_folder_of(folder, "stubs");
}

bool is_compat_folder(const fs::path& folder) {
    return is_folder_of(folder, "compat");
}

std::string take_off_loader_path(const Facts& facts, const std::string& folder) {
    const auto rules = facts.env.rules();
    const auto entries = facts.env.list("LD_LIBRARY_PATH");
    auto kept = entries;
    remove_where(kept, [&](const std::string& entry) {
        return rules.same_path(entry, folder) || same_file(entry, folder);
    });
    if (kept.size() == entries.size())
        return "take " + folder + " off the loader's path, or install the driver again";
    return set_variable(facts, "LD_LIBRARY_PATH",
                        kept.empty() ? std::nullopt : OptionalString(rules.join_list(kept)));
}

}  // namespace cudaenv::doctor
