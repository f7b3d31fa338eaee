#pragma once

#include <map>

#include "core/compat/components.hpp"
#include "diagnosis/project/condition.hpp"
#include "diagnosis/project/location.hpp"

// What a project builds, and what may stand in the way. These are facts about its files alone: whether one is
// a problem depends on the toolkit, the GPU and the framework, which the callers know.
namespace cudaenv::project {

/// A feature of the project that is off by default.
struct Switch {
    enum class Kind { environment_variable, setup_argument, make_variable, cmake_option, meson_option };

    Kind kind = Kind::environment_variable;
    std::string name;   ///< `GPU`, `GGML_CUDA`, `--cuda_ext`
    std::string value;  ///< what turns it on; empty for an argument
    SourceLocation where;
    bool is_main = false;  ///< it turns on CUDA as a whole, and not just one more part

    /// As a command line has it: `GPU=1`, `-DGGML_CUDA=ON`, `--cuda_ext`.
    [[nodiscard]] std::string str() const;
};

struct ComponentUse {
    const Component* component = nullptr;
    SourceLocation where;
    Condition condition;
};

/// How a user can replace a value without editing the file.
enum class Override {
    none,
    command_line,  ///< `make VARIABLE=...` or `cmake -DVARIABLE=...`
    environment,   ///< an environment variable of that name; for make, the command line too
};

/// A build file names a toolkit's folder.
struct FixedToolkit {
    SourceLocation where;
    Condition condition;  ///< unknown where the file only looks whether something is there
    std::string root;     ///< `/usr/local/cuda`, `/usr/local/cuda-11.3`
    /// Set if the path is the whole value of a variable. That value is then `root` followed by `suffix`.
    std::string variable;
    std::string suffix;  ///< such as `/bin/nvcc`
    Override override_by = Override::none;
};

/// A build file names the GPUs to compile for.
struct FixedArchitectures {
    /// How a value is written: `-arch=sm_75`, `sm_75`, `75` or `7.5`.
    enum class Form { nvcc_flags, sm_names, numbers, dotted };

    SourceLocation where;
    Condition condition;
    std::vector<int> native;  ///< sm numbers such as 86, ascending
    std::vector<int> ptx;
    std::string variable;  ///< the one that holds them and nothing else, such as TORCH_CUDA_ARCH_LIST
    Override override_by = Override::none;
    Form form = Form::nvcc_flags;  ///< of `variable`
};

/// A row of data/outdated_source.tsv.
struct Removal {
    enum class Product { pytorch, cuda, gcc };

    Product product = Product::pytorch;
    Version since;         ///< the first version that fails
    Version last_working;  ///< the last that needs no edit
    std::optional<Version> works_again_from;
    std::string what;  ///< "THC/THC.h"
    std::string edit;  ///< what to change, as an order in lower case
};

struct OutdatedSource {
    const Removal* removal = nullptr;  ///< lives as long as the program
    SourceLocation where;              ///< the first such line of each file
    Condition condition;
};

/// One thing to build that has CUDA code.
struct Build {
    /// In the order in which to prefer them within one folder.
    enum class Tool { pip, cmake, meson, make, first_import };

    Tool tool = Tool::pip;
    std::string folder;  ///< from the project's folder; empty for that folder itself
    SourceLocation where;
    /// An example, a test, an add-on of a larger build, or a second way to build the same code.
    bool is_optional = false;
    bool uses_pytorch = false;
    /// It leaves out its CUDA code when it sees no GPU, unless a main switch or TORCH_CUDA_ARCH_LIST is set.
    bool looks_for_gpu = false;
    /// What pip would install before it builds, as the project writes them. The project's own text.
    Strings requirements;

    /// Those that turn on CUDA code or a component, the main ones first.
    std::vector<Switch> switches;
    bool needs_switch = false;  ///< without one of `switches` it compiles no CUDA code

    /// A component is listed once for each condition under which it is needed.
    std::vector<ComponentUse> components;
    bool links_without_folder = false;  ///< as in `-lcudart`, and it names no folder of libraries
    std::vector<FixedToolkit> fixed_toolkits;
    Strings toolkit_variables;  ///< the environment variables in which it looks for the toolkit's folder
    std::map<std::string, const Component*> addon_variables;  ///< the same for add-ons, such as NCCL_HOME
    std::vector<FixedArchitectures> fixed_architectures;
    /// A list that changes with the toolkit, but that one variable replaces.
    std::optional<FixedArchitectures> default_architectures;
    /// In any way: also by a value that it computes, or through CMake's CUDA language.
    bool sets_architectures = false;
    bool compiles_for_one_gpu = false;  ///< somewhere, as `nvcc -ptx` does, which refuses a list
    std::vector<OutdatedSource> outdated;

    /// The names of the switches that these words of a command, or NAME=VALUE pairs, turn on.
    [[nodiscard]] Strings switches_set_by(const Strings& words) const;
    /// The name of the main switch if it needs one, which is what a user who wants CUDA turns on.
    [[nodiscard]] Strings switches_for_cuda() const;
};

}  // namespace cudaenv::project
