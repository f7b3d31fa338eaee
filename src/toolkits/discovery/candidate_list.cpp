#include "toolkits/discovery/candidate_list.hpp"

namespace cudaenv {

void CandidateList::add(const fs::path& folder) {
    if (const auto real = host_.real_path(folder)) add_real(*real);
}

void CandidateList::add_all(const Paths& folders) {
    for (const auto& folder : folders) add(folder);
}

void CandidateList::add_children(const fs::path& parent, std::string_view prefix) {
    add_named(parent, names_in(parent, prefix));
}

void CandidateList::add_named(const fs::path& parent, const Strings& names) {
    const auto real_parent = names.empty() ? std::nullopt : host_.real_path(parent);
    if (!real_parent) return;
    for (const auto& name : names) {
        if (name.front() == '.') continue;
        const auto child = *real_parent / name;
        const auto kind = link_info_of(child).value_or(FileInfo{}).kind;
        if (kind == FileInfo::Kind::link) add(child);
        if (kind == FileInfo::Kind::folder) add_real(child);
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
