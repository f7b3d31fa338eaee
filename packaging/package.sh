#!/usr/bin/env bash
# Usage: packaging/package.sh OUTDIR
# Builds the tarball, the .deb, the .rpm and the Windows zip into OUTDIR, with their SHA256SUMS.
set -euo pipefail
mkdir -p "${1:?usage: packaging/package.sh OUTDIR}"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
# shellcheck source=packaging/apt.sh
. packaging/apt.sh
# shellcheck source=packaging/build-env.sh
. packaging/build-env.sh
umask 022

install_packages rpm file ninja-build "${mingw_packages[@]}"
work=$PWD/build/packages
rm -rf "$work"
pack() { cpack --config "build/$1/CPackConfig.cmake" -B "$work" -G "$2" "${@:3}" >/dev/null; }

# The presets of the tests, so that what is shipped is what was tested.
use_dependencies --tests
build_preset test --target cudaenv cudaenv-shim documents
pack test "TGZ;RPM"
pack test DEB -D "CPACK_COMPONENTS_ALL=Unspecified;debian"

packaging/windows/dependencies.sh
build_preset mingw --target cudaenv cudaenv-shim
pack mingw ZIP

cd "$work"
sha256sum cudaenv* >SHA256SUMS
cp cudaenv* SHA256SUMS "$out"
printf '%s\n' "$out"/{cudaenv*,SHA256SUMS}
