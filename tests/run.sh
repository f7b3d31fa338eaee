#!/usr/bin/env bash
# Gets what the tests need, builds them and runs them.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/parts.sh
. tests/parts.sh
# shellcheck source=packaging/build-env.sh
. packaging/build-env.sh

usage="usage: tests/run.sh [--torch] [--sanitize] [-- CTEST OPTION...]"
preset="test" torch=false
while (($#)); do
    case $1 in
    --torch) torch=true ;;
    --sanitize) preset=sanitize ;;
    --) shift && break ;;
    *) echo "$usage" >&2 && exit 2 ;;
    esac
    shift
done

get_test_parts
if $torch; then
    get_torch_parts
    export CUDAENV_TEST_TORCH=1
fi
use_dependencies --tests
build_preset "$preset"
ctest --test-dir "build/$preset" -j "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure --no-tests=error "$@"
