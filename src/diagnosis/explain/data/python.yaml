# Python, pip and the frameworks. lines.yaml describes the format.

- cause: build-isolation
  only_with:
    - 'pip-build-env|builds-v\d+[/\\]\.tmp|get_requires_for_build_(wheel|editable)'
    - 'Getting requirements to build (wheel|editable)'
  errors:
    - 'No module named (torch|packaging)[''"]'
  message: pip and uv build in a fresh environment, which has no PyTorch, even if yours has.
  fix: |
    cudaenv build
    or: install PyTorch first, and then add --no-build-isolation to your install command

- cause: missing-dependency
  only_with: ['setup\.py']
  errors:
    - 'No module named (?P<module>torch|packaging|wheel|psutil|numpy|Cython)[''"]'
  message: The build imports {module}, which must be installed before it starts.
  fix: install {module} first, and then add --no-build-isolation to your install command

- cause: no-such-build
  errors:
    - '(No matching distribution found for|satisfies the requirement) (?P<package>(torch|tensorflow|mxnet)(==[\d.]+)?)(\+cu\d+|-gpu|-cu\d+| \(from)'
  message: That build of {package} is not on this index, or not for this Python. A version with +cu needs PyTorch's own index.
  fix: 'cudaenv match {package}   # prints the command that installs it'

- cause: no-python-headers
  errors:
    - '@no_header@(Python|pyconfig)\.h'
  message: This Python has no C headers.
  fix: |
    install python3-dev or python3-devel, in this Python's version
    or: use a Python from conda or uv, which has them

- cause: new-setuptools
  errors:
    - 'cannot import name packaging from pkg_resources'
    - 'No module named pkg_resources'
    - 'module distutils has no attribute (version|_msvccompiler)'
  message: This setuptools has removed something that the project or its PyTorch uses.
  fix: 'python -m pip install "setuptools<70"   # then build with --no-build-isolation'

- cause: numpy-mismatch
  errors:
    - 'A module that was compiled using NumPy 1\.x cannot be run in NumPy 2'
    - 'numpy\.dtype size changed, may indicate binary incompatibility'
  effects:
    - 'RuntimeError: Numpy is not available|_ARRAY_API not found'
  message: 'The toolkit is not the cause: a package was built for NumPy 1, and NumPy 2 is installed.'
  fix: python -m pip install "numpy<2"

- cause: new-mkl
  errors:
    - 'undefined symbol: iJIT_NotifyEvent'
  message: 'The toolkit is not the cause: MKL 2024.1 removed a function that this PyTorch from conda needs.'
  fix: conda install "mkl<2024.1"

- cause: cpu-torch
  errors:
    - 'Torch not compiled with CUDA enabled'
    - 'module torch\._C has no attribute _cuda_'
    - 'PyTorch is not linked with support for cuda devices'
  findings: [framework-shadowed, framework-cpu-build]
  message: That PyTorch is a CPU build, so no toolkit can help.
  fix: '{cuda_torch}'

- cause: cpu-mxnet
  errors:
    - 'Compile with USE_CUDA=1 to enable GPU usage'
    - ': GPU is not enable'
  message: The MXNet that was imported is a CPU build, so no toolkit can help. It may be hiding a CUDA build.
  fix: |
    python -m pip uninstall mxnet
    {cuda_mxnet}

- cause: cpu-package
  errors:
    - 'a CUDA-enabled jaxlib is not installed'
  message: That JAX is a CPU build, so no toolkit can help.
  fix: python -m pip install --upgrade "jax[cuda12]"

- cause: cpu-package
  errors:
    - 'The library is compiled without CUDA support|CTranslate2 package was not compiled with CUDA'
    - 'Cannot use GPU because (you have installed CPU version|there is no GPU detected)'
    - 'XGBoost version not compiled with GPU support|(GPU|CUDA) Tree Learner was not enabled in this build'
    - 'module faiss has no attribute StandardGpuResources'
    - 'SpconvOps has no attribute|not implemented for CPU ONLY build'
    - 'has no attribute cuda_GpuMat|module cv2\.cuda has no attribute|DNN module was not built with CUDA backend'
    - 'not compiled with GPU offload support|Cannot use GPU in CPU-only Caffe'
  message: That package is a CPU build, so no toolkit can help.
  fix: uninstall it, and install its GPU build, or build it from its sources with its CUDA option on

- cause: cpu-package
  errors:
    - 'Specified provider CUDAExecutionProvider is not in available provider names'
  message: That ONNX Runtime is a CPU build, or one hides the GPU build.
  fix: python -m pip uninstall onnxruntime onnxruntime-gpu && python -m pip install onnxruntime-gpu

- cause: cpu-package
  errors:
    - 'installed version of bitsandbytes was compiled without GPU support'
    - 'libbitsandbytes_cpu\.so: undefined symbol|Could not find the bitsandbytes CUDA binary'
  effects:
    - 'CUDA Setup failed despite (GPU|CUDA) being available'
  message: bitsandbytes has no library for this CUDA, or did not find libcudart, and took its CPU library.
  fix: |
    python -m pip install --upgrade bitsandbytes
    or: choose PyTorch's CUDA with `cudaenv local --auto`, and add library_path=always to .cuda-version

- cause: no-such-build
  errors:
    - '\.whl is not a supported wheel on this platform'
  message: That wheel is for another Python version, system or processor.
  fix: take the wheel whose name has your Python (cp311 means 3.11) and your system, or use that Python

- cause: download-failed
  only_with: ['Guessing wheel URL']
  errors:
    - '<urlopen error|Remote end closed connection|Invalid cross-device link'
  message: The package tried to fetch a ready-made wheel from GitHub, and could not download it or move it into place.
  fix: |
    download the wheel that the log names after "Guessing wheel URL", and give that file to pip
    or: add --no-cache-dir, or set the package's FORCE_BUILD variable to compile it here

- cause: source-outdated
  errors:
    - 'No module named (?P<module>torch\._six|torchvision\.transforms\.functional_tensor|torch\.utils\.serialization)'
  message: The sources import {module}, which this release of PyTorch no longer has.
  fix: use a newer release of the package that imports it, change that import, or install the PyTorch that it names

- cause: missing-dependency
  errors:
    - 'Cannot find a working triton installation'
  message: torch.compile needs Triton, which PyTorch does not bring on Windows or in a CPU build.
  fix: install the Triton that goes with this PyTorch (on Windows, triton-windows), or run without torch.compile

- cause: missing-dependency
  effects:
    - 'No module named (?P<package>@gpu_extensions@)[''"]'
    - 'No matching distribution found for (?P<package>@gpu_extensions@)'
    - '(Error:|the package) (?P<package>@gpu_extensions@) (is not installed|seems to be not installed)'
    - 'not found in your environment: (?P<package>@gpu_extensions@)'
    - 'No package metadata was found for (?P<package>@gpu_extensions@)'
  message: The package {package} is not installed, and pip may have no ready-made build of it. It has GPU code, which must suit your PyTorch, CUDA and system.
  fix: |
    install the build of {package} for your PyTorch and CUDA, from the index or the files that its own page names
    or: get its sources, and run `cudaenv build` in their folder, before you install what needs it
    or: turn off the feature that needs it, if the program can do without

- cause: package-mismatch
  effects:
    - 'cannot import name \w+ from (?P<package>@frameworks@|@gpu_extensions@)(\.[\w.]+)?[''"]'
    - 'module (?P<package>@frameworks@|@gpu_extensions@)(\.[\w.]+)? has no attribute'
    - 'No module named (?P<package>@frameworks@|@gpu_extensions@)\.\w'
  message: The code that failed was written for another release of {package} than the one that is installed.
  fix: |
    install the release of {package} that the project names, for your PyTorch and CUDA
    or: upgrade {package} and the package that uses it together, or install them again in a new environment

- cause: cpu-torch
  only_with: ['parse\(torch\.version\.cuda\)|torch\.version\.cuda\.split']
  errors:
    - 'TypeError: expected string or bytes-like object|NoneType object has no attribute split'
  findings: [framework-shadowed, framework-cpu-build]
  message: The build asked PyTorch for its CUDA version, and it has none. It is a CPU build, so no toolkit can help.
  fix: '{cuda_torch}'

- cause: missing-dependency
  effects:
    - 'No module named torch[''"]'
  message: The Python that ran has no PyTorch.
  fix: |
    cudaenv match torch   # prints the command that installs it
    or: activate the environment that has it

- cause: no-gpu
  errors:
    - 'Unknown compute capability\. (Ensure PyTorch with CUDA|Specify the target compute)'
  findings: [framework-shadowed, framework-cpu-build]
  message: tiny-cuda-nn asked PyTorch for the GPU, and it sees none. It is a CPU build, or there is no GPU.
  fix: |
    {cuda_torch}
    or: set TCNN_CUDA_ARCHITECTURES to the GPU that it will run on, such as 86
