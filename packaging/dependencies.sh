#!/usr/bin/env bash
# Usage: dependencies.sh [--tests] [--from-source] DIR
# Puts the libraries that this machine lacks under DIR/usr. Needs no root, and changes nothing outside DIR.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=packaging/apt.sh
. "$here/apt.sh"

packages=(libboost-filesystem-dev libboost-program-options-dev libtomlplusplus-dev libfmt-dev nlohmann-json3-dev
    libarchive-dev nettle-dev liblzma-dev zlib1g-dev libzstd-dev libbz2-dev cmake make)
tests=false from_source=false
while [[ $1 == --* ]]; do
    [[ $1 != --tests ]] || tests=true packages+=(libgtest-dev libgmock-dev ninja-build)
    [[ $1 != --from-source ]] || from_source=true
    shift
done
mkdir -p "$1"
dir=$(cd "$1" && pwd)

fetch() {
    if command -v curl >/dev/null; then curl -fsSL --retry 3 -o "$2" "$1"; else wget -q -O "$2" "$1"; fi
}

# An archive that is already in DIR/archives is not downloaded, which serves a machine with no network.
build_from_source() {
    local name url sha256 file
    command -v cmake >/dev/null || { echo "CMake 3.21 or later is needed: try 'module load cmake' or 'pip install --user cmake'" >&2 && exit 1; }
    mkdir -p "$dir/archives"
    while read -r name url sha256; do
        [[ $name != googletest ]] || $tests || continue
        file=$dir/archives/$name-${url##*/}
        [[ -f $file ]] || { echo "downloading $url" && fetch "$url" "$file.part" && mv "$file.part" "$file"; } ||
            { echo "cannot download $url; save it as $file, and run this again" >&2 && exit 1; }
        sha256sum --quiet -c <<<"$sha256  $file" || { echo "delete $file, and run this again" >&2 && exit 1; }
        mkdir -p "$dir/sources/$name"
        tar -xf "$file" -C "$dir/sources/$name" --strip-components 1
    done <"$here/sources/archives.txt"
    "$here/build-sources.sh" "$dir/sources" "$dir/usr"
}

stamp="$(cat "$here/sources/archives.txt") $tests"
if ! $from_source && has_apt; then
    mapfile -t missing < <(missing_packages "${packages[@]}")
    stamp="apt ${missing[*]-}"
fi
[[ $(cat "$dir/stamp" 2>/dev/null) != "$stamp" ]] || exit 0

if $from_source || ! has_apt; then
    build_from_source
elif [[ -n ${missing[*]-} ]]; then
    echo "unpacking into $dir: ${missing[*]}"
    unpack_packages "$dir" "${missing[@]}" || build_from_source # an older release lacks some of them
fi
echo "$stamp" >"$dir/stamp"
