#!/usr/bin/env bash
# Usage: wine.sh PROGRAM [ARGS]. Runs a program of the build for Windows where it lies, as ctest must.
set -euo pipefail
libraries=${WARPBENCH_WINDOWS_PREFIX:?}
runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
export WINEPATH="$libraries/bin;$libraries/lib;$runtime;/usr/x86_64-w64-mingw32/lib"
# Wine passes on Qt's variables only under these names.
export WINEQT_QPA_PLATFORM=${QT_QPA_PLATFORM:-windows} WINEQT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu WINEQT_FORCE_STDERR_LOGGING=1
# Through a file, because a killed program can leave a console host behind, which would hold a pipe open for ever.
output=$(mktemp)
trap 'cat "$output"; rm "$output"' EXIT
wine "$@" >"$output" 2>&1
