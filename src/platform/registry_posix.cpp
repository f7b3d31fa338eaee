#include "platform/registry.hpp"

namespace cudaenv {

Paths toolkits_in_registry() {
    return {};
}

Paths fixed_drives() {
    return {};
}

std::optional<fs::path> documents_folder() {
    return std::nullopt;
}

}  // namespace cudaenv
