#include "diagnosis/project/location.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace cudaenv::project {

std::string SourceLocation::str() const {
    return line == 0 ? printable(file) : fmt::format("{}:{}", printable(file), line);
}

}  // namespace cudaenv::project
