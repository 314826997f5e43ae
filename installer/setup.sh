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
    # Minimal images drop /usr/share/doc, where the examples keep their genomes and reads.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o 'Dpkg::Options::=--path-include=/usr/share/doc/ragout*' -o 'Dpkg::Options::=--path-include=/usr/share/doc/python3-nanoget*' \
        "${missing[@]}" </dev/null
} >&2

# Prints the release and the folder of a toolkit that is new enough. Looks where installer/cmake/Kernels.cmake does, in the
# same order.
find_cuda() {
    local nvcc
    for nvcc in "${cache:?}/cuda/nvidia/cu13/bin/nvcc" "${CUDA_HOME:-/nonexistent}/bin/nvcc" "${CUDA_PATH:-/nonexistent}/bin/nvcc" \
        "$(command -v nvcc)" /usr/local/cuda/bin/nvcc; do
        if [[ -x $nvcc ]]; then
            [[ $("$nvcc" --version) =~ release\ (([0-9]+)\.[0-9]+) ]] && ((BASH_REMATCH[2] >= 12)) &&
                echo "${BASH_REMATCH[1]} $(dirname "$(dirname "$(readlink -f "$nvcc")")")"
            return
        fi
    done
    return 1
}

# Usage: install_wheels FOLDER PIP_ARGUMENT... Does nothing if the folder already holds just those.
install_wheels() {
    local folder=$1
    shift
    [[ $(cat "$folder/wheels" 2>/dev/null) != "$*" ]] || return 0
    apt_install python3-pip ca-certificates
    echo "Installing $* into $folder"
    rm -rf "$folder"
    python3 -m pip install --quiet --disable-pip-version-check --root-user-action=ignore --no-deps --only-binary=:all: \
        --target "$folder" "$@"
    echo "$*" >"$folder/wheels"
} >&2

has_header() {
    compgen -G "$1/include/$2" || compgen -G "$1/*/*/include/$2"
} >/dev/null

set_up_cuda() {
    local release toolkit suffix=
    find_cuda >/dev/null || install_wheels "$cache/cuda" nvidia-cuda-nvcc==13.0.88 nvidia-nvvm==13.0.88 \
        nvidia-cuda-crt==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85
    read -r release toolkit < <(find_cuda)
    has_header "$toolkit" nvml.h || install_wheels "$cache/nvml" nvidia-nvml-dev==13.0.87
    [[ $release != 12.* ]] || suffix=-cu12
    has_header "$toolkit" nvrtc.h || install_wheels "$cache/nvrtc" "nvidia-cuda-nvrtc$suffix==$release.*"
    # CUPTI's headers describe the calls of one release.
    { has_header "$toolkit" cupti.h && has_header "$toolkit" nvtx3; } ||
        install_wheels "$cache/cupti-headers" "nvidia-cuda-cupti$suffix==$release.*" "nvidia-nvtx$suffix==$release.*"
}

set_up_build() {
    apt_install g++ cmake ninja-build ccache qt6-base-dev qt6-qpa-plugins qt6-wayland libgl-dev libqcustomplot-dev \
        libqscintilla2-qt6-dev libarchive-dev libhts-dev libisal-dev libsimdjson-dev libsqlite3-dev libxxhash-dev python3 libzstd-dev zlib1g-dev fonts-dejavu-core
    set_up_cuda
}

# The bridge is built wherever this has run. Each runtime's DLL needs that runtime's own headers.
set_up_bridge() {
    [[ $(uname -m) == x86_64 ]] || return 0
    apt_install wine wine64-tools libwine-dev # The command winegcc comes with the first.
    install_wheels "$cache/runtime-headers" nvidia-cuda-{runtime,profiler-api}-cu12==12.9.79 nvidia-cuda-nvcc-cu12==12.9.86 \
        nvidia-cuda-runtime==13.0.96 nvidia-cuda-profiler-api==13.0.85 nvidia-cuda-crt==13.0.88
}

set_up_tests() {
    set_up_bridge
    apt_install mummer samtools bcftools prodigal poppler-utils ragout-examples python3-nanoget-examples \
        gcc-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32 wine \
        wine64 g++-mingw-w64-x86-64-posix xvfb xauth openssh-client
    # Installing these starts services, which is for a machine's owner to decide. Without them their tests are skipped.
    [[ -z ${CI:-} ]] || apt_install openssh-server slurm-wlm
}

# Usage: set_up_trials linux|windows
set_up_trials() {
    apt_install ragout-examples poppler-utils xvfb xauth xdotool
    if [[ $1 == windows ]]; then
        apt_install wine wine64 unzip
    else
        apt_install debootstrap lintian appstream desktop-file-utils man-db weston
    fi
}

set_up_lint() {
    set_up_bridge
    apt_install clang-format-19 clang-tidy-19 clang-19 shellcheck jq git mypy g++-mingw-w64-x86-64-posix
    install_wheels "$cache/ruff" ruff==0.14.0
}

set_up_windows() {
    apt_install g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev make nasm tcl
    "${root:?}/installer/windows/dependencies.sh"
}

# NVIDIA's wheels of CUDA 12 lack the compiler, so it comes from conda-forge.
set_up_cuda_12() {
    [[ ! -x $WARPBENCH_CUDA_12_NVCC ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "These packages get no kernels of a second toolkit. With CUDA 13 alone, they need a Turing card and driver 580."
        echo "For older ones, install micromamba, or set WARPBENCH_CUDA_12_NVCC to an nvcc of CUDA 12."
        WARPBENCH_CUDA_12_NVCC=
        return
    fi
    echo "Installing CUDA 12's compiler into $cache/cuda-12"
    micromamba create --quiet --yes --prefix "$cache/cuda-12" --override-channels --channel conda-forge --no-deps \
        cuda-{nvcc-tools,nvvm-tools,nvvm-impl,crt-tools,{crt,nvcc,nvvm}-dev_linux-64}=12.9.86 \
        cuda-cudart-dev_linux-64=12.9.79 cuda-cccl_linux-64=12.9.27
} >&2

# Usage: set_up_packaging linux|windows
set_up_packaging() {
    local platform=()
    if [[ $1 == windows ]]; then
        platform=(--platform win_amd64)
        apt_install nsis
    else
        apt_install xz-utils dpkg-dev file
        set_up_bridge
    fi
    install_wheels "$cache/cupti-$1" "${platform[@]}" nvidia-cuda-cupti==13.0.85 nvidia-cuda-cupti-cu12==12.9.79
    install_wheels "$cache/nvrtc-$1" "${platform[@]}" nvidia-cuda-nvrtc==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85
    set_up_cuda_12
}
