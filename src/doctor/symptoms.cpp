#include <fmt/format.h>

#include "compat/cuda_releases.hpp"
#include "doctor/advice.hpp"
#include "doctor/checks.hpp"
#include "doctor/explain.hpp"

// The errors that `explain` knows. Excerpts are squeezed: lower case, without spaces or quotes.
namespace cudaenv::doctor {
namespace {

std::string_view after_last(std::string_view text, std::string_view marker) {
    const auto at = text.rfind(marker);
    return at == std::string_view::npos ? std::string_view() : text.substr(at + marker.size());
}

std::optional<Version> series_at(std::string_view text) {
    const auto version = Version::leading(text);
    return version && version->size() > 1 ? std::optional(version->series()) : std::nullopt;
}

std::string or_unknown(const std::optional<Version>& version) {
    return version ? version->str() : "(unknown)";
}

std::string any_toolkit(const Facts& facts) {
    if (facts.choice_error) return "cudaenv sync";
    if (facts.selection && facts.selection->found)
        return either({facts.init_line, "run your build as `cudaenv exec COMMAND`"});
    return facts.torch_cuda()
               ? use_toolkit(facts, *facts.torch_cuda())
               : either({use_toolkit_that(facts, [](const Version&) { return true; }), "cudaenv sync"});
}

std::string toolkit_spec(const Facts& facts) {
    if (facts.subject) return facts.subject->series().str();
    return facts.choice && facts.choice->pin.spec.kind == Spec::Kind::version ? facts.choice->pin.spec.str()
                                                                              : "X.Y";
}

std::string torch_for_this_machine(const Facts& facts) {
    return install_framework(facts, "torch",
                             facts.torch() != nullptr ? facts.torch()->framework.build().version : "");
}

/// Empty if the PyTorch that is here suits the driver and the GPUs.
std::string torch_for_the_hardware(const Facts& facts) {
    Findings findings;
    check_driver(facts, findings);
    const bool is_unsuited = facts.torch() != nullptr && any_of(findings, [&](const Finding& it) {
                                 return contains(it.message, facts.torch()->framework.name());
                             });
    return is_unsuited ? torch_for_this_machine(facts) : "";
}

Explanation torch_mismatch(const Excerpt& log, const Facts& facts) {
    auto taken = series_at(after_last(log.before, "version("));
    auto built = series_at(after(log.after, "pytorch("));
    // Some releases print the message and its two values as a tuple.
    if (const auto values = split(after(log.after, "cudaversions."), ','); !built && values.size() > 2) {
        taken = series_at(values[1]);
        built = series_at(values[2]);
    }
    return {fmt::format("The build took CUDA {}, but PyTorch was built for CUDA {}.", or_unknown(taken),
                        or_unknown(built)),
            built ? use_toolkit(facts, *built) : "cudaenv local --auto"};
}

Explanation apex_mismatch(const Excerpt& log, const Facts& facts) {
    const auto built = series_at(after(log.after, "compiledwithcuda"));
    return {fmt::format("apex needs exactly the CUDA that PyTorch was built for, which is {}.",
                        or_unknown(built)),
            built ? use_toolkit(facts, *built) : "cudaenv local --auto"};
}

Explanation unsupported_compiler(const Excerpt& log, const Facts& facts) {
    const auto limit = Version::leading(after(log.after, "laterthan"));
    const auto cause = "The host compiler is too new for that toolkit" +
                       (limit ? ", which accepts gcc up to " + limit->str() : "") + ".";
    if (!facts.subject) return {cause, "cudaenv sync"};
    for (const auto& compiler : facts.subject->compilers) {
        if (compiler.forced_by.empty() || (limit && compiler.level() <= limit->major_number())) continue;
        return {fmt::format("{} {} forces {} on it.", cause, compiler.forced_by, compiler.name()),
                stop_forcing(facts, compiler.forced_by)};
    }
    if (limit && facts.subject->limits.newest_gcc != limit->major_number()) {
        return {fmt::format("{} So the build did not use CUDA {}, which is the one here.", cause,
                            toolkit_spec(facts)),
                either({any_toolkit(facts), "pin the toolkit that it used, and run `cudaenv sync`"})};
    }
    if (facts.subject->alternatives.empty())
        return {cause, fmt::format("cudaenv install {} --with gcc", toolkit_spec(facts))};
    return {fmt::format("{} With a toolkit chosen, cudaenv gives its nvcc {}, which is installed.", cause,
                        facts.subject->alternatives.front().name()),
            facts.selection->found ? any_toolkit(facts) : use_toolkit(facts, facts.subject->series())};
}

Explanation unsupported_visual_studio(const Excerpt& /*log*/, const Facts& /*facts*/) {
    return {"That toolkit and that Visual Studio toolset do not accept each other.",
            "cudaenv doctor   # gives the vcvarsall line for a toolset that fits"};
}

Explanation unsupported_architecture(const Excerpt& log, const Facts& facts) {
    // nvcc writes compute_120 after the phrase or sm_120 before it; PyTorch writes (12.0).
    const auto before = after_last(log.before, "value");
    const auto number =
        Version::first_in(starts_with(log.after, "gpu-") ? before : std::string_view(log.after).substr(0, 16))
            .value_or(Version{});
    const auto sm = number.size() == 2 && number < Version{100}
                        ? number.major_number() * 10 + number.minor_number() % 10
                        : number.major_number();
    const auto able = series_for_architecture(sm);
    const auto otherwise =
        "take it out of the build's list (TORCH_CUDA_ARCH_LIST, CMAKE_CUDA_ARCHITECTURES or -gencode)";
    if (able.empty())
        return {"The build asks for a GPU architecture that its toolkit does not know.", otherwise};
    return {
        fmt::format("The build asks for sm_{}, which only CUDA {} can compile for.", sm,
                    range_in_words(able)),
        either({use_toolkit_that(facts, [&](const Version& it) { return is_among(it, able); }), otherwise})};
}

Explanation no_kernel_image(const Excerpt& /*log*/, const Facts& facts) {
    const auto* gpu = first_of(facts.driver.gpus, [](const Gpu& it) { return it.sm.has_value(); });
    const auto rebuild =
        gpu != nullptr
            ? fmt::format("build your own code again with -arch=sm_{}, or TORCH_CUDA_ARCH_LIST={}.{}",
                          *gpu->sm, *gpu->sm / 10, *gpu->sm % 10)
            : "build your own code again for that GPU's architecture";
    return {
        "The program has no code for this GPU. If the code is PyTorch's, switching toolkits will not help.",
        either({torch_for_the_hardware(facts), rebuild})};
}

std::string older_toolkit(const Facts& facts) {
    return facts.driver.version ? use_toolkit_that(facts, [](const Version&) { return true; })
                                : "build with a toolkit no newer than what nvidia-smi shows on that machine";
}

Explanation newer_ptx(const Excerpt& /*log*/, const Facts& facts) {
    return {"The driver had to compile PTX from a toolkit that is newer than it.",
            either({"build with -arch=native, or the GPU's own sm", older_toolkit(facts)})};
}

Explanation old_driver(const Excerpt& /*log*/, const Facts& facts) {
    const auto here = facts.driver.version ? "This machine has driver " + facts.driver.label + "."
                                           : "This machine has no driver at all.";
    return {"The driver is older than the CUDA that the program was built with, or is missing. " + here,
            either({torch_for_the_hardware(facts), older_toolkit(facts), "have the driver upgraded"})};
}

/// The name of the library that the excerpt ends in, as "libcudart.so.10.1".
std::string missing_name(const Excerpt& log, std::string_view stem) {
    const auto rest = after_last(log.before, stem);
    const bool ends_there = contains(rest, ".so") && is_made_of(rest, "._") && rest.size() < 24;
    return ends_there ? std::string(stem).append(rest) : "";
}

std::string missing_toolkit_library(const Excerpt& log) {
    for (const auto* stem :
         {"libcudart", "libcublas", "libcusparse", "libcusolver", "libcufft", "libcurand", "libnvrtc"}) {
        // cuSPARSELt is part of no toolkit.
        if (const auto name = missing_name(log, stem); !name.empty() && !starts_with(name, "libcusparselt"))
            return replace_all(name, "lt.so", "Lt.so");
    }
    return "";
}

Explanation missing_runtime(const Excerpt& log, const Facts& facts) {
    const auto name = missing_toolkit_library(log);
    // Only some libraries are numbered like CUDA, and from 11 on only by its major.
    auto cuda =
        starts_with(name, "libcudart") || starts_with(name, "libnvrtc") || starts_with(name, "libcublas")
            ? Version::leading(after(name, ".so."))
            : std::nullopt;
    if (cuda >= Version{11}) cuda = Version{cuda->major_number()};
    return {fmt::format("The program needs {}{}, and the loader does not find it.", name,
                        cuda ? ", of CUDA " + cuda->str() : ""),
            (cuda ? use_toolkit(facts, *cuda) : any_toolkit(facts)) +
                "\nif it stays, add library_path=always to .cuda-version"};
}

Explanation missing_cudnn(const Excerpt& log, const Facts& facts) {
    const auto name = missing_name(log, "libcudnn");
    const auto version = Version::leading(after(name, ".so."));
    return {
        fmt::format("The program needs {}, which is not part of the toolkit.", name.empty() ? "cuDNN" : name),
        fmt::format("cudaenv install {} --with cudnn{}", toolkit_spec(facts),
                    version ? fmt::format("={}", version->major_number()) : "")};
}

Explanation shadowed_nvjitlink(const Excerpt& /*log*/, const Facts& facts) {
    const auto where = facts.shadowed_libraries.empty()
                           ? ""
                           : " Here that is " + facts.shadowed_libraries.front().entry + ".";
    return {
        "A toolkit on LD_LIBRARY_PATH outranks the newer libnvJitLink that PyTorch's wheels bring." + where,
        "take it out of LD_LIBRARY_PATH; if cudaenv put it there, add library_path=never to .cuda-version"};
}

Explanation new_glibc(const Excerpt& /*log*/, const Facts& facts) {
    return {
        "glibc 2.41 and later declare cospi, sinpi or rsqrt otherwise than older toolkits do. An older system gcc does not help.",
        fmt::format("cudaenv install {} --with gcc   # brings older C headers", toolkit_spec(facts))};
}

Explanation no_cuda_home(const Excerpt& /*log*/, const Facts& facts) {
    return {
        "PyTorch found no toolkit through CUDA_HOME, CUDA_PATH or PATH. A CPU build of PyTorch says the same.",
        facts.torch() != nullptr && !facts.torch_cuda() ? torch_for_this_machine(facts) : any_toolkit(facts)};
}

Explanation no_nvcc(const Excerpt& log, const Facts& facts) {
    if (starts_with(log.after, ":/")) {
        return {
            "The build found no nvcc, since CUDA_HOME starts with a colon. It must be one folder, not a list.",
            "cudaenv doctor   # gives the line to correct"};
    }
    return {"The build found no nvcc. The driver and conda's cudatoolkit do not have one.",
            any_toolkit(facts)};
}

Explanation cpu_torch(const Excerpt& /*log*/, const Facts& facts) {
    return {"That PyTorch is a CPU build, so no toolkit can help.", torch_for_this_machine(facts)};
}

Explanation cpu_mxnet(const Excerpt& /*log*/, const Facts& facts) {
    return {
        "The MXNet that was imported is a CPU build, so no toolkit can help. It may be hiding a CUDA build.",
        "python -m pip uninstall mxnet\n" + install_framework(facts, "mxnet", "")};
}

Explanation no_libdevice(const Excerpt& /*log*/, const Facts& facts) {
    return {"XLA, or clang, did not find nvvm/libdevice, which only a full toolkit has.",
            any_toolkit(facts) + "\nexport XLA_FLAGS=--xla_gpu_cuda_data_dir=\"$(cudaenv prefix)\""};
}

Explanation no_arch_list(const Excerpt& /*log*/, const Facts& facts) {
    return {"PyTorch saw no GPU to build for, and TORCH_CUDA_ARCH_LIST is empty.",
            set_variable(facts, "TORCH_CUDA_ARCH_LIST", "8.0") + "   # the GPUs that it will run on"};
}

Explanation mixed_precision(const Excerpt& /*log*/, const Facts& /*facts*/) {
    return {
        "This is no toolkit fault: one operation got both half and float tensors. Switching toolkits will not help.",
        "run that part under torch.autocast, or convert the tensor with .float() or .half()"};
}

Explanation missing_header(const Excerpt& /*log*/, const Facts& /*facts*/) {
    return {
        "The toolkit lacks a header or library that the build needs, or the compiler was not told where it is.",
        "cudaenv sync"};
}

Explanation mixed_toolkit(const Excerpt& /*log*/, const Facts& /*facts*/) {
    return {"nvcc and the headers that it read are of different releases.",
            "cudaenv doctor   # says where each comes from"};
}

Explanation wrong_driver_library(const Excerpt& /*log*/, const Facts& /*facts*/) {
    return {"The libcuda that was loaded is a stub, or is not the running driver's.",
            "cudaenv doctor   # names the library"};
}

bool is_about_math(const Excerpt& log) {
    return starts_with(log.after, "cospi") || starts_with(log.after, "sinpi") ||
           starts_with(log.after, "rsqrt");
}

bool is_about_nvcc(const Excerpt& log) {
    const auto path = log.after.substr(0, std::min<std::size_t>(log.after.find("bin/nvcc"), 120));
    const bool is_one_path = path.size() < 120 && path.size() < log.after.size() &&
                             (starts_with(path, "/") || starts_with(path, ":/")) &&
                             is_made_of(path.substr(1), "/._-");
    return is_one_path || starts_with(log.after, "nvcc");
}

bool is_about_cuda_header(const Excerpt& log) {
    constexpr std::string_view headers[] = {"cublas_v2",    "cusparse",         "cusolverdn",
                                            "cuda_runtime", "cuda_runtime_api", ":cuda"};
    return any_of(headers, [&](std::string_view header) { return ends_with(log.before, header); });
}

}  // namespace

const std::vector<Symptom>& known_symptoms() {
    constexpr std::string_view cannot_load = ": cannot open shared object file";
    static const std::vector<Symptom> symptoms = {
        {"torch-mismatch", {{"mismatches the version that was used to compile"}}, torch_mismatch},
        {"apex-mismatch", {{"does not match the version used to compile Pytorch binaries"}}, apex_mismatch},
        {"unsupported-compiler",
         {{"unsupported GNU version"},
          {"unsupported clang version"},
          {"is greater than the maximum required version by CUDA"}},
         unsupported_compiler},
        {"unsupported-visual-studio",
         {{"unsupported Microsoft Visual Studio version"}, {"Unexpected compiler version, expected CUDA"}},
         unsupported_visual_studio},
        {"unsupported-architecture",
         {{"Unsupported gpu architecture"},
          {"is not defined for option", [](const Excerpt& log) { return starts_with(log.after, "gpu-"); }},
          {"ValueError: Unknown CUDA arch"}},
         unsupported_architecture},
        {"no-kernel-image",
         {{"no kernel image is available for execution"},
          {"is not compatible with the current PyTorch installation"}},
         no_kernel_image},
        {"newer-ptx", {{"PTX was compiled with an unsupported toolchain"}}, newer_ptx},
        {"old-driver",
         {{"driver version is insufficient for CUDA runtime version"},
          {"NVIDIA driver on your system is too old"},
          {"libcuda.so.1: cannot open shared object file"}},
         old_driver},
        {"missing-runtime",
         {{cannot_load, [](const Excerpt& log) { return !missing_toolkit_library(log).empty(); }}},
         missing_runtime},
        {"missing-cudnn",
         {{cannot_load, [](const Excerpt& log) { return !missing_name(log, "libcudnn").empty(); }},
          {"cudnn.h: No such file or directory"}},
         missing_cudnn},
        {"shadowed-nvjitlink",
         {{"undefined symbol: __nvJitLink"}, {"symbol __nvJitLink"}},
         shadowed_nvjitlink},
        {"new-glibc", {{"is incompatible with that of previous function", is_about_math}}, new_glibc},
        {"no-cuda-home", {{"CUDA_HOME environment variable is not set"}}, no_cuda_home},
        {"no-nvcc",
         {{"nvcc: command not found"},
          {"nvcc: not found"},
          {"command not found: nvcc"},
          {"Command 'nvcc' not found"},
          {"'nvcc' is not recognized as"},
          {"nvcc: No such file or directory"},
          {"No such file or directory: ", is_about_nvcc},
          {"No CMAKE_CUDA_COMPILER could be found"},
          {"Could not find compiler set in environment variable CUDACXX"},
          {"Failed to find nvcc"},
          {"Could not find nvcc"}},
         no_nvcc},
        {"cpu-torch", {{"Torch not compiled with CUDA enabled"}}, cpu_torch},
        {"cpu-mxnet", {{"Compile with USE_CUDA=1 to enable GPU usage"}, {": GPU is not enabled"}}, cpu_mxnet},
        {"no-libdevice",
         {{"libdevice not found"}, {"Can't find libdevice directory"}, {"cannot find libdevice"}},
         no_libdevice},
        {"no-arch-list", {{"arch_list[-1] += '+PTX'"}}, no_arch_list},
        {"mixed-precision",
         {{"expected scalar type Float but found Half"}, {"expected scalar type Half but found Float"}},
         mixed_precision},
        {"missing-header",
         {{".h: No such file or directory", is_about_cuda_header},
          {"cannot find -lcudart"},
          {"cannot find -lcublas"}},
         missing_header},
        {"mixed-toolkit", {{"CUDA compiler and CUDA toolkit headers are incompatible"}}, mixed_toolkit},
        {"wrong-driver-library",
         {{"CUDA driver is a stub library"}, {"Driver/library version mismatch"}},
         wrong_driver_library},
    };
    return symptoms;
}

}  // namespace cudaenv::doctor
