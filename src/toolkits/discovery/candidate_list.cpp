#include "toolkits/discovery/candidate_list.hpp"

namespace cudaenv {

void CandidateList::add(const fs::path& folder) {
    if (const auto real = host_.real_path(folder)) add_real(*real);
}

void CandidateList::add_all(const Paths& folders) {
    for (const auto& folder : folders) add(folder);
}

void CandidateList::add_children(const fs::path& parent, std::string_view prefix) {
    add_entries(parent, entries_in(parent, prefix));
}

void CandidateList::add_named(const fs::path& parent, const Strings& names) {
    std::vector<FolderEntry> entries;
    entries.reserve(names.size());
    for (const auto& name : names)
        entries.push_back({name, link_info_of(parent / name).value_or(FileInfo{}).kind});
    add_entries(parent, entries);
}

void CandidateList::add_entries(const fs::path& parent, const std::vector<FolderEntry>& entries) {
    const auto real_parent = entries.empty() ? std::nullopt : host_.real_path(parent);
    if (!real_parent) return;
    for (const auto& [name, kind] : entries) {
        if (name.front() == '.') continue;
        if (kind == FileInfo::Kind::link) add(*real_parent / name);
        if (kind == FileInfo::Kind::folder) add_real(*real_parent / name);
    }
}

Candidates CandidateList::candidates_expecting(std::string_view prefix) const {
    auto candidates = candidates_;
    for (auto& it : candidates)
        it.expected = Version::parse(after(lower(it.folder.filename().string()), prefix)).has_value();
    return candidates;
}

void CandidateList::add_real(const fs::path& folder) {
    if (seen_.insert(folder.native()).second) candidates_.push_back({folder});
}

}  // namespace cudaenv
