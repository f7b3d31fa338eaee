#pragma once

#include "switching/shell/init_line.hpp"
#include "workflows/notice.hpp"

namespace cudaenv {

struct ShellSetUpReport {
    Notices notices;
    /// It is not thrown, since the user must still hear which files were changed before it.
    std::optional<Error> failure;
};

/// Puts the init line in the shell's start-up files, and starts the shell in each way to see that it works.
ShellSetUpReport set_up_shell(const Host& host, const Shell& shell, InitMode mode);

}  // namespace cudaenv
