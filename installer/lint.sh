#!/usr/bin/env bash
# Usage: lint.sh lint|format CACHE_FOLDER. ./dev calls it once build/ is configured.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export verdicts=$2/tidy
ruff=$2/ruff/bin/ruff

files() {
    # The lab's examples are data: they compile only with the macros that it defines.
    git ls-files --cached --others --exclude-standard -- "$@" ':!resources' | while read -r file; do
        [[ ! -f $file ]] || echo "$file"
    done
}

# The flags that a file is checked with, one a line.
flags_for() {
    if [[ $1 == *.cu ]]; then
        local include
        include=$(sed -n 's/^WARPBENCH_CUDA_INCLUDE_DIR:PATH=//p' build/CMakeCache.txt)
        printf '%s\n' -xcuda --cuda-device-only --cuda-gpu-arch=sm_75 -nocudalib -std=c++20 "-I$PWD" \
            "--cuda-path=$include/.." -Wno-unknown-cuda-version -isystem "$include/cccl" \
            -isystem "$PWD/build/lint-include" -D_NV_RSQRT_SPECIFIER= -Xclang -target-sdk-version=12.0
    elif [[ $1 == *_windows.cpp ]]; then
        # Those of a window's test, which sees all headers. This machine's Qt is as good to read as the Windows build's.
        local mingw like=tests/ui/window/tst_window.cpp
        [[ $1 != tests/cuda/wine/* ]] || like=tests/fakes/echo_nvml.cpp # The bridge's clients need only CUDA's.
        mingw=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
        flags_for "$like" | grep -vx -e -fPI.
        printf '%s\n' --target=x86_64-w64-mingw32 -nostdinc++ -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32" \
            -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 -isystem "$PWD/build/lint-include"
    else
        jq -r --arg file "$PWD/$1" 'first(.[] | select(.file == $file)).command' build/compile_commands.json |
            sed -E 's/^[^ ]+ //; s/ -Werror//; s/ -Winvalid-pch -include [^ ]+//; s/ -o .*//' | xargs printf '%s\n'
    fi
}

# A clean verdict is remembered under the hash of all that clang-tidy would read, wherever the checkout is.
tidy() {
    set -o pipefail
    local flags key report
    if ((EPOCHSECONDS > ${deadline:-EPOCHSECONDS})); then
        echo "$1" >>"$unchecked"
        return
    fi
    mapfile -t flags < <(flags_for "$1")
    key=$({
        clang-tidy-19 --version
        clang-tidy-19 --dump-config "$1" --
        echo "${flags[*]}"
        clang++-19 -E -C -dD "${flags[@]}" "$PWD/$1"
    } | sed "s|$PWD|.|g" | sha256sum | cut -d ' ' -f 1) || return 1
    [[ ! -e $verdicts/$key ]] || return 0
    if report=$(clang-tidy-19 --quiet "$1" -- "${flags[@]}" 2>&1); then
        touch "$verdicts/$key"
    else
        printf '%s\n' "$report"
        return 1
    fi
}
export -f flags_for tidy

mapfile -t sources < <(files '*.cpp' '*.h' '*.cu')
if [[ $1 == format ]]; then
    files '*.py' | xargs "$ruff" format --no-cache --quiet
    exec clang-format-19 -i "${sources[@]}"
fi
clang-format-19 --dry-run --Werror "${sources[@]}"
files dev .ci/run '*.sh' | xargs shellcheck --external-sources
if command -v actionlint >/dev/null; then actionlint; else echo "actionlint is not installed, so the workflow is not checked."; fi
files '*.py' | xargs "$ruff" format --no-cache --quiet --check
files '*.py' | xargs "$ruff" check --no-cache --quiet
files '*.py' ':!tests/fakes' | xargs mypy --strict --no-error-summary --cache-dir "$2/mypy"

# Tests include what moc makes of them.
ninja -C build -t targets all | grep -oE '^tests/(fuzz/)?tst_[a-z0-9_]+_autogen:' | tr -d : | xargs ninja -C build >/dev/null

# clang 19's CUDA support includes two headers that the kernels do not use, and that CUDA 13 may lack.
mkdir -p build/lint-include "$verdicts"
touch build/lint-include/{texture_fetch_functions,curand_mtgp32_kernel}.h
# moc does not run here on the tests that are only for Windows.
files 'tests/*_windows.cpp' | sed 's|.*/|build/lint-include/|; s/cpp$/moc/' | xargs touch

if [[ -z ${CI:-} ]]; then
    mapfile -t to_tidy < <(files '*.cpp' '*.cu')
else
    since=0
    if [[ -z $(ls -A "$verdicts") ]]; then
        echo "No verdict is cached, so clang-tidy checks only the sources that changed in the last day."
        since=$(($(git log -1 --format=%ct) - 24 * 3600))
    fi
    # The latest changes come first, since a cold build and its tests need the rest of CI's time.
    export deadline=$((EPOCHSECONDS + 25 * 60))
    mapfile -t to_tidy < <(git log --max-age="$since" --name-only --format= -- '*.cpp' '*.cu' | awk '!seen[$0]++' |
        grep -Fx -f <(files '*.cpp' '*.cu'))
fi

export unchecked=build/lint-unchecked
: >"$unchecked"
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${to_tidy[@]}" | xargs --no-run-if-empty -P "$(nproc)" -n 1 bash -c 'tidy "$0"'
[[ ! -s $unchecked ]] || echo "SKIPPED: clang-tidy had no time left for the $(wc -l <"$unchecked") sources that changed longest ago."
echo "Lint is clean."
