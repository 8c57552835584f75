name: Desktop builds

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  portability:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv ".[dev]"
      - run: python packaging/check_wheels.py
      - run: mypy --platform win32 && mypy --platform darwin

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, macos-15, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the libraries that Qt links to, for the build to take along
        if: runner.os == 'Linux'
        run: bash -c 'source packaging/install.sh && install_system_packages'
      - name: Build, and work the result with no Python on the path
        run: python packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: Abstractor-${{ matrix.system }}
          path: dist/Abstractor-*
          if-no-files-found: error
          compression-level: 0
