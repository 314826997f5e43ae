#!/usr/bin/env bash
# Usage: under_wine.sh BUILD_FOLDER COMMAND...
# Runs the command with a new Wine prefix, whose System32 has the fake driver, and with a display that nobody sees.
set -euo pipefail
[[ -n ${WARPBENCH_HAS_OWN_DISPLAY:-} ]] || WARPBENCH_HAS_OWN_DISPLAY=1 exec xvfb-run --auto-servernum "$0" "$@"

WINEPREFIX=$(mktemp -d)
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
# Wine's own processes must outlive each test, or they would hold its output open.
wineserver --persistent
wineboot --init >/dev/null 2>&1
cp "$1"/tests/fakes/{nvcuda,nvml}.dll "$WINEPREFIX/drive_c/windows/system32"
"${@:2}"
