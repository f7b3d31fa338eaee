#include "core/platform/process.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv::doctor {
namespace {

// <cmath> is where a C library that is too new collides with CUDA's headers, <functional> is where a gcc that
// is too new does, and <linux/types.h> is where a kernel that is too new does.
constexpr const char* trial_source = R"(#include <cmath>
#include <cstdio>
#include <functional>
#include <vector>
#ifdef __linux__
#include <linux/types.h>
#endif
#ifdef WITH_COMPANION
long companion(const char* text);
long linked = companion("1");
#endif
__global__ void kernel(int* answer) { *answer = 42; }
int main() {
    int* on_gpu = nullptr;
    int answer = 0;
    cudaError_t status = cudaMalloc(&on_gpu, sizeof answer);
    if (status == cudaSuccess) {
        kernel<<<1, 1>>>(on_gpu);
        status = cudaGetLastError();
    }
    if (status == cudaSuccess) status = cudaMemcpy(&answer, on_gpu, sizeof answer, cudaMemcpyDeviceToHost);
    std::puts(cudaGetErrorString(status));
    return answer == 42 ? 0 : 1;
}
)";

// With a recent glibc, both the conversion and the count of owners need symbols that an old one lacks.
constexpr const char* companion_source = R"(#include <cstdlib>
#include <memory>
long companion(const char* text) {
    const auto first = std::make_shared<long>(std::strtol(text, nullptr, 10));
    const auto second = first;
    return *second;
}
)";

/// Real projects compile their .cpp files with the system's compiler. False if there is none, or if nvcc's
/// gcc is known not to link with it.
bool build_companion(const Host& host, const fs::path& nvcc, const Environment& env, const fs::path& folder) {
    const auto joined = compiler_of_view(nvcc.parent_path().parent_path());
    if (host.os().host_compiler != OsConventions::Compiler::gcc ||
        (joined && joined->headers == CHeaders::own))
        return false;
    const auto compiler = program_named(env, env.text("CXX").empty() ? "g++" : env.text("CXX"));
    if (!compiler || !compiler->is_absolute()) return false;
    write_atomically(folder / "companion.cpp", companion_source);
    run({*compiler, {"-std=c++11", "-fPIC", "-c", "companion.cpp"}, env, folder, std::chrono::seconds(30)});
    return is_file(folder / "companion.o");
}

std::string first_error_of(const ProcessResult& outcome) {
    constexpr std::size_t longest_line = 300;
    const auto said = outcome.errors + "\n" + outcome.output;
    const auto lines = lines_of(said);
    const auto* line = find_first(lines, [](std::string_view it) {
        return contains(it, "error") || contains(it, "fatal") || contains(it, "cannot find") ||
               contains(it, "undefined reference");
    });
    if (line == nullptr) line = find_first(lines, [](std::string_view it) { return !trim(it).empty(); });
    return line != nullptr ? printable(trim(*line).substr(0, longest_line)) : "nvcc " + outcome.failure();
}

}  // namespace

TrialBuild trial_build(const Host& host, const fs::path& nvcc, const Environment& env,
                       const std::vector<Gpu>& gpus) {
    const TemporaryFolder folder(host.temporary_folder());
    write_atomically(folder.path() / "trial.cu", trial_source);
    const auto program = folder.path() / env.rules().program("trial");
    Strings arguments{"trial.cu", "-o", program.filename().string()};
    if (build_companion(host, nvcc, env, folder.path()))
        append(arguments, {"-DWITH_COMPANION", "companion.o"});
    // Native code, which needs no JIT and so runs on every driver that can run the toolkit's at all.
    if (!gpus.empty() && gpus.front().sm) arguments.push_back("-arch=sm_" + std::to_string(*gpus.front().sm));
    const auto build = run({nvcc, arguments, env, folder.path(), std::chrono::minutes(3)});

    TrialBuild trial{build.succeeded(), build.succeeded() ? "" : first_error_of(build), {}, {}};
    if (!trial.compiled || gpus.empty()) return trial;
    const auto outcome = run({program, {}, env, folder.path()});
    trial.ran = outcome.succeeded();
    trial.run_output = outcome.output.empty() ? "it " + outcome.failure() : printable(trim(outcome.output));
    return trial;
}

}  // namespace cudaenv::doctor
