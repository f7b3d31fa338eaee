# The lines that are no symptom. The other files here list the symptoms, each with these keys:
#
# cause          Its name in cause.cpp.
# errors         Patterns that show it. Where several fit one line, the first in the table counts.
# effects        Patterns that many faults lead to. They count only in a log with no known error.
# only_with      Patterns of which one must be somewhere in the log too. A harmless line can then count.
# or_with_a_gpu  A GPU in this machine does as well as `only_with`.
# findings       Codes of doctor's. If it finds such an error on this machine, that gives the fix.
# message, fix   The advice. A name in braces is a group of the pattern, or a placeholder from advice.cpp.
#                A toolkit or a framework to install is always a placeholder, so that it suits the machine.
#                Without these keys, a function in advice/ gives it.
#
# A pattern is an RE2 expression, in any letter case. It is matched against the log with its lines joined, so it
# has no ^ or $. A space stands for any run of spaces, quotes and bytes that are not ASCII, also an empty one.
# A name between @ signs is one of the abbreviations below, or a list from the component table (symptoms.cpp).
# (?-i:...) keeps the letter case. Use a counted gap such as .{0,80} only after words that are rare in logs, since it slows the search.

abbreviations:
  no_header: '(error:|cannot open (include|source) file:?) '
  no_library: ': cannot open shared object| => not found|:? is not found'
  undefined: '(undefined reference to|unresolved external symbol) (symbol )?'
  unknown: ' (is undefined|was not declared|has not been declared|undeclared|does not name a type|: identifier not found|: undeclared identifier)'
  # What programs print before CUDA's own description of an error.
  cuda_says: 'CUDA (runtime |driver )?(error|failure|failed with error):? (\(?\d+\)? [:,]?)?|\(\d+ vs\. 0\):?|(cudaMalloc|cuMemAlloc|cuInit) failed:|GPUassert:'
  frameworks: 'torch|torchvision|torchaudio|jax|jaxlib|bitsandbytes|tensorrt'
  # Packages with compiled GPU code, which a project's list of requirements often cannot bring.
  gpu_extensions: 'apex|causal.conv1d|chamfer\w*|cumm|cupy|custom.rasterizer|DCNv\d|detectron2|dgl|diff.\w+.rasterization|diffvg|droid.backends|emd|flash.attn\w*|flashinfer|fused.ssim|gsplat|kaolin|knn.cuda|lietorch|mamba.ssm|MinkowskiEngine|mmcv(.full)?|natten|nerfacc|neural.renderer|nvdiffrast|pointnet2\w*|pointops\w*|pycuda|pytorch3d|sageattention|simple.knn|soft.renderer|spconv|tinycudann|torch.(cluster|scatter|sparse|spline.conv)|torchmcubes|torchsparse|transformer.engine|triton|xformers'

harmless:
  # TensorFlow says these on healthy machines.
  - 'Could not load dynamic library'
  - 'Ignore above cudart dlerror'
  - 'Unable to register cu(DNN|FFT|BLAS) factory'
  - 'TF-TRT Warning'
  - 'Could not find cuda drivers on your machine, GPU will not be used'
  - 'failed call to cuInit: (UNKNOWN ERROR \(303\)|INTERNAL: CUDA error: Failed call to cuInit: UNKNOWN ERROR \(303\))'
  - 'kernel driver does not appear to be running on this host'
  # So do PyTorch and its neighbours.
  - 'Failed to load image Python extension'
  - 'Plan failed with a cudnnException'
  - 'Applied workaround for CuDNN issue'
  - 'Compile with `?TORCH_USE_CUDA_DSA'
  - 'CUDA kernel errors might be asynchronously reported'
  - 'pip.s dependency resolver does not currently take into account'
  - 'Your compiler \S+ is not compatible with the compiler Pytorch was built with'
  # CMake's status lines tell of a project's search for a GPU, which may fail.
  - '^--.*driver version is insufficient'
  # A traceback shows the source of a check, which need not have failed.
  - 'except \(?[\w.]*(Error|Exception)'
  # A variable of the user's own, and no extension.
  - 'name (use|is|has|with|no|on)_cuda\w* is not defined'

any_error:
  - '(error|exception|fatal) :'
  - 'error (C|LNK|MSB)\d{4}'
  - 'CMake Error'
  - 'undefined reference to'
  - 'ld: cannot find'
  - ': command not found'
  - 'error while loading shared libraries'
  - 'Segmentation fault'

summaries:
  - 'subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure|failed-wheel-build'
  - 'Command errored out with exit status'
  - '(failed|exited) with exit (status|code)'
  - 'returned (\d+|non-zero) exit status'
  - 'Failed (building wheel|to build)|Could not build wheels'
  - 'Error (compiling objects for|building) extension'
  - 'warning :'
