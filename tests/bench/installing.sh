#!/usr/bin/env bash
# Usage: tests/bench/installing.sh [CUDAENV]
# Times `install` beside curl, sha256sum and tar on one archive after another, and measures its peak memory.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/parts.sh
. tests/parts.sh
cudaenv=$(realpath "${1:-build/test/bin/cudaenv}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
install_packages hyperfine time
classic_part
tests/pack-mirror.sh "$CUDAENV_TEST_PARTS/cuda-13.0" "$work/mirror" 6
mapfile -t archives < <(cd "$work/mirror" && find . -name '*.tar.xz')

# The rate at which the transfer takes as long as the unpacking.
mkdir "$work/plain"
start=${EPOCHREALTIME/./}
for archive in "${archives[@]}"; do tar -xf "$work/mirror/$archive" -C "$work/plain"; done
bytes=$(du -sb "$work/mirror" | cut -f 1)
rate=$((bytes * 1000000 / (${EPOCHREALTIME/./} - start)))
coproc build/test/bin/serve-mirror "$work/mirror" "$rate"
read -r url <&"${COPROC[0]}"
echo "$((bytes / 1000000)) MB in ${#archives[@]} archives, at $((rate / 1000000)) MB/s"

export CUDAENV_ROOT=$work/root CUDAENV_SYSROOT=$work/sysroot
one_by_one="cd $work/plain && for it in ${archives[*]}; do curl -fsS -o archive $url/\$it && sha256sum archive && tar -xf archive; done"
hyperfine --runs 5 --prepare "rm -rf $work/root $work/plain/*" -n "one by one" "$one_by_one" \
    -n cudaenv "$cudaenv install 13.0 --profile compiler --mirror $url --yes"

echo "peak memory with an archive of 2 GB:"
rm -rf "$work/root" "$work/plain"/*
# xz streams can be joined, so one piece of noise that fills the largest usual dictionary serves 32 times.
mkdir -p "$work/plain/top/lib"
truncate -s 2G "$work/plain/top/lib/liblarge.so"
head -c 64M /dev/urandom | xz --lzma2=preset=0,dict=64MiB >"$work/piece.xz"
large=$work/mirror/cuda/redist/large.tar.xz
{
    head -c 512 <(tar -C "$work/plain" -c top/lib/liblarge.so) | xz
    for _ in {1..32}; do cat "$work/piece.xz"; done
    head -c 1024 /dev/zero | xz
} >"$large"
entry=$(printf '"liblarge": {"linux-all": {"relative_path": "large.tar.xz", "sha256": "%s", "size": "%s"}},' \
    "$(sha256sum <"$large" | cut -c 1-64)" "$(stat -c %s "$large")")
sed -i "s|^{|{$entry|" "$work/mirror/cuda/redist/redistrib_13.0.2.json"
/usr/bin/time -f '%M kB' "$cudaenv" install 13.0 --profile compiler --with liblarge --mirror "$work/mirror" --yes 2>&1 | tail -n 2
