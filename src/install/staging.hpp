#pragma once

#include "core/home/host.hpp"

namespace cudaenv::install {

/// A hidden folder of this process's own beside the installed toolkits, where an install is put
/// together. Only renames connect it with what others see, so no lock is needed and a process may
/// die at any moment: the next one clears up after it.
class Staging {
public:
    explicit Staging(const Host& host);
    /// Keeps the downloads for a later run, unless `drop_downloads` was called.
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    [[nodiscard]] const fs::path& path() const { return path_; }

    /// Where to download the file with this digest. What an earlier run got of it is there.
    [[nodiscard]] fs::path claim_download(const std::string& sha256) const;
    void drop_downloads() const;

    /// Makes `tree` visible as `destination`, unless that exists. Returns whether it did.
    static bool publish(const fs::path& tree, const fs::path& destination);
    /// Swaps `tree` with the existing `destination`.
    void swap(const fs::path& tree, const fs::path& destination) const;
    /// Makes `tree` visible as `destination`, in place of whatever is there.
    void replace(const fs::path& tree, const fs::path& destination) const {
        if (!publish(tree, destination)) swap(tree, destination);
    }

private:
    fs::path path_;
};

/// Clears away what installs that were killed have left, and downloads that nobody resumed for a week.
/// Call it before planning, since it may put back a toolkit.
void clean_up_abandoned_installs(const Host& host);

/// Deletes something that was installed. It vanishes in one step, and if this process is killed, the function
/// above deletes the rest. False if it could not be moved.
bool delete_installed(const fs::path& folder);

/// The bytes of this download that earlier runs left.
std::uint64_t bytes_kept(const Host& host, const std::string& sha256);

}  // namespace cudaenv::install
