#include "diagnosis/project/pattern.hpp"

#include <re2/re2.h>

#include <stdexcept>

namespace cudaenv::project {

Pattern::Pattern(const std::string& expression)
    : compiled_(std::make_shared<const re2::RE2>(expression, re2::RE2::Latin1)) {
    if (!compiled_->ok()) throw std::logic_error(compiled_->error());
}

bool Pattern::is_in(std::string_view text) const {
    return re2::RE2::PartialMatch({text.data(), text.size()}, *compiled_);
}

bool Pattern::is_all_of(std::string_view text) const {
    return re2::RE2::FullMatch({text.data(), text.size()}, *compiled_);
}

std::optional<Match> Pattern::search(std::string_view text, std::size_t start) const {
    std::array<re2::StringPiece, Match().size()> groups;
    const int count = std::min(compiled_->NumberOfCapturingGroups() + 1, static_cast<int>(groups.size()));
    if (!compiled_->Match({text.data(), text.size()}, start, text.size(), re2::RE2::UNANCHORED, groups.data(),
                          count))
        return std::nullopt;
    Match match;
    for (std::size_t i = 0; i < groups.size(); ++i) match.at(i) = {groups.at(i).data(), groups.at(i).size()};
    return match;
}

std::optional<Match> Pattern::first_in(std::string_view text) const {
    return search(text, 0);
}

std::vector<Match> Pattern::all_in(std::string_view text) const {
    std::vector<Match> matches;
    for (std::size_t start = 0; start < text.size();) {
        const auto match = search(text, start);
        if (!match) break;
        matches.push_back(*match);
        start = offset_in(text, match->front()) + std::max<std::size_t>(match->front().size(), 1);
    }
    return matches;
}

}  // namespace cudaenv::project
