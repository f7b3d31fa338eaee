#!/usr/bin/env bash
# Formatters and linters. clang-tidy reads the build that tests/run.sh configured. --fix formats in place.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/parts.sh
. tests/parts.sh
install_packages clang-format-14 clang-tidy-14 shellcheck shfmt

mapfile -t code < <(git ls-files -co --exclude-standard '*.cpp' '*.hpp' '*.c')
mapfile -t scripts < <(git ls-files -co --exclude-standard '*.sh' '*.bash' .ci/run)

if [[ ${1-} == --fix ]]; then
    clang-format-14 -i "${code[@]}"
    shfmt -i 4 -w "${scripts[@]}"
    exit
fi
clang-format-14 --dry-run -Werror "${code[@]}"
shfmt -i 4 -d "${scripts[@]}"
shellcheck -x "${scripts[@]}"
conda_part actionlint actionlint
"$CUDAENV_TEST_PARTS/actionlint/bin/actionlint"

# The build joins sources into a few large ones, and so the headers are parsed only a few times.
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/test/compile_commands.json |
    xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy-14 --quiet -p build/test 2> >(grep -v 'warnings generated' >&2)
echo "the formatters and linters found nothing"
