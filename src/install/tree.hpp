#pragma once

#include "core/home/host.hpp"

// Putting folders together.
namespace cudaenv::install {

/// False for a link to a folder.
bool is_real_folder(const fs::path& path);

/// Whether a link at `name` to `target` leads nowhere above the top. `..` may only come first, where
/// no other link can change its meaning.
bool link_stays_inside(const std::string& name, const std::string& target);

/// Moves what is in `part` into `tree`. Where both have a name, the one in `tree` stays.
void merge_into(const Host& host, const fs::path& tree, const fs::path& part);

/// Gives `tree` what it lacks of `other`, by hard links where it can, and leaves `other` as it is.
void fill_from(const fs::path& tree, const fs::path& other);

struct TreeSize {
    std::uint64_t all = 0;
    std::uint64_t own = 0;  ///< without the files that have a hard link elsewhere, as in conda's cache
};
TreeSize size_of_tree(const fs::path& tree);

/// Throws if a link in `tree` leads out of it.
void check_links(const fs::path& tree);

}  // namespace cudaenv::install
