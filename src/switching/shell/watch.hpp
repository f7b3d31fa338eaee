#pragma once

#include <utility>
#include <vector>

#include "core/base/text.hpp"

namespace cudaenv {

/// What an answer of the hook depended on. The shell compares these with its own builtins, and starts the
/// program again only when one differs. The shell's `$PWD` is always watched too.
struct Watch {
    struct Text {
        std::string file;  ///< a regular file, and no link
        std::string text;  ///< short, and in UTF-8
    };
    struct Link {
        std::string name;
        std::string real_path;
    };

    std::vector<std::pair<std::string, std::string>> variables;  ///< with their values after the patch
    /// What an earlier answer called its list of variables. The code for a list is long, so it is sent once.
    std::string known_list;
    Strings absent;
    Strings present;
    std::vector<Link> links;  ///< among them `.`, for the folder
    std::vector<Text> texts;
    /// False if the answer also depends on something that a shell cannot compare. It then asks once a line.
    bool is_complete = true;
};

}  // namespace cudaenv
