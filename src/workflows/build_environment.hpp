#pragma once

#include "workflows/build.hpp"

namespace cudaenv {

/// How many compilers can run at once in this machine's memory.
std::uint64_t jobs_that_fit(const Host& host, const doctor::Facts& facts);

/// CC and CXX, where the ones in force are too new for the toolkit, and the build would hand them to nvcc.
/// On Windows, what tells setuptools to take the cl.exe that is set up.
Patch compiler_variables(const doctor::Facts& facts);

/// The toolkit's libraries, for a build that counts on gcc finding them, which would fail or take the
/// system's. Also the driver's stub, for a project that links `-lcuda` on a machine that has no driver.
Strings library_folders(const doctor::Facts& facts);

/// The toolkit's root, in each variable that the project reads for it, beyond the two that activation sets.
/// Also in an add-on library's variable, unless the user has a copy there.
Patch toolkit_variables(const doctor::Facts& facts);

/// The environment in which the commands of `plan` run. All that a build gets beyond `exec` is added here.
Environment build_environment(Session& session, const BuildPlan& plan);

}  // namespace cudaenv
