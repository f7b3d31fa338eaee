#include "core/compat/components.hpp"

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

std::string name_or_none(const Component* component) {
    return component != nullptr ? component->name : "none";
}

TEST(ComponentTable, KnowsAComponentByItsArchiveAndByItsCondaPackage) {
    for (const auto* spelling : {"nvrtc", "NVRTC", "cuda_nvrtc", "cuda-nvrtc-dev", "libnvrtc"})
        EXPECT_EQ(name_or_none(find_component(spelling)), "nvrtc") << spelling;
    EXPECT_EQ(name_or_none(find_component("cuda-driver-dev")), "driver_stub");
    EXPECT_EQ(name_or_none(find_component("cuda_cudart")), "cudart");
    EXPECT_EQ(name_or_none(find_component("cuda_nvprof")), "none");
}

TEST(ComponentTable, TellsWhoseAHeaderALibraryOrATargetIs) {
    EXPECT_EQ(name_or_none(component_of_header("curand_kernel.h")), "curand");
    EXPECT_EQ(name_or_none(component_of_header("cuda_profiler_api.h")), "profiler_api");
    EXPECT_EQ(name_or_none(component_of_header("curses.h")), "none");
    for (const auto* library : {"cufft", "libcufft.so.11", "libcufft_static.a", "cufft64_11.dll"})
        EXPECT_EQ(name_or_none(component_of_library(library)), "cufft") << library;
    EXPECT_EQ(name_or_none(component_of_library("libcudnn_ops.so.9")), "cudnn");
    EXPECT_EQ(name_or_none(component_of_cmake_target("CUDA::cuda_driver")), "driver_stub");
    EXPECT_EQ(name_or_none(component_of_cmake_target("CUDA::cublasLt_static")), "cublas");
}

TEST(ComponentTable, AnArchiveCanDependOnTheRelease) {
    const auto& profiler = *find_component("profiler_api");
    EXPECT_THAT(profiler.archives_for({11, 7, 1}), Contains("cuda_nvprof"));
    EXPECT_THAT(profiler.archives_for({11, 8, 0}), ElementsAre("cuda_profiler_api"));
}

TEST(ComponentTable, EveryRowIsWhole) {
    for (const auto* row : all_components()) {
        const auto& component = *row;
        EXPECT_EQ(find_component(component.name), &component) << component.name;
        EXPECT_THAT(component.conda_packages, Not(IsEmpty())) << component.name;
        for (const auto& needed : component.needs) EXPECT_NE(find_component(needed), nullptr) << needed;
        if (!component.is_addon()) continue;
        EXPECT_EQ(component.version_macros.size(), 3U) << component.name;
        EXPECT_THAT(component.licence, StartsWith("https://")) << component.name;
    }
}

}  // namespace
}  // namespace cudaenv::test
