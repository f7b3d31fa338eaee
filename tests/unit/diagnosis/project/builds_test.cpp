#include <fmt/format.h>

#include "support/miniature.hpp"

namespace cudaenv::test {
namespace {

using ProjectBuilds = Miniatures;

std::string describe_builds(const project::Project& scanned) {
    const Strings tools = {"pip", "cmake", "meson", "make", "import"};
    Strings builds;
    for (const auto& build : scanned.builds) {
        Strings words = {tools.at(static_cast<std::size_t>(build.tool)), build.folder + "/"};
        if (build.is_optional) words.emplace_back("optional");
        if (build.uses_pytorch) words.emplace_back("torch");
        if (build.looks_for_gpu) words.emplace_back("looks");
        if (build.needs_switch) words.emplace_back("needs");
        for (const auto& it : build.switches) words.push_back(it.str());
        append(words, build.requirements);
        builds.push_back(join(words, " "));
    }
    return join(builds, "; ");
}

const std::string cuda_lists = "project(x LANGUAGES CXX CUDA)\nadd_executable(x kernel.cu)\n";
const std::string cuda_makefile = "x: kernel.cu\n\t$(NVCC) kernel.cu -lcudart\n";

TEST_F(ProjectBuilds, AreFoundWithTheirTool) {
    check(describe_builds,
          {
              {"no CUDA code",
               {{"setup.py", "# CUDAExtension('a', ['a.cu'])\nsetup()"},
                {"Makefile", "all:\n\tcc a.c"},
                {"CMakeLists.txt", "project(x C)"}},
               ""},
              {"an extension in a subfolder",
               {{"setup.py", "setup()"}, {"models/ops/setup.py", torch_setup}},
               "pip models/ops/ torch"},
              {"a submodule's extension, and an example's",
               {{"setup.py", torch_setup},
                {".gitmodules", "path = knn"},
                {"knn/setup.py", torch_setup},
                {"examples/setup.py", torch_setup}},
               "pip / torch; pip knn/ torch; pip examples/ optional torch"},
              {"requirements",
               {{"setup.py", torch_setup + "setup(setup_requires=['ninja'])"},
                {"pyproject.toml", "[build-system]\nrequires = ['torch>=2']"}},
               "pip / torch torch>=2 ninja"},
              {"CMake",
               {{"CMakeLists.txt", "add_subdirectory(src)"}, {"src/CMakeLists.txt", "enable_language(CUDA)"}},
               "cmake /"},
              {"CMake with a module from above its folder",
               {{"transforms/forward/CMakeLists.txt", "include(../../a.cmake)"},
                {"a.cmake", "enable_language(CUDA)"}},
               "cmake transforms/forward/"},
              {"CMake under pip",
               {{"CMakeLists.txt", cuda_lists},
                {"pyproject.toml", "[build-system]\nbuild-backend = 'scikit_build_core.build'"}},
               "pip /"},
              {"Meson", {{"meson.build", "project('x', 'cpp', 'cuda')"}}, "meson /"},
              {"Make in a subfolder",
               {{"Makefile", "all:\n\t$(MAKE) -C src"}, {"src/Makefile", cuda_makefile}},
               "make /"},
              {"CMake before Make",
               {{"CMakeLists.txt", cuda_lists}, {"Makefile", cuda_makefile}},
               "cmake /; make / optional"},
              {"unless the README says otherwise",
               {{"CMakeLists.txt", cuda_lists}, {"Makefile", cuda_makefile}, {"README.md", "Type `make`."}},
               "make /; cmake / optional"},
              {"a port in a subfolder",
               {{"Makefile", cuda_makefile}, {"win/CMakeLists.txt", cuda_lists}},
               "make /; cmake win/ optional"},
              {"a viewer beside an extension",
               {{"viewer/CMakeLists.txt", cuda_lists}, {"ops/knn/setup.py", torch_setup}},
               "pip ops/knn/ torch; cmake viewer/ optional"},
              {"at first import",
               {{"ops/act.cu", ""},
                {"ops/act.py",
                 "from torch.utils.cpp_extension import load\nact = load('act', sources=['act.cu'])"}},
               "import ops/ torch"},
          });
}

TEST_F(ProjectBuilds, AreThoseOfTheNearestFolderThatCanBeBuiltByItself) {
    const auto whole_lists = "cmake_minimum_required(VERSION 3.18)\n" + cuda_lists;
    const ProjectFiles collection = {{"fft/one/CMakeLists.txt", cuda_lists},
                                     {"fft/two/Makefile", cuda_makefile},
                                     {"jax/setup.py", torch_setup},
                                     {"examples/blas/Makefile", cuda_makefile}};
    const ProjectFiles library = {{"CMakeLists.txt", whole_lists},
                                  {"src/CMakeLists.txt", whole_lists},
                                  {"src/tools/Makefile", cuda_makefile},
                                  {"src/tools/CMakeLists.txt", cuda_lists},
                                  {"samples/CMakeLists.txt", "add_subdirectory(add)"},
                                  {"samples/piece/CMakeLists.txt", cuda_lists},
                                  {"samples/add/CMakeLists.txt", whole_lists}};
    const ProjectFiles recursive = {{"Makefile", "all:\n\t$(MAKE) -C src"},
                                    {"src/Makefile", cuda_makefile},
                                    {"samples/add/Makefile", cuda_makefile}};
    const std::tuple<ProjectFiles, const char*, const char*> cases[] = {
        {collection, "fft/one", "cmake fft/one/"},
        {collection, "fft/one/data", "cmake fft/one/"},
        {collection, "fft", "cmake fft/one/; make fft/two/"},
        {collection, "examples", "make examples/blas/"},
        {library, "samples/add", "cmake samples/add/"},
        {library, "samples", "cmake /; make src/tools/ optional"},
        {library, "src", "cmake /; make src/tools/ optional"},
        {library, "samples/piece", "cmake /; make src/tools/ optional"},
        {library, "src/tools", "make src/tools/"},
        {recursive, "src", "make /; make samples/add/ optional"},
        {recursive, "samples/add", "make samples/add/"}};
    for (const auto& [files, part, builds] : cases)
        EXPECT_EQ(describe_builds(scan(files, part)), builds) << part;
}

TEST_F(ProjectBuilds, NameTheSwitchesThatTurnCudaOn) {
    check(
        describe_builds,
        {
            {"Make",
             {{"Makefile",
               "GPU=0\nDEBUG=0\nifeq ($(GPU), 1)\nLIBS += -lcudart\nendif\nifeq ($(DEBUG), 1)\nO=0\nendif\n"}},
             "make / needs GPU=1"},
            {"CMake",
             {{"CMakeLists.txt",
               "option(X_CUDA \"Use CUDA\" OFF)\nset(FILES a.cu)\nif(X_CUDA)\nenable_language(CUDA)\nendif()"}},
             "cmake / needs -DX_CUDA=ON"},
            {"on by default",
             {{"CMakeLists.txt",
               "option(X_CUDA \"Use CUDA\" ON)\nif(X_CUDA)\nenable_language(CUDA)\nendif()"}},
             "cmake /"},
            {"Meson",
             {{"meson.build", "if get_option('cuda')\nadd_languages('cuda')\nendif"},
              {"meson_options.txt", "option('cuda', type: 'boolean', value: false)"}},
             "meson / needs -Dcuda=true"},
            {"an argument",
             {{"setup.py", "if '--cuda_ext' in sys.argv:\n    CUDAExtension('a', ['a.cu'])"}},
             "pip / torch needs --cuda_ext"},
            {"a variable",
             {{"setup.py",
               "on = os.getenv('X_CUDA', 'no') == 'yes'\nif on:\n    CUDAExtension('a', ['a.cu'])"}},
             "pip / torch needs X_CUDA=yes"},
            {"a look for a GPU",
             {{"setup.py",
               "if torch.cuda.is_available() or os.getenv('FORCE_CUDA', '0') == '1':\n    kind = CUDAExtension"}},
             "pip / torch looks FORCE_CUDA=1"},
        });
}

/// What is required once CUDA is turned on, then what is optional.
std::string describe_components(const project::Project& scanned) {
    const auto needs = project::component_needs(scanned, scanned.builds.at(0).switches_for_cuda());
    Strings words;
    for (const auto& use : needs.required) words.push_back(use.component->name + "@" + use.where.str());
    for (const auto& use : needs.optional) words.push_back(use.component->name + "?");
    return join(words, " ");
}

TEST_F(ProjectBuilds, NeedTheComponentsThatTheyIncludeOrLink) {
    const auto source = [](const char* text, const char* expected) {
        return MiniatureCase{text,
                             {{"setup.py", torch_setup},
                              {"kernel.cu", text},
                              {"include/own.h", "#ifndef OWN\n#define OWN\n#include <nvrtc.h>\n#endif"},
                              {"unused.cu", "#include <npp.h>"}},
                             expected};
    };
    check(
        describe_components,
        {
            source("#include <cufft.h>\n # include \"curand_kernel.h\"",
                   "cufft@kernel.cu:1 curand@kernel.cu:2"),
            source("#include \"own.h\"", "nvrtc@include/own.h:3"),
            source("#include <ATen/cuda/CUDAContext.h>",
                   "cublas@kernel.cu:1 cusparse@kernel.cu:1 cusolver@kernel.cu:1"),
            source("// #include <cufft.h>\n/*\n#include <npp.h> */\n#if 0\n#include <nvml.h>\n#endif", ""),
            source("#ifdef FAST\n#include <cudnn.h>\n#endif", "cudnn?"),
            source("#ifdef USE_ROCM\n#include <npp.h>\n#else\n#include <cufft.h>\n#endif",
                   "cufft@kernel.cu:4"),
            source("#ifndef CPU_ONLY\n#include <cufft.h>\n#endif", "cufft@kernel.cu:2"),
            source(
                "#if defined(_WIN32) || defined(__linux__)\n#include <cufft.h>\n#endif\n#ifdef __APPLE__\n#include <npp.h>\n#endif",
                "cufft@kernel.cu:2"),
            {"setup.py links",
             {{"setup.py", "CUDAExtension('a', ['a.cu'],\n  libraries=['cufft'])"}},
             "cufft@setup.py:2"},
            {"CMake links what it has looked for",
             {{"CMakeLists.txt", cuda_lists +
                                     "find_library(RESIZE nppig)\nfind_library(FFT NAMES cufft)\n"
                                     "find_library(UNUSED nvjpeg)\ntarget_link_libraries(x ${RESIZE})\n"
                                     "if(FFT)\ntarget_link_libraries(x ${FFT})\nendif()"}},
             "npp@CMakeLists.txt:3 cufft?"},
            {"a namespace is no library",
             {{"CMakeLists.txt", cuda_lists + "target_link_libraries(x CUDA::curand)"}},
             "curand@CMakeLists.txt:3"},
            {"only some parts are on",
             {{"setup.py",
               "if flag('X_CUDA_EXT'):\n    CUDAExtension('a', ['a.cu'])\nif flag('X_FFT'):\n    CUDAExtension('b', ['b.cu'])"},
              {"a.cu", "#include <cuda_profiler_api.h>"},
              {"b.cu", "#include <cufft.h>"}},
             "profiler_api@a.cu:1 cufft?"},
            {"a test that cannot be judged holds all CUDA code",
             {{"setup.py", "if release() != -1:\n    CUDAExtension('a', ['a.cu'])"},
              {"a.cu", "#include <cufft.h>"}},
             "cufft@a.cu:1"},
            {"CMake's targets",
             {{"CMakeLists.txt",
               cuda_lists +
                   "target_link_libraries(x\n CUDA::cuda_driver)\nif(NPP_FOUND)\ntarget_link_libraries(x CUDA::nppc)\nendif()"}},
             "driver_stub@CMakeLists.txt:4 npp?"},
            {"a macro of the Makefile",
             {{"Makefile",
               "GPU=0\nDNN=0\nifeq ($(GPU),1)\nF += -DGPU -lcuda\nendif\nifeq ($(DNN),1)\nF += -DDNN\nendif\nx: a.c"},
              {"a.c", "#ifdef GPU\n#include <curand.h>\n#ifdef DNN\n#include <cudnn.h>\n#endif\n#endif"}},
             "driver_stub@Makefile:4 curand@a.c:2 cudnn?"},
            {"a rule that nothing asks for",
             {{"Makefile", "DNN =\n$(DNN): dnn.cpp\n" + cuda_makefile},
              {"dnn.cpp", "#include <cudnn.h>"},
              {"kernel.cu", ""}},
             "cudart@Makefile:4 cudnn?"},
            {"Meson's modules",
             {{"meson.build", "project('x', 'cuda')\nd = dependency('cuda', modules: ['cufft'])"}},
             "cufft@meson.build:2"},
            {"an example's",
             {{"setup.py", torch_setup},
              {"kernel.cu", ""},
              {"examples/setup.py", torch_setup},
              {"examples/kernel.cu", "#include <cufft.h>"}},
             "cufft?"},
        });
}

TEST_F(ProjectBuilds, ACommandTurnsOnTheSwitchesThatItSets) {
    const auto scanned =
        scan({{"Makefile", "ifeq ($(GPU),1)\nL += -lcudart\nendif\nifeq ($(FFT),1)\nL += -lcufft\nendif"}});
    EXPECT_THAT(scanned.builds.at(0).switches_set_by({"make", "GPU=1", "FFT=0"}), ElementsAre("GPU"));
}

std::string describe_obstacles(const project::Project& scanned) {
    const Strings overrides = {"", " by argument", " by variable"};
    const Strings forms = {"flags", "names", "numbers", "dotted"};
    const auto how = [&](const auto& it) {
        return (it.variable.empty() ? "" : " in " + it.variable) +
               overrides.at(static_cast<std::size_t>(it.override_by)) +
               (it.condition.is_certain() ? "" : " maybe");
    };
    Strings found;
    for (const auto& build : scanned.builds) {
        for (const auto& it : build.fixed_toolkits)
            found.push_back(it.where.str() + " " + it.root + it.suffix + how(it));
        for (const auto& it : build.fixed_architectures) {
            found.push_back(fmt::format(
                "{} sm {} ptx {}{}{}", it.where.str(), fmt::join(it.native, ","), fmt::join(it.ptx, ","),
                how(it), it.variable.empty() ? "" : " as " + forms.at(static_cast<std::size_t>(it.form))));
        }
        for (const auto& it : build.outdated)
            found.push_back(it.where.str() + " works until " + it.removal->last_working.str());
    }
    for (const auto& it : scanned.empty_submodules) found.push_back(it.where.str() + " " + it.folder);
    return join(found, "; ");
}

MiniatureCase makefile_case(const std::string& text, const char* expected) {
    return {text, {{"Makefile", text + "\n" + cuda_makefile}}, expected};
}
MiniatureCase cmake_case(const std::string& text, const char* expected) {
    return {text, {{"CMakeLists.txt", text + "\n" + cuda_lists}}, expected};
}
MiniatureCase setup_case(const std::string& text, const char* expected) {
    return {text, {{"setup.py", text + "\n" + torch_setup}}, expected};
}

TEST_F(ProjectBuilds, ReportAFixedToolkit) {
    check(
        describe_obstacles,
        {
            makefile_case("F = -O2 \\\n -I/usr/local/cuda/include", "Makefile:2 /usr/local/cuda"),
            makefile_case("NVCC := /usr/local/cuda-11.3/bin/nvcc",
                          "Makefile:1 /usr/local/cuda-11.3/bin/nvcc in NVCC by argument"),
            makefile_case("ifneq ($(wildcard /usr/local/cuda),)\nROOT ?= /usr/local/cuda\nendif",
                          "Makefile:2 /usr/local/cuda in ROOT by variable maybe"),
            makefile_case("NVCC_x86_64 = /opt/cuda/bin/nvcc\nNVCC = $(NVCC_$(MACHINE))",
                          "Makefile:1 /opt/cuda/bin/nvcc in NVCC_x86_64 by argument"),
            makefile_case("NVCC = /usr/bin/nvcc", "Makefile:1 /usr/bin/nvcc in NVCC by argument"),
            makefile_case("F = -I/apps/CUDA/11.8.0/include", "Makefile:1 /apps/CUDA/11.8.0"),
            makefile_case("CUDA_DIR := /data/lab/cuda", "Makefile:1 /data/lab/cuda in CUDA_DIR by argument"),
            makefile_case("NVCC = $(ROOT)/sdk/bin/nvcc\nCUDA_DIR = $(TOP)/src/cuda\nS = /src/cuda", ""),
            makefile_case("URL = https://example.org/cuda/11.8.0/installer.run", ""),
            setup_case("nvcc = home + '/bin/nvcc'", ""),
            makefile_case("# /usr/local/cuda\nhelp:\n\t@echo see /usr/local/cuda", ""),
            cmake_case("set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)",
                       "CMakeLists.txt:1 /usr/local/cuda/bin/nvcc in CMAKE_CUDA_COMPILER"),
            cmake_case("find_path(A nccl.h\n HINTS /usr/local/cuda)",
                       "CMakeLists.txt:2 /usr/local/cuda maybe"),
            setup_case("folders = ['/usr/local/cuda/include']", "setup.py:1 /usr/local/cuda"),
            setup_case("root = os.environ.get('CUDA_HOME', '/usr/local/cuda')", ""),
        });
}

TEST_F(ProjectBuilds, ReportFixedArchitectures) {
    check(
        describe_obstacles,
        {
            makefile_case(
                "ARCH = -gencode arch=compute_20,code=sm_20 \\\n -gencode arch=compute_52,code=[sm_52,compute_52]",
                "Makefile:1 sm 20,52 ptx 52 in ARCH by argument as flags"),
            makefile_case("ARCH_FLAGS = -O3 -arch=sm_35", "Makefile:1 sm 35 ptx 35"),
            makefile_case("CC ?= 7.5\nF += -arch=compute_$(subst .,,$(CC))",
                          "Makefile:1 sm  ptx 75 in CC by variable as dotted"),
            makefile_case("SM = sm_60\nF += -arch=$(SM)",
                          "Makefile:1 sm 60 ptx 60 in SM by argument as names"),
            makefile_case("SM30 := -arch=sm_30\nSM70 := -arch=sm_70\nF += $(SM70)",
                          "Makefile:2 sm 70 ptx 70 in SM70 by argument as flags"),
            makefile_case("F += -arch=sm_50\nifeq ($(shell is-new),1)\nF += -arch=sm_90\nendif", ""),
            cmake_case("set(CMAKE_CUDA_ARCHITECTURES 70-real 86 CACHE STRING \"\")",
                       "CMakeLists.txt:1 sm 70,86 ptx 86 in CMAKE_CUDA_ARCHITECTURES by argument as numbers"),
            cmake_case("set(SM 86)\nset_target_properties(x PROPERTIES CUDA_ARCHITECTURES ${SM})",
                       "CMakeLists.txt:1 sm 86 ptx 86 in SM as numbers"),
            cmake_case("if(UNIX OR WIN32)\nlist(APPEND F -arch=sm_35)\nendif()",
                       "CMakeLists.txt:2 sm 35 ptx 35"),
            cmake_case("set(CMAKE_CUDA_ARCHITECTURES native)", ""),
            cmake_case("if(CMAKE_BUILD_TYPE STREQUAL \"Debug\")\nlist(APPEND F -arch=sm_30)\nelse()\n"
                       "list(APPEND F -arch=sm_35)\nendif()",
                       "CMakeLists.txt:4 sm 35 ptx 35"),
            setup_case("os.environ['TORCH_CUDA_ARCH_LIST'] = '3.7+PTX;5.0'",
                       "setup.py:1 sm 37,50 ptx 37 in TORCH_CUDA_ARCH_LIST as dotted"),
            setup_case("os.environ.setdefault('TORCH_CUDA_ARCH_LIST', '8.0')",
                       "setup.py:1 sm 80 ptx  in TORCH_CUDA_ARCH_LIST by variable as dotted"),
            setup_case("flags = ['-gencode', 'arch=compute_61,code=sm_61']", "setup.py:1 sm 61 ptx "),
            setup_case("flags = ['-arch=sm_70', f'-arch=sm_{found}']", ""),
        });
}

TEST_F(ProjectBuilds, ReportOutdatedSourcesAndEmptySubmodules) {
    const auto source = [](const char* text, const char* expected) {
        return MiniatureCase{text, {{"setup.py", torch_setup}, {"kernel.cu", text}}, expected};
    };
    check(
        describe_obstacles,
        {
            source("\n#include <THC/THC.h>", "kernel.cu:2 works until 1.10.2"),
            source("AT_DISPATCH_FLOATING_TYPES(\n  x.type(), \"f\", [&] {});",
                   "kernel.cu:1 works until 2.5.1"),
            source("AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), \"f\", [&] {}); // AT_CHECK(x)", ""),
            source("AT_CHECK(x);", "kernel.cu:1 works until 1.4.0"),
            source("#define AT_CHECK TORCH_CHECK\nAT_CHECK(x);", ""),
            source("#if TORCH_VERSION_MINOR < 11\n#include <THC/THC.h>\n#endif", ""),
            source("texture<float, 2> image;", "kernel.cu:1 works until 11.8"),
            source("#include <iostream>\nuint32_t n;", "kernel.cu:2 works until 12"),
            source("#include <cstdint>\nuint32_t n;", ""),
            setup_case("flags = ['-std=c++14']", "setup.py:1 works until 2.0.1"),
            {"submodules",
             {{".gitmodules",
               "[submodule \"a\"]\n\tpath = deps/glm\n[submodule \"b\"]\n\tpath = full\n\tpath = gone\n\tpath = ../out"},
              {"deps/glm/", ""},
              {"full/LICENSE", ""}},
             ".gitmodules:2 deps/glm"},
        });
}

}  // namespace
}  // namespace cudaenv::test
