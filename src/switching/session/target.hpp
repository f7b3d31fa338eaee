#pragma once

#include "switching/activation/activation.hpp"
#include "switching/resolver/selection.hpp"

namespace cudaenv {

/// What will run under a target.
enum class Workload {
    any,
    compile_tool  ///< starts neither Python nor CMake, so the searches that are for those are left out
};

/// What to activate for a selection other than `system`. Makes the view, if one is needed.
ActivationTarget make_target(const Host& host, const Config& config, const Selection& selection,
                             Workload workload);

}  // namespace cudaenv
