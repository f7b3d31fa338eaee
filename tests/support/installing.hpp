#pragma once

#include "support/examined.hpp"
#include "support/mirror.hpp"

namespace cudaenv::test {

/// A machine whose mirror has CUDA 12.4.1.
class Installing : public Examined {
public:
    Installing() {
        mirror.add_cuda("12.4.1");
        env.set("CUDAENV_MIRROR", mirror.folder.string());
    }

    const FakeMirror mirror{*this};
    const fs::path managed = root / "versions" / host().platform;
    const fs::path installed = managed / "12.4.1";

    Result install(Strings arguments = {"12.4"}) const {
        arguments.insert(arguments.begin(), {"install", "--yes"});
        return cudaenv(arguments);
    }

    /// Whether an install fails with these words, and leaves no toolkit and no folder half made.
    testing::AssertionResult refuses(const Strings& parts, const Strings& arguments = {"12.4"}) const {
        auto failure = fails(install(arguments), parts);
        auto left = names_in(managed);
        remove_where(left, [](const std::string& name) { return name == ".downloads"; });
        return failure && !left.empty() ? testing::AssertionFailure() << "left " << join(left, " ") : failure;
    }
};

}  // namespace cudaenv::test
