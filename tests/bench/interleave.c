// interleave RUNS FOLDER PROGRAM [FOLDER PROGRAM]...
// Runs the programs in turn, each in its folder, so that the machine's moods touch all alike. The order is
// shuffled, since one warms the caches for the next. For each but the first, prints how many milliseconds its
// median is above the first's.
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char** environ;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double time_of(const char* folder, char* program) {
    char* arguments[] = {program, NULL};
    pid_t child = 0;
    int status = chdir(folder);
    const double start = now();
    if (status != 0 || posix_spawn(&child, program, NULL, NULL, arguments, environ) != 0 ||
        waitpid(child, &status, 0) < 0 || status != 0) {
        fprintf(stderr, "%s failed in %s\n", program, folder);
        exit(1);
    }
    return now() - start;
}

static int compare(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    const size_t runs = strtoul(argv[1], NULL, 10);
    const size_t count = (size_t)(argc - 2) / 2;
    double* times = calloc(count * runs, sizeof *times);
    size_t* order = calloc(count, sizeof *order);
    for (size_t run = 0; run < runs; ++run) {
        for (size_t i = 0; i < count; ++i) {
            const size_t place = (size_t)rand() % (i + 1);
            order[i] = order[place];
            order[place] = i;
        }
        for (size_t turn = 0; turn < count; ++turn) {
            const size_t i = order[turn];
            times[i * runs + run] = time_of(argv[2 + 2 * i], argv[3 + 2 * i]);
        }
    }
    for (size_t i = 0; i < count; ++i) {
        qsort(times + i * runs, runs, sizeof *times, compare);
        if (i > 0) printf("%.4f\n", times[i * runs + runs / 2] - times[runs / 2]);
    }
    free(order);
    free(times);
    return 0;
}
