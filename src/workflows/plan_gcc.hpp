#pragma once

#include "workflows/plan_environment.hpp"

// Giving nvcc a gcc that works.
namespace cudaenv {

/// What `--with gcc` and the pin ask for, and what `series` needs besides.
Steps plan_host_compiler(Session& session, const EnvironmentRequest& request, const Version& series);

/// It is no error, since nvcc has an option that lifts its limit.
Notices warn_of_refused_gcc(Session& session, const EnvironmentRequest& request, const Version& series);

/// Where conda's gcc serves the choice, finds out once whether it can read the system's headers.
Notices try_c_headers(Session& session, const Choice& choice);

}  // namespace cudaenv
