#pragma once

#include "support/sandbox.hpp"

namespace cudaenv::test {

/// A program on a pseudo-terminal, typed at as by a person.
class Terminal {
public:
    Terminal(const Sandbox& box, const fs::path& program, const Strings& arguments);
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    void press(const std::string& keys) const;
    /// What appears until `is_done` is satisfied with it, without escape sequences. Throws if that takes a
    /// minute.
    std::string read_until(const std::function<bool(const std::string&)>& is_done);
    std::string read_until(const std::string& text);

private:
    int master_ = -1;
    int child_ = -1;
};

}  // namespace cudaenv::test
