#pragma once

#include <tuple>

#include "core/base/text.hpp"

// The GPUs to build for, from data/architectures.tsv.
namespace cudaenv {

struct Architecture {
    int sm = 0;
    bool ptx = false;         ///< with PTX too, which later GPUs can run
    std::string suffix = {};  ///< "a" or "f", for code that uses what only this GPU or its family has

    /// "8.6" or "9.0a+PTX", as a pin and PyTorch write it.
    [[nodiscard]] std::string str() const;

    friend bool operator==(const Architecture& a, const Architecture& b) {
        return std::tie(a.sm, a.ptx, a.suffix) == std::tie(b.sm, b.ptx, b.suffix);
    }
};
using Architectures = std::vector<Architecture>;

/// From 8.0, 9.0+PTX, 80, 80-real, sm_80, or a GPU's name such as a100, 4090 or RTX-4090. Nothing if it is
/// unknown.
std::optional<Architecture> parse_architecture(std::string_view text);

struct ArchitectureList {
    Architectures known;
    Strings unknown;
};
/// From items with commas, semicolons or spaces between them.
ArchitectureList parse_architectures(std::string_view text);

/// "8.0, 9.0+PTX"
std::string pin_text(const Architectures& architectures);
/// The value for TORCH_CUDA_ARCH_LIST.
std::string pytorch_text(const Architectures& architectures);
/// The value for CUDAARCHS.
std::string cmake_text(const Architectures& architectures);

/// The lowest sm number.
std::optional<int> oldest_gpu(const Architectures& architectures);

}  // namespace cudaenv
