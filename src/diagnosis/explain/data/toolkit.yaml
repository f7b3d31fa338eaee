# Which toolkit a build took, and what that lacks. lines.yaml describes the format.

- cause: torch-mismatch
  errors:
    - 'detected CUDA version \((?P<taken>[\d.]+)\) mismatches the version that was used to compile.{0,40}?PyTorch \((?P<built>[\d.]+)\)'
    # Some releases print the message and its two values as a tuple.
    - 'mismatches the version that was used to compile PyTorch \(%s\)\. Please make sure to use the same CUDA versions\. , (?P<taken>[\d.]+) , (?P<built>[\d.]+)'
    - 'mismatches the version that was used to compile'

- cause: apex-mismatch
  errors:
    - 'does not match the version used to compile Pytorch binaries\. Pytorch binaries were compiled with Cuda (?P<built>[\d.]+)'
    - 'does not match the version used to compile Pytorch binaries'
    - 'Installed CUDA version [\d.]+ does not match the version torch was compiled with (?P<built>[\d.]+)'

- cause: unsupported-architecture
  errors:
    - 'Unsupported gpu architecture (compute|sm)_(?P<sm>\d+)'
    - 'Value (compute|sm)_(?P<sm>\d+)[af]? is not defined for option gpu-'
    - 'Unknown CUDA arch \((?P<capability>\d+\.\d)'
    - 'Unknown CUDA Architecture Name (?P<capability>\d+\.\d)'
    - 'Unsupported gpu architecture|Unknown CUDA arch \('

- cause: unsupported-architecture
  errors:
    - 'nvrtc: error: invalid value for --gpu-architecture'
  message: The NVRTC that the framework brings is older than this GPU. Switching toolkits will not help.
  fix: '{cuda_torch}'

- cause: old-architecture
  errors:
    - 'no instance of overloaded function atomicAdd matches the argument list argument types are: \((double|(__)?half)'
    - 'identifier (__hfma2?|__hadd2?|__hmul2?|__hsub2?|__dp4a|atomicAdd_block) is undefined'
    - 'requires \.target sm_\d+ or higher|Feature \S+ not supported on \.target'
    - 'name followed by :: must be a class or namespace name using namespace nvcuda'
    - 'CUDA (atomics|synchronization primitives) are only supported for sm_'
  message: The sources use something that the oldest GPU in the build's list lacks.
  fix: |
    {set_arch_list}   # only the GPUs that it will run on
    or: give CMake -DCMAKE_CUDA_ARCHITECTURES={sm_here}, or nvcc -arch=sm_{sm_here}

- cause: old-toolkit
  errors:
    - '(is only supported on|requires) CUDA (version )?(>= )?(?P<needed>\d+\.\d+) (and above|or (above|higher|later|newer))'
    - 'CUDA (?P<needed>\d+\.\d+) or (higher|later|newer) is required'
    - 'Could NOT find CUDA(Toolkit)?: Found unsuitable version [\d.]+ , but required is at least (?P<needed>[\d.]+)'
    - 'Value c\+\+\d\d is not defined for option std'
    - 'nvcc fatal : Unknown option -*(generate-dependencies-with-compile|threads|compress-mode)'
    - 'Value (native|all|all-major) is not defined for option gpu-'
    - '@no_header@(cuda_(bf16|fp8|fp4)\.h|cooperative_groups/\w+\.h)'
    - 'identifier (__nv_bfloat162?|__nv_fp8_e\w+|CUBLAS_(COMPUTE_\w+|TF32_TENSOR_OP_MATH)|CUtensorMap\w*) is undefined'
    - 'ptxas (too old|does not support CC)'
  effects:
    - '(?-i:cuda[A-Z]|CUDA_[RC]_|CUBLAS(LT)?_|cublas[A-Z]|CU_[A-Z])\w+@unknown@'

- cause: mixed-toolkit
  errors:
    - 'CUDA compiler and CUDA toolkit headers are incompatible'
    - 'macro __cudaLaunch (requires|passed) \d arguments'
    - 'FindCUDA says CUDA version is'
    - 'Found two conflicting CUDA (installs|versions)'
    - 'Unsupported \.version [\d.]+; current version is'
    - 'nvlink fatal : Input file .{0,200}newer than toolkit'
    - 'nvcc fatal : Path to libdevice library not specified'
    - 'The version of CUB in your include path is not compatible'
  findings: [selectors-disagree, toolkit-mixed]
  message: nvcc and the headers or tools that it took are of different releases.
  fix: |
    cudaenv doctor   # says where each comes from
    if the build names /usr/local/cuda, run it as `cudaenv exec --redirect COMMAND`
    {any_toolkit}
    then delete the build folder, and build again

- cause: no-cuda-home
  errors:
    - 'CUDA_HOME environment variable is not set'
    - 'CUDA_HOME does not exist, unable to compile'
    - 'CUDA_HOME is not set|Cannot find CUDA_HOME'
    - 'was requested, but nvcc was not found'
    - 'NotImplementedError: Cuda is not avai'
    - 'name bare_metal_version is not defined'
    - '\+ /bin/nvcc , -V \], universal_newlines=True\)[~^]* TypeError'

- cause: no-nvcc
  errors:
    - 'No such file or directory: :/[\w/.:-]*bin/nvcc'
  findings: [cuda-home-invalid]
  message: The build found no nvcc, since CUDA_HOME starts with a colon. It must be one folder, not a list.
  fix: 'cudaenv doctor   # gives the line to correct'

- cause: no-nvcc
  errors:
    - 'nvcc(: (command )?not found| is not recognized as|: No such file or directory| failed: No such file)'
    - 'command not found: nvcc|Command nvcc not found'
    - 'No such file or directory: (/[\w/.:-]*bin/)?nvcc'
    - 'No CMAKE_CUDA_COMPILER could be found'
    - 'Could not find compiler set in environment variable CUDACXX'
    - '(Failed to|Could not) find nvcc|nvcc binary could not be located'
    - 'Specify CUDA_TOOLKIT_ROOT_DIR|Could NOT find CUDA \(missing: CUDA_TOOLKIT_ROOT_DIR'
    - 'CUDA Toolkit not found|Could NOT find CUDAToolkit \(missing|Failed to auto-detect CUDA root directory'
    - 'libNVVM cannot be found|Could not find \S*nvvm\.dll'
    - 'libnvvm\.so[\d.]*: cannot open shared object'
    - 'Your installed Caffe2 version uses CUDA but I cannot find the CUDA libraries'
    - '(cicc|cudafe\+\+): (command )?not found'
    - 'Couldn ?t (invoke ptxas|find a suitable version of ptxas)'
    - 'error invoking nvcc --version'
    - 'Couldn ?t get ptxas version|Failed to launch ptxas|No PTX compilation provider is available|Cannot find ptxas'
    - '(CUDA_TOOLKIT_ROOT_DIR not found or specified|nvcc not in path|nvcc compiler not found on \$PATH|Cannot find nvcc)'
    - '@no_header@crt/host_(config|defines)\.h'
  findings: [cuda-home-invalid]
  message: The build found no nvcc, or only part of a toolkit. The driver and conda's cudatoolkit do not have one.
  fix: |
    {any_toolkit}
    or: if you set CUDA_HOME yourself, check that it names one toolkit's folder, and is not a list

- cause: no-nvcc
  effects:
    - 'Failed to detect a default CUDA architecture'
    - 'CMAKE_CUDA_ARCHITECTURES must be non-empty if set'
    - 'The CUDA compiler identification is unknown'
    - 'CMakeCUDACompilerId\.cu failed'
  findings: [cuda-home-invalid, nvcc-flags-invalid, host-compiler-unsupported, glibc-unsupported]
  message: CMake found no nvcc that works.
  fix: |
    {any_toolkit}
    then configure with `cmake --fresh`; if the error stays, `cudaenv doctor` shows why nvcc fails

- cause: no-arch-list
  errors:
    - 'arch_list\[-1\] \+= \+PTX'
  message: PyTorch saw no GPU to build for, and TORCH_CUDA_ARCH_LIST is empty.
  fix: '{set_arch_list}   # the GPUs that it will run on'

- cause: no-arch-list
  errors:
    - 'You must set CMAKE_CUDA_ARCHITECTURES'
    - 'CUDA_ARCHITECTURES is (empty for target|set to native , but no (NVIDIA )?GPU)'
  message: CMake was not told which GPUs to build for, and found none here.
  fix: 'give CMake -DCMAKE_CUDA_ARCHITECTURES={sm_here}   # the GPUs that it will run on'

- cause: no-libdevice
  errors:
    - 'libdevice not found|Can ?t find libdevice directory|cannot find libdevice'
  message: XLA, or clang, did not find nvvm/libdevice, which only a full toolkit has.
  fix: |
    {any_toolkit}
    export XLA_FLAGS=--xla_gpu_cuda_data_dir="$(cudaenv prefix)"

- cause: missing-cudnn
  errors:
    - '@no_header@cudnn\w*\.h'
    - 'cannot find -lcudnn'

- cause: missing-header
  errors:
    - '@no_header@(?P<header>@headers@)( :|[''"])'
    - '(cannot find|unable to find library) -l(?P<library>@libraries@\w*)'
    - 'cannot open (input )?file (?P<library>@libraries@)(_static)?\.lib'
    - '(links to:|links to target|link interface of target \S+ contains:) (?P<target>CUDA::@targets@\w*)'
    - 'CUDA_(?P<library>@libraries@)_LIBRARY \(ADVANCED\)'
    - '\b(?P<library>@libraries@)_LIB(RARY|RARIES)? linked by target'
    - 'Could NOT find (?P<library>@addon_libraries@) \(missing'
    - 'Failed to find (?P<library>nvToolsExt)'

- cause: missing-header
  errors:
    - 'libcuda\.so cannot found|libcuda\.so\.1, needed by'
  message: The linker did not find the driver's library. On a machine without a driver, link with the toolkit's stub.
  fix: |
    export LIBRARY_PATH="$(cudaenv prefix)/lib64/stubs"
    or: give the linker -Wl,--allow-shlib-undefined
