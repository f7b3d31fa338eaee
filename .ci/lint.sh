#!/usr/bin/env bash
# Formatters and linters. clang-tidy needs what tests/run.sh and tests/wine.sh have built. --fix formats in place.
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

# tidy ARGUMENT...: on each file that standard input names.
tidy() { xargs -d '\n' -P "$(nproc)" -I {} clang-tidy-14 --quiet {} "$@" 2> >(grep -v ' generated\.$' >&2); }

# The build joins sources into a few large ones, and so the headers are parsed only a few times.
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/test/compile_commands.json |
    tidy -p build/test --extra-arg=-Wno-unknown-warning-option

# And so for what only Windows builds.
for folder in src tests; do
    printf '%s\n' "${code[@]}" | sed -n "s|^$folder/.*_win32.*\.cpp$|#include \"$PWD/&\"|p" >"build/$folder-win32.cpp"
done
libstdcxx=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
printf '%s\n' build/{src,tests}-win32.cpp | tidy -- --target=x86_64-w64-mingw32 -std=c++17 -Isrc -Itests \
    -isystem build/mingw-libraries/include -isystem "$libstdcxx" -isystem "$libstdcxx/x86_64-w64-mingw32" \
    -D_WIN32_WINNT=0x0A00 -DWIN32_LEAN_AND_MEAN -DNOMINMAX
echo "the formatters and linters found nothing"
