# shellcheck shell=bash
# Installs what ./dev needs and the machine lacks. Sourced by it, with $cache set.

fail() {
    printf '%s\n' "$1" >&2
    exit 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
    # On other systems the user brings the dependencies, and CMake names any that is missing.
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}"
    # One unreachable third-party source must not stop the install.
    as_root apt-get update -qq || true
    # Minimal images drop /usr/share/doc, where ragout keeps its genomes.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o 'Dpkg::Options::=--path-include=/usr/share/doc/ragout*' "${missing[@]}" </dev/null
} >&2

# Prints the folder of a toolkit that is new enough. Looks where installer/cmake/Kernels.cmake does, in the same order.
find_cuda_13() {
    local nvcc
    for nvcc in "$1/nvidia/cu13/bin/nvcc" "${CUDA_HOME:-/nonexistent}/bin/nvcc" "${CUDA_PATH:-/nonexistent}/bin/nvcc" \
        "$(command -v nvcc)" /usr/local/cuda/bin/nvcc; do
        if [[ -x $nvcc ]]; then
            [[ $("$nvcc" --version) =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 13)) &&
                dirname "$(dirname "$(readlink -f "$nvcc")")"
            return
        fi
    done
    return 1
}

# Usage: install_wheels FOLDER WHEEL...
install_wheels() {
    local folder=$1
    shift
    apt_install python3-pip ca-certificates
    echo "Installing $* into $folder"
    # The rename keeps an interrupted download from looking complete.
    rm -rf "$folder" "$folder.partial"
    python3 -m pip install --quiet --disable-pip-version-check --no-deps --only-binary=:all: --target "$folder.partial" "$@"
    mv "$folder.partial" "$folder"
} >&2

set_up_cuda() {
    local toolkit nvml=nvidia-nvml-dev==13.0.87
    if ! toolkit=$(find_cuda_13 "${cache:?}/cuda"); then
        install_wheels "$cache/cuda" nvidia-cuda-nvcc==13.0.88 nvidia-nvvm==13.0.88 nvidia-cuda-crt==13.0.88 \
            nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85 "$nvml"
    elif [[ ! -e $toolkit/include/nvml.h && ! -e $cache/nvml ]]; then
        install_wheels "$cache/nvml" "$nvml"
    fi
    if [[ ! -e $toolkit/include/cupti.h && ! -e $toolkit/extras/CUPTI/include/cupti.h || ! -e $toolkit/include/nvtx3 ]] &&
        [[ ! -e $cache/cupti ]]; then
        install_wheels "$cache/cupti" nvidia-cuda-cupti==13.0.85 nvidia-nvtx==13.0.85
    fi
}

set_up_build() {
    apt_install g++ cmake ninja-build ccache qt6-base-dev qt6-qpa-plugins qt6-wayland libgl-dev libqcustomplot-dev \
        libsimdjson-dev libsqlite3-dev libxxhash-dev python3 libzstd-dev zlib1g-dev fonts-dejavu-core
    set_up_cuda
}

set_up_tests() {
    apt_install mummer poppler-utils ragout-examples gcc-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32 wine wine64
}

set_up_lint() {
    apt_install clang-format-19 clang-tidy-19 clang-19 shellcheck jq git mypy
    [[ -e $cache/ruff ]] || install_wheels "$cache/ruff" ruff==0.14.0
}

set_up_packaging() {
    apt_install xz-utils
}
