#include <fmt/format.h>

#include "core/compat/components.hpp"
#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/inspection.hpp"
#include "diagnosis/explain/advice.hpp"

// The errors of a program that was built.
namespace cudaenv::doctor {
namespace {

SymptomAdvice no_kernel_image(const SymptomMatch& /*log*/, const Facts& facts) {
    const auto capability = capability_here(facts);
    const auto rebuild =
        facts.driver.gpus.empty()
            ? "build the package or your own code again for that GPU, with -arch or TORCH_CUDA_ARCH_LIST"
            : fmt::format(
                  "build the package or your own code again with -arch=sm_{}, or TORCH_CUDA_ARCH_LIST={}",
                  replace_all(capability, ".", ""), capability);
    const bool can_judge_torch = facts.torch() != nullptr && !facts.driver.gpus.empty();
    const auto other_torch = torch_for_the_hardware(facts);
    return with_finding(
        {"The program has no code for this GPU. If the code is PyTorch's, switching toolkits will not help.",
         join_alternatives(
             {other_torch, rebuild,
              can_judge_torch ? "" : "install a build of the framework that has code for that GPU"})},
        other_torch.empty() ? check_extensions(facts) : Findings(), FindingCode::extension_no_gpu_code);
}

std::string older_toolkit(const Facts& facts) {
    return facts.driver.version ? use_toolkit_that(facts, [](const Version&) { return true; })
                                : "build with a toolkit no newer than what nvidia-smi shows on that machine";
}

SymptomAdvice newer_ptx(const SymptomMatch& /*log*/, const Facts& facts) {
    return {"The driver had to compile PTX from a toolkit that is newer than it.",
            join_alternatives({"build with -arch=native, or the GPU's own sm", older_toolkit(facts),
                               "upgrade the driver, or reboot if it just was"})};
}

SymptomAdvice old_driver(const SymptomMatch& /*log*/, const Facts& facts) {
    const auto here = facts.driver.version ? "This machine has driver " + facts.driver.label + "."
                                           : "This machine has no driver at all.";
    return {"The driver is older than the CUDA that the program was built with, or is missing. " + here,
            join_alternatives({torch_for_the_hardware(facts), older_toolkit(facts), "upgrade the driver"})};
}

/// Only some libraries are numbered like CUDA, and from 11 on only by its major.
std::optional<Version> cuda_of_library(const std::string& name, const Component* component) {
    if (component == nullptr ||
        !is_one_of(component->name, Strings{"cudart", "nvrtc", "cublas", "cupti", "npp"}))
        return std::nullopt;
    const auto digits = before(before(after(name, "64_"), "."), "_");
    const auto cuda = digits.empty() ? Version::leading(after(name, ".so.")) : cuda_from_tag(digits);
    return cuda >= Version{11} ? Version{cuda->major_number()} : cuda;
}

std::string toolkit_with_libraries_of(const Facts& facts, const Version& cuda) {
    const auto fits = [&](const Version& it) { return goes_with(cuda, it); };
    if (const auto chosen = chosen_series(facts); chosen && fits(*chosen)) return any_toolkit(facts);
    const auto best = use_toolkit_that(facts, fits);
    return best.empty() ? use_toolkit(facts, cuda) : best;
}

SymptomAdvice missing_runtime(const SymptomMatch& log, const Facts& facts) {
    const auto name = log.capture("library");
    const auto* component = component_of_library(name);
    const auto cuda = cuda_of_library(name, component);
    const auto message = fmt::format("The program needs {}{}, and the loader does not find it.", name,
                                     cuda ? ", of CUDA " + cuda->str() : "");
    const auto torch_cuda = facts.torch_cuda();
    if (cuda && torch_cuda && cuda->major_number() != torch_cuda->major_number()) {
        return with_finding(
            {fmt::format("{} So it was built for another CUDA than PyTorch's {}.", message,
                         torch_cuda->str()),
             join_alternatives({"install a build of that package for CUDA " + torch_cuda->str(),
                                use_toolkit(facts, *cuda) + "   # if the program does not use PyTorch"})},
            check_extensions(facts), FindingCode::extension_mismatch);
    }
    const bool is_extra =
        component != nullptr && (component->is_addon() || component->profile == Profile::full);
    return {message, (cuda       ? toolkit_with_libraries_of(facts, *cuda)
                      : is_extra ? install_with(facts, component->name)
                                 : any_toolkit(facts)) +
                         "\nif the error stays, add library_path=always to .cuda-version" +
                         (cuda ? "\nor: install a build of that program for the CUDA that you have" : "")};
}

SymptomAdvice missing_cudnn(const SymptomMatch& log, const Facts& facts) {
    const auto name = log.capture("library");
    if (name.empty() && facts.in_use && is_file(facts.in_use->toolkit_root / "include" / "cudnn.h")) {
        if (auto advice = blame_stale_tree("The build needs cuDNN", facts)) return std::move(*advice);
    }
    const auto version = Version::leading(after(name, contains(name, "64_") ? "64_" : ".so."));
    return {
        fmt::format("The program needs {}, which is not part of the toolkit.", name.empty() ? "cuDNN" : name),
        install_with(facts, version ? fmt::format("cudnn={}", version->major_number()) : "cudnn")};
}

SymptomAdvice cudnn_mismatch(const SymptomMatch& log, const Facts& facts) {
    const auto needed = Version::leading(log.capture("needed"));
    return with_finding(
        {"The cuDNN that was loaded is not the one that the framework was built with.",
         join_alternatives({"take any other cuDNN off LD_LIBRARY_PATH, so that the framework's own is loaded",
                            install_with(facts, needed ? "cudnn=" + needed->series().str() : "cudnn")})},
        check_cudnn(facts), FindingCode::cudnn_mismatch);
}

SymptomAdvice library_failed(const SymptomMatch& /*log*/, const Facts& facts) {
    const std::string failed = "A CUDA library failed, and does not say why.";
    if (const auto other_torch = torch_for_the_hardware(facts); !other_torch.empty())
        return {failed + " Here, PyTorch does not suit the GPU or the driver.", other_torch};
    return with_finding(
        {failed + " Often the GPU's memory is full, another release of the library was loaded, or the "
                  "framework is older than the GPU.",
         "use a smaller batch; with TensorFlow or JAX, do not let it take all the memory at the start\n"
         "or: take other CUDA and cuDNN folders off LD_LIBRARY_PATH, and use the cuDNN that the framework names\n"
         "or: install a build of the framework for a newer CUDA\n"
         "or: run it on the CPU, which names a wrong shape or index"},
        check_cudnn(facts), FindingCode::cudnn_mismatch);
}

SymptomAdvice shadowed_library(const SymptomMatch& log, const Facts& facts) {
    const auto name = log.capture("library");
    const auto where = facts.shadowed_libraries.empty()
                           ? ""
                           : " Here that is " + facts.shadowed_libraries.front().entry + ".";
    return {
        fmt::format("A toolkit on LD_LIBRARY_PATH hides the newer {} that PyTorch's wheels bring.{}",
                    name.empty() ? "libnvJitLink" : name, where),
        "take it out of LD_LIBRARY_PATH; if cudaenv put it there, add library_path=never to .cuda-version\n"
        "or: install PyTorch again, if another package replaced one of its nvidia-* wheels"};
}

SymptomAdvice wrong_driver_library(const SymptomMatch& /*log*/, const Facts& facts) {
    return with_finding(
        {"The libcuda that was loaded is a stub, or is not the running driver's.",
         "reboot, if the driver was just upgraded\n"
         "or: take every stubs and compat folder off LD_LIBRARY_PATH and out of ld.so.conf.d\n"
         "cudaenv doctor   # on that machine, names the library"},
        check_driver_library(facts), FindingCode::wrong_libcuda);
}

/// The findings for the library that the log names, if that is on this machine.
Findings findings_for_named_file(const SymptomMatch& log, const Facts& facts) {
    const fs::path file = log.capture("file");
    if (!file.is_absolute() || !is_file(file)) return {};
    const auto has_it = [&](const Package& package) {
        return any_of(package.files, [&](const auto& it) { return same_file(it.binary.path, file); });
    };
    const auto* package = find_first(facts.extensions, has_it);
    return inspect_package(facts, package != nullptr ? *package : PackageReader(facts).read(Paths{file}))
        .findings;
}

SymptomAdvice extension_mismatch(const SymptomMatch& log, const Facts& facts) {
    return with_finding(
        {"An extension was built for another PyTorch, CUDA or C++ ABI than the one that is installed.",
         "install the release of that package that was made for this PyTorch and CUDA\n"
         "or: delete its build folder, and build it again with `pip install --force-reinstall --no-deps "
         "--no-build-isolation --no-cache-dir .`\n"
         "or: uninstall it, if you do not need it"},
        log.capture("file").empty() ? check_extensions(facts) : findings_for_named_file(log, facts),
        FindingCode::extension_mismatch);
}

SymptomAdvice extension_without_cuda(const SymptomMatch& /*log*/, const Facts& facts) {
    if (facts.torch() != nullptr && !facts.torch_cuda())
        return {"An extension has no CUDA code, since PyTorch is a CPU build.",
                torch_for_this_machine(facts)};
    return with_finding(
        {"A package lacks its CUDA extension. Its build failed or skipped that part, as it does without a toolkit "
         "or a GPU, or it is a build for the CPU.",
         "cudaenv build   # in the folder of its sources, after you delete the old build folder\n"
         "or: with a toolkit active and FORCE_CUDA=1, install it again with --no-build-isolation "
         "--no-cache-dir\n"
         "or: install its CUDA build from the same index as PyTorch\n"
         "or: run your program from another folder, if the package's sources in this one hide the installed copy"},
        check_extensions(facts), FindingCode::extension_no_gpu_code);
}

}  // namespace

Advisers advisers_for_running() {
    return {{Cause::no_kernel_image, no_kernel_image},
            {Cause::newer_ptx, newer_ptx},
            {Cause::old_driver, old_driver},
            {Cause::missing_runtime, missing_runtime},
            {Cause::missing_cudnn, missing_cudnn},
            {Cause::cudnn_mismatch, cudnn_mismatch},
            {Cause::library_failed, library_failed},
            {Cause::shadowed_nvjitlink, shadowed_library},
            {Cause::shadowed_library, shadowed_library},
            {Cause::wrong_driver_library, wrong_driver_library},
            {Cause::extension_mismatch, extension_mismatch},
            {Cause::extension_without_cuda, extension_without_cuda}};
}

}  // namespace cudaenv::doctor
