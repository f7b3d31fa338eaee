#include "install/staging.hpp"

#include <fmt/format.h>

#include "core/platform/process.hpp"
#include "core/platform/trace.hpp"

namespace cudaenv::install {
namespace {

constexpr const char* downloads_name = ".downloads";
/// Holds a toolkit, under its own name, for the moment between two renames.
constexpr const char* displaced_name = "displaced";

constexpr std::chrono::hours one_week(7 * 24);

std::string staging_stem() {
    return ".staging-" + fingerprint(host_name()) + "-";
}

fs::path new_staging_name(const fs::path& managed) {
    // The random end keeps containers apart, which can share a host name and a process number.
    return managed / fmt::format("{}{}-{}", staging_stem(), process_id(),
                                 fingerprint(temporary_beside(managed).string()));
}

void try_rename(const fs::path& from, const fs::path& to) {
    try {
        rename_path(from, to);
    } catch (const Error& error) {
        trace_survived(error);  // another process was quicker
    }
}

void clean_up(const fs::path& staging) {
    const auto managed = staging.parent_path();
    for (const auto& toolkit : glob(staging / displaced_name, "*"))
        try_rename(toolkit, managed / toolkit.filename());
    for (const auto& file : glob(staging / downloads_name, "*")) {
        if (info_of(file).value_or(FileInfo{}).size > 0)
            try_rename(file, managed / downloads_name / file.filename());
    }
    remove_quietly(staging);
}

/// Whether its process is gone. Of another host's, only age can tell.
bool is_abandoned(const fs::path& staging) {
    const auto name = staging.filename().string();
    if (!starts_with(name, staging_stem())) return is_older_than(staging, one_week);
    const auto process = parse_number(split(after(name, staging_stem()), '-').front());
    return process && (*process == process_id() || !is_running(*process));
}

}  // namespace

void clean_up_abandoned_installs(const Host& host) {
    const auto managed = host.require_managed_folder();
    for (const auto& name : names_in(managed, ".staging-")) {
        if (is_abandoned(managed / name)) clean_up(managed / name);
    }
    for (const auto& file : glob(managed / downloads_name, "*")) {
        if (is_older_than(file, one_week)) remove_quietly(file);
    }
    remove_abandoned_temporaries(managed);
}

Staging::Staging(const Host& host) {
    const auto managed = host.require_managed_folder();
    make_folders(managed / downloads_name);
    path_ = new_staging_name(managed);
    make_folders(path_ / downloads_name);
}

Staging::~Staging() {
    clean_up(path_);
}

fs::path Staging::claim_download(const std::string& sha256) const {
    auto file = path_ / downloads_name / sha256;
    try_rename(path_.parent_path() / downloads_name / sha256, file);
    return file;
}

void Staging::drop_downloads() const {
    for (const auto& file : glob(path_ / downloads_name, "*")) {
        remove_quietly(file);
        remove_quietly(path_.parent_path() / downloads_name / file.filename());
    }
}

bool Staging::publish(const fs::path& tree, const fs::path& destination) {
    try {
        rename_path(tree, destination);
        return true;
    } catch (const Error&) {
        if (!is_folder(destination)) throw;
        return false;
    }
}

void Staging::swap(const fs::path& tree, const fs::path& destination) const {
    if (exchange_paths(tree, destination)) return;
    // NFS and Windows cannot do that in one step. If this one dies in between, `clean_up` puts it back.
    const auto displaced = path_ / displaced_name / destination.filename();
    make_folders(displaced.parent_path());
    rename_path(destination, displaced);
    rename_path(tree, destination);
    rename_path(displaced, tree);
}

bool delete_installed(const fs::path& folder) {
    const auto hidden = new_staging_name(folder.parent_path());
    try_rename(folder, hidden);
    if (!link_info_of(hidden)) return false;
    remove_quietly(hidden);
    return true;
}

std::uint64_t bytes_kept(const Host& host, const std::string& sha256) {
    return info_of(host.managed_folder() / downloads_name / sha256).value_or(FileInfo{}).size;
}

}  // namespace cudaenv::install
