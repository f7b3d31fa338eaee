// The least that a shim can do: find the pin, and exec. Built with -DTOOL it is the tool, which does nothing.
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
    if (getcwd(path, sizeof path / 2) == NULL) return 1;
    for (char* end = strchr(path, 0); version[0] == 0; end = strrchr(path, '/')) {
        if (end == NULL) return 1;
        strcpy(end, "/.cuda-version");
        const int pin = open(path, O_RDONLY);
        if (pin >= 0 && read(pin, version, sizeof version - 1) <= 0) return 1;
        *end = 0;
    }
    version[strcspn(version, "\n")] = 0;
    snprintf(path, sizeof path, "%s/usr/local/cuda-%s/bin/nvcc", getenv("CUDAENV_SYSROOT"), version);
    argv[0] = path;
    execv(path, argv);
    return 127;
#endif
}
