# Errors of a program that has reached the GPU. lines.yaml describes the format.

- cause: extension-mismatch
  errors:
    - 'CUDA out of memory[.:] (Tried|try) to allocate (\d{5,}\.\d+ GiB|more than 1EB)'
  message: The program asks for an impossible amount of memory. Often an extension's kernel did not run, and left a size unset.
  fix: |
    {set_arch_list}
    then delete the extension's build folder, and build it again with the CUDA that PyTorch was built for

- cause: gpu-out-of-memory
  errors:
    - 'CUDA (error: )?out of memory|CUDA_ERROR_OUT_OF_MEMORY|OOM when allocating tensor|cudaErrorMemoryAllocation'
    - 'RESOURCE_EXHAUSTED: Out of memory'
    - '@cuda_says@ out of memory'
    - 'Dst tensor is not initialized|Failed copying input tensor from \S+ to \S+GPU'
    - 'ran out of memory trying to allocate \S+ \(rounded|std::bad_alloc: (out_of_memory|CUDA error)|cupy\.cuda\.memory\.OutOfMemoryError'
  effects:
    - 'CUBLAS_STATUS_ALLOC_FAILED|CUDNN_STATUS_ALLOC_FAILED'
    - 'Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR'
    - 'Unable to find a valid cuDNN algorithm'
  message: "The toolkit is not the cause: the GPU's memory is full."
  fix: |
    use a smaller batch or model, and see with nvidia-smi whether another program holds the memory
    with TensorFlow, set TF_FORCE_GPU_ALLOW_GROWTH=true; with JAX, XLA_PYTHON_CLIENT_PREALLOCATE=false

- cause: program-error
  errors:
    - 'device-side assert triggered'
  message: "A kernel's own check failed, most often on an index or a label that is out of range. Switching toolkits will not help."
  fix: |
    run it with CUDA_LAUNCH_BLOCKING=1, or on the CPU, to see which call it is
    or: if the same input works on the CPU, try another release of the framework

- cause: program-error
  errors:
    - 'Cannot re-initialize CUDA in forked subprocess'
  effects:
    - 'CUDA error: initialization error'
  message: The program used CUDA, and then forked. Switching toolkits will not help.
  fix: start the processes with multiprocessing's "spawn" method, or use num_workers=0

- cause: program-error
  effects:
    - 'an illegal memory access was encountered|CUDA_ERROR_ILLEGAL_ADDRESS|CUDA error: misaligned address'
    - 'unspecified launch failure'
  message: A kernel used memory that is not its own. Often a tensor is on another device, or an index is out of range.
  fix: |
    run it with CUDA_LAUNCH_BLOCKING=1, and check that all tensors are on the GPU that is current
    or: use a smaller batch, or build the extensions again for this PyTorch and GPU

- cause: launch-too-large
  errors:
    - 'invalid configuration argument|too many resources requested for launch'
    - 'out of resource: shared memory|uses too much shared data'
  message: A kernel asks for more threads, blocks or shared memory than this GPU has, or for none at all.
  fix: use fewer threads in a block, a smaller block size or a smaller batch, and check that no input is empty

- cause: library-failed
  effects:
    - '(CUBLAS|CUDNN|CUSPARSE|CUSOLVER)_STATUS_(NOT_INITIALIZED|EXECUTION_FAILED|INTERNAL_ERROR|INVALID_VALUE|MAPPING_ERROR|ARCH_MISMATCH|NOT_SUPPORTED)'
    - 'CUFFT_INTERNAL_ERROR|cublas runtime error|cuSolver internal error'
    - 'Failed to get convolution algorithm|DNN library (initialization failed|is not found)'
    - '(GET|FIND) was unable to find an engine'
    - 'Blas x?GEMM\w* launch failed'

- cause: multi-gpu
  errors:
    - 'Distributed package doesn ?t have NCCL built in'
  message: This PyTorch has no NCCL, as on Windows and in CPU builds.
  fix: give init_process_group the backend "gloo", or use one GPU

- cause: multi-gpu
  errors:
    - 'Duplicate GPU detected'
  message: Two processes took the same GPU, which NCCL refuses.
  fix: start one process for each GPU, and call torch.cuda.set_device with its local rank first

- cause: multi-gpu
  errors:
    - 'Error while (creating|attaching to) shared memory segment|posix_fallocate failed'
    - 'insufficient shared memory \(shm\)'
  message: /dev/shm is too small, as it is in Docker by default.
  fix: run the container with --ipc=host or --shm-size=8g

- cause: multi-gpu
  errors:
    - 'peer access is not supported between these two devices'
    - 'doesn ?t support faster communication broadband via P2P'
  effects:
    - 'ncclSystemError|ncclUnhandledCudaError|ncclInternalError|NCCL error:? .{0,100}unhandled (system|cuda) error'
  message: NCCL could not connect the GPUs. It says why only when it is asked to.
  fix: |
    run it again with NCCL_DEBUG=INFO, and give explain that log
    or: set NCCL_P2P_DISABLE=1 and NCCL_IB_DISABLE=1, or NCCL_SOCKET_IFNAME to the right network; in Docker, add --ipc=host

- cause: device-error
  errors:
    - '(is/are|are) busy or unavailable'
  message: Another process holds a GPU that is in exclusive mode, or the driver is stuck.
  fix: see in nvidia-smi what holds it, and choose a free one with CUDA_VISIBLE_DEVICES; if none does, reboot

- cause: device-error
  errors:
    - 'the launch timed out and was terminated|CUDA_ERROR_LAUNCH_TIMEOUT'
  message: The system stopped a long kernel, since this GPU also drives a screen.
  fix: use a smaller batch or a GPU without a screen; on Windows, raise TdrDelay

- cause: device-error
  errors:
    - 'uncorrectable ECC error|GPU has fallen off the bus|Unable to determine the device handle for GPU|GPU is lost'
  message: The GPU itself has failed, or has lost its power or its connection. No toolkit changes that.
  fix: reboot or use another machine; if it comes back, check the card, its cooling and its power

- cause: stale-build
  errors:
    - 'engine plan file is (generated on an incompatible device|not compatible with this version)'
    - 'Serialization assertion \w+ == \w+ failed'
  message: That TensorRT engine was made for another GPU or another release of TensorRT.
  fix: make the engine again on this machine, with the TensorRT that will run it
