# Faults in the project's own sources. lines.yaml describes the format.

- cause: source-outdated
  errors:
    - '@no_header@THC/THC\w*\.(h|cuh)'
    - '(THCudaCheck|THCCeilDiv|THCState|THCudaMalloc)@unknown@'
  message: The sources use THC, which PyTorch removed in 1.11.
  fix: |
    replace THC/THC.h with ATen/cuda/CUDAContext.h, THCudaCheck with C10_CUDA_CHECK, and THCCeilDiv with at::ceil_div
    or: {torch_before 1.11}

- cause: source-outdated
  errors:
    - 'AT_CHECK@unknown@'
  message: The sources use AT_CHECK, which PyTorch removed in 1.5.
  fix: replace AT_CHECK with TORCH_CHECK

- cause: source-outdated
  errors:
    - '(conversion function from|cannot convert) const at::DeprecatedTypeProperties to c10::ScalarType'
  message: The sources give tensor.type() to an AT_DISPATCH macro, which PyTorch 2.6 and later refuse.
  fix: |
    replace .type() with .scalar_type() in the AT_DISPATCH lines
    or: {torch_before 2.6}

- cause: source-outdated
  errors:
    - 'torch\.utils\.ffi is deprecated'
  message: The project builds with torch.utils.ffi, which PyTorch removed in 1.0.
  fix: use a branch or fork of it for PyTorch 1.0 and later, or PyTorch 0.4

- cause: source-outdated
  errors:
    - 'C\+\+(?P<standard>\d\d) or later compatible compiler is required to use (PyTorch|ATen)'
    - 'You need C\+\+(?P<standard>\d\d) to compile PyTorch'
    - '(CUB|Thrust|libcu\+\+) requires at least C\+\+ (?P<standard>\d\d)'
  message: The build asks for an older C++ than the C++{standard} that these headers need.
  fix: change each -std=c++ flag in setup.py, or the standard in CMakeLists.txt, to {standard}

- cause: source-outdated
  errors:
    - 'identifier u?int(8|16|32|64|ptr)_t is undefined'
    - 'u?int(8|16|32|64|ptr)_t (does not name a type|was not declared|has not been declared|in namespace std does not)'
    - 'namespace std has no member u?int(8|16|32|64|ptr)_t'
  message: The sources rely on a header that gcc 13 and later no longer include by themselves.
  fix: 'add #include <cstdint> to the file that the line names'

- cause: source-outdated
  errors:
    - 'identifier (FLT|DBL)_(MAX|MIN|EPSILON) is undefined'
  message: The sources rely on a header that newer toolkits no longer include by themselves.
  fix: 'add #include <cfloat> to the file that the line names'

- cause: source-outdated
  errors:
    - 'namespace thrust has no member (?P<name>host_vector|device_(vector|ptr)|copy|count|fill|find|for_each|gather|pair|reduce|remove|replace|reverse|scatter|sequence|sort|transform|tuple|unique)\b'
  message: The sources rely on a Thrust header that newer toolkits no longer include by themselves.
  fix: |
    add #include <thrust/{name}.h> to the file that the line names
    or: {toolkit_before 12}

- cause: source-outdated
  errors:
    - 'namespace thrust has no member (?P<name>\w+)'
  message: The sources rely on a Thrust header that newer toolkits no longer include by themselves.
  fix: |
    include the header that declares thrust::{name}, such as thrust/execution_policy.h, extrema.h, sort.h or unique.h
    or: {toolkit_before 12}

- cause: source-outdated
  errors:
    - 'texture is not a template'
    - 'cuda(Bind|Unbind)Texture\w*@unknown@'
  message: The sources use texture references, which CUDA 12 removed.
  fix: |
    use a newer release of the project, or port it to texture objects
    or: {toolkit_before 12}

- cause: source-outdated
  errors:
    - '(CUDNN_CONVOLUTION_\w+_(PREFER_FASTEST|SPECIFY_WORKSPACE_LIMIT)|cudnnGetConvolutionForwardAlgorithm)@unknown@'
  message: The sources use parts of cuDNN 7 that cuDNN 8 removed.
  fix: use a newer release of the project, or build it without cuDNN

- cause: source-outdated
  errors:
    - 'Compatibility with CMake < [\d.]+ has been removed'
  message: The project asks for a CMake so old that CMake 4 refuses it.
  fix: |
    give CMake -DCMAKE_POLICY_VERSION_MINIMUM=3.5
    or: python -m pip install "cmake<4"

- cause: source-outdated
  errors:
    - '(numeric_limits|runtime_error|invalid_argument|out_of_range) is not a member of std'
    - 'namespace std has no member (numeric_limits|runtime_error|invalid_argument|out_of_range)'
  message: The sources rely on a header that newer compilers no longer include by themselves.
  fix: 'add #include <limits> and #include <stdexcept> to the file that the line names'

- cause: source-outdated
  errors:
    - 'cudaDeviceProp (\{aka struct cudaDeviceProp \} )?has no member (named )?(clockRate|memoryClockRate|computeMode|deviceOverlap|kernelExecTimeoutEnabled)'
    - 'namespace cub has no member (Sum|Max|Min|TransformInputIterator|CountingInputIterator|LaneId)'
  message: The sources use something that CUDA 13 removed.
  fix: |
    use a newer release of the project
    or: {toolkit_before 13}

- cause: source-outdated
  errors:
    - 'cusparse[SDCZ](csrmm2?|csrmv|csr2csc|csrgemm|gemmi)@unknown@'
    - 'Instruction (shfl|vote) without \.sync is not supported'
    - 'CUDA_nppi(com)?_LIBRARY \(ADVANCED\)'
  message: The sources use something that newer toolkits or GPUs have removed.
  fix: use a newer release of the project, or the toolkit that it was written for

- cause: source-outdated
  errors:
    - 'string\.h:\d+:\d+: error: memcpy was not declared'
  message: CUDA 7.5 clashes with this system's string.h.
  fix: add -D_FORCE_INLINES to nvcc's flags, or use a newer toolkit

- cause: source-outdated
  errors:
    - '(more than one|no) operator \S+ matches these operands.{0,300}?(__half|__nv_bfloat16|c10::Half)'
  message: The sources and the build disagree on whether CUDA's own operators for half precision are on.
  fix: |
    if none matches, add -U__CUDA_NO_HALF_OPERATORS__ and -U__CUDA_NO_HALF_CONVERSIONS__ to nvcc's flags, and build for sm_60 or later
    or: if several match, add -D__CUDA_NO_HALF_OPERATORS__

- cause: source-outdated
  effects:
    - '@no_header@(ATen|c10|torch|TH)/[\w/]+\.(h|cuh)'
    - '(namespace|class) (at|c10|torch)(::\w+)* has no member'
    - 'is not a member of (at|c10|torch)(::\w+)*[''"\xe2]'
    - 'TH\w*Blas_\w+@unknown@|error C3861: TH\w+'
    - '(reference of type|convert) \S*( const)? at::Type&|at::Tensor (\{aka [^}]+\} )?has no member named'
    - '(TORCH_CHECK|TORCH_LIBRARY\w*|AT_DISPATCH_\w+|AT_ASSERTM|THC?\w+Tensor\w*)@unknown@'
  message: The sources were written for another release of PyTorch than the one that is installed.
  fix: |
    install the PyTorch that the project names
    or: use the release or branch of the project that was made for this PyTorch
    or: use a fork that has been ported to it

- cause: source-outdated
  effects:
    - '(?-i:CUDNN_|cudnn[A-Z])\w+@unknown@'
    - 'too (few|many) arguments to function cudnnStatus_t'
  message: The sources were written for another cuDNN than the one that the build took.
  fix: use the cuDNN that the project names or a newer release of the project, or build it without cuDNN

- cause: source-outdated
  effects:
    - '(?P<library>(?-i:cusparseLt|cutensor|cudss|nccl))(?-i:[A-Z])\w+@unknown@'
  message: The sources were written for another version of {library} than the one that the build took.
  fix: find the version that the project names, write it after {library}= in .cuda-version, and run `cudaenv sync`

- cause: source-outdated
  errors:
    - 'configuration file for package (?P<library>@addon_libraries@) that is compatible with requested version (?P<version>\d+\.\d+)'
  message: The build asks for {library} {version}, and found another version.
  fix: write {library}={version} in .cuda-version, and run `cudaenv sync`

- cause: submodule-empty
  errors:
    - '@no_header@((glm|cutlass|cute|pybind11)/[\w/]+\.(hpp|h))'
    - 'The source directory \S*(third.?party|external|dependencies|submodules|vendor|deps)\S* does not contain a CMakeLists'
    - '(forg[eo]t the --recursive|(please|try|by|should) (run|call|running|calling):? git) (flag|submodule update)'
    - '(third.?party|submodules|3rdparty)/[\w/.-]+ , needed by'
  message: The build needs files from a git submodule that was not checked out.
  fix: 'git submodule update --init --recursive   # a ZIP download has no submodules'

- cause: missing-dependency
  errors:
    - '@no_header@(?P<header>helper_(cuda|functions|math|string|timer)\.h)'
  message: The build needs {header}, from NVIDIA's CUDA samples. Toolkits from 11.6 on do not bring them.
  fix: get the cuda-samples repository, and add its Common folder with -I

- cause: missing-dependency
  errors:
    - '@no_header@(?P<header>NvInfer\w*\.h|NvOnnxParser\.h|optix\w*\.h|nvcuvid\.h)'
    - '(?P<header>lib(nvinfer\w*|nvonnxparser)\.so[\d.]*)@no_library@'
    - '(cannot find -l|Could not find:? )(?P<header>nvinfer[\w.]*)'
  message: '{header} belongs to an SDK that NVIDIA ships apart from CUDA (TensorRT, OptiX or Video Codec).'
  fix: install that SDK in the version that is needed, and put its include and lib folders on the build's and the loader's paths

- cause: missing-dependency
  errors:
    - '@no_header@(?P<header>Eigen/\w+|google/dense_hash_map|cblas\.h|EGL/egl\.h|GL/gl\w*\.h|libaio\.h|crypt\.h|numa\.h|mpi\.h)'
  message: The build needs {header}, which is not part of CUDA. Switching toolkits will not help.
  fix: install the development package that has it, with apt or conda, and add its folder to CPATH if the build does not look there

- cause: mixed-precision
  errors:
    - 'expected scalar type (Float but found Half|Half but found Float)'
  message: 'The toolkit is not the cause: one operation got both half and float tensors. Switching toolkits will not help.'
  fix: run that part under torch.autocast, or convert the tensor with .float() or .half()

- cause: source-outdated
  errors:
    - 'THCState_getCurrentStream@unknown@'
  message: The sources use THCState_getCurrentStream, which PyTorch removed in 1.5.
  fix: |
    replace THCState_getCurrentStream(state) with at::cuda::getCurrentCUDAStream()
    or: use a newer release or a fork of the project
    or: {torch_before 1.5}

- cause: source-outdated
  errors:
    - 'compiled_autograd\.h\(\d+\): error C2872'
  message: A header of this PyTorch does not compile with nvcc and Visual Studio.
  fix: |
    install another release of PyTorch
    or: remove the branch for ::std::string at the line of compiled_autograd.h that the error names

- cause: source-outdated
  errors:
    - '(?P<function>__(shfl(_up|_down|_xor)?|ballot|any|all)) is undefined'
  message: The sources call {function}, which GPUs from sm_70 on do not have.
  fix: call {function}_sync, with 0xffffffff as its first argument
