#pragma once

#include <array>
#include <memory>

#include "core/base/text.hpp"

namespace re2 {
class RE2;
}

namespace cudaenv::project {

/// The whole match, then its groups, as views into the text. A group that took no part is empty.
using Match = std::array<std::string_view, 6>;

/// A regular expression over bytes. Its time is in proportion to the text, whatever that holds.
class Pattern {
public:
    explicit Pattern(const std::string& expression);

    [[nodiscard]] bool is_in(std::string_view text) const;
    [[nodiscard]] bool is_all_of(std::string_view text) const;
    [[nodiscard]] std::optional<Match> first_in(std::string_view text) const;
    [[nodiscard]] std::vector<Match> all_in(std::string_view text) const;

private:
    [[nodiscard]] std::optional<Match> search(std::string_view text, std::size_t start) const;

    std::shared_ptr<const re2::RE2> compiled_;
};

/// Where `part`, which is a view into `text`, starts.
inline std::size_t offset_in(std::string_view text, std::string_view part) {
    return static_cast<std::size_t>(part.data() - text.data());
}

}  // namespace cudaenv::project
