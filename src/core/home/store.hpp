#pragma once

#include "core/home/host.hpp"

// What cudaenv makes for itself and can make again: cache entries and views. They live in the root or,
// where that cannot be written, in a private folder under the temporary directory.
namespace cudaenv {

/// The stored folder at `relative`. If there is none, `fill` builds it and a rename makes it visible.
fs::path stored_folder(const Host& host, const fs::path& relative,
                       const std::function<void(const fs::path&)>& fill);

/// As above, but a folder that `is_whole` rejects is made again: in its place, or else in the private folder.
fs::path stored_folder(const Host& host, const fs::path& relative,
                       const std::function<bool(const fs::path&)>& is_whole,
                       const std::function<void(const fs::path&)>& fill);

/// The folders that exist under the name `relative`, in the root and in that private folder.
Paths stored_folders(const Host& host, const fs::path& relative);

/// The answer that `learn` gives, remembered under `key`, which must hold the stamps of all that the
/// answer depends on. Nothing is remembered when there is no answer.
OptionalString cached(const Host& host, std::string_view kind, const std::string& key,
                      const std::function<OptionalString()>& learn);

/// Forgets every answer. Those that are still needed are learnt again.
void clear_cache(const Host& host);

/// As `names_in`, but a folder with hundreds of entries, such as a home or conda's lib, is listed only
/// when it has changed.
Strings cached_names_in(const Host& host, const fs::path& folder, std::string_view prefix);

}  // namespace cudaenv
