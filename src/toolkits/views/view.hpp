#pragma once

#include "toolkits/host_compiler/c_headers.hpp"
#include "toolkits/views/view_plan.hpp"

namespace cudaenv {

/// What CUDA_HOME should be: the toolkit's own folder if that will do, else its view, made on first use.
fs::path toolkit_root_of(const Host& host, const Toolkit& toolkit, const JoinedParts& joined);

/// A root whose nvcc only prints `message` and fails. On Windows that nvcc is a link to `shim`.
fs::path failing_toolkit_root(const Host& host, const std::string& message,
                              const std::optional<fs::path>& shim);
/// The message, if `program` is in a failing root.
OptionalString failure_beside(const fs::path& program);

/// The folder of the toolkit that `root` is a view of.
std::optional<fs::path> toolkit_behind_view(const fs::path& root);

/// The toolkit, gcc and add-on libraries of a view, as its name gives them.
std::string contents_of_view(const fs::path& root);

/// The gcc that a view gives its nvcc.
struct ViewCompiler {
    fs::path program;
    fs::path cc;   ///< what CC must be for a build to use it as nvcc does
    fs::path cxx;  ///< likewise for CXX
    CHeaders headers;
};
std::optional<ViewCompiler> compiler_of_view(const fs::path& root);

/// Deletes the views that this host made, and whose toolkit is gone. Returns how many.
std::size_t prune_views(const Host& host);

}  // namespace cudaenv
