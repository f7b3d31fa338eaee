#!/usr/bin/env bash
# Usage: build-sources.sh SOURCES PREFIX [CMAKE OPTION...]
# Builds the libraries that lie unpacked in SOURCES, installs them in PREFIX, and deletes SOURCES.
set -euo pipefail
sources=$1 prefix=$2
shift 2
log=$prefix.log
echo "building the libraries (a few minutes; the log is $log)"
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
if ! {
    cmake -S "$(dirname "$0")/sources" -B "$sources/build" -DSOURCES="$sources" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=Release "$@" &&
        cmake --build "$sources/build" && cmake --install "$sources/build"
} >"$log" 2>&1; then
    grep -m 10 -E "[Ee]rror:? " "$log" >&2 || tail -n 30 "$log" >&2
    exit 1
fi
rm -rf "$sources"
