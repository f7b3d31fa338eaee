#include "core/home/store.hpp"

#include "core/platform/trace.hpp"

namespace cudaenv {
namespace {

/// Where things go if the root cannot be written: the first of a series of names that `is_ours` accepts,
/// since another user can take a name first.
std::optional<fs::path> fallback_directory(const Host& host, bool (*is_ours)(const fs::path&)) {
    constexpr int names_to_try = 1000;
    const auto stem = (host.temporary_folder() / ("cudaenv-" + user_tag())).string();
    for (int i = 0; i < names_to_try; ++i) {
        const fs::path folder = i == 0 ? stem : stem + "-" + std::to_string(i);
        if (is_ours(folder)) return folder;
        if (!link_info_of(folder)) break;
    }
    return std::nullopt;
}

/// Has `write` write `relative` in the first place that takes it.
fs::path store(const Host& host, const fs::path& relative,
               const std::function<void(const fs::path&)>& write) {
    const auto write_under = [&](const fs::path& place) {
        write(place / relative);
        return place / relative;
    };
    if (!host.scratch.empty()) return write_under(host.scratch);
    try {
        return write_under(host.in_root(""));
    } catch (const Error& error) {
        const auto folder = fallback_directory(host, claim_private_folder);
        if (!folder) throw;
        trace_survived(error);
        return write_under(*folder);
    }
}

/// The first answer that `look` gives for `relative`, in the places where it may be.
template <typename Look>
auto look_in_store(const Host& host, const fs::path& relative, Look look) -> decltype(look(relative)) {
    if (auto found = host.cudaenv_root.empty() ? std::nullopt : look(host.cudaenv_root / relative))
        return found;
    const auto folder = fallback_directory(host, is_private_folder);
    return folder ? look(*folder / relative) : std::nullopt;
}

OptionalString cached_as(const Host& host, const std::string& name, const std::string& key,
                         const std::function<OptionalString()>& learn) {
    constexpr std::size_t longest_answer = 4096;
    const auto entry = fs::path("cache") / name;
    // The key is stored too, and a newline at the end, so that a damaged entry is no answer.
    const auto recall = [&](const fs::path& file) -> OptionalString {
        const auto text = read_head(file, key.size() + longest_answer).value_or("");
        if (text.size() <= key.size() || !starts_with(text, key) || text.back() != '\n') return std::nullopt;
        return text.substr(key.size(), text.size() - key.size() - 1);
    };
    if (auto answer = look_in_store(host, entry, recall)) return answer;
    auto answer = learn();
    try {
        if (answer)
            store(host, entry, [&](const fs::path& file) { write_atomically(file, key + *answer + "\n"); });
    } catch (const Error& error) {
        trace_survived(error);  // with nowhere to write, the answer is only slower next time
    }
    return answer;
}

}  // namespace

fs::path stored_folder(const Host& host, const fs::path& relative,
                       const std::function<void(const fs::path&)>& fill) {
    return stored_folder(host, relative, path_exists, fill);
}

fs::path stored_folder(const Host& host, const fs::path& relative,
                       const std::function<bool(const fs::path&)>& is_whole,
                       const std::function<void(const fs::path&)>& fill) {
    const auto if_whole = [&](const fs::path& it) { return is_whole(it) ? std::optional(it) : std::nullopt; };
    if (auto found = look_in_store(host, relative, if_whole)) return *found;
    return store(host, relative, [&](const fs::path& folder) {
        if (path_exists(folder) && !is_whole(folder) && !remove_atomically(folder) && path_exists(folder))
            throw Error(folder.string() + " is damaged, and cannot be replaced", {"delete it"});
        publish_folder(folder, fill);
    });
}

Paths stored_folders(const Host& host, const fs::path& relative) {
    Paths folders;
    for (const auto& place : {host.cudaenv_root, fallback_directory(host, is_private_folder).value_or("")}) {
        if (!place.empty() && is_folder(place / relative)) folders.push_back(place / relative);
    }
    return folders;
}

OptionalString cached(const Host& host, std::string_view kind, const std::string& key,
                      const std::function<OptionalString()>& learn) {
    return cached_as(host, std::string(kind) + "-" + fingerprint(key), key, learn);
}

void clear_cache(const Host& host) {
    for (const auto& folder : stored_folders(host, "cache")) {
        for (const auto& entry : glob(folder, "*")) remove_quietly(entry);
        remove_abandoned_temporaries(folder);
    }
}

Strings cached_names_in(const Host& host, const fs::path& folder, std::string_view prefix) {
    using namespace std::chrono;
    constexpr std::uint64_t quick_to_list = 16384;
    const auto info = info_of(folder);
    if (!info) return {};
    // A second change within the clock's tick would leave the same time.
    if (info->size <= quick_to_list || !is_older_than(folder, seconds(2))) return names_in(folder, prefix);
    // One entry for the folder, however often that changes.
    const auto subject = (folder / std::string(prefix)).string();
    const auto key = subject + '\n' + std::to_string(info->changed) + '\n';
    return split(*cached_as(host, "names-" + fingerprint(subject), key,
                            [&] { return join(names_in(folder, prefix), "/"); }),
                 '/');
}

}  // namespace cudaenv
