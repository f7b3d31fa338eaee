# Programs on Windows, whose loader does not say which DLL it misses. lines.yaml describes the format.

- cause: missing-dll
  errors:
    - 'WinError 1455|paging file is too small'
  message: Each process that loads PyTorch's CUDA libraries reserves gigabytes, and the paging file is too small for them all.
  fix: use fewer workers (num_workers=0), or make the paging file larger

- cause: missing-dll
  errors:
    - 'Error loading \S*.{0,200}?torch.lib.(?P<library>(cudnn|cublas|cusparse|cusolver|nvfuser|torch_cuda)\w*\.dll)'
  message: PyTorch could not load {library}. Another CUDA or cuDNN on PATH, or in this process, came before its own.
  fix: |
    import torch before other GPU libraries, and take other CUDA and cuDNN folders off PATH
    or: install PyTorch again

- cause: missing-dll
  only_with: ['torch.(lib|__init__\.py)', '(fbgemm|c10|shm|caffe2\w*|asmjit)\.dll']
  errors:
    - 'WinError (126|182|1114)\]'
    - 'Microsoft Visual C\+\+ Redistributable is not installed'
  message: PyTorch cannot find a DLL. Most often that is Microsoft's C++ runtime, or the driver's on a machine without an NVIDIA GPU.
  fix: |
    install the latest Microsoft Visual C++ Redistributable for x64
    or: install another release of PyTorch (2.4.0 lacks a DLL), or its CPU build if there is no GPU

- cause: missing-dll
  errors:
    - 'Could not (locate|load library) zlibwapi\.dll'
  message: cuDNN 8 for Windows needs zlibwapi.dll, and does not bring it.
  fix: put a 64-bit zlibwapi.dll in a folder on PATH, or use cuDNN 8.9.4 or later

- cause: missing-dll
  effects:
    - 'exit code:? -?1073740791'
  message: The program stopped itself. With a GPU, that is most often cuDNN, which does so when it cannot find one of its DLLs.
  fix: |
    run it in a terminal, where it names the DLL
    or: put cuDNN's bin folder on PATH, and for cuDNN 8 zlibwapi.dll too

- cause: two-openmp
  errors:
    - 'Initializing libi?omp\w*\.\w+, but found libi?omp\w*\.\w+ already initialized'
  message: 'The toolkit is not the cause: two packages each bring OpenMP, as do NumPy from conda and PyTorch from pip.'
  fix: |
    install NumPy and PyTorch from the same source, in a new environment
    or: set KMP_DUPLICATE_LIB_OK=TRUE, which only hides it

- cause: no-msvc
  only_with: ['running build_ext']
  effects:
    - 'error: \[WinError 2\]'
  message: The build could not start a program, most likely cl.exe, or else nvcc or ninja.
  fix: |
    build in Visual Studio's "x64 Native Tools Command Prompt", with DISTUTILS_USE_SDK=1 set
    or: cudaenv doctor   # says whether CUDA_HOME leads to an nvcc

- cause: path-too-long
  errors:
    - 'does not have Windows Long Path support enabled|Filename too long|WinError 206\]'
    - 'No such file or directory: [a-z]:\\+Users\\+[^\\]+\\+AppData\\+Local\\+Temp\\+pip-[^/]+(/[\w.-]+){8}'
  message: A path is longer than the 260 characters that Windows allows by default.
  fix: |
    turn on long paths (LongPathsEnabled in the registry, and `git config --global core.longpaths true`)
    or: clone the sources into a short folder and build them there, or install a ready-made wheel

- cause: no-python-headers
  errors:
    - 'cannot open (input )?file (?P<library>python\d+\.lib)'
  message: The linker did not find {library}. A virtual environment or an embedded Python has no libs folder.
  fix: add the libs folder of a full Python of this version to the variable LIB, or copy that folder into the environment

- cause: source-outdated
  errors:
    - 'unresolved external symbol public: long \* __cdecl at::Tensor(Base)?::(mutable_)?data(_ptr)?<long>'
  message: The sources were written for Linux, where long has 64 bits. On Windows it has 32.
  fix: replace long with int64_t in the project's .cu and .cpp files

- cause: source-outdated
  errors:
    - 'calling a __host__ function\( (__)?(ceil|floor)'
  message: On Windows, GPU code cannot call ceil or floor with an integer or a type from a template.
  fix: replace them with ceilf and floorf in the lines that the log names

- cause: no-msvc
  only_with: ['compiler_info\.decode|SUBPROCESS_DECODE_ARGS']
  errors:
    - 'codec can ?t decode byte'
  message: PyTorch cannot read cl.exe's answer, which is not in English.
  fix: add the English language pack in Visual Studio Installer, and set VSLANG=1033

- cause: source-outdated
  errors:
    - 'D8021 : invalid numeric argument (?P<option>/W[\w-]+)'
  message: The build gives cl.exe the option {option}, which only gcc knows.
  fix: take that option out of the project's setup.py or CMakeLists.txt, or use a release that supports Windows
