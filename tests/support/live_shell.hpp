#pragma once

#include <memory>

#include "support/terminal.hpp"

namespace cudaenv::test {

/// A real interactive shell at its prompt.
class LiveShell {
public:
    /// Starts `shell` without rc files. The sandbox gets `cudaenv` and `report` (the fake tool) on its PATH.
    LiveShell(Sandbox& box, std::string shell);

    /// Types `line`, and returns what it printed up to the next prompt.
    std::string type(const std::string& line);
    /// Types the init line.
    std::string init();
    std::string set(const std::string& variable, const std::string& value);
    std::string prepend_path(const fs::path& folder);
    /// `text` as one word.
    [[nodiscard]] std::string word(const std::string& text) const;

    /// Types `command --to FILE`, where the command ends in a fake tool, and returns its report.
    Report report(const std::string& command = "report");

    [[nodiscard]] Terminal& terminal() { return *terminal_; }

private:
    const Sandbox& box_;
    std::string shell_;
    std::unique_ptr<Terminal> terminal_;
};

}  // namespace cudaenv::test
