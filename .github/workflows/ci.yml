name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    # The tests act as several users, which takes root; the container gives that, and Debian's toolchain.
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --cap-add SYS_PTRACE
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates cmake curl g++ git make zstd
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run
      - run: packaging/package.sh dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
