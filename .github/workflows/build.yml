name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --privileged # The trial of the packages mounts /proc in a tree of its own.
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux, option: "" }
          - { name: Windows with MinGW and Wine, option: --windows }
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/warpbench
          key: debian${{ matrix.option }}/${{ github.sha }}
          restore-keys: debian${{ matrix.option }}/
      - run: ./dev lint
        if: matrix.option == ''
      - run: ./dev test ${{ matrix.option }}
      - run: ./dev try-packages ${{ matrix.option }}
      - uses: actions/upload-artifact@v4
        with:
          name: packages${{ matrix.option }}
          path: build/packages/

  msvc:
    name: Windows with MSVC
    runs-on: windows-2022
    env:
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/.cache/vcpkg,readwrite
    steps:
      - uses: actions/checkout@v4
      - uses: ilammy/msvc-dev-cmd@v1
      - uses: actions/cache@v4
        with:
          path: .cache/vcpkg
          key: vcpkg/${{ github.sha }}
          restore-keys: vcpkg/
      - name: Install NVIDIA's compiler and headers
        run: >
          python -m pip install --no-deps --target .cache/cuda nvidia-cuda-nvcc==13.0.88 nvidia-nvvm==13.0.88
          nvidia-cuda-crt==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85 nvidia-nvml-dev==13.0.87
          nvidia-cuda-cupti==13.0.85 nvidia-nvtx==13.0.85
      - run: |
          $env:VCPKG_ROOT = $env:VCPKG_INSTALLATION_ROOT
          cmake --preset msvc "-DCUDAToolkit_ROOT=$env:GITHUB_WORKSPACE/.cache/cuda/nvidia/cu13"
      - run: cmake --build --preset msvc
      - run: ctest --preset msvc
