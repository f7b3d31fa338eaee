#pragma once

#include <set>

#include "toolkits/discovery/sources.hpp"

namespace cudaenv {

/// Collects existing folders by their real paths, each once.
class CandidateList {
public:
    explicit CandidateList(const Host& host) : host_(host) {}

    void add(const fs::path& folder);
    void add_all(const Paths& folders);
    /// The folders in `parent` whose names start with `prefix`.
    void add_children(const fs::path& parent, std::string_view prefix);
    /// The folders in `parent` that have these names.
    void add_named(const fs::path& parent, const Strings& names);

    [[nodiscard]] const Candidates& candidates() const { return candidates_; }
    /// As `candidates`, where those that are named `prefix` and a version are listed even if they are empty.
    [[nodiscard]] Candidates candidates_expecting(std::string_view prefix) const;

private:
    void add_real(const fs::path& folder);

    const Host& host_;
    Candidates candidates_;
    std::set<fs::path::string_type> seen_;
};

}  // namespace cudaenv
