# The host compiler and the other build tools. lines.yaml describes the format.

- cause: unsupported-compiler
  errors:
    - 'unsupported GNU version! gcc versions later than (?P<limit>\d+)'
    - 'unsupported (GNU|clang) version'
    - 'is greater than the maximum required version by CUDA'
    # What a newer gcc's headers do to nvcc when its check is turned off.
    - 'identifier (_Float(32|64|128)x?|__builtin_dynamic_object_size|__builtin_ia32_\w+|__is_(array|pointer)) is undefined'
    - 'attribute __malloc__ does not take arguments'
    - 'identifier __(ieee128|float128|builtin_is_constant_evaluated) is undefined'
    - 'cannot call member function void std::basic_string<[^>]+>::_Rep::_M_set_sharable'
    - 'mismatched argument pack lengths while expanding std::is_(constructible|convertible)'

- cause: unsupported-compiler
  errors:
    - 'parameter packs not expanded with'
  message: nvcc up to 11.6.1 cannot compile the std_function.h of gcc 11.2 and later. Ubuntu 22.04 ships such a pair.
  fix: |
    cudaenv install {spec} --with gcc=10
    or: {toolkit_from 11.7}

- cause: unsupported-compiler
  errors:
    - 'pybind11/(detail/\.\./)?cast\.h:\d+:\d+: error: expected template-name before'
  message: nvcc 12.0 and 12.1 with gcc 12 cannot compile pybind11's cast.h.
  fix: |
    cudaenv install {spec} --with gcc=11
    or: {toolkit_from 12.2}

- cause: unsupported-visual-studio
  errors:
    - 'unsupported Microsoft Visual Studio version'
    - 'Unexpected compiler version, expected CUDA'
    - 'cudafe\+\+ died with status 0xC0000005'
    - 'Host compiler targets unsupported OS'
    - 'asm operand type size\(8\) does not match type/size implied by constraint r'
    - 'too few arguments for template template parameter Tuple'
  findings: [host-compiler-unsupported]
  message: That toolkit and that Visual Studio toolset do not accept each other.
  fix: |
    cudaenv doctor   # gives the vcvarsall line for an x64 toolset that fits
    or: use a newer toolkit; Visual Studio 17.10 and later need CUDA 12.4

- cause: no-msvc
  errors:
    - 'Cannot find compiler cl\.exe in PATH'
    - 'Microsoft Visual C\+\+ [\d.]+ (or greater )?is required'
    - 'Command \[ where , cl \] returned non-zero'
    - 'cl(\.exe)? is not recognized as'
    - 'Could not locate a supported Microsoft Visual C\+\+ installation'
    - 'DISTUTILS_USE_SDK is not set'
    - 'Could not (find MSVC/GCC/CLANG installation|set up the environment for Microsoft Visual Studio)'
    - 'Microsoft Visual Studio configuration file \S+ could not be found'
    - 'Cannot find a supported version of Microsoft Visual Studio|Compiler: cl is not found'
    - 'Cannot open include file: (corecrt|crtdefs|stddef|basetsd|io)\.h'
    - 'cannot open (input )?file (kernel32|libcmt|msvcrt|msvcprt)\.lib'
  effects:
    - 'Error checking compiler version for cl'
    - 'nmake -\? failed with'
  findings: [msvc-missing]
  message: Visual Studio's C++ compiler is not installed, or this shell is not set up for it.
  fix: |
    install Visual Studio's "Desktop development with C++", with its Windows SDK
    build in its "x64 Native Tools Command Prompt", with DISTUTILS_USE_SDK=1 set

- cause: no-vs-integration
  errors:
    - 'No CUDA toolset found'
    - 'BuildCustomizations.CUDA [\d.]+\.props (was )?not found'
    - 'The CUDA Toolkit (v[\d.]+ )?directory does not exist'
  findings: [vs-integration-missing]
  message: Visual Studio lacks this toolkit's build customisation.
  fix: |
    give CMake -T cuda=FOLDER, with the folder that `cudaenv prefix` prints, or use -G Ninja
    or: copy the toolkit's extras\visual_studio_integration\MSBuildExtensions into Visual Studio's BuildCustomizations

- cause: old-compiler
  errors:
    - 'trying to build PyTorch with a too old version of GCC'
    - 'running a too old version of GCC'
    - 'is less than the minimum required version by CUDA'
    - 'unrecognized command.line option -std=(c|gnu)\+\+(14|17|20)'
    - '-std=c\+\+\d\d flag is not supported with the configured host compiler'
    - 'error: (filesystem|string_view|optional|variant|charconv): No such file'
  message: The host compiler is too old for these sources.
  fix: |
    cudaenv install {spec} --with gcc
    or: load or install a newer gcc, and set CC and CXX to it

- cause: no-compiler
  errors:
    - '(?P<compiler>/[\w/.-]*/(g\+\+|gcc)-\d[\d.]*): (No such file|not found|Command not found)'
  message: The build names the compiler {compiler}, which is not installed.
  fix: find that path in the build files, and replace it with g++; for make, you can set its variable, as in `make NAME=g++`

- cause: no-arch-list
  errors:
    - 'Unsupported gpu architecture (compute|sm)_[''"]'
  message: The build makes the name of the GPU from a variable that is empty.
  fix: find the variable after compute_ in the build files, and set it to your GPU's number, such as {sm_here}

- cause: old-toolkit
  errors:
    - 'Value c\+\+(?P<standard>2[36]) is not defined for option std'
  message: That nvcc does not know C++{standard}, and neither does that of CUDA 13.0.
  fix: |
    change the standard for the .cu files to C++20
    or: try the newest toolkit in `cudaenv install --list`

- cause: no-compiler
  errors:
    - '(error trying to exec|cannot execute) cc1plus'
    - 'Failed to preprocess host compiler properties'
    - 'Failed to find C compiler\. Please specify via CC'
    - 'No CMAKE_(C|CXX)_COMPILER could be found'
    - 'Command \[ which , [\w+-]+ \] returned non-zero'
    - '(g\+\+|c\+\+|gcc)(: (command )?not found| failed: No such file|: No such file or directory)'
  message: The build found no C++ compiler, or a gcc without the g++ of the same version.
  fix: |
    install g++ in the same version as gcc (build-essential), and correct CC and CXX if they are set
    or: cudaenv install {spec} --with gcc

- cause: new-glibc
  errors:
    - 'is incompatible with that of previous function (cospi|sinpi|rsqrt)'
  findings: [glibc-unsupported]
  message: glibc 2.41 and later declare cospi, sinpi or rsqrt differently from older toolkits. An older gcc does not help, but cudaenv corrects the header of the toolkit that you choose.
  fix: '{any_toolkit}'

- cause: old-libstdcxx
  errors:
    - 'version (?P<version>(GLIBCXX|CXXABI)_[\d.]+) not found'
    - 'undefined symbol: (?P<version>_ZNSt15__exception_ptr13exception_ptr|_ZSt28__throw_bad_array_new_length)'
  message: The libstdc++ that was loaded lacks {version}. It is older than the compiler that built the code, as conda's often is.
  fix: |
    conda install -c conda-forge libstdcxx-ng
    or: build with an older gcc, or put a newer gcc's lib64 on LD_LIBRARY_PATH

- cause: old-glibc
  errors:
    - 'version GLIBC_(?P<version>[\d.]+) not found'
  message: That file was built for glibc {version}, and this system's is older. No toolkit changes that.
  fix: |
    build the package from its sources on this machine, or install an older release of it
    or: use a container with a newer system

- cause: build-out-of-memory
  errors:
    - 'Killed (\(program|signal terminated program) (cc1plus|cicc)'
    - '(cicc|ptxas|cudafe\+\+) died due to signal 9'
    - 'virtual memory exhausted|cc1plus: out of memory|compiler is out of heap space|LLVM ERROR: out of memory'
  message: The compiler ran out of memory, since too many jobs ran at once.
  fix: '{set_max_jobs}   # for make, cmake --build and ninja: -j2'

- cause: build-out-of-memory
  only_with: ['ninja: build stopped', 'make(\[\d+\])?: \*\*\*']
  effects:
    - 'Killed'
  message: The system killed the compiler, most likely since too many jobs ran at once for the memory.
  fix: '{set_max_jobs}   # for make, cmake --build and ninja: -j2'

- cause: disk-full
  errors:
    - 'No space left on device|Disk quota exceeded'
  message: A disk is full. nvcc and pip put large files in the temporary folder.
  fix: free some space, or set TMPDIR to a folder on a larger disk

- cause: no-ninja
  errors:
    - 'Ninja is required to load C\+\+ extensions'
    - 'No such file or directory: ninja'
    - 'unable to find a build program corresponding to Ninja'
  message: The build needs ninja on PATH.
  fix: 'python -m pip install ninja   # and activate that environment'

- cause: old-cmake
  errors:
    - 'CMake [\d.]+ or higher is required'
    - 'CUDA_cublas_device_LIBRARY'
    - 'requires the language dialect CUDA\d\d'
    - 'By not providing FindCUDAToolkit\.cmake'
  message: This CMake is too old for the project or the toolkit.
  fix: python -m pip install --upgrade cmake

- cause: bad-nvcc-flags
  only_with: ['UNSET']
  errors:
    - 'Don ?t know what to do with UNSET'
    - 'A single input file is required for a non-link phase'
  message: conda left the word UNSET in NVCC_PREPEND_FLAGS, and nvcc takes it for a file.
  fix: '{unset_nvcc_flags}'

- cause: bad-nvcc-flags
  errors:
    - 'A single input file is required for a non-link phase'
  findings: [nvcc-flags-invalid]
  message: nvcc took a word among its flags for a second file. A space in a path, or a stray word in NVCC_PREPEND_FLAGS, does that.
  fix: |
    cudaenv doctor   # checks nvcc's variables
    or: quote the path, and pass the host compiler's own flags with -Xcompiler

- cause: bad-nvcc-flags
  errors:
    - 'nvcc fatal : Unknown option (?P<option>-?(W|f|m|pthread)[\w=+-]*)'
  message: nvcc was given {option}, which is meant for the host compiler.
  fix: pass it as -Xcompiler {option}; in CMake, limit the option with $<COMPILE_LANGUAGE:CXX>

- cause: bad-nvcc-flags
  errors:
    - 'nvcc fatal : redefinition of argument (?P<option>[\w-]+)'
  message: nvcc was given its option {option} twice, which older releases refuse.
  fix: take one out of the build's flags or NVCC_PREPEND_FLAGS; for compiler-bindir, unset CC

- cause: bad-cmake-project
  errors:
    - 'Missing variable is: _?CMAKE_CUDA_\w+'
    - 'Unknown CMake command cuda_(add_library|add_executable|compile)'
  message: The CMake project uses CUDA without having turned it on, or after it failed to find a toolkit.
  fix: |
    add enable_language(CUDA) to the top CMakeLists.txt, or find_package(CUDA REQUIRED) for the cuda_* commands
    or: {any_toolkit}

- cause: stale-build
  effects:
    - 'torch_extensions\S*\.so: cannot open shared object'
    - 'LNK1104: .{0,40}?\.pyd'
    - 'torch_extensions\S*lock[''"]'
  message: PyTorch's build of this extension failed or was stopped earlier, and what it left is in the way.
  fix: delete the folder torch_extensions in your cache (~/.cache), run it again, and give explain that log

- cause: stale-build
  effects:
    - '(g\+\+|c\+\+|ld): (error:|cannot find) \S*build/temp\.\S+\.o: No such file'
  message: The compile step made no objects. That happens after `ninja -v` in PyTorch's cpp_extension.py was changed to `--version`.
  fix: undo that change, delete the build folder, build again, and give explain that log

- cause: stale-build
  errors:
    - 'is different than the directory .{0,200}where CMakeCache\.txt was created'
    - 'bin/nvcc is not a full path to an existing compiler tool'
  effects:
    - 'No known features for (CXX|CUDA) compiler'
    - 'Does not match the generator used previously'
  message: The CMake cache or the settings are left from another folder, compiler or run.
  fix: |
    delete the build folder, or configure with `cmake --fresh`
    {any_toolkit}

- cause: compiler-crashed
  errors:
    - '(cicc|ptxas|cudafe\+\+) died (due to signal 11|with status 0xC0000(409|0FD))'
    - 'internal compiler error: (Segmentation fault|in \w+, at)|Internal Compiler Error \(codegen\)'
  effects:
    - '\.o\] (Error 139|Segmentation fault)'
  message: The compiler itself crashed. That is a fault in this release of nvcc or gcc, or in the pair of them.
  fix: |
    use a newer toolkit; `cudaenv install --list` shows the releases
    or: cudaenv install {spec} --with gcc

- cause: jit-failed
  effects:
    - 'Setting up (PyTorch|TensorFlow) plugin \S+ ?\.\.\. Failed'
    - 'No module named (\w+_plugin(_gl)?|fused|upfirdn2d)[''"]'
    - 'DLL load failed while importing (\w+_plugin(_gl)?|fused|upfirdn2d) :'
    - 'object has no attribute ds_opt_adam'
    - 'Error building extension'
  findings: [cuda-home-invalid, framework-mismatch, gpu-unsupported, host-compiler-unsupported]
  message: The program compiles its CUDA code when it first runs, and that failed. It needs nvcc, a C++ compiler and ninja.
  fix: |
    cudaenv doctor   # checks the toolkit and the compiler against PyTorch
    on Windows, install Visual Studio's C++ tools, and run it in the "x64 Native Tools Command Prompt"
    then delete the folder torch_extensions in your cache, run it again, and give explain all its output

- cause: jit-failed
  effects:
    - 'JitifyException: Runtime compilation failed|NVRTC_ERROR_(COMPILATION|BUILTIN_OPERATION_FAILURE)|NVRTC_ERROR unknown'
  message: NVRTC could not compile a kernel. If the kernel is not your own, the libraries or headers of two CUDA releases are mixed.
  fix: |
    cudaenv local --auto && cudaenv sync   # the CUDA that the package was built for
    take other CUDA releases out of the conda environment, and off PATH and LD_LIBRARY_PATH

- cause: missing-tool
  errors:
    - '(?P<tool>cmake|git)( is not recognized as|: (command )?not found)'
    - '(?P<tool>CMake) must be installed'
    - '(No such file or directory:|Cannot find command) (?P<tool>cmake|git)[''"]'
  message: The build needs {tool}, which is not on PATH.
  fix: install {tool} with your system's installer or with conda, and open a new shell

- cause: jit-failed
  errors:
    - 'NvvmError: Failed to (compile|verify)|NVVM_ERROR_(IR_VERSION_MISMATCH|INVALID_OPTION)'
  message: This Numba and the toolkit's NVVM do not accept each other's code.
  fix: |
    python -m pip install --upgrade numba
    or: use a toolkit that is as old as this Numba

- cause: bad-nvcc-flags
  errors:
    - 'nvcc fatal : \S+ : expected a number'
  message: nvcc was given an option that starts with -m or -O and is meant for the host compiler.
  fix: pass it with -Xcompiler, or use a newer release of the project; in CMake, limit it with $<COMPILE_LANGUAGE:CXX>

- cause: bad-nvcc-flags
  errors:
    - 'The experimental flag (?P<option>--expt-[a-z-]+) can be used'
    - 'requires (?P<option>--(expt-)?extended-lambda) nvcc flag'
  message: The sources need nvcc's option {option}.
  fix: add {option} to nvcc's flags
