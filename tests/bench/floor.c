// The least that a shim can do: read the pin, and exec. Built with -DTOOL it is the tool, which does nothing.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char** argv) {
    (void)argc;
#ifdef TOOL
    (void)argv;
    return 0;
#else
    char version[32] = {0};
    char path[4096];
    if (read(open(".cuda-version", O_RDONLY), version, sizeof version - 1) <= 0) return 1;
    version[strcspn(version, "\n")] = 0;
    snprintf(path, sizeof path, "%s/usr/local/cuda-%s/bin/nvcc", getenv("CUDAENV_SYSROOT"), version);
    argv[0] = path;
    execv(path, argv);
    return 127;
#endif
}
