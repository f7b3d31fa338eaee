# The driver, the GPU and containers. lines.yaml describes the format.

- cause: container-without-gpu
  errors:
    - 'could not select device driver (nvidia )?with capabilities'
    - 'unknown (or invalid )?runtime (name:|specified) nvidia'
    - 'unresolvable CDI devices nvidia\.com'
    - 'failed to discover GPU vendor from CDI'
    - 'nvidia-container-runtime(-hook)? : (executable file not found|no such file)'
  message: Docker lacks NVIDIA's container runtime, so it cannot give a container a GPU.
  fix: |
    install the package nvidia-container-toolkit on the host
    sudo nvidia-ctk runtime configure --runtime=docker && sudo systemctl restart docker
    or: if it is installed, use --gpus all in place of --runtime=nvidia

- cause: container-without-gpu
  errors:
    - 'Failed to initialize NVML: Unknown Error'
  message: The container may not open the GPU. That happens after systemd reloads, or with no-cgroups set.
  fix: |
    start the container again
    set no-cgroups = false in /etc/nvidia-container-runtime/config.toml, and restart Docker
    or: pass each /dev/nvidia* with --device, or make Docker use the cgroupfs driver

- cause: container-without-gpu
  errors:
    - 'nvidia-container-cli: (initialization|detection|mount|ldcache) error: (driver (rpc )?error|cuda error|load library|file creation|open failed|failed to add device|process|WSL)'
  message: NVIDIA's container runtime could not use the host's driver.
  fix: |
    check that nvidia-smi works on the host; if not, reboot, or install the driver again
    or: upgrade nvidia-container-toolkit, and run with --gpus all, on Docker Engine (not the snap or Docker Desktop for Linux)

- cause: old-driver
  errors:
    - 'unsatisfied condition: cuda>=(?P<needed>[\d.]+)'
  message: The image needs a driver for CUDA {needed}, and the host's is older.
  fix: |
    use an image for a CUDA no newer than what nvidia-smi shows
    or: upgrade the driver

- cause: wrong-driver-library
  errors:
    - 'CUDA driver is a stub library|CUDA_ERROR_STUB_LIBRARY|cudaErrorStubLibrary'
    - 'Driver/library version mismatch'
    - 'system has unsupported display driver|CUDA_ERROR_SYSTEM_DRIVER_MISMATCH|cudaErrorSystemDriverMismatch'
    - 'forward compatibility was attempted on non supported HW|COMPAT_NOT_SUPPORTED_ON_DEVICE'
    - 'kernel version [\d.]+ does not match DSO version'
    - 'libcuda\.so[\d.]*: file too short'

- cause: old-driver
  errors:
    - 'driver version is insufficient for CUDA runtime version|cudaErrorInsufficientDriver'
    - 'NVIDIA driver on your system is too old'
    - 'Insufficient CUDA driver'
    - 'libcuda\.so\.1: cannot open shared object file'
    - 'API call is not supported in the installed CUDA driver'
    - 'Driver does not support the required nvenc API version'
    - 'This container was built for NVIDIA Driver Release [\d.]+ or later, but version [\d.]+ was detected and compatibility mode is UNAVAILABLE'
    - 'undefined symbol: (cuTensorMap|cuGetProcAddress|cuLaunchKernelEx|nvmlDeviceGet)'

- cause: newer-ptx
  errors:
    - 'PTX was compiled with an unsupported toolchain'
    - 'CUDA_ERROR_UNSUPPORTED_PTX_VERSION|cudaErrorUnsupportedPtxVersion'
  effects:
    - 'device kernel image is invalid'
    - 'PTX JIT compilation failed|CUDA_ERROR_INVALID_PTX'

- cause: no-driver
  errors:
    - 'Found no NVIDIA driver on your system'
    - 'NVIDIA-SMI has failed because it couldn ?t communicate'
    - 'libnvidia-ml\.so(\.1)?: cannot open shared object'
    - 'nvml error: driver not loaded|NVML Shared Library Not Found'
    - 'Could not insert nvidia|Unable to load the kernel module nvidia|Module nvidia not found in directory'
    - 'The NVIDIA Driver was not detected'
    - 'Cannot load (libcuda\.so\.1|nvcuda\.dll)|CUDA driver library cannot be found'
  message: No NVIDIA driver is loaded here. A container sees none without --gpus, and never while its image is built.
  fix: |
    in Docker, run with --gpus all; to build without a GPU, set TORCH_CUDA_ARCH_LIST
    or: install the driver for the running kernel (dkms), with Secure Boot off or the module signed, and reboot
    or: in WSL, install the driver only in Windows, uninstall any Linux driver, and run `wsl --update`; or make a new WSL system

- cause: driver-not-ready
  errors:
    - 'system not yet initialized|CUDA_ERROR_SYSTEM_NOT_READY|cudaErrorSystemNotReady'
  message: This machine has NVSwitch, and its fabric manager is not running.
  fix: |
    install nvidia-fabricmanager, in exactly the driver's version
    sudo systemctl enable --now nvidia-fabricmanager

- cause: driver-not-ready
  errors:
    - 'CUDA unknown error - this may be due to an incorrectly set up environment'
    - 'cuInit: CUDA_ERROR_UNKNOWN'
    - 'cuda runtime error \((30|999)\) : unknown error'
  effects:
    - '@cuda_says@ unknown error|CUDA_ERROR_UNKNOWN'
    - '(cudaErrorUnknown|cuInit results in CUDA_ERROR_UNKNOWN|cuInit failed: unknown error|failed to initialize CUDA: unknown error)'
  message: The driver's nvidia_uvm module is missing or stuck, as happens after the machine has slept.
  fix: |
    sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm
    or: reboot, and install nvidia-modprobe

- cause: no-kernel-image
  errors:
    - 'is not compatible with the current PyTorch installation'
    - 'PyTorch no longer supports this GPU because it is too old'
    - 'Minimum and Maximum cuda capability supported by this version of PyTorch'
  message: This PyTorch has no code for this GPU, so switching toolkits will not help.
  fix: '{cuda_torch}'

- cause: no-kernel-image
  errors:
    - 'no kernel image is available'
    - 'CUDA_ERROR_NO_BINARY_FOR_GPU|cudaErrorNoKernelImageForDevice'
    - 'Could not find compatible \w+ extension for compute capability'

- cause: no-kernel-image
  effects:
    - 'invalid device function|CUDA error: named symbol not found'
  message: The code was built for another GPU, or with another CUDA than the one that runs it.
  fix: |
    cudaenv doctor   # names an extension that does not fit, and the toolkit that does
    then delete the build folder, and build the package again with that toolkit, for this GPU

- cause: old-gpu
  errors:
    - 'FlashAttention only supports Ampere GPUs or newer'
    - 'Bfloat16 is only supported on GPUs with compute capability'
    - 'Triton only supports devices of CUDA Capability'
    - 'Current CUDA Device does not support bfloat16'
    - 'target device or backend do not support efficient \w+ computation'
    - 'is not supported for the current GPU\. Minimum capability|type fp8e4nv not supported in this architecture'
    - 'requires device with capability >'
  message: This GPU is too old for that feature. No toolkit or driver adds it.
  fix: turn the feature off, for example with float16 or another attention backend, or use a newer GPU

- cause: no-gpu
  effects:
    - 'no CUDA-capable device is detected'
    - 'No CUDA GPUs are available|cudaErrorNoDevice'
    - 'CUDA driver initialization failed, you might not have a CUDA gpu|CUDA_ERROR_NO_DEVICE'
  message: The program sees no GPU. CUDA_VISIBLE_DEVICES may hide it, or the job or container was given none.
  fix: |
    check that nvidia-smi lists a GPU, and that CUDA_VISIBLE_DEVICES is unset or names it
    or: ask for one, with --gpus all in Docker or --gres=gpu:1 in Slurm

- cause: no-gpu
  errors:
    - 'invalid device ordinal'
    - 'device >= 0 && device < num_gpus'
  message: The program asks for a GPU number that does not exist. Those that it sees are numbered from 0.
  fix: use a lower device number or fewer processes, or correct CUDA_VISIBLE_DEVICES

- cause: no-gpu
  effects:
    - 'Attempting to deserialize object on a CUDA device'
    - 'Torch is not able to use GPU'
    - 'ProcessGroupNCCL is only supported with GPUs'
    - 'Invalid CUDA --?device|Invalid CUDA device=\d+ requested'
  findings: [framework-shadowed, framework-cpu-build, wrong-libcuda, driver-too-old]
  message: PyTorch sees no GPU. It is a CPU build, or its CUDA is too new for the driver, or there is none.
  fix: |
    cudaenv doctor   # says which
    or: {cuda_torch}
    or: run on the CPU; torch.load then needs map_location="cpu"

- cause: no-gpu
  only_with: ['NVIDIA-SMI \d', 'Traceback \(most recent call last\)']
  or_with_a_gpu: true
  effects:
    - 'No CUDA runtime is found, using CUDA_HOME'
  findings: [framework-shadowed, framework-cpu-build, wrong-libcuda, driver-too-old]
  message: PyTorch sees no GPU. It is a CPU build, or its CUDA is too new for the driver, or there is none.
  fix: |
    cudaenv doctor   # says which
    or: {cuda_torch}
    or: to build without a GPU, set FORCE_CUDA=1 and TORCH_CUDA_ARCH_LIST

- cause: container-without-gpu
  errors:
    - 'Error 500: named symbol not found'
  message: The container's runtime is older than the driver, and does not pass on all of its files.
  fix: upgrade Docker Desktop, or upgrade nvidia-container-toolkit
